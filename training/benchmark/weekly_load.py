"""The adapter that predicts the next 7 days' load with the integration's own outlook."""

from typing import Any

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import DAY_SECONDS, STEPS_PER_DAY
from indoor_forecast_model.core.types import Readings, Site, Weather
from indoor_forecast_model.energy.daily import aggregate_days
from indoor_forecast_model.energy.estimate import Estimate
from indoor_forecast_model.energy.outlook import OUTLOOK_DAYS, fit_outlook_model, forecast_load
from indoor_forecast_model.energy.steady_state import fit_building_model
from indoor_forecast_model.forecasting.calibration import fit_room_model
from indoor_forecast_model.forecasting.pipeline import ForecastContext

from ..data.conversion import build_readings, build_site

_FORECAST_HISTORY_STEPS = 35 * STEPS_PER_DAY
_WARMEST_SOLAR_HOUR = 15


def predict_weekly_load(
    history: pd.DataFrame, weather: pd.DataFrame, site: dict[str, Any]
) -> float:
    """Return kWh, or hours without a meter. `weather` has each day's low and high."""
    extremes = weather[["outdoor_min", "outdoor_max"]].to_numpy(float)
    return estimate_weekly_load(build_readings(history), extremes, build_site(site)).value


def estimate_weekly_load(readings: Readings, extremes: np.ndarray, site: Site) -> Estimate:
    """Fit and forecast. `extremes` has shape (day, low | high), for each 24 hours ahead."""
    weather = _build_daily_cycles(readings.end, extremes, site)
    days = aggregate_days(readings, site)
    building = fit_building_model(days, is_heat_pump=None)
    model = fit_outlook_model(days, site, is_heat_pump=None, building=building)
    if model is None:
        raise ValueError("The history has too few days with a load and an outdoor temperature")
    forecast = setpoint_forecast = None
    if np.isfinite(readings.indoor_temperature[-1]):
        room_model = fit_room_model(readings, site)
        recent = readings[-_FORECAST_HISTORY_STEPS:]
        context = ForecastContext.from_readings(room_model, recent, weather, site)
        forecast, setpoint_forecast = context.forecast(), context.setpoint_forecast
    outlook = forecast_load(model, readings, weather, site, forecast, None, setpoint_forecast)
    return outlook.estimate_amount(outlook.select_next_days(OUTLOOK_DAYS))


def _build_daily_cycles(origin: int, extremes: np.ndarray, site: Site) -> Weather:
    """Draw a cosine between each day's low and high."""
    low, high = extremes.repeat(STEPS_PER_DAY, axis=0).T
    days = origin / DAY_SECONDS + np.arange(1, len(low) + 1) / STEPS_PER_DAY
    phase = 2 * np.pi * (days + site.longitude / 360 - _WARMEST_SOLAR_HOUR / 24)
    temperature = (high + low) / 2 + (high - low) / 2 * np.cos(phase)
    return Weather(temperature, np.full_like(temperature, np.nan))
