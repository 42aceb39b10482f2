"""Long switch-offs and setbacks in the outlook: past ones, and one that outlasts the forecast."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..core.constants import STEP_SECONDS, STEPS_PER_DAY
from ..core.forecast import Forecast
from ..core.plan import MAX_PLAN_STEPS
from ..core.time_series import run_length_encode
from ..core.types import Floats
from ..forecasting.overrides import SetpointForecast
from ..forecasting.setpoints import OVERRIDE_KELVIN, compute_demand
from .daily import DailyConditions, DailyHistory

SETBACK_KELVIN = 3.0
"""How far a day's mean must be below the usual temperature of a heated room to count as cold."""
MIN_SETBACK_DAYS = 7
"""Fewer cold days in a row may be a weekly routine."""
_MIN_HEATING_LIFT_KELVIN = 5.0


@dataclass(frozen=True)
class LongSetbacks:
    """The periods in which a heated room stayed cold."""

    limit: float
    """The daily mean °C below which the room is cold; -inf if it is not heated."""
    day_mask: NDArray[np.bool_]
    """Shape (day,): the days of the history that belong to such a period."""

    @property
    def ongoing_day_count(self) -> int:
        return int(np.logical_and.accumulate(self.day_mask[::-1]).sum())

    def is_held_down(self, forecast: Forecast) -> bool:
        """Return whether the thermostat is off, or the room cold, on the last day of `forecast`."""
        is_off = forecast.plan and np.isnan(forecast.plan.setpoints[-STEPS_PER_DAY:]).all()
        return bool(is_off or forecast.temperature[-STEPS_PER_DAY:].mean() < self.limit)


def detect_long_setbacks(history: DailyHistory) -> LongSetbacks:
    """Compare each day with the mean indoor temperature that the heating load was spent on."""
    indoor, outdoor = history.conditions.indoor, history.conditions.outdoor
    is_heated = history.heats & (indoor - outdoor > _MIN_HEATING_LIFT_KELVIN) & (history.load > 0)
    limit = -np.inf
    if is_heated.any():
        usual = np.average(indoor[is_heated], weights=history.load[is_heated])
        limit = float(usual) - SETBACK_KELVIN
    is_cold = indoor < limit
    _, lengths = run_length_encode(is_cold)
    return LongSetbacks(limit, is_cold & np.repeat(lengths >= MIN_SETBACK_DAYS, lengths))


def find_hold_end(
    forecast: Forecast, expected: SetpointForecast | None, setbacks: LongSetbacks
) -> int:
    """Return the Unix time until which the thermostat stays off or far down, or else 0.

    A hold without a known end lasts for `MAX_PLAN_STEPS`, or for as long again as it has lasted.
    """
    is_down = setbacks.is_held_down(forecast)
    hold_steps = max(MAX_PLAN_STEPS, setbacks.ongoing_day_count * STEPS_PER_DAY)
    if expected and forecast.plan:
        lowest = compute_demand(expected.schedule.setpoints).min(axis=0)
        # Once the schedule has adopted a setback, only the room's temperature shows it.
        is_down |= (compute_demand(expected.current[None]) < lowest - OVERRIDE_KELVIN).any()
        setpoints = forecast.plan.resolve_setpoints(expected.get_plan(MAX_PLAN_STEPS).setpoints)
        is_held = np.isclose(setpoints, expected.current, atol=OVERRIDE_KELVIN, equal_nan=True)
        if not is_held.all():
            hold_steps = int(is_held.all(axis=1).argmin())
    else:
        is_down &= setbacks.ongoing_day_count > 0
    return forecast.origin + STEP_SECONDS * hold_steps if is_down else 0


def apply_setback(
    conditions: DailyConditions, setpoints: Floats, first_day: int, return_day: int
) -> DailyConditions:
    """Hold the mean of the (step, mode) `setpoints` up to `return_day`, and then recover."""
    mode_setpoints = [column[np.isfinite(column)] for column in setpoints.T]
    held = max(mode_setpoints, key=len)
    days = conditions.day_numbers
    indoor = np.where((first_day <= days) & (days < return_day), held.mean(), conditions.indoor)
    recovery = (conditions.indoor - held.mean()) * (days == return_day)
    return replace(conditions, indoor=indoor, indoor_rise=recovery)
