"""Suggest the home's inputs: the weather and the central plant."""

import re
from collections.abc import Iterable
from typing import Any

from homeassistant.components.weather.const import WeatherEntityFeature
from homeassistant.core import HomeAssistant

from .. import const
from ..sources.prices.dashboard import async_read_dashboard
from ..sources.prices.heat_source import resolve_heat_source
from ..sources.weather import get_supported_features
from .areas import filter_entities, group_states_by_area
from .meter_suggestions import async_suggest_central_meter
from .room_suggestions import SuggestedRoom

_BURNER_NAMES = re.compile("boiler|furnace|burner|flame|central_heating")
_HOT_WATER_NAMES = re.compile("water|dhw")


async def async_suggest_home(hass: HomeAssistant, rooms: Iterable[SuggestedRoom]) -> dict[str, Any]:
    """Return the home's inputs that can be determined, given the suggested `rooms`."""
    dashboard = await async_read_dashboard(hass)
    room_meters = filter(None, (room.config.get(const.CONF_METER) for room in rooms))
    inputs = {
        const.CONF_WEATHER: _suggest_weather(hass),
        const.CONF_THERMOSTATS: _suggest_thermostats(hass),
        const.CONF_DEMAND: _suggest_burner(hass),
        const.CONF_METER: await async_suggest_central_meter(hass, dashboard, room_meters),
    }
    home: dict[str, Any] = {key: value for key, value in inputs.items() if value}
    if heat_source := resolve_heat_source(hass, dashboard, home, home):
        home[const.CONF_HEAT_SOURCE] = heat_source.value
    return home


def _suggest_weather(hass: HomeAssistant) -> str | None:
    """Return the first weather entity with an hourly forecast, else the first with any."""
    providers = list(filter(get_supported_features, hass.states.async_all("weather")))
    hourly = [
        state
        for state in providers
        if WeatherEntityFeature.FORECAST_HOURLY in get_supported_features(state)
    ]
    return next((state.entity_id for state in hourly or providers), None)


def _suggest_thermostats(hass: HomeAssistant) -> list[str]:
    """Return the home's only thermostat, else the only one that belongs to no area."""
    thermostats = sorted(hass.states.async_entity_ids("climate"))
    if len(thermostats) != 1:
        thermostats = filter_entities(group_states_by_area(hass)[None], "climate")
    return thermostats if len(thermostats) == 1 else []


def _suggest_burner(hass: HomeAssistant) -> str | None:
    """Return the only binary sensor that reports a burner's space heating."""
    states = hass.states.async_all("binary_sensor")
    burners = [
        entity_id
        for entity_id in filter_entities(states, "binary_sensor", "heat", "running")
        if _BURNER_NAMES.search(entity_id) and not _HOT_WATER_NAMES.search(entity_id)
    ]
    return burners[0] if len(burners) == 1 else None
