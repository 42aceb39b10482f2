"""The series that drive the RC model."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...core.calendar import compute_hour_of_week
from ...core.constants import STEP_SECONDS, STEPS_PER_DAY
from ...core.solar import (
    compute_clear_sky_irradiance,
    compute_facade_irradiance,
    compute_sun_direction,
)
from ...core.types import Floats, Readings, Site
from ..filters import compute_mean, fill_gaps
from ..signals import TYPICAL_CLEARNESS

WINDOW, BLINDS = 0, 1
"""Indices of the opening axis."""


class Drivers(NamedTuple):
    """The exogenous inputs over a history and its horizon. Irradiances are in kW/m²."""

    outdoor_temperature: Floats
    """(step,)."""
    irradiance: Floats
    """(step,)."""
    facade_irradiance: Floats
    """(step, component)."""
    activity: Floats
    """(step, term): a constant, two daily harmonics and the occupancy."""

    def select(self, steps: slice) -> Drivers:
        """Return a view of some steps."""
        return Drivers(*(series[steps] for series in self))


def stack_openings(readings: Readings) -> Floats:
    """Return (step, opening), NaN where unknown."""
    return np.stack([readings.window_open, readings.blinds_closed], axis=-1)


def has_opening_sensors(readings: Readings) -> bool:
    """Return whether the state of a window or a blind was ever known."""
    return bool(np.isfinite(stack_openings(readings)).any())


def pad_horizon(series: Floats, step_count: int) -> Floats:
    """Cut `series` to `step_count`, or pad it with NaN."""
    padded: Floats = np.concatenate([series, np.full(step_count, np.nan)])
    return padded[:step_count]


def repeat_daily_mean(history: Floats, step_count: int) -> Floats:
    """Forecast `step_count` steps as the mean of each time of day, and 0 where none is known."""
    whole_days = np.concatenate([np.full(-len(history) % STEPS_PER_DAY, np.nan), history])
    return np.resize(compute_mean(whole_days.reshape(-1, STEPS_PER_DAY).T), step_count)


@lru_cache(maxsize=2)
def _compute_sun_and_clock(
    start: int, step_count: int, site: Site
) -> tuple[tuple[Floats, Floats, Floats], Floats]:
    """Return the sun's direction and the daily harmonics, which all rooms of a home share."""
    times = start + STEP_SECONDS * np.arange(step_count)
    angle = 2 * np.pi * compute_hour_of_week(times, site) / 24
    harmonics = [wave(order * angle) for order in (1, 2) for wave in (np.sin, np.cos)]
    return compute_sun_direction(times, site.latitude, site.longitude), np.stack(harmonics, -1)


def build_drivers(
    history: Readings, site: Site, future_outdoor: Floats, future_irradiance: Floats
) -> Drivers:
    """Build the drivers for `history` and the steps of `future_outdoor`, with gaps filled."""
    horizon_steps = len(future_outdoor)
    outdoor = fill_gaps(np.concatenate([history.outdoor_temperature, future_outdoor]))
    sun, harmonics = _compute_sun_and_clock(int(history.times[0]), len(outdoor), site)
    irradiance = np.concatenate([history.irradiance, pad_horizon(future_irradiance, horizon_steps)])
    _, _, sin_elevation = sun
    typical_irradiance = TYPICAL_CLEARNESS * compute_clear_sky_irradiance(sin_elevation)
    irradiance = np.where(np.isnan(irradiance), typical_irradiance, irradiance)
    future_occupancy = repeat_daily_mean(history.occupied, horizon_steps)
    occupancy = np.nan_to_num(np.concatenate([history.occupied, future_occupancy]))
    return Drivers(
        outdoor_temperature=outdoor.astype(float),
        irradiance=irradiance / 1000,
        facade_irradiance=compute_facade_irradiance(irradiance, sun) / 1000,
        activity=np.column_stack([np.ones(len(outdoor)), harmonics, occupancy]),
    )
