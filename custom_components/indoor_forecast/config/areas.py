"""Look up entities by area, domain and device class."""

from collections import defaultdict
from collections.abc import Iterable

from homeassistant.const import ATTR_DEVICE_CLASS
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN

_DOMAINS = ("binary_sensor", "climate", "cover", "sensor")


def group_states_by_area(hass: HomeAssistant) -> defaultdict[str | None, list[State]]:
    """Return the states that could be inputs by area ID, with those of no area under None."""
    registry = er.async_get(hass)
    states_by_area = defaultdict(list)
    for state in hass.states.async_all(_DOMAINS):
        entry = registry.async_get(state.entity_id)
        if entry and (entry.entity_category or entry.platform == DOMAIN):
            continue
        area_id = er.async_get_effective_area_id(hass, entry) if entry else None
        states_by_area[area_id].append(state)
    return states_by_area


def filter_entities(states: Iterable[State], domain: str, *device_classes: str) -> list[str]:
    """Return the sorted IDs of the entities in `domain` with one of `device_classes`, if given."""
    return sorted(
        state.entity_id
        for state in states
        if state.domain == domain
        and (not device_classes or state.attributes.get(ATTR_DEVICE_CLASS) in device_classes)
    )
