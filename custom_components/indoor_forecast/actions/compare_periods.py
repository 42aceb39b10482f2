"""`compare_periods`: the weather-normalised change in load between two date ranges."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any

import numpy as np
import probatio

from homeassistant.core import HomeAssistant, ServiceCall, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..coordinator import ZoneCoordinator
from ..helpers.errors import create_validation_error
from ..helpers.units import TemperatureFormatter
from ..model.core.types import Readings, Site
from ..model.energy.comparison import MIN_PERIOD_DAYS, ComparisonError, compare_periods
from ..model.energy.daily import aggregate_days, sum_histories, to_day_number
from ..runtime.energy_summary import compute_mean_price
from ..runtime.home_energy import select_metered_zones
from ..runtime.room_data import RoomData
from ..serializers.energy import serialize_period_comparison
from ..storage.history import RETENTION_DAYS
from .targets import Zones, async_register_action, get_loaded_home, has_target

SERVICE_COMPARE_PERIODS = "compare_periods"
ATTR_DATE = "date"
ATTR_DAYS = "days"
ATTR_BEFORE_START = "before_start"
ATTR_BEFORE_END = "before_end"
ATTR_AFTER_START = "after_start"
ATTR_AFTER_END = "after_end"
DEFAULT_PERIOD_DAYS = 28

type DateRange = tuple[date, date]
"""The first and the last day, inclusive."""

_RANGE_KEYS = (ATTR_BEFORE_START, ATTR_BEFORE_END, ATTR_AFTER_START, ATTR_AFTER_END)
_FIELDS = {
    **{probatio.Optional(key): cv.date for key in (ATTR_DATE, *_RANGE_KEYS)},
    probatio.Optional(ATTR_DAYS): probatio.All(
        probatio.Coerce(int), probatio.Range(min=MIN_PERIOD_DAYS, max=RETENTION_DAYS)
    ),
}


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the action."""
    async_register_action(
        hass, SERVICE_COMPARE_PERIODS, _async_compare_periods, _FIELDS, includes_home=True
    )


async def _async_compare_periods(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    """Without a target, leave out the zones that cannot be compared, unless none can."""
    periods = _parse_periods(call.data, dt_util.now().date())
    response, errors = {}, []
    for key, zone in zones.items():
        try:
            response[key] = await _async_compare_zone(zone, periods)
        except ServiceValidationError as error:
            if has_target(call):
                raise
            errors.append(error)
    if errors and not response:
        raise min(errors, key=lambda error: error.translation_key == "no_plant")
    return response


def _parse_periods(fields: Mapping[str, Any], today: date) -> tuple[DateRange, DateRange]:
    """Return the earlier and the later range, or raise an error that names the invalid one."""
    given_keys = fields.keys() & {ATTR_DATE, ATTR_DAYS, *_RANGE_KEYS}
    if given_keys - {ATTR_DAYS} == {ATTR_DATE}:
        change_date: date = fields[ATTR_DATE]
        if change_date > today:
            raise create_validation_error("period_in_future", period=change_date)
        length = timedelta(days=fields.get(ATTR_DAYS, DEFAULT_PERIOD_DAYS))
        change_date = max(change_date, date.min + length)
        before = change_date - length, change_date - timedelta(days=1)
        return before, (change_date, min(change_date + length - timedelta(days=1), today))
    if given_keys != set(_RANGE_KEYS):
        raise create_validation_error("period_fields")
    before = fields[ATTR_BEFORE_START], fields[ATTR_BEFORE_END]
    after = fields[ATTR_AFTER_START], fields[ATTR_AFTER_END]
    for start, end in (before, after):
        if end < start:
            raise create_validation_error("period_reversed", start=start, end=end)
        if end > today:
            raise create_validation_error("period_in_future", period=_format_range((start, end)))
    if after[0] <= before[1]:
        raise create_validation_error(
            "period_order", before=_format_range(before), after=_format_range(after)
        )
    return before, after


def _format_range(period: DateRange) -> str:
    return f"{period[0]} \N{EN DASH} {period[1]}"


async def _async_compare_zone(
    zone: ZoneCoordinator, periods: tuple[DateRange, DateRange]
) -> dict[str, Any]:
    """Compare a room's own load or, for the home, the sum of its metered zones."""
    home, parts = get_loaded_home(zone.hass), []
    if zone is home.plant:
        metered = select_metered_zones(zone.data, [room.data for room in home.rooms])
        keys = {data.config.key for data in metered}
        parts = [part for part in home.zones if part.key in keys]
    if not parts and not zone.config.has_plant:
        raise create_validation_error("no_plant", room=zone.name)
    loaded = [(part.data, await part.async_load_meter_history()) for part in parts or [zone]]
    return await zone.hass.async_add_executor_job(
        _compare_loads,
        zone.name,
        loaded,
        periods,
        zone.shared.site,
        TemperatureFormatter(zone.hass),
    )


def _compare_loads(
    name: str,
    parts: Sequence[tuple[RoomData, Readings]],
    periods: tuple[DateRange, DateRange],
    site: Site,
    formatter: TemperatureFormatter,
) -> dict[str, Any]:
    histories = [aggregate_days(readings, site) for _, readings in parts]
    history = sum_histories(histories)
    before, after = ((to_day_number(start), to_day_number(end)) for start, end in periods)
    for period, days in zip(periods, (before, after), strict=True):
        if (day_count := len(history.select_days(*days))) < MIN_PERIOD_DAYS:
            raise create_validation_error(
                "period_too_short" if day_count else "period_empty",
                room=name,
                period=_format_range(period),
                count=day_count,
                days=MIN_PERIOD_DAYS,
            )
    heat_pump_flags = {data.tariff.is_heat_pump for data, _ in parts}
    is_heat_pump = heat_pump_flags.pop() if len(heat_pump_flags) == 1 else None
    try:
        comparison = compare_periods(history, before, after, site, is_heat_pump)
    except ComparisonError as error:
        raise create_validation_error(f"comparison_{error.limitation}", room=name) from error

    prices = [compute_mean_price(readings, data.tariff) for data, readings in parts]
    price = None
    if None not in prices:
        price = float(np.average(np.array(prices), weights=[h.load.mean() for h in histories]))
    currency = parts[0][0].tariff.currency
    return {"name": name, **serialize_period_comparison(comparison, price, currency, formatter)}
