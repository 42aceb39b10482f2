"""Convert between objects and the arrays of their stored files.

Every stored key is spelled out here, so that renaming a field cannot change a file. A decoder
raises if the arrays are not those of its file.
"""

from collections.abc import Sequence

import numpy as np

from ..model.comfort import Vote
from ..model.core.constants import STEPS_PER_WEEK
from ..model.core.types import Floats
from ..model.faults.detection import Fault
from ..model.forecaster.openings.fit import OpeningModel
from ..model.forecasting.calibration import RoomModel
from ..model.forecasting.evaluation import ForecastLog
from ..model.forecasting.schedule import SetpointStep
from ..model.imported.file import deserialize_model
from ..model.imported.model import ImportedModel
from ..model.imported.shadow_evaluation import ShadowEvaluation
from ..model.planning.comfort_schedule import HISTORY_STEPS, ComfortSchedule
from ..model.planning.control_state import ControlState
from ..model.planning.preheat import Preheat
from .array_store import Arrays

_MODEL_FIELDS = {
    "correction": "correction",
    "band_stretch": "interval_scale",
    "plan_stretch": "plan_interval_scale",
    "load_stretch": "load_interval_scale",
    "load_factor": "load_scale_factor",
    "gains": "gains",
    "emitter_hours": "emitter_hours",
    "full_power": "full_power",
    "tolerance": "tolerance",
    "time_constant": "time_constant",
}
"""The field of `RoomModel` for each stored key."""
_OPENING_FIELDS = {
    "opening_parameters": "parameters",
    "opening_relative_error": "relative_error",
    "opening_weight": "weight",
    "opening_half_width": "half_width",
}
"""The same for `RoomModel.openings`."""
_CONTROL_SHAPES = {
    "week": (STEPS_PER_WEEK, 2),
    "history": (HISTORY_STEPS, 2),
    "applied": (2,),
    "manual": (2,),
}


def encode_model(model: RoomModel, trained_at: float) -> Arrays:
    """Encode the file `model` or `tested`."""
    arrays = {key: getattr(model, field) for key, field in _MODEL_FIELDS.items()}
    arrays |= {key: getattr(model.openings, field) for key, field in _OPENING_FIELDS.items()}
    return {**arrays, "__trained__": np.array(trained_at)}


def decode_model(arrays: Arrays) -> tuple[RoomModel, float]:
    """Decode a model and the Unix time of its fit. A key that the file lacks keeps its default."""
    openings = OpeningModel(**_decode_fields(arrays, _OPENING_FIELDS, OpeningModel()))
    fields = _decode_fields(arrays, _MODEL_FIELDS, RoomModel())
    return RoomModel(**fields, openings=openings), float(arrays["__trained__"])


def _decode_fields(arrays: Arrays, keys: dict[str, str], default: object) -> dict[str, Floats]:
    fields = {}
    for key, field in keys.items():
        expected = getattr(default, field)
        fields[field] = np.asarray(arrays.get(key, expected), float)
        if fields[field].shape != expected.shape:
            raise ValueError(f"{key} has shape {fields[field].shape}, expected {expected.shape}")
    return fields


def encode_forecast_log(log: ForecastLog) -> Arrays:
    """Encode the file `scorecard`."""
    return {"origins": log.origins, "live": log.live, "factors": log.factors, "said": log.output}


def decode_forecast_log(arrays: Arrays) -> ForecastLog:
    """Decode the file `scorecard`."""
    for key, empty in encode_forecast_log(ForecastLog()).items():
        expected_shape = (len(arrays["origins"]), *empty.shape[1:])
        if arrays[key].shape != expected_shape:
            raise ValueError(f"{key} has shape {arrays[key].shape}, expected {expected_shape}")
    return ForecastLog(arrays["origins"], arrays["live"], arrays["factors"], arrays["said"])


def encode_fault(fault: Fault | None) -> Arrays:
    """Encode the file `problem`, which has no keys while there is no fault."""
    if fault is None:
        return {}
    return {
        "reason": np.array(fault.reason),
        "since": np.array(fault.since),
        "expected": np.array(fault.expected),
    }


def decode_fault(arrays: Arrays) -> Fault | None:
    """Decode the file `problem`."""
    if not arrays:
        return None
    return Fault(arrays["reason"].item(), arrays["since"].item(), arrays["expected"].item())


def encode_preheat(planned: tuple[SetpointStep, Preheat] | None) -> Arrays:
    """Encode the file `preheat`, which has no keys while none is planned."""
    if planned is None:
        return {}
    target, preheat = planned
    return {
        "time": np.array(target.time),
        "setpoint": np.array(target.temperature),
        "cooling": np.array(target.cooling),
        "start": np.array(preheat.start),
        "reachable": np.array(preheat.reachable),
        "temperature": np.array(preheat.temperature),
        "lower": np.array(preheat.lower),
        "upper": np.array(preheat.upper),
    }


def decode_preheat(arrays: Arrays) -> tuple[SetpointStep, Preheat] | None:
    """Decode the file `preheat`."""
    if not arrays:
        return None
    target_keys = ("time", "setpoint", "cooling")
    preheat_keys = ("start", "reachable", "temperature", "lower", "upper")
    return (
        SetpointStep(*(arrays[key].item() for key in target_keys)),
        Preheat(*(arrays[key].item() for key in preheat_keys)),
    )


def encode_drift_fault_day(day_number: int | None) -> Arrays:
    """Encode the file `drift`, which has no keys while the energy use is as expected."""
    return {} if day_number is None else {"fault_day": np.array(day_number)}


def decode_drift_fault_day(arrays: Arrays) -> int | None:
    """Decode the file `drift`."""
    return int(arrays["fault_day"].item()) if arrays else None


def encode_votes(votes: Sequence[Vote]) -> Arrays:
    """Encode the file `votes`."""
    return {
        "time": np.array([vote.time for vote in votes]),
        "person": np.array([vote.person or "" for vote in votes], str),
        "feeling": np.array([vote.feeling for vote in votes]),
        "temperature": np.array([vote.temperature for vote in votes]),
        "humidity": np.array([vote.humidity for vote in votes]),
        "outdoor": np.array([vote.outdoor for vote in votes]),
    }


def decode_votes(arrays: Arrays) -> list[Vote]:
    """Decode the file `votes`."""
    keys = ("time", "person", "feeling", "temperature", "humidity", "outdoor")
    rows = zip(*(arrays[key].tolist() for key in keys), strict=True)
    return [Vote(time, person or None, *values) for time, person, *values in rows]


def encode_imported_model(content: bytes) -> Arrays:
    """Encode a file `imported-<target>`, which holds the user's model file unchanged."""
    return {"bytes": np.frombuffer(content, np.uint8)}


def decode_imported_model(arrays: Arrays) -> ImportedModel:
    """Decode a file `imported-<target>`."""
    return deserialize_model(arrays["bytes"].tobytes())


def encode_shadow_evaluation(evaluation: ShadowEvaluation) -> Arrays:
    """Encode a file `trial-<target>`."""
    return {
        "origins": evaluation.origins,
        "built_in": evaluation.built_in,
        "imported": evaluation.imported,
    }


def decode_shadow_evaluation(arrays: Arrays) -> ShadowEvaluation:
    """Decode a file `trial-<target>`."""
    return ShadowEvaluation(arrays["origins"], arrays["built_in"], arrays["imported"])


def encode_periods(periods: Sequence[tuple[int, int]]) -> Arrays:
    """Encode the file `problem-periods`: pairs of Unix times."""
    starts, ends = np.array(periods, np.int64).reshape(-1, 2).T
    return {"starts": starts, "ends": ends}


def decode_periods(arrays: Arrays) -> list[tuple[int, int]]:
    """Decode the file `problem-periods`."""
    return list(zip(arrays["starts"].tolist(), arrays["ends"].tolist(), strict=True))


def encode_control_state(state: ControlState, schedule: ComfortSchedule) -> Arrays:
    """Encode the file `control` from `state`, whose schedule is `schedule`."""
    return {
        "week": schedule.week,
        "origin": np.array(schedule.origin),
        "history": schedule.history,
        "reset_time": np.array(schedule.reset_time),
        "applied": state.applied,
        "manual": state.manual,
        "manual_until": np.array(state.manual_until),
        "total_saving": np.array(state.total_saving),
        **encode_periods(state.followed_periods),
    }


def decode_control_state(arrays: Arrays) -> ControlState:
    """Decode the file `control`."""
    for key, shape in _CONTROL_SHAPES.items():
        if arrays[key].shape != shape:
            raise ValueError(f"{key} has shape {arrays[key].shape}, expected {shape}")
    schedule = ComfortSchedule(
        arrays["week"], int(arrays["origin"]), arrays["history"], int(arrays["reset_time"])
    )
    return ControlState(
        schedule=schedule,
        followed_periods=decode_periods(arrays),
        applied=arrays["applied"],
        manual=arrays["manual"],
        manual_until=int(arrays["manual_until"]),
        total_saving=float(arrays["total_saving"]),
    )
