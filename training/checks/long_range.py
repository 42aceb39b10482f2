"""Measure the error and the interval's coverage up to 14 days ahead."""

from pathlib import Path

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import STEPS_PER_DAY
from indoor_forecast_model.core.plan import MAX_PLAN_STEPS, Plan
from indoor_forecast_model.core.types import Weather
from indoor_forecast_model.forecasting.calibration import fit_room_model
from indoor_forecast_model.forecasting.pipeline import forecast_room

from ..data.room_directory import load_rooms
from .origins import select_origins, split_at_origin

ORIGIN_COUNT = 8
KNOWN_WEATHER_STEPS = 5 * STEPS_PER_DAY
DAY_RANGES = pd.IntervalIndex.from_breaks([0, 2, 4, 7, 10, 14], name="days")


def measure_long_range(directory: Path) -> pd.DataFrame:
    """Forecast the baseline with five days of observed weather, and average over rooms."""
    tables = []
    for room in load_rooms(directory):
        for row in select_origins(room.readings, ORIGIN_COUNT):
            history, weather, future = split_at_origin(
                room.readings, row, future_steps=MAX_PLAN_STEPS
            )
            known_steps = slice(KNOWN_WEATHER_STEPS)
            weather = Weather(
                weather.outdoor_temperature[known_steps], weather.irradiance[known_steps]
            )
            model, plan = fit_room_model(history, room.site), Plan.create_baseline(MAX_PLAN_STEPS)
            forecast = forecast_room(model, history, weather, room.site, plan)
            observed = future.indoor_temperature
            steps = np.flatnonzero(np.isfinite(observed))
            observed, lower, upper = observed[steps], forecast.lower[steps], forecast.upper[steps]
            columns = {
                "room": room.name,
                "days": pd.cut((steps + 1) / STEPS_PER_DAY, DAY_RANGES),
                "error, K": np.abs(forecast.temperature[steps] - observed),
                "persistence, K": np.abs(history.indoor_temperature[-1] - observed),
                "width, K": upper - lower,
                "coverage": (lower <= observed) & (observed <= upper),
            }
            tables.append(pd.DataFrame(columns))
    by_room = pd.concat(tables).groupby(["days", "room"], observed=True).mean()
    return by_room.groupby("days", observed=True).mean()
