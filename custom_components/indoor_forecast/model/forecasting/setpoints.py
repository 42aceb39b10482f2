"""Interpret a thermostat's history: an unavailable or paused thermostat is not off."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..core.constants import STEPS_PER_DAY
from ..core.plan import COOL, HEAT, MODE_SIGNS, stack_setpoints
from ..core.types import Floats, Readings, SetpointState

OVERRIDE_KELVIN = 1.95
"""A setpoint further than this from the routine's is an override or an absence."""
MIN_ROUTINE_RESTARTS = 4
"""Restarts per week from which switching off counts as part of the daily routine."""


def compute_demand(setpoints: Floats) -> Floats:
    """Order (..., mode) setpoints by the output that they request: off is minus infinity."""
    return np.where(np.isnan(setpoints), -np.inf, MODE_SIGNS * setpoints)


def find_changes(demand: Floats) -> NDArray[np.intp]:
    """Return the rows at which (row, mode) `demand` differs from the row before."""
    is_changed = demand[1:] != demand[:-1]
    return 1 + np.flatnonzero(is_changed[:, HEAT] | is_changed[:, COOL])


def find_unreported_rows(readings: Readings) -> NDArray[np.bool_]:
    """Return a mask of the rows in which the thermostat does not show the household's choice."""
    state = readings.setpoint_state
    return np.asarray((state == SetpointState.PAUSED) | (state == SetpointState.UNKNOWN))


def find_last_valid_indices(valid_mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Return the latest valid index at or before each position of axis 0, or -1."""
    indices = np.arange(len(valid_mask))
    return np.maximum.accumulate(np.where(valid_mask.T, indices, -1), axis=-1).T


def impute_setpoints(readings: Readings) -> Readings:
    """Fill the setpoints of paused and unknown rows that have an indoor temperature.

    The last reported setpoint holds until the time at which it changed on the previous day. From
    then on the previous day repeats, as a thermostat that is offline keeps running its program.
    """
    if not (is_unreported := find_unreported_rows(readings)).any():
        return readings
    last_reported = find_last_valid_indices(~is_unreported)
    is_imputed = is_unreported & (last_reported >= 0) & ~np.isnan(readings.indoor_temperature)
    if not is_imputed.any():
        return readings

    row_count = len(readings)
    padded = np.r_[np.zeros(STEPS_PER_DAY, bool), ~is_unreported]
    by_day = np.resize(padded, (row_count // STEPS_PER_DAY + 1, STEPS_PER_DAY))
    source_day = find_last_valid_indices(by_day).ravel()[:row_count] - 1
    has_source = source_day >= 0
    source_rows = STEPS_PER_DAY * source_day + np.arange(row_count) % STEPS_PER_DAY

    setpoints = stack_setpoints(readings)
    previous_day = setpoints[np.where(has_source, source_rows, last_reported)]
    changes = find_changes(compute_demand(previous_day))
    change_count = np.searchsorted(changes, np.arange(row_count), side="right")
    is_held = change_count == change_count[last_reported]
    imputed = np.where(is_held[:, None], setpoints[last_reported], previous_day)
    setpoints = np.where(is_imputed[:, None], imputed, setpoints)
    return replace(readings, heat_setpoint=setpoints[:, HEAT], cool_setpoint=setpoints[:, COOL])


def is_switched_off(readings: Readings) -> bool:
    """Return whether the thermostat was last reported off, other than by daily routine."""
    week = readings[-7 * STEPS_PER_DAY :]
    is_reported = ~find_unreported_rows(week) & ~np.isnan(week.indoor_temperature)
    is_on = (np.isfinite(week.heat_setpoint) | np.isfinite(week.cool_setpoint))[is_reported]
    restart_count = (is_on[1:] & ~is_on[:-1]).sum()
    return bool(is_on.any() and not is_on[-1] and restart_count < MIN_ROUTINE_RESTARTS)
