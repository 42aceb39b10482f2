"""Blend the home's outdoor sensors with the provider's reports and forecast, without a jump."""

from functools import lru_cache

import numpy as np

from ..core import solar
from ..core.constants import HORIZON_STEPS, HOUR_SECONDS, STEP_SECONDS, STEPS_PER_DAY
from ..core.time_series import coalesce
from ..core.types import Columns, Floats, Site, Weather
from .temperature import OUTDOOR_SPIKE_KELVIN, remove_spikes, remove_stuck_values
from .weather_forecast import WeatherForecast

MAX_WEATHER_STEPS = 14 * STEPS_PER_DAY

_RESIDUAL_DECAY_STEPS = 12
"""The time constant with which the sensor's current departure from the provider fades."""
_BIAS_STEPS = 14 * STEPS_PER_DAY
_BIAS_PRIOR_STEPS = 2
"""Each hour's bias is shrunk to the mean as if this many more steps had been measured."""
_HOUR_CENTER = 0.375
"""The mean position of the steps at :00, :15, :30 and :45 within their hour."""
_MIN_CALIBRATION_IRRADIANCE = 50.0
_MIN_CALIBRATION_STEPS = 24
_IRRADIANCE_SCALE_RANGE = (0.3, 2.0)


def blend_outdoor_weather(
    home: Columns,
    end: int,
    forecast: WeatherForecast,
    site: Site,
    horizon_steps: int = HORIZON_STEPS,
) -> tuple[dict[str, Floats], Weather]:
    """Return the outdoor columns up to `end`, and the weather of the `horizon_steps` after it.

    `home` has the home's measured columns. Its sensors are the reference, to which the provider
    is calibrated. The result is the same for every room. Steps beyond the forecast are NaN.
    """
    reported = remove_spikes(home["provider_temperature"], OUTDOOR_SPIKE_KELVIN)
    past_count = len(reported)
    times = end + STEP_SECONDS * np.arange(1.0 - past_count, horizon_steps + 1)
    future = forecast.interpolate(times[past_count:], reported[-1])
    unmeasured = np.full(horizon_steps, np.nan)

    sensor = remove_spikes(home["outdoor_temperature"], OUTDOOR_SPIKE_KELVIN)
    sensor = remove_stuck_values(sensor, reported)
    provider = np.append(reported, future.temperature) + _estimate_bias(sensor - reported, times)
    temperature = coalesce(np.append(sensor, unmeasured), provider)
    if np.isfinite(residual := sensor[-1] - provider[past_count - 1]):
        lead_steps = np.arange(1, horizon_steps + 1)
        temperature[past_count:] += residual * np.exp(-lead_steps / _RESIDUAL_DECAY_STEPS)

    irradiance = _blend_irradiance(
        np.append(home["irradiance"], unmeasured),
        np.append(home["cloud_cover"], future.cloud_cover),
        _compute_clear_sky(times[0], len(times), site),
    )
    past = {
        "outdoor_temperature": temperature[:past_count],
        "irradiance": irradiance[:past_count],
        "outdoor_humidity": home["outdoor_humidity"],
    }
    return past, Weather(
        temperature[past_count:],
        irradiance[past_count:],
        forecast.is_rough(end),
        outdoor_humidity=future.humidity,
        precipitation=future.precipitation,
    )


@lru_cache(maxsize=1)
def _compute_clear_sky(start: float, step_count: int, site: Site) -> Floats:
    """Return W/m² at each step from `start` on. Cached, because each batch of rooms needs it."""
    times = start + STEP_SECONDS * np.arange(step_count)
    _, _, sine_elevation = solar.compute_sun_direction(times, site.latitude, site.longitude)
    return solar.compute_clear_sky_irradiance(sine_elevation)


def _blend_irradiance(measured: Floats, cloud_cover: Floats, clear_sky: Floats) -> Floats:
    """Return W/m² as measured, or else modeled from `cloud_cover` and scaled to the sensor."""
    modeled = solar.apply_cloud_cover(clear_sky, cloud_cover)
    is_comparable = np.isfinite(measured) & (modeled > _MIN_CALIBRATION_IRRADIANCE)
    if np.count_nonzero(is_comparable) >= _MIN_CALIBRATION_STEPS:
        scale = measured[is_comparable].sum() / modeled[is_comparable].sum()
        modeled = modeled * np.clip(scale, *_IRRADIANCE_SCALE_RANGE)
    return coalesce(measured, modeled)


def _estimate_bias(difference: Floats, times: Floats) -> Floats:
    """Return the sensor's recent bias by hour of day at `times`, since it may sit in the sun.

    `difference` is the sensor minus the provider, at the first steps of `times`.
    """
    hours = (times[: len(difference)][-_BIAS_STEPS:] // HOUR_SECONDS % 24).astype(int)
    difference = difference[-_BIAS_STEPS:]
    is_known = np.isfinite(difference)
    if not is_known.any():
        return np.zeros(len(times))
    hours, difference = hours[is_known], difference[is_known]
    mean = difference.mean()
    counts = np.bincount(hours, minlength=24) + _BIAS_PRIOR_STEPS
    hourly_bias = mean + np.bincount(hours, difference - mean, 24) / counts
    hour_centers = np.arange(24) + _HOUR_CENTER
    return np.asarray(np.interp(times / HOUR_SECONDS, hour_centers, hourly_bias, period=24))
