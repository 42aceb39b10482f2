"""Validate a user's list of timed setpoints, and lay it over the baseline plan."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from math import isnan, nan
from typing import Any, NamedTuple

import numpy as np

from homeassistant.const import ATTR_TEMPERATURE
from homeassistant.util import dt as dt_util

from ..helpers.errors import create_validation_error
from ..helpers.units import TemperatureFormatter
from ..model.core.constants import HORIZON_STEPS, STEP_SECONDS, STEPS_PER_DAY
from ..model.core.plan import COOL, HEAT, MAX_PLAN_STEPS, Plan, stack_setpoints
from ..model.core.types import SetpointState
from ..runtime.room_data import RoomData
from ..sources import parsers
from .plan_openings import ATTR_BLINDS, ATTR_WINDOW, parse_opening

ATTR_AT = "at"
ATTR_OFFSET = "offset"
MODES = {"heat": HEAT, "cool": COOL}
"""The index of each mode's public name."""

MAX_ENTRIES = 192
MAX_OFFSET_KELVIN = 10
SETPOINT_RANGE = (4.0, 40.0)

_ENTRY_KEYS = (ATTR_AT, ATTR_TEMPERATURE, *MODES, ATTR_OFFSET, ATTR_WINDOW, ATTR_BLINDS)
_KEYWORD_STATES = {"off": SetpointState.OFF, "usual": SetpointState.BASELINE}


class _Setting(NamedTuple):
    """What an entry requests for one mode."""

    state: SetpointState
    setpoint: float = nan
    offset_kelvin: float = 0.0


def parse_time(value: Any, after: datetime) -> datetime | None:
    """Parse a date and time, or a time of day as its next occurrence. A naive value is local."""
    try:
        parsed = value if isinstance(value, date | time) else None
        if isinstance(value, str):
            parsed = dt_util.parse_time(value) or dt_util.parse_datetime(value)
        if isinstance(parsed, time):
            local = dt_util.as_local(after).replace(second=0, microsecond=0)
            today = datetime.combine(local.date(), parsed, parsed.tzinfo or local.tzinfo)
            return dt_util.as_utc(today + timedelta(days=today < local))
        return dt_util.as_utc(parsed) if isinstance(parsed, datetime) else None
    except ValueError, OverflowError:
        return None


def parse_plan(
    data: RoomData, entries: Sequence[Any], formatter: TemperatureFormatter
) -> Plan | None:
    """Build a plan in which each entry holds until a later one changes it.

    The plan covers 48 hours or, if an entry is later, whole days up to a day after the last.
    """
    prediction = data.require_prediction()
    if not entries:
        return prediction.plan
    if len(entries) > MAX_ENTRIES:
        raise create_validation_error("plan_too_long", limit=MAX_ENTRIES)
    start_steps = _parse_start_steps(entries, prediction.readings.end)
    step_count = HORIZON_STEPS
    if start_steps[-1] >= HORIZON_STEPS:
        step_count = min((start_steps[-1] // STEPS_PER_DAY + 2) * STEPS_PER_DAY, MAX_PLAN_STEPS)

    # The last axis holds the fields of `_Setting`.
    settings = np.tile(_Setting(SetpointState.BASELINE), (step_count, len(MODES), 1))
    for number, (entry, start) in enumerate(zip(entries, start_steps, strict=True), 1):
        for mode, setting in _parse_settings(data, entry, number, formatter).items():
            settings[start:, MODES[mode]] = setting
    states, setpoints, offsets = np.moveaxis(settings, -1, 0)
    plan = Plan(setpoints[:, HEAT], setpoints[:, COOL], states.astype(int), offsets)
    if prediction.plan:
        plan = plan.replace_baseline(prediction.plan)

    if expected := prediction.context.setpoint_forecast:
        baseline = expected.get_plan(step_count).setpoints
        baseline[:HORIZON_STEPS] = prediction.context.baseline.setpoints
        resolved = plan.resolve_setpoints(baseline)
        is_crossed = (resolved[:, HEAT] > resolved[:, COOL]) & (
            states == SetpointState.SETPOINT
        ).any(axis=1)
        if is_crossed.any():
            entry_number = np.searchsorted(start_steps, is_crossed.argmax(), side="right")
            raise create_validation_error("plan_crossed", entry=entry_number)
    return replace(
        plan,
        window_open=parse_opening(ATTR_WINDOW, entries, start_steps, step_count),
        blinds_closed=parse_opening(ATTR_BLINDS, entries, start_steps, step_count),
    )


def is_cooling(data: RoomData) -> bool:
    """Return whether a setpoint that names no mode is for cooling, by the mode last in use."""
    is_on = np.isfinite(stack_setpoints(data.require_prediction().readings))
    last_heat_row, last_cool_row = (np.flatnonzero(mode).max(initial=-1) for mode in is_on.T)
    capabilities = data.capabilities
    return bool(capabilities.cools and (last_cool_row > last_heat_row or not capabilities.heats))


def supports_mode(data: RoomData, mode: str) -> bool:
    """Return whether a thermostat of the zone offers one of `MODES`."""
    return data.capabilities.cools if MODES[mode] == COOL else data.capabilities.heats


def format_setpoint_limits(formatter: TemperatureFormatter) -> dict[str, str]:
    """Return `SETPOINT_RANGE` as the placeholders of an error message."""
    low, high = (f"{formatter.to_display(limit, 1):g}" for limit in SETPOINT_RANGE)
    return {"low": low, "high": high, "unit": formatter.unit}


def _parse_start_steps(entries: Sequence[Any], origin: int) -> list[int]:
    """Validate each entry's keys and time, and return the step from which it applies."""
    previous, start_steps = dt_util.utcnow(), []
    for number, entry in enumerate(entries, 1):
        keys = set(entry) if isinstance(entry, Mapping) else set()
        if keys <= {ATTR_AT} or not keys <= set(_ENTRY_KEYS):
            raise create_validation_error("plan_entry", entry=number, keys=", ".join(_ENTRY_KEYS))
        if ATTR_AT not in entry:
            if number > 1:
                raise create_validation_error("plan_order", entry=number)
            start_steps.append(0)
            continue
        start = parse_time(entry[ATTR_AT], previous)
        if start is None:
            raise create_validation_error("plan_time", entry=number, value=entry[ATTR_AT])
        if number > 1 and start < previous - timedelta(minutes=1):
            raise create_validation_error("plan_order", entry=number)
        step = round((start.timestamp() - origin) / STEP_SECONDS)
        if not -STEPS_PER_DAY < step < MAX_PLAN_STEPS:
            raise create_validation_error(
                "plan_horizon", entry=number, value=dt_util.as_local(start)
            )
        previous = start
        start_steps.append(max(step, 0))
    return start_steps


def _parse_settings(
    data: RoomData, entry: Mapping[str, Any], number: int, formatter: TemperatureFormatter
) -> dict[str, _Setting]:
    """Return the setting of each mode that `entry` changes."""
    values = {mode: _convert_to_text(entry[mode]) for mode in MODES if mode in entry}
    if ATTR_TEMPERATURE in entry:
        value = _convert_to_text(entry[ATTR_TEMPERATURE])
        modes = MODES if value in _KEYWORD_STATES else ["cool" if is_cooling(data) else "heat"]
        values = dict.fromkeys(modes, value) | values
    settings = {
        mode: _parse_setpoint(data, mode, value, number, formatter)
        for mode, value in values.items()
    }
    if ATTR_OFFSET not in entry:
        return settings

    offset_kelvin = formatter.to_kelvin(parsers.parse_float(_convert_to_text(entry[ATTR_OFFSET])))
    if settings or not abs(offset_kelvin) <= MAX_OFFSET_KELVIN:
        limit = f"{formatter.to_display_difference(MAX_OFFSET_KELVIN):g} {formatter.unit}"
        raise create_validation_error("plan_offset", entry=number, limit=limit)
    if not data.capabilities.has_setpoints:
        raise create_validation_error("plan_no_setpoint", entry=number, room=data.name)
    return dict.fromkeys(MODES, _Setting(SetpointState.BASELINE, offset_kelvin=offset_kelvin))


def _convert_to_text(value: Any) -> str:
    """Convert a value to lower-case text. YAML parses a bare `off` as False."""
    return "off" if value is False else str(value).strip().lower()


def _parse_setpoint(
    data: RoomData, mode: str, value: str, number: int, formatter: TemperatureFormatter
) -> _Setting:
    if value in _KEYWORD_STATES:
        return _Setting(_KEYWORD_STATES[value])
    if isnan(celsius := parsers.parse_temperature(value, formatter.unit, SETPOINT_RANGE)):
        raise create_validation_error(
            "plan_value", entry=number, value=value, **format_setpoint_limits(formatter)
        )
    if not data.capabilities.has_setpoints:
        raise create_validation_error("plan_no_setpoint", entry=number, room=data.name)
    if not supports_mode(data, mode):
        raise create_validation_error(f"plan_cannot_{mode}", entry=number, room=data.name)
    return _Setting(SetpointState.SETPOINT, celsius)
