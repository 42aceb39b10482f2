"""The input of one forecast: a context of 28 days and a horizon of 2 days."""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ..core.calendar import compute_hour_of_week
from ..core.constants import HORIZON_STEPS, STEP_SECONDS, STEPS_PER_DAY
from ..core.solar import compute_clear_sky_irradiance, compute_sun_direction
from ..core.types import Floats, Readings, Site, Weather
from .filters import compute_weighted_mean, fill_gaps, fill_nan

CONTEXT_DAYS = 28
CONTEXT_STEPS = CONTEXT_DAYS * STEPS_PER_DAY

WEATHER_COLUMNS = ("outdoor_temperature", "irradiance")
"""Measured in the context and forecast in the horizon."""
DETERMINISTIC_COLUMNS = ("clear_sky", "sun_east", "hour_of_week")
"""Computed from the time and the site."""
OPTIONAL_COLUMNS = (
    "heat_setpoint",
    "cool_setpoint",
    "heating",
    "cooling",
    "hvac_power",
    "occupied",
    "window_open",
)
"""Measured in the context only, and absent in some rooms."""
ROOM_COLUMNS = ("indoor_temperature", *OPTIONAL_COLUMNS)

_PROFILE_DAYS = 7
_FREE_RUNNING_LIFT_KELVIN = 5
"""The indoor-outdoor difference that internal gains sustain, assumed when no weather is known."""


class ContextWindow(NamedTuple):
    """A batch of forecast inputs as (batch, step), in the units of `Readings`. NaN is unknown.

    `ROOM_COLUMNS` span the context; the other columns span the context and the horizon.
    """

    outdoor_temperature: Floats
    irradiance: Floats
    clear_sky: Floats
    sun_east: Floats
    """The eastward component of the unit vector to the sun."""
    hour_of_week: Floats
    indoor_temperature: Floats
    heat_setpoint: Floats
    cool_setpoint: Floats
    heating: Floats
    cooling: Floats
    hvac_power: Floats
    occupied: Floats
    window_open: Floats

    @classmethod
    def from_readings(
        cls, readings: Readings, weather: Weather, site: Site, origin_offsets: ArrayLike = (0,)
    ) -> Self:
        """Build a window for each origin, given in steps before the last reading.

        The horizon of an earlier origin holds the observed weather.
        """
        offsets = np.asarray(origin_offsets)
        past_steps = CONTEXT_STEPS + int(offsets.max())
        columns = {name: _pad_start(getattr(readings, name), past_steps) for name in ROOM_COLUMNS}
        columns |= _compute_deterministic_columns(readings.end, past_steps, site)
        for name in WEATHER_COLUMNS:
            future = getattr(weather, name)[:HORIZON_STEPS]
            missing = np.full(HORIZON_STEPS - len(future), np.nan)
            past = _pad_start(getattr(readings, name), past_steps)
            columns[name] = np.concatenate([past, future, missing], dtype=np.float32)
        outdoor = columns["outdoor_temperature"]
        if np.isnan(outdoor[past_steps:]).any():
            outdoor[past_steps:] = _extrapolate_outdoor(outdoor, readings.indoor_temperature[-1])

        if offsets.tolist() == [0]:
            return cls(**{name: column[None] for name, column in columns.items()})
        starts = (offsets.max() - offsets).tolist()
        trimmed_steps = past_steps - CONTEXT_STEPS
        windows = {
            name: np.array([column[start:][: len(column) - trimmed_steps] for start in starts])
            for name, column in columns.items()
        }
        return cls(**windows)

    def select(self, batch: slice) -> Self:
        """Return a view of part of the batch."""
        return type(self)(*(column[batch] for column in self))


def _pad_start(column: Floats, step_count: int) -> Floats:
    """Return the last `step_count` values, preceded by NaN if there are fewer."""
    recent = column[-step_count:].astype(np.float32)
    if len(recent) == step_count:
        return recent
    return np.concatenate([np.full(step_count - len(recent), np.nan, np.float32), recent])


@lru_cache(maxsize=2)
def _compute_deterministic_columns(end: int, past_steps: int, site: Site) -> dict[str, Floats]:
    """Compute the sun and the calendar. Cached, because all rooms of a home share them."""
    times = end + STEP_SECONDS * np.arange(1 - past_steps, HORIZON_STEPS + 1)
    east, _, up = compute_sun_direction(times, site.latitude, site.longitude)
    columns = {
        "clear_sky": compute_clear_sky_irradiance(up),
        "sun_east": east,
        "hour_of_week": compute_hour_of_week(times, site),
    }
    table = np.array(list(columns.values()), np.float32)
    table.flags.writeable = False
    return dict(zip(columns, table, strict=True))


def _extrapolate_outdoor(outdoor: Floats, indoor_temperature: float) -> Floats:
    """Return the horizon with its gaps filled by the daily profile plus a decaying anomaly."""
    recent = outdoor[-_PROFILE_DAYS * STEPS_PER_DAY :]
    is_missing = np.isnan(recent)
    if is_missing.all():
        return np.full(HORIZON_STEPS, indoor_temperature - _FREE_RUNNING_LIFT_KELVIN)
    by_time_of_day = recent.reshape(_PROFILE_DAYS, STEPS_PER_DAY).T
    day_weights = 2.0 ** np.arange(_PROFILE_DAYS)
    overall_mean = float(recent[~is_missing].mean())
    profile = compute_weighted_mean(by_time_of_day, day_weights, overall_mean, prior_weight=0.1)
    profile = np.tile(profile[:, 0], _PROFILE_DAYS)

    indices = np.arange(len(recent))
    last_known_index = fill_gaps(np.where(is_missing, np.nan, indices))
    decay = np.exp(-np.abs(indices - last_known_index) / STEPS_PER_DAY)
    return fill_nan(recent, profile + decay * fill_gaps(recent - profile))[-HORIZON_STEPS:]
