"""Record previous entity IDs, because a rename does not update a card's `entity` option."""

from collections.abc import Sequence

from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..coordinator import ZoneCoordinator
from ..registry import get_room_entities

_OPTION_PREVIOUS_IDS = "previous_entity_ids"
_MAX_PREVIOUS_IDS = 10


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Store the old ID in the registry options of each of our entities that is renamed."""
    registry = er.async_get(hass)

    @callback
    def handle_registry_update(event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        if event.data["action"] != "update" or "old_entity_id" not in event.data:
            return
        entity = registry.async_get(event.data["entity_id"])
        if entity and entity.platform == DOMAIN:
            entity_ids = [*_get_previous_ids(entity), event.data["old_entity_id"]]
            options = {_OPTION_PREVIOUS_IDS: entity_ids[-_MAX_PREVIOUS_IDS:]}
            registry.async_update_entity_options(entity.entity_id, DOMAIN, options)

    hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, handle_registry_update)


def find_zone(zones: Sequence[ZoneCoordinator], entity_id: str) -> ZoneCoordinator | None:
    """Return the zone that has an entity with this ID, or else one that had."""
    previous_owner = None
    for zone in zones:
        for entity in get_room_entities(zone):
            if entity.entity_id == entity_id:
                return zone
            if entity_id in _get_previous_ids(entity):
                previous_owner = zone
    return previous_owner


def _get_previous_ids(entity: er.RegistryEntry) -> list[str]:
    options = entity.options.get(DOMAIN)
    return list(options.get(_OPTION_PREVIOUS_IDS, [])) if options else []
