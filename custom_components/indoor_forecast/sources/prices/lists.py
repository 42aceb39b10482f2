"""Parse the price lists that tariff integrations publish, in attributes or action responses."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from math import isfinite, nan
from typing import Any, NamedTuple

import numpy as np

from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ...model.core.constants import HOUR_SECONDS, STEP_SECONDS
from ...model.core.types import Floats
from ..price_units import compute_price_scale, parse_price
from .series import PriceGrid

MAX_LIST_LENGTH = 2000
"""Items read from one list: a week of 5-minute prices."""

_LIST_KEYS = (
    "raw_today",
    "raw_tomorrow",
    "prices_today",
    "prices_tomorrow",
    "prices",
    "data",
    "rates",
    "forecasts",
    "forecast",
)
_START_KEYS = (
    "start",
    "start_time",
    "start_date",
    "startsAt",
    "from",
    "time",
    "hour",
    "timestamp",
    "datetime",
)
_END_KEYS = ("end", "end_time", "end_date", "till")
_ENTITY_UNIT_KEYS = ("value", "price", "total")
_ZONNEPLAN_SCALE = 1e-7
_FIXED_UNIT_SCALES = {
    "price_per_kwh": 1.0,
    "per_kwh": 1.0,
    "value_inc_vat": 1.0,
    "price_ct_per_kwh": 0.01,
    "price_tax_included": _ZONNEPLAN_SCALE,
    "electricity_price": _ZONNEPLAN_SCALE,
}
_OCTOPUS_RATE_SUFFIX = re.compile("_(previous|current|next)_rate$")
_PVPC_ATTRIBUTE = re.compile(r"price_(next_day_)?([01]\d|2[0-3])h(_d)?")


class Period(NamedTuple):
    """A price per kWh, in the main currency unit, between two Unix times."""

    start: float
    end: float
    price: float


def parse_price_list(items: object, scale: float = 1.0) -> list[Period]:
    """Return the valid items as periods. `scale` converts prices that are in the entity's unit."""
    if not isinstance(items, list | tuple):
        return []
    by_start = {
        start: item
        for item in items[:MAX_LIST_LENGTH]
        if isinstance(item, Mapping) and isfinite(start := _parse_time(item, _START_KEYS))
    }
    starts = sorted(by_start)
    # An item without an end lasts until the next, unless items are missing in between.
    spacings = np.diff(starts)
    typical_spacing = float(np.median(spacings)) if len(spacings) else HOUR_SECONDS
    durations = np.where(spacings <= max(typical_spacing, HOUR_SECONDS), spacings, typical_spacing)
    durations = np.r_[durations, durations[-1] if len(durations) else typical_spacing]
    periods = []
    for start, duration in zip(starts, durations, strict=False):
        end = _parse_time(by_start[start], _END_KEYS)
        if isfinite(price := _parse_item_price(by_start[start], scale)):
            periods.append(Period(start, end if end > start else start + duration, price))
    return periods


def read_attribute_periods(hass: HomeAssistant, state: State) -> list[Period]:
    """Return the periods in a price entity's attributes, or else in those of its companions."""
    if periods := _parse_attributes(state):
        return periods
    companions = filter(None, map(hass.states.get, _find_companions(hass, state)))
    return [period for companion in companions for period in _parse_attributes(companion)]


def resample_periods(periods: Iterable[Period], grid: PriceGrid) -> Floats:
    """Return the time-weighted mean price of each step; NaN where no period covers it."""
    totals, seconds = np.zeros((2, len(grid.start_times)))
    for start, end, price in periods:
        first, stop = np.searchsorted(grid.start_times, (start - STEP_SECONDS, end), side="right")
        step_starts = grid.start_times[first:stop]
        overlap = np.minimum(step_starts + STEP_SECONDS, end) - np.maximum(step_starts, start)
        totals[first:stop] += overlap * price
        seconds[first:stop] += overlap
    return np.divide(totals, seconds, out=grid.create_unknown(), where=seconds > 0)


def _parse_attributes(state: State) -> list[Period]:
    scale = compute_price_scale(state.attributes)
    periods = _parse_pvpc_attributes(state, scale)
    for key in _LIST_KEYS:
        # Energi Data Service's `forecast` predicts the days after its published lists.
        if not (key == "forecast" and periods):
            periods += parse_price_list(state.attributes.get(key), scale)
    return periods


def _parse_pvpc_attributes(state: State, scale: float) -> list[Period]:
    """Read `price_00h` to `price_next_day_23h`; `_d` marks the repeated hour of a 25-hour day."""
    # The attributes refer to the day on which they were written, which is yesterday at midnight.
    today = dt_util.start_of_local_day(dt_util.as_local(state.last_updated))
    periods = []
    for name, value in state.attributes.items():
        match = _PVPC_ATTRIBUTE.fullmatch(str(name))
        if match and isfinite(price := parse_price(value, scale)):
            is_next_day, hour, is_repeated = match.groups()
            day = today + timedelta(days=bool(is_next_day))
            start = day.replace(hour=int(hour), fold=int(bool(is_repeated))).timestamp()
            periods.append(Period(start, start + HOUR_SECONDS, price))
    return periods


def _find_companions(hass: HomeAssistant, state: State) -> list[str]:
    """Return the entities on which the integration of `state` publishes that price's list."""
    registry = er.async_get(hass)
    if (entry := registry.async_get(state.entity_id)) is None:
        return []
    if entry.platform == "octopus_energy":
        meter = _OCTOPUS_RATE_SUFFIX.sub("", entry.unique_id)
        events = (
            registry.async_get_entity_id("event", entry.platform, f"{meter}_{day}_day_rates")
            for day in ("previous", "current", "next")
        )
        return [entity_id for entity_id in events if entity_id]
    if entry.platform not in ("entsoe", "amberelectric") or not entry.config_entry_id:
        return []
    # Amber has one forecast sensor per channel: general, controlled load and feed-in.
    channel = state.attributes.get("channel_type")
    return [
        sibling.entity_id
        for sibling in er.async_entries_for_config_entry(registry, entry.config_entry_id)
        if (sibling_state := hass.states.get(sibling.entity_id))
        and channel in (None, sibling_state.attributes.get("channel_type"))
    ]


def _parse_time(item: Mapping[str, Any], keys: Iterable[str]) -> float:
    """Return the first of `keys` that holds a date and time, as Unix time; NaN if none does."""
    for key in keys:
        value = item.get(key)
        try:
            parsed = value if isinstance(value, datetime) else datetime.fromisoformat(str(value))
            return dt_util.as_utc(parsed).timestamp()
        except ValueError, OverflowError:
            continue
    return nan


def _parse_item_price(item: Mapping[str, Any], entity_scale: float) -> float:
    scales = _FIXED_UNIT_SCALES | dict.fromkeys(_ENTITY_UNIT_KEYS, entity_scale)
    for key, scale in scales.items():
        if (value := item.get(key)) is not None:
            return parse_price(value.get("amount") if isinstance(value, Mapping) else value, scale)
    return nan
