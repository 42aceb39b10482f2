"""Request price lists from the integrations that publish them through an action."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta, tzinfo
from operator import itemgetter
from typing import Any
from zoneinfo import ZoneInfo

from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, UnitOfEnergy
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ...const import LOGGER
from ..price_units import split_price_unit
from .lists import Period, parse_price_list

ACTION_TIMEOUT_SECONDS = 10

_MARKET_TIME_ZONE = ZoneInfo("Europe/Brussels")
"""Nord Pool and OMIE define a delivery day in Central European Time."""


@dataclass(frozen=True)
class PriceRequest:
    """An action call, and where its response holds the price list."""

    domain: str
    action: str
    data: dict[str, Any]
    select_list: Callable[[Any], object] = field(default=itemgetter("prices"))
    scale: float = 1.0
    """The factor from the list's prices to main currency per kWh."""


def build_requests(hass: HomeAssistant, state: State) -> list[PriceRequest]:
    """Return the calls that give the list for an electricity price entity, if it has any."""
    entry = er.async_get(hass).async_get(state.entity_id)
    _, quantity = split_price_unit(state.attributes.get(ATTR_UNIT_OF_MEASUREMENT))
    is_electricity = quantity in (None, UnitOfEnergy.KILO_WATT_HOUR, UnitOfEnergy.MEGA_WATT_HOUR)
    if entry is None or entry.platform not in _BUILDERS or not is_electricity:
        return []
    requests = _BUILDERS[entry.platform](hass, entry)
    return [each for each in requests if hass.services.has_service(each.domain, each.action)]


async def async_fetch_periods(hass: HomeAssistant, requests: list[PriceRequest]) -> list[Period]:
    """Return the periods of every request that succeeds within ACTION_TIMEOUT_SECONDS."""
    results = await asyncio.gather(*(_async_fetch_list(hass, request) for request in requests))
    return [period for periods in results for period in periods]


async def _async_fetch_list(hass: HomeAssistant, request: PriceRequest) -> list[Period]:
    try:
        async with asyncio.timeout(ACTION_TIMEOUT_SECONDS):
            response = await hass.services.async_call(
                request.domain, request.action, request.data, blocking=True, return_response=True
            )
        return parse_price_list(request.select_list(response), request.scale)
    except Exception:  # Another integration may raise anything, also for an unpublished day.
        LOGGER.debug("%s.%s returned no prices", request.domain, request.action, exc_info=True)
        return []


def _get_days(time_zone: tzinfo | None = None) -> tuple[date, date]:
    """Return today and tomorrow. Each is requested alone, since an unpublished day may raise."""
    today = dt_util.now(time_zone).date()
    return today, today + timedelta(days=1)


def _build_nord_pool(_: HomeAssistant, entry: er.RegistryEntry) -> Iterator[PriceRequest]:
    # The unique ID is `[block-]area-key`. The HACS integration shares the domain, with other IDs.
    for area in entry.unique_id.split("-")[-2:-1]:
        for day in _get_days(_MARKET_TIME_ZONE):
            data = {"config_entry": entry.config_entry_id, "date": day}
            yield PriceRequest("nordpool", "get_prices_for_date", data, itemgetter(area), 1e-3)


def _build_omie(_: HomeAssistant, entry: er.RegistryEntry) -> Iterator[PriceRequest]:
    country = "pt" if entry.unique_id.startswith("pt") else "es"
    for day in _get_days(_MARKET_TIME_ZONE):
        data = {"date": day, "countries": [country]}
        yield PriceRequest("omie", "get_prices_for_date", data, itemgetter(country))


def _build_tibber(hass: HomeAssistant, entry: er.RegistryEntry) -> Iterator[PriceRequest]:
    device = dr.async_get(hass).async_get(entry.device_id or "")

    def select_home(response: Any) -> object:
        homes = response["prices"]
        return homes[device.name] if device and len(homes) > 1 else next(iter(homes.values()))

    end = dt_util.start_of_local_day() + timedelta(days=2)
    yield PriceRequest("tibber", "get_prices", {"end": end.isoformat()}, select_home)


def _build_zonneplan(_: HomeAssistant, entry: er.RegistryEntry) -> Iterator[PriceRequest]:
    interval = "quarter" if "quarter" in entry.unique_id else "hour"
    data = {"config_entry": entry.config_entry_id, "interval": interval}
    yield PriceRequest("zonneplan", "get_electricity_prices", data)


def _build_energyzero(hass: HomeAssistant, entry: er.RegistryEntry) -> Iterator[PriceRequest]:
    config_entry = hass.config_entries.async_get_entry(entry.config_entry_id or "")
    interval = config_entry.options.get("electricity_price_interval") if config_entry else None
    options = {
        "price_type": "all_in" if "all_in" in entry.unique_id else "market",
        "interval": "quarter" if interval == "quarter_hourly" else "hour",
    }
    for data in _build_daily_data(entry):
        yield PriceRequest("energyzero", "get_energy_prices", data | options)


def _build_easyenergy(_: HomeAssistant, entry: er.RegistryEntry) -> Iterator[PriceRequest]:
    for data in _build_daily_data(entry):
        yield PriceRequest("easyenergy", "get_energy_usage_prices", data)


def _build_daily_data(entry: er.RegistryEntry) -> Iterator[dict[str, Any]]:
    """Yield the fields that EnergyZero and easyEnergy share. Their sensors include VAT."""
    for day in map(date.isoformat, _get_days()):
        yield {"config_entry": entry.config_entry_id, "incl_vat": True, "start": day, "end": day}


def _build_amber(_: HomeAssistant, entry: er.RegistryEntry) -> Iterator[PriceRequest]:
    channel = "controlled_load" if entry.unique_id.endswith("controlled_load") else "general"
    data = {"config_entry_id": entry.config_entry_id, "channel_type": channel}
    yield PriceRequest("amberelectric", "get_forecasts", data, itemgetter("forecasts"))


_BUILDERS: dict[str, Callable[[HomeAssistant, er.RegistryEntry], Iterator[PriceRequest]]] = {
    "amberelectric": _build_amber,
    "easyenergy": _build_easyenergy,
    "energyzero": _build_energyzero,
    "nordpool": _build_nord_pool,
    "omie": _build_omie,
    "tibber": _build_tibber,
    "zonneplan": _build_zonneplan,
}
