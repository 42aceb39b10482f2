"""A zone's device and entities in Home Assistant's registries, and who may access them."""

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.core import callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from .const import DOMAIN
from .coordinator import ZoneCoordinator

_AREA_MARKER = "area-assigned"
"""An empty stored file. Once it exists, a device without an area is the user's choice."""


def get_room_device(zone: ZoneCoordinator) -> dr.DeviceEntry | None:
    """Return the zone's device, if it has one."""
    registry = dr.async_get(zone.hass)
    return registry.async_get_device_by_identifier((DOMAIN, zone.key), zone.config_entry.entry_id)


def get_room_entities(zone: ZoneCoordinator) -> list[er.RegistryEntry]:
    """Return the zone's enabled entities."""
    device = get_room_device(zone)
    return er.async_entries_for_device(er.async_get(zone.hass), device.id) if device else []


def get_room_name(zone: ZoneCoordinator) -> str:
    """Return the name that the user sees."""
    device = get_room_device(zone)
    return (device and device.name_by_user) or zone.name


def get_room_area_id(zone: ZoneCoordinator) -> str | None:
    """Return the area of the zone's device, or else that of its sensor or a thermostat."""
    if (device := get_room_device(zone)) and device.area_id:
        return device.area_id
    for entity_id in filter(None, (zone.config.temperature_sensor, *zone.config.thermostats)):
        entry = er.async_get(zone.hass).async_get(entity_id)
        if entry and (area_id := er.async_get_effective_area_id(zone.hass, entry)):
            return area_id
    return None


async def async_assign_area(zone: ZoneCoordinator) -> None:
    """Put the device in the area of its inputs, once."""
    if not (device := get_room_device(zone)) or not (area_id := get_room_area_id(zone)):
        return
    if not await zone.store.async_exists(_AREA_MARKER):
        dr.async_get(zone.hass).async_update_device(device.id, area_id=area_id)
        await zone.store.async_save(_AREA_MARKER, {})


@callback
def async_remove_unused_device(zone: ZoneCoordinator) -> None:
    """Remove the zone's device if none of its entities is left."""
    device, entities = get_room_device(zone), er.async_get(zone.hass)
    if device and not er.async_entries_for_device(
        entities, device.id, include_disabled_entities=True
    ):
        dr.async_get(zone.hass).async_remove_device(device.id)


def can_read_room(user: User, zone: ZoneCoordinator) -> bool:
    """Check access to the inputs as well, because a forecast reveals their states."""
    entity_ids = [entity.entity_id for entity in get_room_entities(zone)] + zone.config.entity_ids
    return all(user.permissions.check_entity(entity_id, POLICY_READ) for entity_id in entity_ids)


def can_control_room(user: User, zone: ZoneCoordinator) -> bool:
    """Check that the user may read the zone, and control each of its entities."""
    entity_ids = [entity.entity_id for entity in get_room_entities(zone)] or zone.config.entity_ids
    return can_read_room(user, zone) and all(
        user.permissions.check_entity(entity_id, POLICY_CONTROL) for entity_id in entity_ids
    )
