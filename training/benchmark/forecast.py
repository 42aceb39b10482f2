"""The forecast adapter for benchmarks: pandas tables in and out of the integration's model."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import HORIZON_STEPS
from indoor_forecast_model.core.plan import Plan
from indoor_forecast_model.core.types import Readings
from indoor_forecast_model.forecasting.calibration import fit_room_model
from indoor_forecast_model.forecasting.pipeline import forecast_room

from ..data.conversion import build_readings, build_site, build_weather

__all__ = ["build_plan", "build_readings", "build_site", "build_weather", "predict"]

SETPOINT_COLUMNS = ["heat_setpoint", "cool_setpoint"]
OPENING_COLUMNS = ["window_open", "blinds_closed"]


def build_plan(readings: Readings, future: pd.DataFrame) -> Plan | None:
    """Build a plan from the setpoints in `future`, whose last row holds to the horizon."""
    if not future.columns.isin(SETPOINT_COLUMNS).any():
        return None
    rows = future.reindex(columns=SETPOINT_COLUMNS).to_numpy(float)
    row_indices = np.minimum(np.arange(HORIZON_STEPS), len(rows) - 1)
    return Plan.from_reading_rows(readings, rows[row_indices])


def predict(history: pd.DataFrame, future: pd.DataFrame, site: dict[str, Any]) -> pd.DataFrame:
    """Fit on `history`, and forecast the rows of `future`."""
    readings, location = build_readings(history), build_site(site)
    model, plan = fit_room_model(readings, location), build_plan(readings, future)
    if openings := {
        name: future[name].to_numpy(float) for name in OPENING_COLUMNS if name in future
    }:
        plan = replace(plan or Plan.create_baseline(), **openings)
    forecast = forecast_room(model, readings, build_weather(future), location, plan)
    columns = {
        "indoor_temperature": forecast.temperature,
        "lower": forecast.lower,
        "upper": forecast.upper,
    }
    if forecast.run_time:
        columns |= {"heating": forecast.run_time.heating, "cooling": forecast.run_time.cooling}
    if forecast.power:
        columns["hvac_power"] = forecast.power.total + forecast.base_power
    return pd.DataFrame(columns).iloc[: len(future)].set_axis(future.index)
