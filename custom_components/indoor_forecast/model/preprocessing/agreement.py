"""Decide whether a new entity measures what the stored history of its predecessor does."""

from dataclasses import dataclass

import numpy as np

from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.time_series import Mask, run_length_encode
from ..core.types import Columns, Floats

_ABSOLUTE_TOLERANCES = {
    "sensor_temperature": 1.0,
    "thermostat_temperature": 2.0,
    "heat_setpoint": 1.0,
    "cool_setpoint": 1.0,
    "sensor_humidity": 8.0,
    "outdoor_temperature": 3.0,
    "provider_temperature": 3.0,
}
"""The mean difference over a day that calibration and placement explain, in the column's unit."""
_RELATIVE_TOLERANCES = {
    "power": 0.35,
    "demand": 0.5,
    "irradiance": 0.5,
    "price_per_mwh": 0.1,
    "occupied": 0.6,
    "window_open": 0.6,
    "blinds_closed": 0.6,
}
"""The same as a fraction of the larger value, for columns that start at 0."""

_MIN_OVERLAP_HOURS = 6
_DECIDING_DAY_COUNT = 3


@dataclass(frozen=True)
class Agreement:
    """Hold the result of comparing two sources."""

    is_consistent: bool
    """False if they differ on most of the latest days that both cover."""
    has_overlap: bool
    """Whether any day allowed a comparison."""
    first_index: int
    """The step from which the new source does not contradict the old one."""


def compare_sources(stored: Columns, recorded: Columns) -> Agreement:
    """Compare the `stored` columns of the old source with the `recorded` ones of the new.

    All columns have the same length, which is a whole number of days.
    """
    is_consistent, has_overlap, first_index = True, False, 0
    for name in recorded.keys() & (_ABSOLUTE_TOLERANCES.keys() | _RELATIVE_TOLERANCES.keys()):
        old = _remove_final_constant(stored[name])
        is_comparable, is_different = _compare_days(name, old, recorded[name])
        latest_days = is_different[is_comparable][-_DECIDING_DAY_COUNT:]
        is_consistent &= bool(2 * latest_days.sum() <= len(latest_days))
        has_overlap |= bool(is_comparable.any())
        if is_different.any():
            # The new device was somewhere else until then.
            first_index = max(first_index, (np.flatnonzero(is_different)[-1] + 1) * STEPS_PER_DAY)
    is_recorded = np.isfinite(np.array(list(recorded.values()))).any(axis=0)
    last_index = np.size(is_recorded) - 1
    first_recorded_index = int(is_recorded.argmax()) if is_recorded.any() else last_index
    first_index = min(max(first_index, first_recorded_index), last_index)
    return Agreement(is_consistent, has_overlap, int(first_index))


def _remove_final_constant(column: Floats) -> Floats:
    """Replace with NaN the value at which a device stopped, unless it never had another."""
    known_indices = np.flatnonzero(np.isfinite(column))
    starts, _ = run_length_encode(column[known_indices])
    if len(starts) < 2:
        return column
    return np.where(np.arange(len(column)) < known_indices[starts[-1]], column, np.nan)


def _compare_days(name: str, old: Floats, new: Floats) -> tuple[Mask, Mask]:
    """Return for each day whether it allows a comparison, and whether the two then differ."""
    shape = (-1, STEPS_PER_DAY // STEPS_PER_HOUR, STEPS_PER_HOUR)
    old, new = old.reshape(shape).mean(axis=2), new.reshape(shape).mean(axis=2)  # (day, hour)
    is_known = np.isfinite(old + new)
    difference = np.abs(old - new).sum(axis=1, where=is_known)
    if name in _ABSOLUTE_TOLERANCES:
        tolerance = _ABSOLUTE_TOLERANCES[name] * is_known.sum(axis=1)
    else:
        larger = np.maximum(np.abs(old), np.abs(new))
        tolerance = _RELATIVE_TOLERANCES[name] * larger.sum(axis=1, where=is_known)
    is_comparable = (is_known.sum(axis=1) >= _MIN_OVERLAP_HOURS) & (tolerance > 0)
    return is_comparable, is_comparable & (difference > tolerance)
