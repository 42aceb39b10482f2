"""Convert the temperatures of a schedule helper to a plan."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from homeassistant.const import UnitOfTemperature
from homeassistant.core import HomeAssistant

from ..model.core.calendar import compute_week_slots
from ..model.core.constants import HORIZON_STEPS, STEPS_PER_WEEK
from ..model.core.plan import COOL, HEAT, Plan, get_step_start_times, stack_setpoints
from ..model.core.types import Floats, Readings, Site
from ..model.forecasting.setpoints import find_unreported_rows
from . import parsers
from .schedule_helper import Block, async_fetch_blocks, resample_blocks

_MAX_CELSIUS = 37


@dataclass(frozen=True)
class WeeklySchedule:
    """The blocks of a schedule helper, with values in °C."""

    blocks: tuple[Block, ...]

    @cached_property
    def week(self) -> Floats:
        """(step since Monday 00:00,), NaN between blocks."""
        return resample_blocks(self.blocks)

    def get_plan(self, readings: Readings, site: Site) -> Plan | None:
        """Return the setpoints after `readings`, whose unreported ones must have been imputed.

        The result is None while the thermostat is off against its schedule.
        """
        history = readings[-STEPS_PER_WEEK:]
        observed = stack_setpoints(history)
        on_rows = np.flatnonzero(np.isfinite(observed).any(axis=1))
        if not on_rows.size:
            return None
        mode = COOL if np.isnan(observed[on_rows[-1], HEAT]) else HEAT
        times = get_step_start_times(history.end, HORIZON_STEPS)
        scheduled = self.week[compute_week_slots(times, site)]
        fallback = self._infer_setpoint_between_blocks(history, observed[:, mode], site)
        scheduled = np.where(np.isnan(scheduled), fallback, scheduled)
        if np.isnan(observed[-1, mode]) and np.isfinite(scheduled[0]):
            return None

        # The current setpoints hold until the schedule's next change.
        has_changed = np.logical_or.accumulate(~np.isclose(scheduled, scheduled[0], equal_nan=True))
        setpoints = np.tile(observed[-1], (HORIZON_STEPS, 1))
        setpoints[has_changed, mode] = scheduled[has_changed]
        return Plan.from_setpoints(setpoints)

    def _infer_setpoint_between_blocks(
        self, history: Readings, setpoints: Floats, site: Site
    ) -> float:
        """Return the thermostat's usual setpoint outside the blocks, NaN if it is usually off."""
        is_chosen = ~find_unreported_rows(history) & (history.automated != 1)
        is_between_blocks = np.isnan(self.week[compute_week_slots(history.times, site)])
        between = setpoints[is_chosen & is_between_blocks]
        if not between.size or np.isnan(between).mean() > 0.5:
            return np.nan
        return float(np.nanmedian(between))


async def async_fetch_schedule(hass: HomeAssistant, entity_id: str) -> WeeklySchedule | None:
    """Return None if the helper does not exist, or none of its blocks has a temperature."""
    blocks = await async_fetch_blocks(hass, entity_id, "temperature", _parse_setpoint)
    return WeeklySchedule(blocks) if blocks else None


def _parse_setpoint(value: Any) -> float:
    """Return °C. The value implies the unit, since it outlives a change of the unit system."""
    is_fahrenheit = parsers.parse_float(value) > _MAX_CELSIUS
    unit = UnitOfTemperature.FAHRENHEIT if is_fahrenheit else UnitOfTemperature.CELSIUS
    return parsers.parse_temperature(value, unit, (0, _MAX_CELSIUS))
