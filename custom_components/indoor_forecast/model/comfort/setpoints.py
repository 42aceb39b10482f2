"""Infer an edge of the comfort band from a thermostat's history.

The code is written for heating and the lower edge. Cooling uses it with negated temperatures.
"""

from dataclasses import dataclass
from statistics import median_low
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..core.calendar import IS_WEEKEND
from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR, STEPS_PER_WEEK
from ..core.types import Floats, Readings, SetpointState
from .week import Mask, Slots

MARGIN_KELVIN = 1.5
"""How far below its setpoint a room is cold: beyond a thermostat's hysteresis."""
MAX_SHORTFALL_KELVIN = 3.0
"""A room that is further below its setpoint is not kept so by choice."""
MAX_OVERRIDE_SHIFT_KELVIN = 0.6
SETBACK_KELVIN = 2.0
"""The smallest drop that counts as a setback."""
MIN_HEAT_SETPOINT = 14.0
MAX_COOL_SETPOINT = 30.0
"""With `MIN_HEAT_SETPOINT`, in °C. A setpoint beyond these protects an empty building."""

_RECENT_STEPS = 4 * STEPS_PER_WEEK
_PROFILE_DAYS = 15
_MIN_LEVEL_SLOTS = 7 * STEPS_PER_HOUR
"""A level needs this many slots of the week: an hour a day."""
_SCHEDULE_JITTER_STEPS = 2 * STEPS_PER_HOUR
"""A schedule that runs this early or late is no override."""
_SETPOINT_TOLERANCE_KELVIN = 0.2
_OVERRIDE_PRIOR_COUNT = 3
"""The number of overrides that gives half of `MAX_OVERRIDE_SHIFT_KELVIN`."""


class Edge(NamedTuple):
    temperature: float
    has_setpoint: bool


@dataclass(frozen=True)
class SetpointHistory:
    """A room's history in one mode. Arrays are (steps,) unless stated."""

    temperature: Floats
    setpoint: Floats
    """NaN unless the thermostat regulated to a comfort or setback setpoint of the household."""
    slots: Slots
    weekly_setpoint: Floats
    """The usual setpoint in each slot, or NaN: (STEPS_PER_WEEK,)."""
    is_undisturbed: Mask
    """Steps in the heating season with no recent automation or open window."""

    @classmethod
    def from_heating(cls, readings: Readings, slots: Slots) -> Self:
        setpoint = readings.heat_setpoint
        setpoint = np.where(setpoint >= MIN_HEAT_SETPOINT, setpoint, np.nan)
        return cls._build(readings, slots, readings.indoor_temperature, setpoint, readings.heating)

    @classmethod
    def from_cooling(cls, readings: Readings, slots: Slots) -> Self:
        setpoint = readings.cool_setpoint
        setpoint = np.where(setpoint <= MAX_COOL_SETPOINT, -setpoint, np.nan)
        return cls._build(readings, slots, -readings.indoor_temperature, setpoint, readings.cooling)

    @classmethod
    def _build(
        cls, readings: Readings, slots: Slots, temperature: Floats, setpoint: Floats, duty: Floats
    ) -> Self:
        is_automated = readings.automated > 0
        is_regulating = readings.setpoint_state == SetpointState.SETPOINT
        setpoint = np.where(is_regulating & ~is_automated, setpoint, np.nan)
        is_airing = (readings.window_open > 0) | (readings.setpoint_state == SetpointState.PAUSED)
        is_disturbed = _extend_mask(is_automated, STEPS_PER_DAY)
        is_disturbed |= _extend_mask(is_airing, 2 * STEPS_PER_HOUR)
        is_in_season = _extend_mask(duty > 0, STEPS_PER_DAY) | np.isfinite(setpoint)
        is_undisturbed = is_in_season & ~is_disturbed & np.isfinite(temperature)
        weekly_setpoint = _compute_weekly_setpoint(setpoint, slots)
        return cls(temperature, setpoint, slots, weekly_setpoint, is_undisturbed)

    def find_usual_level(self, slot_weights: Floats) -> float:
        """Find the weighted median of `weekly_setpoint`, or NaN if too few slots have one."""
        is_known = np.isfinite(self.weekly_setpoint) & (slot_weights > 0)
        if is_known.sum() < _MIN_LEVEL_SLOTS:
            return np.nan
        setpoints, weights = self.weekly_setpoint[is_known], slot_weights[is_known]
        return float(np.quantile(setpoints, 0.5, weights=weights, method="inverted_cdf"))

    def find_comfort_level(
        self, slot_weights: Floats, is_usually_occupied: Mask, default_edge: float
    ) -> float:
        """Find the usual setpoint outside setbacks, however much of the day they take, or NaN.

        A setback is well below the usual peak, would put the edge below `default_edge`, and is not
        in a slot that `is_usually_occupied`.
        """
        level = self.find_usual_level(slot_weights)
        if not level - MARGIN_KELVIN < default_edge:
            return level
        peak = self._find_usual_peak(slot_weights > 0)
        is_setback = self.find_setback_slots(peak) & ~is_usually_occupied
        is_setback &= self.weekly_setpoint - MARGIN_KELVIN < default_edge
        level = self.find_usual_level(slot_weights * ~is_setback)
        return peak if np.isnan(level) else level

    def find_setback_slots(self, level: float) -> Mask:
        """Find the slots whose usual setpoint is well below `level`: (STEPS_PER_WEEK,)."""
        return np.asarray(self.weekly_setpoint <= level - SETBACK_KELVIN)

    def fit_edge(self, level: float, slot_mask: Mask, default_edge: float) -> Edge:
        """Fit the temperature below which the room is cold, for the slots in `slot_mask`."""
        is_selected = slot_mask[self.slots]
        if np.isnan(level):
            excess = self._compute_excess(default_edge + MARGIN_KELVIN, is_selected)
            return Edge(default_edge + float(np.clip(excess, -MAX_SHORTFALL_KELVIN, 0)), False)
        excess = self._compute_excess(level, is_selected & (np.abs(self.setpoint - level) < 0.5))
        # A room that stays below its setpoint lowers the edge: valves read high. A low setpoint
        # lowers the edge past the default only as far as the room does get that cool.
        max_excess = max(default_edge + MARGIN_KELVIN - level, 0)
        edge = level - MARGIN_KELVIN + float(np.clip(excess, -MAX_SHORTFALL_KELVIN, max_excess))
        return Edge(edge + self._compute_override_shift(level, is_selected), True)

    def _find_usual_peak(self, slot_mask: Mask) -> float:
        """Find the highest setpoint that is set on most days, or weekly for several hours."""
        steps = _get_recent_steps(np.isfinite(self.setpoint) & slot_mask[self.slots])
        if not steps.size:
            return np.nan
        day_starts = np.flatnonzero(np.diff(self.slots[steps] // STEPS_PER_DAY, prepend=-1))
        daily_peaks = np.maximum.reduceat(self.setpoint[steps], day_starts)
        weekly = np.sort(self.weekly_setpoint[slot_mask & np.isfinite(self.weekly_setpoint)])
        return float(max(median_low(daily_peaks), weekly[-_MIN_LEVEL_SLOTS]))

    def _compute_excess(self, level: float, is_selected: Mask) -> float:
        """Compute the median temperature less `level`, or 0 with less than a day of steps."""
        steps = _get_recent_steps(is_selected & self.is_undisturbed)
        if len(steps) < STEPS_PER_DAY:
            return 0.0
        return float(np.median(self.temperature[steps]) - level)

    def _compute_override_shift(self, level: float, is_selected: Mask) -> float:
        """Compute the edge's shift in K: up for manual increases, down for small decreases."""
        steps = _get_recent_steps(np.isfinite(self.setpoint))
        change = np.abs(self.setpoint[steps] - self.setpoint[steps - 1])
        steps = steps[(change > _SETPOINT_TOLERANCE_KELVIN) & is_selected[steps]]
        jitter = np.arange(-_SCHEDULE_JITTER_STEPS, _SCHEDULE_JITTER_STEPS + 1)
        nearby_slots = (self.slots[steps, None] + jitter) % STEPS_PER_WEEK  # (changes, jitter)
        deviations = self.setpoint[steps, None] - self.weekly_setpoint[nearby_slots]
        is_scheduled = (np.abs(deviations) < _SETPOINT_TOLERANCE_KELVIN).any(axis=1)
        overrides = deviations[~is_scheduled, _SCHEDULE_JITTER_STEPS]
        is_above_level = self.setpoint[steps[~is_scheduled]] > level + _SETPOINT_TOLERANCE_KELVIN
        # Starting or ending a setback by hand says nothing about the edge.
        is_preference = np.where(overrides > 0, is_above_level, overrides > -SETBACK_KELVIN)
        signs = np.sign(overrides[is_preference])
        return float(MAX_OVERRIDE_SHIFT_KELVIN * signs.sum() / (len(signs) + _OVERRIDE_PRIOR_COUNT))


def _get_recent_steps(mask: Mask) -> NDArray[np.intp]:
    """Return the latest indices in `mask`, however old: autumn starts from last winter."""
    return np.flatnonzero(mask)[-_RECENT_STEPS:]


def _extend_mask(mask: Mask, step_count: int) -> Mask:
    """Return where `mask` was set in any of the last `step_count` steps."""
    if not mask.any():
        return mask.copy()
    indices = np.arange(len(mask))
    last_set = np.maximum.accumulate(np.where(mask, indices, -step_count))
    return np.asarray(indices - last_set < step_count)


def _compute_weekly_setpoint(setpoint: Floats, slots: Slots) -> Floats:
    """Compute each slot's lower median over its latest weekdays, or its latest weekend days."""
    steps = np.flatnonzero(np.isfinite(setpoint))[::-1]  # Newest first.
    day, time_of_day = np.divmod(slots[steps], STEPS_PER_DAY)
    groups = (time_of_day + STEPS_PER_DAY * IS_WEEKEND[day]).astype(np.uint8)
    order = np.argsort(groups, kind="stable")
    steps, groups = steps[order], groups[order]
    counts = np.bincount(groups, minlength=2 * STEPS_PER_DAY)
    age = np.arange(len(steps)) - (counts.cumsum() - counts)[groups]
    is_recent = age < _PROFILE_DAYS

    samples = np.full((len(counts), _PROFILE_DAYS), np.nan)
    samples[groups[is_recent], age[is_recent]] = setpoint[steps[is_recent]]
    samples.sort()  # NaN sorts last.
    median_indices = (np.minimum(counts, _PROFILE_DAYS) - 1) // 2
    medians = samples[np.arange(len(counts)), median_indices].reshape(2, STEPS_PER_DAY)
    # Weekdays and the weekend fill each other's gaps.
    medians = np.where(np.isnan(medians), medians[::-1], medians)
    return np.asarray(medians[IS_WEEKEND.astype(int)].ravel())
