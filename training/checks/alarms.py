"""Count false alarms in healthy rooms, and the plant failures that are detected in time."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.plan import stack_setpoints
from indoor_forecast_model.core.types import Readings
from indoor_forecast_model.faults.detection import detect_fault
from indoor_forecast_model.forecasting.calibration import RoomModel, fit_room_model

from ..data.room_directory import load_rooms

REFIT_INTERVAL_STEPS = 2 * STEPS_PER_DAY
DRIFT_KELVIN = 1.5
DEADLINE_STEPS = 2 * STEPS_PER_HOUR
"""A failure must be detected this soon after the room has drifted by `DRIFT_KELVIN`."""


def count_false_alarms(directory: Path) -> pd.DataFrame:
    """Replay each room that has setpoints, row by row."""
    results = {}
    for room in load_rooms(directory):
        if np.isnan(stack_setpoints(room.readings)).all():
            continue
        observed_rows = np.flatnonzero(np.isfinite(room.readings.indoor_temperature))
        model, fault, alarm_count = RoomModel(), None, 0
        for index, row in enumerate(observed_rows):
            history = room.readings[: row + 1]
            if index % REFIT_INTERVAL_STEPS == 0:
                model = fit_room_model(history, room.site)
            previous, fault = fault, detect_fault(model, history, room.site, fault)
            alarm_count += bool(fault and not previous)
        results[room.name] = {"days": len(observed_rows) / STEPS_PER_DAY, "alarms": alarm_count}
    table = pd.DataFrame(results).T
    return pd.concat([table, table.agg(["sum"])])


def count_detected_failures(directory: Path) -> pd.DataFrame:
    """Read `NAME.plans.csv.gz`, with the results of the plans `usual` and `off` by origin."""
    results = []
    for room in load_rooms(directory):
        plans = pd.read_csv(directory / f"{room.name}.plans.csv.gz", parse_dates=["origin"])
        for _, runs in plans.groupby("origin"):
            row = int(np.searchsorted(room.readings.times, runs["origin"].iloc[0].timestamp()))
            usual, off = (runs[runs["plan"] == plan] for plan in ("usual", "off"))
            drift = off["indoor_temperature"].to_numpy() - usual["indoor_temperature"].to_numpy()
            if not (drifted_steps := np.flatnonzero(np.abs(drift) >= DRIFT_KELVIN)).size:
                continue
            model = fit_room_model(room.readings[: row + 1], room.site)
            failed = _inject_failure(room.readings, row, usual, off)
            steps = range(min(drifted_steps[0] + DEADLINE_STEPS + 1, len(off)))
            is_detected = any(
                detect_fault(model, failed[: row + 2 + step], room.site) for step in steps
            )
            results.append({"home": room.name, "failures": 1, "detected": is_detected})
    table = pd.DataFrame(results).groupby("home").sum()
    return pd.concat([table, table.agg(["sum"])])


def _inject_failure(
    readings: Readings, row: int, usual: pd.DataFrame, off: pd.DataFrame
) -> Readings:
    """Replace the day after `row` with the usual setpoints and the result of the plan `off`."""
    failed = readings[: row + 1 + len(off)]
    day = {name: usual[name] for name in ("heat_setpoint", "cool_setpoint")}
    day |= {name: off[name] for name in ("indoor_temperature", "heating", "cooling", "hvac_power")}
    columns = {name: np.r_[failed.columns[name][: row + 1], day[name]] for name in day}
    return replace(failed, **columns)
