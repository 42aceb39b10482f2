"""Infer a household's weekly schedule from its thermostat's history."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..core.calendar import IS_WEEKEND, compute_hour_of_week, compute_week_slots
from ..core.constants import HORIZON_STEPS, STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_WEEK
from ..core.plan import COOL, MODE_SIGNS, Plan, get_step_start_times, stack_setpoints, take_rows
from ..core.types import Floats, Readings, Site
from ..forecaster.context import CONTEXT_STEPS
from .setpoints import (
    OVERRIDE_KELVIN,
    compute_demand,
    find_changes,
    find_last_valid_indices,
    find_unreported_rows,
)

HISTORY_DAYS = 21
DECAY_DAYS = 5.0
"""The age at which a day's weight has fallen to 1/e."""
WEAK_EVIDENCE_WEIGHT = 0.01
"""The weight of a row that does not show the routine. It decides only where no other row does."""
MIN_ABSENCE_STEPS = 3 * STEPS_PER_DAY
"""Longer than a weekend, for which a setback may be routine."""
ABSENCE_WEIGHT = 1e-4
"""The weight of a row in an absence that does not recur: less than the oldest day's before it."""
MIN_SETPOINT_STEP_KELVIN = 0.45
"""Just under the half degree by which thermostats step."""

_DAY_SIMILARITY = 0.1 + (IS_WEEKEND[:, None] == IS_WEEKEND) + 0.5 * np.eye(7)
"""(weekday, weekday): the weight of one day of the week as evidence for another."""
_TABLE_SHAPE = (STEPS_PER_DAY, HISTORY_DAYS + 1)
"""(step of the day, age in days)."""
_BALANCE_MATRIX = 2 * np.tri(HISTORY_DAYS + 1) - 1
"""Times weights by rank: the weight up to each rank, minus the weight above it."""
_AGE_WEIGHTS = np.exp(-np.arange(HISTORY_DAYS + 1) / DECAY_DAYS)


@dataclass(frozen=True)
class SetpointStep:
    """The time from which a warmer or, if `cooling`, a cooler `temperature` is requested."""

    time: int
    temperature: float
    cooling: bool


@dataclass(frozen=True)
class InferredSchedule:
    """The household's usual setpoints over a week of local time."""

    setpoints: Floats
    """(step since Monday 00:00, mode), NaN for off."""
    site: Site

    @classmethod
    def from_readings(cls, readings: Readings, site: Site) -> Self:
        """Take a weighted median over days, which favours recent days of the same kind."""
        recent_rows = slice(-HISTORY_DAYS * STEPS_PER_DAY, None)
        history = readings[recent_rows]
        demand, row_weights = _compute_row_weights(readings[-CONTEXT_STEPS:])
        demand, row_weights = demand[recent_rows], row_weights[recent_rows]
        table = _build_day_table(history.end, len(history), site)
        # An empty cell has the current demand, and no weight.
        weights = np.append(row_weights, 0)[table.rows] * _AGE_WEIGHTS

        setpoints = np.full((STEPS_PER_WEEK, 2), np.nan, order="F")
        for mode in np.flatnonzero(np.isfinite(stack_setpoints(history)).any(axis=0)):
            median = _compute_weighted_median(demand[:, mode][table.rows], weights, table.weekdays)
            setpoints[:, mode] = np.where(np.isinf(median), np.nan, MODE_SIGNS[mode] * median)
        return cls(setpoints.round(2), site)

    def get_setpoints(self, times: NDArray[np.int64]) -> Floats:
        """Return the (time, mode) setpoints in force from each of the ascending `times` on."""
        return take_rows(self.setpoints, compute_week_slots(times, self.site))

    def get_plan(self, origin: int, step_count: int = HORIZON_STEPS) -> Plan:
        """Return the schedule as a plan from `origin`."""
        return Plan.from_setpoints(self.get_setpoints(get_step_start_times(origin, step_count)))


class _DayTable(NamedTuple):
    """The rows of a history, arranged in `_TABLE_SHAPE` by the local clock."""

    rows: NDArray[np.intp]
    """-1 in an empty cell."""
    weekdays: NDArray[np.intp]


@lru_cache(maxsize=2)
def _build_day_table(end: int, row_count: int, site: Site) -> _DayTable:
    """Arrange the rows up to `end`. Cached, because all rooms of a home share the result."""
    age_steps = np.arange(row_count)[::-1]
    slots = compute_week_slots(end - STEP_SECONDS * age_steps, site)
    weekdays, day_steps = np.divmod(slots, STEPS_PER_DAY)
    # Count each row's age on the local clock, which shifts with daylight saving time.
    clock_shift = (slots[-1] - slots - age_steps + STEPS_PER_DAY) % STEPS_PER_WEEK
    age_days = np.maximum(age_steps + clock_shift - STEPS_PER_DAY, 0) // STEPS_PER_DAY
    table = _DayTable(np.full(_TABLE_SHAPE, -1), np.zeros(_TABLE_SHAPE, np.intp))
    table.rows[day_steps, age_days] = np.arange(row_count)
    table.weekdays[day_steps, age_days] = weekdays
    return table


def _compute_row_weights(history: Readings) -> tuple[Floats, Floats]:
    """Return the (row, mode) demand that the household chose, and each row's weight."""
    is_observed = ~np.isnan(history.indoor_temperature)
    is_imposed = (history.automated > 0) | (history.window_open > 0)
    is_chosen = is_observed & ~is_imposed & ~find_unreported_rows(history)
    source_rows = find_last_valid_indices(is_chosen)
    source_rows[source_rows < 0] = is_chosen.argmax() if is_chosen.any() else -1
    demand = take_rows(compute_demand(stack_setpoints(history)), source_rows)

    # The current setpoint may be an override. It becomes the routine after a week.
    changes = find_changes(demand)
    last_change = changes.max(initial=0)
    if len(demand) - last_change < STEPS_PER_WEEK:
        is_chosen[last_change:] = False
    weights = np.where(is_chosen, 1.0, WEAK_EVIDENCE_WEIGHT)
    for start, stop, is_unique in _find_absences(demand, changes):
        weights[start:stop] = ABSENCE_WEIGHT if is_unique else WEAK_EVIDENCE_WEIGHT
        if is_unique:
            # At a time of day that no other row covers, the setpoint of the return applies.
            demand[start:stop] = demand[stop]
    return demand, weights * is_observed


def _find_absences(demand: Floats, changes: NDArray[np.intp]) -> list[tuple[int, int, bool]]:
    """Return each long setback that has ended: its row range, and whether it has not recurred."""
    absences = []
    starts = np.r_[0, changes]
    for index in np.flatnonzero(np.diff(starts) >= MIN_ABSENCE_STEPS):
        start, stop = starts[index : index + 2].tolist()
        lowest_later = demand[changes[index:]].min(axis=0)
        is_unique = bool((demand[start] < lowest_later - OVERRIDE_KELVIN).any())
        if start:
            is_absence = (demand[start] < np.minimum(demand[start - 1], demand[stop])).any()
        else:
            # After a single change, the later setpoint may be an override of a constant schedule.
            is_absence = is_unique and len(changes) > 1
        if is_absence:
            absences.append((start, stop, is_unique))
    return absences


def _compute_weighted_median(values: Floats, weights: Floats, weekdays: NDArray[np.intp]) -> Floats:
    """Reduce tables of `_TABLE_SHAPE` to one value for each step since Monday 00:00."""
    step_count, day_count = values.shape
    # (rank, step): the flat index of each step's values in ascending order.
    cells = values.argsort(axis=1).T + day_count * np.arange(step_count)
    # (weekday, rank, step)
    evidence = _DAY_SIMILARITY.take(weekdays.take(cells), axis=1) * weights.take(cells) + 1e-9
    median_ranks = (_BALANCE_MATRIX @ evidence < 0).sum(axis=1, dtype=np.int8)
    return np.asarray(values.take(cells[median_ranks, np.arange(step_count)]).ravel())


def infer_schedule(readings: Readings, site: Site, step_count: int = HORIZON_STEPS) -> Plan:
    """Return the usual setpoints after `readings`, whatever the thermostat is set to now."""
    return InferredSchedule.from_readings(readings, site).get_plan(readings.end, step_count)


def is_history_unrepresentative(readings: Readings, site: Site) -> bool:
    """Return whether the last week's setpoints mislead the network about the coming ones.

    That is the case after an automation changed them, and around a change of the clocks.
    """
    times = readings.end + STEP_SECONDS * np.array([-STEPS_PER_WEEK, HORIZON_STEPS])
    first_hour, last_hour = compute_hour_of_week(times, site) % 24
    has_clock_change = abs(last_hour - first_hour) > 0.1
    return bool(has_clock_change or (readings.automated[-STEPS_PER_WEEK:] > 0).any())


def find_next_setpoint_step(plan: Plan, origin: int) -> SetpointStep | None:
    """Return the first increase of demand in `plan`."""
    setpoints = plan.setpoints
    demand = compute_demand(setpoints)
    increases = np.argwhere(demand[1:] > demand[:-1] + MIN_SETPOINT_STEP_KELVIN)
    if not increases.size:
        return None
    step, mode = int(increases[0, 0]) + 1, int(increases[0, 1])
    return SetpointStep(origin + step * STEP_SECONDS, float(setpoints[step, mode]), mode == COOL)
