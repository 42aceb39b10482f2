"""Tell from a room's temperature whether the central plant heats or cools it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.time_series import compute_correlation
from ..core.types import Floats, Readings
from .daily import get_step_load
from .sharing import FIT_STEPS, align_steps

HEATED_CELSIUS, COOLED_CELSIUS = 21.0, 24.0
"""Limits on the best-supplied room's temperature, so that a hot bathroom is no reference."""
MIN_DISTANCE_KELVIN = 3.0
MIN_DISTANCE_FRACTION = 1 / 3
"""A room is not supplied if it is this many K from the best-supplied one, and this fraction of the
way to the outdoor temperature."""
CLEAR_RESPONSE = 0.3
"""An hourly correlation that shows supply. A room with a slow emitter often has none at all."""
FREE_RUNNING_RESPONSE = -0.6
"""Below this daily correlation, a room cools on the days when the plant heats most."""
_TYPICAL_TIME_CONSTANT_DAYS = 2.0
_MIN_RESPONSE_HOURS = 7 * 24


def detect_supplied_rooms(plant: Readings, rooms: Sequence[Readings]) -> NDArray[np.bool_]:
    """Return (room,): False for a room that is near the outdoor temperature or follows the weather.

    At least one room is supplied.
    """
    is_cooling = np.nansum(plant.cooling[-FIT_STEPS:]) > np.nansum(plant.heating[-FIT_STEPS:])
    # With `sign`, a higher temperature is better supplied.
    sign, limit = (-1, COOLED_CELSIUS) if is_cooling else (1, HEATED_CELSIUS)
    load = align_steps(get_step_load(plant)[0], plant.end, plant.end)
    outdoor = sign * align_steps(plant.outdoor_temperature, plant.end, plant.end)
    indoor = [sign * align_steps(room.indoor_temperature, room.end, plant.end) for room in rooms]

    means = np.array([_average_by_load(series, load) for series in indoor])
    best_mean = np.minimum(np.fmax.reduce(means), sign * limit)
    lift = best_mean - _average_by_load(outdoor, load)
    is_near = ~(means < best_mean - np.fmax(MIN_DISTANCE_KELVIN, MIN_DISTANCE_FRACTION * lift))

    # Unlike the meter, the run time does not shift when the plant loses efficiency.
    loads = load, align_steps(plant.run_time, plant.end, plant.end)
    is_free_running = np.array(
        [
            any(_compute_daily_response(series, each) < FREE_RUNNING_RESPONSE for each in loads)
            and _compute_hourly_response(series, load) < CLEAR_RESPONSE
            for series in indoor
        ]
    )
    is_supplied = is_near & ~is_free_running
    return np.asarray(is_supplied if is_supplied.any() else is_near)


def _average_by_load(temperature: Floats, load: Floats) -> float:
    """Return the mean of `temperature` while the plant runs, or NaN if it never did."""
    total_load = np.nansum(load[np.isfinite(temperature)])
    return float(np.nansum(temperature * load) / total_load) if total_load > 0 else np.nan


def _compute_daily_response(temperature: Floats, load: Floats) -> float:
    """Correlate each 24 hours' mean `load` with the temperature that the room was heading for."""
    window = np.full(STEPS_PER_DAY, 1 / STEPS_PER_DAY)
    means, load_means = (np.convolve(each[1:], window, "valid") for each in (temperature, load))
    rises = temperature[STEPS_PER_DAY:] - temperature[:-STEPS_PER_DAY]
    equilibrium = means + _TYPICAL_TIME_CONSTANT_DAYS * rises
    return compute_correlation(equilibrium, load_means, _MIN_RESPONSE_HOURS * STEPS_PER_HOUR)


def _compute_hourly_response(temperature: Floats, load: Floats) -> float:
    """Correlate the hourly changes in `load` with those in the slope of `temperature`.

    Both are differenced against the day before, since the sun has a daily cycle as the plant does.
    """
    slope_changes = np.diff(temperature[STEPS_PER_HOUR - 1 :: STEPS_PER_HOUR], 2)
    load_changes = np.diff(load.reshape(-1, STEPS_PER_HOUR).mean(axis=1)[1:])
    return compute_correlation(
        slope_changes[24:] - slope_changes[:-24],
        load_changes[24:] - load_changes[:-24],
        _MIN_RESPONSE_HOURS,
    )
