"""The conditions under which ventilation and shading are never advised."""

import numpy as np
from numpy.typing import NDArray

from ..core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.forecast import Forecast
from ..core.plan import COOL, HEAT
from ..core.types import Floats, Readings, Weather
from ..forecaster.openings.inputs import pad_horizon

MAX_DEW_POINT_CELSIUS = 18.0
"""Air with a higher dew point feels muggy."""
MIN_RAIN_MM_PER_HOUR = 0.1

_MIN_RUN_TIME = 0.05
"""The fraction of a step from which a plant counts as running."""
_MIN_POWER_KW = 0.1
_RECENT_STEPS = STEPS_PER_HOUR
_HEAT_SETPOINT_MARGIN_KELVIN = 1.0


def compute_dew_point(temperature: Floats, relative_humidity: Floats) -> Floats:
    """Return the dew point in °C by the Magnus formula, for a `relative_humidity` in %."""
    saturation = np.log(np.maximum(relative_humidity, 1) / 100)
    gamma = saturation + 17.62 * temperature / (243.12 + temperature)
    return np.asarray(243.12 * gamma / (17.62 - gamma))


def _find_running_steps(readings: Readings, forecast: Forecast, mode: int) -> NDArray[np.bool_]:
    """Return (step,): whether the plant is expected to run in `mode`, or has just been running."""
    is_running = np.zeros(HORIZON_STEPS, bool)
    for load, threshold in ((forecast.run_time, _MIN_RUN_TIME), (forecast.power, _MIN_POWER_KW)):
        if load:
            is_running |= (load.heating, load.cooling)[mode] > threshold
    recent_run_time = (readings.heating, readings.cooling)[mode][-_RECENT_STEPS:]
    is_running[:_RECENT_STEPS] |= (recent_run_time > 0).any()
    return is_running


def is_heat_needed(readings: Readings, forecast: Forecast) -> bool:
    """Return whether the heating runs now, or is expected to within a day."""
    return bool(_find_running_steps(readings, forecast, HEAT)[:STEPS_PER_DAY].any())


def find_ventilation_steps(
    readings: Readings, weather: Weather, forecast: Forecast, *, is_raining: bool
) -> NDArray[np.bool_]:
    """Return (step,): whether the weather is known, dry and not muggy, and no cooling runs."""
    outdoor = pad_horizon(weather.outdoor_temperature, HORIZON_STEPS)
    humidity = pad_horizon(weather.outdoor_humidity, HORIZON_STEPS)
    humidity[0] = np.fmax(humidity[0], readings.outdoor_humidity[-1])
    is_muggy = compute_dew_point(outdoor, humidity) > MAX_DEW_POINT_CELSIUS
    is_wet = pad_horizon(weather.precipitation, HORIZON_STEPS) >= MIN_RAIN_MM_PER_HOUR
    is_wet[:-1] |= is_wet[1:]  # A window must be closed before the rain starts.
    is_wet[:_RECENT_STEPS] |= is_raining
    is_cooling = _find_running_steps(readings, forecast, COOL)
    return np.asarray(np.isfinite(outdoor) & ~(is_muggy | is_wet | is_cooling))


def compute_lower_limit(comfort_lower: Floats, forecast: Forecast) -> Floats:
    """Return (step,): the °C below which the room would be cold, or its heating would start."""
    if forecast.plan is None:
        return comfort_lower
    heating_limit = forecast.plan.heat_setpoint + _HEAT_SETPOINT_MARGIN_KELVIN
    return np.asarray(np.fmax(comfort_lower, heating_limit))
