"""Suggest a room, with its inputs, for each area that has a temperature."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np

from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import area_registry as ar
from homeassistant.util import slugify

from .. import const
from ..sources.prices.dashboard import async_read_dashboard
from ..sources.roles import Source
from .areas import filter_entities, group_states_by_area
from .entity_checks import async_read_hourly, has_thermometer
from .meter_suggestions import async_suggest_room_meter
from .validation import is_name_available

_NON_ROOM_NAMES = re.compile(
    r"(^|_)(garden|yard|backyard|outdoors?|outside|exterior|balcony|patio|terrace|pool|sauna"
    r"|freezer|fridge|refrigerator|oven|boiler|pipe|flow|return|water|tank|aquarium|soil"
    r"|cpu|processor|device|battery|dew|dewpoint|feels|target|setpoint"
    r"|garten|aussen|draussen|balkon|terrasse|vorlauf|rucklauf|tuin|buiten|jardin|exterieur)(_|$)"
)
_NAMES_BY_USE = {
    "nursery": re.compile("nursery|baby"),
    "bedroom": re.compile("bedroom|schlaf|slaap|chambre|dormitorio|sovrum|soverom"),
    "unoccupied": re.compile("cellar|garage|attic|storage|keller|kelder"),
}
_BLIND_CLASSES = ("awning", "blind", "curtain", "shade", "shutter")


class _Limits(NamedTuple):
    """What a room stays within over two days. A garden varies more, and a pipe faster."""

    min_celsius: float
    max_celsius: float
    max_spread_kelvin: float
    max_hourly_change_kelvin: float


_ROOM_LIMITS = _Limits(8, 35, 8, 2.5)
_AIRED_ROOM_LIMITS = _Limits(8, 42, 18, 4)
"""For an area with a window or a blind: in summer it is aired at night, and heats up by day."""


@dataclass(frozen=True)
class SuggestedRoom:
    """An entry in the first form's list of rooms."""

    name: str
    config: dict[str, Any]
    is_selected: bool
    label: str


async def async_suggest_rooms(hass: HomeAssistant) -> dict[str, SuggestedRoom]:
    """Return the suggested rooms by area ID, in the order of their names."""
    states_by_area = group_states_by_area(hass)
    dashboard = await async_read_dashboard(hass)
    rooms: dict[str, SuggestedRoom] = {}
    for area in sorted(ar.async_get(hass).async_list_areas(), key=lambda area: area.name):
        states = states_by_area[area.id]
        inputs = _suggest_inputs(area, states)
        has_openings = inputs[const.CONF_WINDOWS] or inputs[const.CONF_BLINDS]
        limits = _AIRED_ROOM_LIMITS if has_openings else _ROOM_LIMITS
        if (selection := await _async_select_sensor(hass, area, states, limits)) is None:
            continue
        sensor, is_plausible = selection
        config = inputs | {
            const.CONF_TEMPERATURE: sensor,
            const.CONF_METER: await async_suggest_room_meter(hass, dashboard, states),
        }
        is_duplicate = sensor is not None and any(
            room.is_selected and room.config.get(const.CONF_TEMPERATURE) == sensor
            for room in rooms.values()
        )
        is_room = is_plausible and not _NON_ROOM_NAMES.search(slugify(area.name))
        name = _choose_name(area.name, [room.name for room in rooms.values()])
        source = hass.states.get(sensor or filter_entities(states, "climate")[0])
        rooms[area.id] = SuggestedRoom(
            name,
            {key: value for key, value in config.items() if value},
            is_selected=is_room and not is_duplicate,
            label=f"{name} ({source.name})" if source and source.name != name else name,
        )
    return rooms


def _choose_name(area_name: str, other_names: Collection[str]) -> str:
    """Return `area_name`, with a suffix if it would collide with the home or another room."""
    numbered = (f"{area_name} {number}" for number in count(2))
    is_home = slugify(area_name) == const.HOME_KEY
    candidates = chain([f"{area_name} room" if is_home else area_name], numbered)
    return next(name for name in candidates if is_name_available(name, other_names))


def _suggest_inputs(area: ar.AreaEntry, states: list[State]) -> dict[str, Any]:
    """Return the inputs that follow from the device classes in an area, and from its name."""
    humidity_sensors = filter_entities(states, "sensor", "humidity")
    uses = (use for use, names in _NAMES_BY_USE.items() if names.search(slugify(area.name)))
    return {
        const.CONF_THERMOSTATS: filter_entities(states, "climate"),
        const.CONF_HUMIDITY: area.humidity_entity_id or next(iter(humidity_sensors), None),
        const.CONF_OCCUPANCY: filter_entities(
            states, "binary_sensor", "motion", "occupancy", "presence"
        ),
        const.CONF_WINDOWS: [
            *filter_entities(states, "binary_sensor", "window"),
            *filter_entities(states, "cover", "window"),
        ],
        const.CONF_BLINDS: filter_entities(states, "cover", *_BLIND_CLASSES),
        const.CONF_USE: next(uses, "living"),
    }


async def _async_select_sensor(
    hass: HomeAssistant, area: ar.AreaEntry, states: list[State], limits: _Limits
) -> tuple[str | None, bool] | None:
    """Return an area's temperature sensor and whether it reads like a room's.

    The sensor is None if a thermostat serves instead; the result is None if nothing does.
    """
    has_thermostat_reading = any(
        has_thermometer(hass, state) for state in states if state.domain == "climate"
    )
    if has_thermostat_reading:
        return area.temperature_entity_id, True
    if area.temperature_entity_id:
        candidates = [area.temperature_entity_id]
    else:
        candidates = filter_entities(states, "sensor", "temperature")
    for candidate in candidates:
        if await _async_is_room_temperature(hass, candidate, limits):
            return candidate, True
    return (candidates[0], False) if candidates else None


async def _async_is_room_temperature(hass: HomeAssistant, entity_id: str, limits: _Limits) -> bool:
    """Return whether a sensor's name and last two days are plausible for a room."""
    state = hass.states.get(entity_id)
    if state is None or _NON_ROOM_NAMES.search(slugify(state.name)):
        return False
    temperatures = await async_read_hourly(hass, Source(const.CONF_TEMPERATURE, entity_id))
    temperatures = temperatures[np.isfinite(temperatures)]
    if not len(temperatures):
        return False
    low, high = np.quantile(temperatures, [0.05, 0.95])
    hourly_change = np.quantile(np.abs(np.diff(temperatures, prepend=temperatures[0])), 0.9)
    return bool(
        limits.min_celsius <= low <= high <= limits.max_celsius
        and high - low < limits.max_spread_kelvin
        and hourly_change < limits.max_hourly_change_kelvin
    )
