"""Compute the predictions of several zones in one executor job."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import isnan

import numpy as np

from ..model.core.forecast import Forecast
from ..model.core.plan import Plan
from ..model.core.time_series import share_constant_columns
from ..model.core.types import Readings
from ..model.faults.detection import Fault, detect_fault
from ..model.forecasting.calibration import RoomModel
from ..model.forecasting.evaluation import ForecastLog, LogEvaluation
from ..model.forecasting.pipeline import ForecastContext, ForecastRequest, build_forecast_contexts
from ..model.forecasting.setpoints import is_switched_off
from ..model.preprocessing.pipeline import PreprocessedRoom
from ..sources.schedule import WeeklySchedule
from .input_checks import InputChecks
from .prediction import Prediction
from .shared_inputs import HomeWindow

_FLOAT32_COLUMNS = (
    "heating",
    "cooling",
    "hvac_power",
    "occupied",
    "window_open",
    "blinds_closed",
    "automated",
    "setpoint_state",
)
"""Temperatures keep their precision, because they are compared with setpoints and thresholds."""


@dataclass(frozen=True, kw_only=True)
class PredictionRequest:
    """One zone's state, captured in the event loop."""

    preprocess: Callable[[HomeWindow], PreprocessedRoom]
    model: RoomModel
    forecast_log: ForecastLog
    schedule: WeeklySchedule | None
    fault: Fault | None
    """The fault that was ongoing at the last refresh."""


@dataclass(frozen=True)
class PredictionResult:
    """Has only `checks` and `readings` if the zone has no current temperature."""

    checks: InputChecks
    readings: Readings
    prediction: Prediction | None = None
    unscaled_forecast: Forecast | None = None
    schedule: WeeklySchedule | None = None
    fault: Fault | None = None


@dataclass(frozen=True, kw_only=True)
class _ZoneInputs:
    """The part of a `PreprocessedRoom` that is still needed while the network runs."""

    readings: Readings
    checks: InputChecks
    evaluation: LogEvaluation
    is_central_plant_off: bool


def compute_predictions(
    requests: Sequence[PredictionRequest], window: HomeWindow
) -> list[PredictionResult]:
    """Preprocess each zone, and run those with a temperature through the network as one batch."""
    zones = [_prepare_inputs(request, window) for request in requests]
    results = [PredictionResult(zone.checks, zone.readings) for zone in zones]
    forecast_requests = {
        index: ForecastRequest(request.model, zone.readings, window.weather, window.site)
        for index, (request, zone) in enumerate(zip(requests, zones, strict=True))
        if not isnan(zone.readings.indoor_temperature[-1])
    }
    contexts = build_forecast_contexts(list(forecast_requests.values()))
    for index, context in zip(forecast_requests, contexts, strict=True):
        results[index] = _predict(requests[index], zones[index], context)
    return results


def _prepare_inputs(request: PredictionRequest, window: HomeWindow) -> _ZoneInputs:
    history = request.preprocess(window)
    return _ZoneInputs(
        readings=_compress_readings(history.readings),
        checks=InputChecks.from_history(history),
        evaluation=request.forecast_log.evaluate(history.measured),
        is_central_plant_off=history.central is not None and is_switched_off(history.central),
    )


def _compress_readings(readings: Readings) -> Readings:
    """Return `readings` in less memory, since they are kept until the next refresh."""
    narrowed = {name: getattr(readings, name).astype(np.float32) for name in _FLOAT32_COLUMNS}
    return Readings(readings.end, **share_constant_columns(readings.columns | narrowed))


def _predict(
    request: PredictionRequest, zone: _ZoneInputs, context: ForecastContext
) -> PredictionResult:
    site = context.site
    plan = request.schedule.get_plan(context.readings, site) if request.schedule else None
    if zone.is_central_plant_off:
        plan = Plan.create_off()
    unscaled_forecast = context.forecast(plan)
    score, interval_scale = zone.evaluation
    forecast = unscaled_forecast.scale_interval(interval_scale)
    prediction = Prediction(
        model=request.model,
        site=site,
        readings=zone.readings,
        weather=context.weather,
        context=context,
        plan=plan,
        interval_scale=interval_scale,
        built_in_forecast=forecast,
        forecast=forecast,
        score=score,
    )
    fault = detect_fault(request.model, zone.readings, site, request.fault)
    return PredictionResult(
        zone.checks, zone.readings, prediction, unscaled_forecast, request.schedule, fault
    )
