"""The tabular features of imported models, shared by offline training and live prediction."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..core.calendar import compute_hour_of_week
from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.solar import compute_sun_direction
from ..core.types import NO_WEATHER, Floats, Readings, Site, Weather

LEAD_HOURS = (1, 2, 3)
LEAD_STEPS = LEAD_HOURS[-1] * STEPS_PER_HOUR
MAX_Z_SCORE = 6
"""The limit on z-scores, which keeps a faulty input from dominating a prediction."""


def shift_series(column: Floats, steps: int) -> Floats:
    """Return the value `steps` later, or earlier if `steps` is negative."""
    unknown = np.full(abs(steps), np.nan)
    start = max(2 * steps, 0)
    padded: Floats = np.concatenate([unknown, column, unknown])
    return padded[start : start + len(column)]


def compute_hour_mean(column: Floats, hours: int = 0) -> Floats:
    """Return the mean over the hour that ends `hours` later."""
    end = hours * STEPS_PER_HOUR
    shifted = [shift_series(column, end - age) for age in range(STEPS_PER_HOUR)]
    return np.asarray(np.mean(shifted, axis=0))


def build_feature_columns(
    readings: Readings, site: Site, weather: Weather = NO_WEATHER
) -> dict[str, Floats]:
    """Build the features of every step. Only weather features use future values."""
    indoor, outdoor = readings.indoor_temperature, readings.outdoor_temperature
    power = readings.hvac_power
    extended_outdoor = np.concatenate([outdoor, weather.outdoor_temperature[:LEAD_STEPS]])
    extended_irradiance = np.concatenate([readings.irradiance, weather.irradiance[:LEAD_STEPS]])
    step_count = len(readings)
    hours = compute_hour_of_week(readings.times, site)
    day_angle = 2 * np.pi * hours / 24
    yesterday = shift_series(indoor, -STEPS_PER_DAY)
    _, _, sun_height = compute_sun_direction(readings.times + 3600, site.latitude, site.longitude)
    return {
        "indoor_temperature": indoor,
        "indoor_humidity": readings.indoor_humidity,
        "outdoor_temperature": outdoor,
        "irradiance": readings.irradiance,
        "heating": readings.heating,
        "cooling": readings.cooling,
        "occupied": readings.occupied,
        "window_open": readings.window_open,
        "to_heat_setpoint": readings.heat_setpoint - indoor,
        "to_cool_setpoint": readings.cool_setpoint - indoor,
        "change_15min": indoor - shift_series(indoor, -1),
        "change_1h": indoor - shift_series(indoor, -STEPS_PER_HOUR),
        "change_3h": indoor - shift_series(indoor, -3 * STEPS_PER_HOUR),
        "change_24h": indoor - yesterday,
        **{
            f"yesterday_next_{lead}h": shift_series(indoor, lead * STEPS_PER_HOUR - STEPS_PER_DAY)
            - yesterday
            for lead in LEAD_HOURS
        },
        "outdoor_next_3h": shift_series(extended_outdoor, LEAD_STEPS)[:step_count] - outdoor,
        "irradiance_in_2h": shift_series(extended_irradiance, 2 * STEPS_PER_HOUR)[:step_count],
        "sun_height_in_1h": np.maximum(sun_height, 0),
        "heating_last_hour": compute_hour_mean(readings.heating),
        "cooling_last_hour": compute_hour_mean(readings.cooling),
        "power": power,
        "power_last_hour": compute_hour_mean(power),
        "power_hour_before": compute_hour_mean(power, -1),
        "power_yesterday_next_hour": compute_hour_mean(power, -23),
        "day_sin": np.sin(day_angle),
        "day_cos": np.cos(day_angle),
        "half_day_sin": np.sin(2 * day_angle),
        "half_day_cos": np.cos(2 * day_angle),
        "weekend": (hours >= 5 * 24).astype(float),
    }


@dataclass(frozen=True)
class Scaler:
    """Standardization to z-scores, with the mean imputed for NaN."""

    mean: Floats
    gain: Floats

    @classmethod
    def fit(cls, inputs: Floats) -> Self:
        """Fit the scaler on (row, input). A constant input gets a gain of 0."""
        count = np.maximum(np.isfinite(inputs).sum(0), 1)
        mean = np.nansum(inputs, 0) / count
        std = np.sqrt(np.nansum((inputs - mean) ** 2, 0) / count)
        return cls(mean, (std > 1e-9) / np.maximum(std, 1e-9))

    def __call__(self, inputs: Floats) -> Floats:
        return np.clip(np.nan_to_num((inputs - self.mean) * self.gain), -MAX_Z_SCORE, MAX_Z_SCORE)
