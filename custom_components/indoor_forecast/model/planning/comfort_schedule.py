"""Keep the household's weekly schedule while the thermostat shows recommended setpoints.

The schedule is inferred from the thermostat's history as usual, after each row that the household
did not choose has been replaced by what was scheduled at its time. Recommended setpoints therefore
confirm the schedule, and only people's own changes can move it.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..core.calendar import compute_week_slots
from ..core.constants import STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR, STEPS_PER_WEEK
from ..core.plan import COOL, HEAT, get_step_start_times, stack_setpoints
from ..core.time_series import run_length_encode
from ..core.types import Floats, Readings, Site
from ..forecasting.schedule import HISTORY_DAYS, InferredSchedule

HISTORY_STEPS = HISTORY_DAYS * STEPS_PER_DAY
MAX_ROUTINE_OFF_STEPS = 20 * STEPS_PER_HOUR
"""A mode that is off for longer is out of season, and keeps its schedule."""
_DECIMALS = 3
"""The precision of a measured setpoint, which float32 keeps."""


@dataclass(frozen=True)
class ComfortSchedule:
    """Setpoints in °C, with NaN for off."""

    week: Floats
    """(step since Monday 00:00, mode)."""
    origin: int
    history: Floats
    """(`HISTORY_STEPS`, mode): what was scheduled in the steps before `origin`, as float32."""
    reset_time: int = 0
    """The thermostat's setpoints before this time no longer describe the schedule."""

    def get_setpoints(self, times: NDArray[np.int64], site: Site) -> Floats:
        """Return the (time, mode) setpoints scheduled from each of the ascending `times` on."""
        setpoints = self.week[compute_week_slots(times, site)]
        rows = (times - self.origin) // STEP_SECONDS + len(self.history)
        is_past = (rows >= 0) & (rows < len(self.history))
        setpoints[is_past] = self.history[rows[is_past]].astype(float).round(_DECIMALS)
        return setpoints

    def find_next_step(self, time: int, site: Site, modes: NDArray[np.bool_]) -> int | None:
        """Return the first time after the step at `time` at which one of `modes` changes."""
        times = get_step_start_times(time, STEPS_PER_WEEK)
        setpoints = self.week[compute_week_slots(times, site)][:, modes]
        is_changed = ~np.isclose(setpoints, setpoints[0], equal_nan=True).all(axis=1)
        return int(times[is_changed.argmax()]) if is_changed.any() else None

    def reset(self, setpoints: Floats, time: int) -> ComfortSchedule:
        """Make each finite one of the (mode,) `setpoints` that mode's schedule at all hours."""
        is_given = np.isfinite(setpoints)
        return ComfortSchedule(
            np.where(is_given, setpoints, self.week),
            self.origin,
            np.where(is_given, setpoints, self.history),
            time,
        )


def update_comfort_schedule(
    previous: ComfortSchedule | None, readings: Readings, site: Site
) -> ComfortSchedule:
    """Infer the week again from `readings`, and move the history on to their end."""
    readings = readings[-HISTORY_STEPS:]
    if previous:
        readings = _restore_scheduled_setpoints(previous, readings, site)
    week = InferredSchedule.from_readings(readings, site).setpoints
    times = get_step_start_times(readings.end - HISTORY_STEPS * STEP_SECONDS, HISTORY_STEPS)
    source = previous or ComfortSchedule(week, readings.end, np.empty((0, 2)))
    history = source.get_setpoints(times, site).astype(np.float32)
    return ComfortSchedule(week, readings.end, history, source.reset_time)


def apply_listed_setpoints(schedule: ComfortSchedule, listed: Floats, mode: int) -> ComfortSchedule:
    """Take one mode's week from a schedule helper. `listed` has NaN between the helper's blocks.

    Between blocks the setpoint is the one that the thermostat usually has there.
    """
    week = schedule.week.copy()
    between = week[np.isnan(listed), mode]
    is_on = np.isfinite(between).sum() > len(between) / 2
    usual = np.nanquantile(between, 0.5, method="nearest") if is_on else np.nan
    week[:, mode] = np.where(np.isnan(listed), usual, listed)
    return replace(schedule, week=week)


def _restore_scheduled_setpoints(
    schedule: ComfortSchedule, readings: Readings, site: Site
) -> Readings:
    """Return `readings` as if the thermostat had kept `schedule` unless a person changed it."""
    observed = stack_setpoints(readings)
    is_imposed = (readings.automated > 0) | (readings.times < schedule.reset_time)
    is_replaced = np.c_[is_imposed, is_imposed]
    for mode in (HEAT, COOL):
        is_off = np.isnan(observed[:, mode])
        _, lengths = run_length_encode(is_off)
        is_replaced[:, mode] |= is_off & (lengths > MAX_ROUTINE_OFF_STEPS).repeat(lengths)
    restored = np.where(is_replaced, schedule.get_setpoints(readings.times, site), observed)
    return replace(
        readings,
        heat_setpoint=restored[:, HEAT],
        cool_setpoint=restored[:, COOL],
        automated=np.zeros(len(readings)),
    )
