"""Forecast the setpoints: how long the current ones last before the schedule resumes."""

import math
from dataclasses import dataclass
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from ..core.constants import (
    HORIZON_STEPS,
    STEP_SECONDS,
    STEPS_PER_DAY,
    STEPS_PER_HOUR,
    STEPS_PER_WEEK,
)
from ..core.plan import MAX_PLAN_STEPS, MODE_SIGNS, Plan, stack_setpoints, take_rows
from ..core.types import Floats, Readings, Site
from ..forecaster.features import ENCODER_DAYS
from .schedule import InferredSchedule
from .setpoints import OVERRIDE_KELVIN, compute_demand, find_changes, find_last_valid_indices

TURNED_DOWN_KELVIN = 0.95
"""A setpoint this far below the schedule's lowest one suggests that nobody is at home."""
TIMING_TOLERANCE_STEPS = STEPS_PER_HOUR
"""A scheduled change may come this much earlier or later without being an override."""
NETWORK_DELAY_STEPS = STEPS_PER_HOUR
"""The network needs this long to respond to an ordinary override."""
NETWORK_SETBACK_DELAY_STEPS = 2 * STEPS_PER_DAY
"""The same for a setpoint far below the schedule's lowest one."""
NETWORK_RETURN_DELAY_STEPS = 12 * STEPS_PER_HOUR
"""The same for the end of a setback that filled all the days that the network's encoder reads."""
MIN_HOLD_STEPS = 12 * STEPS_PER_HOUR
"""Longer than a night, after which a late start is more likely than an absence."""
MAX_OVERRUN_RATIO = 2.5
"""A past override is evidence until the current one has lasted this many times as long."""
MAX_REGULAR_SPREAD = 2 * TIMING_TOLERANCE_STEPS
"""Past overrides whose durations differ by no more steps than this are part of the routine."""
OVERRUN_FRACTION = 0.2
"""An override that is due to end is expected to last for this fraction of its age."""
HOLD_QUANTILES = (0.1, 0.3, 0.5, 0.7, 0.9)
"""Of the remaining duration. Each stands for a fifth of the outcomes."""
FIRST_WEEK_HOLD_STEPS = (2 * STEPS_PER_HOUR, 6 * STEPS_PER_HOUR, *[MAX_PLAN_STEPS] * 3)
"""`HOLD_QUANTILES` while the history is too short to show that overrides are rare."""


@dataclass(frozen=True)
class SetpointForecast:
    """The current setpoints for some steps, followed by the schedule."""

    origin: int
    schedule: InferredSchedule
    current: Floats
    """(mode,), NaN for off."""
    possible_hold_steps: tuple[int, ...]
    """Equally likely remaining durations, in ascending order."""
    is_irregular: bool
    """Overrides of this kind have occurred, for under a day, but not with one repeated duration."""
    is_override: bool
    """The network would extrapolate the routine, so the thermal model must forecast instead."""
    is_turned_down: bool
    """A person set less than the schedule asks for, and it may not resume by itself."""

    def get_plan(self, step_count: int = HORIZON_STEPS) -> Plan:
        """Return the expected setpoints, with the median duration."""
        return self._build_plan(median_low(self.possible_hold_steps), step_count)

    def get_possible_plans(self) -> list[Plan]:
        """Return a plan for each of `possible_hold_steps`."""
        return [self._build_plan(steps, HORIZON_STEPS) for steps in self.possible_hold_steps]

    def _build_plan(self, hold_steps: int, step_count: int) -> Plan:
        setpoints = self.schedule.get_plan(self.origin, step_count).setpoints
        setpoints[:hold_steps] = self.current
        return Plan.from_setpoints(setpoints)


def forecast_setpoints(readings: Readings, site: Site) -> SetpointForecast:
    """Forecast from `readings`, whose unreported setpoints must have been imputed."""
    schedule = InferredSchedule.from_readings(readings, site)
    row_count = len(readings)
    times = readings.end + STEP_SECONDS * np.arange(1 - row_count, STEPS_PER_WEEK)
    # Both demands are (row, mode); the scheduled one continues for a week after the last row.
    scheduled = compute_demand(schedule.get_setpoints(times))
    lowest = compute_demand(schedule.setpoints).min(axis=0)
    last_observed = find_last_valid_indices(~np.isnan(readings.indoor_temperature))
    setpoints = take_rows(stack_setpoints(readings), last_observed)
    demand = compute_demand(setpoints)

    # An episode is a run of rows with equal setpoints. The last one is in progress.
    starts = np.r_[0, find_changes(demand)]
    durations = np.diff(starts, append=row_count)
    age_steps, current = int(durations[-1]), demand[-1]
    is_off = np.isinf(demand[starts].max(axis=1))
    is_deep_setback = (demand[starts] < lowest - OVERRIDE_KELVIN).any(axis=1)

    # A thermostat that has ignored a scheduled change is on hold.
    last_row, changes = row_count - 1, find_changes(scheduled)
    is_after_start = changes > starts[-1] + TIMING_TOLERANCE_STEPS
    is_overdue = changes <= last_row - TIMING_TOLERANCE_STEPS
    ignored = scheduled[changes[is_after_start & is_overdue]]
    has_missed_increase = (ignored > current + OVERRIDE_KELVIN).any()
    has_missed_change = has_missed_increase or (ignored < current - OVERRIDE_KELVIN).any()
    is_deviating = has_missed_change or _is_off_schedule(demand, scheduled, np.array([last_row]))[0]

    hold_steps = int((changes[changes > last_row] - last_row).min(initial=MAX_PLAN_STEPS))
    quantile_steps: tuple[int, ...] = ()
    is_irregular = False
    if is_deviating:
        kinds = np.c_[is_deep_setback, is_off, readings.automated[starts] > 0]
        is_comparable = _is_off_schedule(demand, scheduled, starts) & (kinds == kinds[-1]).all(1)
        hold_steps = MAX_PLAN_STEPS if is_deep_setback[-1] or has_missed_change else hold_steps
        # The first episode's start and the last one's end were not observed.
        past_durations = durations[1:-1][is_comparable[1:-1]]
        past_durations = past_durations[MAX_OVERRUN_RATIO * past_durations >= age_steps]
        if past_durations.size:
            quantile_steps = _estimate_remaining_steps(past_durations, age_steps)
            is_irregular = len(past_durations) == 1 or np.ptp(past_durations) > MAX_REGULAR_SPREAD
            is_irregular &= age_steps + median_low(quantile_steps) <= STEPS_PER_DAY
        elif row_count < STEPS_PER_WEEK and not (is_off[-1] or is_deep_setback[-1]):
            quantile_steps = tuple(min(steps, hold_steps) for steps in FIRST_WEEK_HOLD_STEPS)
    elif (current == scheduled[max(last_row - TIMING_TOLERANCE_STEPS, 0)]).all():
        # If the schedule has changed within the tolerance, the thermostat is about to follow.
        hold_steps = 1

    # A hold near the night's setpoint acts like a deep setback once the room has followed it.
    room_demand = MODE_SIGNS * readings.indoor_temperature[-1]
    is_held_down = age_steps > MIN_HOLD_STEPS and (
        (ignored > np.maximum(current, room_demand) + OVERRIDE_KELVIN).any()
    )
    is_override = is_deviating and (
        age_steps <= NETWORK_DELAY_STEPS
        or ((is_deep_setback[-1] or is_held_down) and age_steps <= NETWORK_SETBACK_DELAY_STEPS)
        or (is_off[-1] and age_steps > STEPS_PER_DAY)
    )
    is_override = is_override or _has_just_returned(demand, starts)
    is_below_lowest = (current < lowest - TURNED_DOWN_KELVIN).any()
    is_turned_down = is_below_lowest or has_missed_increase
    current_setpoints = setpoints[-1].copy()  # A view would keep all rows in memory.
    return SetpointForecast(
        readings.end,
        schedule,
        current_setpoints,
        quantile_steps or (hold_steps,),
        bool(is_irregular),
        bool(is_override),
        bool(is_turned_down),
    )


def _has_just_returned(demand: Floats, starts: NDArray[np.intp]) -> bool:
    """Return whether a setback of `ENCODER_DAYS` has ended recently, and has not resumed."""
    is_long = np.diff(starts) >= ENCODER_DAYS * STEPS_PER_DAY
    is_recent = len(demand) - starts[1:] <= NETWORK_RETURN_DELAY_STEPS
    return bool((demand[starts[:-1][is_long & is_recent]] < demand[-1] - OVERRIDE_KELVIN).any())


def _is_off_schedule(
    demand: Floats, scheduled: Floats, rows: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """Return for each of `rows` whether a mode's demand is far from the scheduled one."""
    shifts = np.arange(-TIMING_TOLERANCE_STEPS, TIMING_TOLERANCE_STEPS + 1)[:, None]
    nearby = scheduled[np.maximum(rows + shifts, 0)]
    is_above = demand[rows] > nearby.max(axis=0) + OVERRIDE_KELVIN
    is_below = demand[rows] < nearby.min(axis=0) - OVERRIDE_KELVIN
    return np.asarray((is_above | is_below).any(axis=1))


def _estimate_remaining_steps(past_durations: NDArray[np.intp], age_steps: int) -> tuple[int, ...]:
    """Return `HOLD_QUANTILES` for an episode that has lasted `age_steps`.

    Past episodes that were shorter than that suggest an end soon.
    """
    remaining = np.maximum(past_durations - age_steps + 1, OVERRUN_FRACTION * age_steps)
    return tuple(map(math.ceil, np.quantile(remaining, HOLD_QUANTILES, method="weibull")))
