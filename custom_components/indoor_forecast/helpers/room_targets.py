"""Resolve the target of a trigger or condition to one binary sensor per room."""

from collections.abc import Iterator
from itertools import chain

import probatio

from homeassistant.const import CONF_OPTIONS, CONF_TARGET, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids
from homeassistant.helpers.typing import ConfigType

from ..const import DOMAIN
from .errors import create_validation_error

TARGET_SCHEMA = probatio.Schema(
    {
        probatio.Required(CONF_TARGET): cv.TARGET_FIELDS,
        probatio.Required(CONF_OPTIONS, default={}): {},
    }
)
"""The configuration of a trigger or condition that has no options."""


def resolve_room_sensors(hass: HomeAssistant, target: ConfigType, key: str) -> set[str]:
    """Return the entity ID of the binary sensor `key` of each targeted room.

    A room is targeted by any of its entities, by one of its input entities, or by its device,
    area, floor or label.
    """
    registry = er.async_get(hass)
    selected = async_extract_referenced_entity_ids(hass, TargetSelection(target))
    entity_ids = selected.referenced | selected.indirectly_referenced
    entity_ids.update(_find_sensors_by_input(hass, selected.referenced, key))
    entries = [
        entry
        for entity_id in entity_ids
        if (entry := registry.async_get(entity_id)) and entry.platform == DOMAIN
    ]
    device_ids = {entry.device_id for entry in entries if entry.device_id}
    for device_id in device_ids | selected.referenced_devices:
        entries += er.async_entries_for_device(registry, device_id, include_disabled_entities=True)
    return {
        entry.entity_id
        for entry in entries
        if (entry.platform, entry.translation_key) == (DOMAIN, key)
        and entry.disabled_by is not er.RegistryEntryDisabler.USER
    }


def validate_room_target(hass: HomeAssistant, config: ConfigType, key: str) -> ConfigType:
    """Return `config`, or raise if its target has no room with the binary sensor `key`.

    A label is always accepted, since rooms may be given it later.
    """
    target = config[CONF_TARGET]
    if not (TargetSelection(target).label_ids or resolve_room_sensors(hass, target, key)):
        raise create_validation_error("target_without_sensor", sensor=key)
    return config


def _find_sensors_by_input(hass: HomeAssistant, input_ids: set[str], key: str) -> Iterator[str]:
    """Yield the binary sensor `key` of each room that has one of `input_ids` as an input."""
    registry = er.async_get(hass)
    for entry in hass.config_entries.async_entries(DOMAIN):
        for room_id, room in entry.subentries.items():
            unique_id = f"{room_id}-{key}"
            sensor_id = registry.async_get_entity_id(Platform.BINARY_SENSOR, DOMAIN, unique_id)
            values = chain.from_iterable(map(cv.ensure_list, room.data.values()))
            if sensor_id and any(value in input_ids for value in values if isinstance(value, str)):
                yield sensor_id
