"""Suggest heating meters from those that the Energy dashboard lists."""

import re
from collections.abc import Iterable, Sequence

from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

from ..const import CONF_METER
from ..sources.prices import HeatSource
from ..sources.prices.dashboard import DeviceMeter, EnergyDashboard, Fuel
from ..sources.prices.heat_source import describe_entity, match_heat_source
from .areas import filter_entities
from .entity_checks import async_check_meter, check_entity

_CENTRAL_NAMES = re.compile(r"\b(hvac|furnace|central heating|heating|heizung|chauffage)\b")
_ROOM_NAMES = re.compile(r"\b(heater|radiator|heating|air ?con\w*|airco|a ?c|mini ?split)\b")
_EXCLUDED_NAMES = re.compile(r"\b(water|dhw|pool|dryer|spa|aquarium|towel|car)\b")


async def async_suggest_room_meter(
    hass: HomeAssistant, dashboard: EnergyDashboard, area_states: Sequence[State]
) -> str | None:
    """Return the one device meter in an area that is its thermostat's, or is named as a heater."""
    entity_ids = {state.entity_id for state in area_states}
    thermostats = filter_entities(area_states, "climate")
    thermostat_devices = {_get_device_id(hass, entity_id) for entity_id in thermostats} - {None}
    candidates = (
        meter.statistic_id
        for meter in dashboard.devices
        if meter.statistic_id in entity_ids
        and not _EXCLUDED_NAMES.search(words := _describe_meter(hass, meter))
        and (
            _get_device_id(hass, meter.statistic_id) in thermostat_devices
            or _ROOM_NAMES.search(words)
        )
    )
    return await _async_select_only(hass, candidates)


async def async_suggest_central_meter(
    hass: HomeAssistant, dashboard: EnergyDashboard, room_meters: Iterable[str]
) -> str | None:
    """Return the central plant's device meter, else the heat or gas supply meter."""
    excluded = set(room_meters)
    device_meters = [
        meter.statistic_id
        for meter in dashboard.devices
        if meter.statistic_id not in excluded
        and not _EXCLUDED_NAMES.search(words := _describe_meter(hass, meter))
        and (_CENTRAL_NAMES.search(words) or match_heat_source(words) is HeatSource.HEAT_PUMP)
    ]
    if device_meters:
        return await _async_select_only(hass, device_meters)
    # Where the rooms have metered heaters of their own, gas is for cooking or hot water.
    if excluded:
        return None
    supplies = dashboard.get_supplies(Fuel.HEAT) or dashboard.get_supplies(Fuel.GAS)
    return await _async_select_only(hass, (supply.statistic_id for supply in supplies))


async def _async_select_only(hass: HomeAssistant, meters: Iterable[str]) -> str | None:
    """Return the only one of `meters` that the form would accept; None if there are 0 or many."""
    valid = [
        meter
        for meter in meters
        if not (check_entity(hass, CONF_METER, meter) or await async_check_meter(hass, meter))
    ]
    return valid[0] if len(valid) == 1 else None


def _describe_meter(hass: HomeAssistant, meter: DeviceMeter) -> str:
    return f"{describe_entity(hass, meter.statistic_id)} {slugify(meter.name, separator=' ')}"


def _get_device_id(hass: HomeAssistant, entity_id: str) -> str | None:
    entry = er.async_get(hass).async_get(entity_id)
    return entry.device_id if entry else None
