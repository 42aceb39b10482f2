"""The base entity, and the bookkeeping of which entities a zone has."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import override

from homeassistant.const import STATE_UNAVAILABLE, Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.entity import Entity, EntityDescription
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback, EntityPlatform
from homeassistant.helpers.update_coordinator import CoordinatorEntity
from homeassistant.util import slugify

from ..const import DOMAIN
from ..coordinator import ZoneCoordinator
from ..runtime.room_data import RoomData


@dataclass(frozen=True, kw_only=True)
class RoomEntityDescription(EntityDescription):
    """`key` is also the translation key."""

    exists_fn: Callable[[RoomData], bool] = lambda data: data.is_room
    available_fn: Callable[[RoomData], bool] = lambda data: data.prediction is not None


class RoomEntity[Z: ZoneCoordinator = ZoneCoordinator](CoordinatorEntity[Z]):
    """An entity of a room, or of the central plant."""

    _attr_has_entity_name = True
    entity_description: RoomEntityDescription
    _last_snapshot: object = None

    def __init__(self, coordinator: Z, description: RoomEntityDescription) -> None:
        super().__init__(coordinator)
        self.entity_description = description
        self._attr_translation_key = description.key
        self._attr_unique_id = _build_unique_id(coordinator, description)

    @property
    @override
    def device_info(self) -> DeviceInfo:
        return DeviceInfo(
            identifiers={(DOMAIN, self.coordinator.key)},
            name=self.coordinator.name,
            manufacturer="Indoor Forecast",
            entry_type=DeviceEntryType.SERVICE,
        )

    @callback
    @override
    def add_to_platform_start(
        self,
        hass: HomeAssistant,
        platform: EntityPlatform,
        parallel_updates: asyncio.Semaphore | None,
    ) -> None:
        """Suggest an entity ID without the area's name, which usually is the room's as well."""
        super().add_to_platform_start(hass, platform, parallel_updates)
        object_id = slugify(f"{self.coordinator.name} {self.suggested_object_id}")
        self.entity_id = f"{platform.domain}.{object_id}"

    @property
    @override
    def available(self) -> bool:
        return self.entity_description.available_fn(self.coordinator.data)

    @callback
    @override
    def _handle_coordinator_update(self) -> None:
        """Write the state only if it has changed, which few do in a refresh."""
        content = self._build_snapshot() if self.available else STATE_UNAVAILABLE
        snapshot = content, self.hass.config.units
        if snapshot != self._last_snapshot:
            self._last_snapshot = snapshot
            self.async_write_ha_state()

    def _build_snapshot(self) -> object:
        """Return a value that changes with the state or an attribute. The default always does."""
        return object()


def _build_unique_id(zone: ZoneCoordinator, description: EntityDescription) -> str:
    return f"{zone.key}-{description.key}"


async def async_add_room_entities[Z: ZoneCoordinator, D: RoomEntityDescription](
    zones: Iterable[Z],
    platform: Platform,
    add_entities: AddConfigEntryEntitiesCallback,
    descriptions: Sequence[D],
    create_entity: Callable[[Z, D], Entity],
) -> None:
    """Keep each zone's entities equal to those that its inputs support, now and later."""
    for zone in zones:
        _async_track_entities(zone, platform, add_entities, descriptions, create_entity)
        # Registering the entities of many rooms at once would block the event loop.
        await asyncio.sleep(0)


@callback
def _async_track_entities[Z: ZoneCoordinator, D: RoomEntityDescription](
    zone: Z,
    platform: Platform,
    add_entities: AddConfigEntryEntitiesCallback,
    descriptions: Sequence[D],
    create_entity: Callable[[Z, D], Entity],
) -> None:
    registry = er.async_get(zone.hass)
    is_added: dict[str, bool] = {}

    @callback
    def update_entities() -> None:
        data, entities = zone.data, []
        for description in descriptions:
            exists = description.exists_fn(data)
            if exists == is_added.get(description.key):
                continue
            if exists:
                is_added[description.key] = True
                entities.append(create_entity(zone, description))
            elif data.capabilities.is_confirmed:
                is_added[description.key] = False
                unique_id = _build_unique_id(zone, description)
                if entity_id := registry.async_get_entity_id(platform, DOMAIN, unique_id):
                    registry.async_remove(entity_id)
        if entities:
            add_entities(entities, config_subentry_id=zone.key if data.is_room else None)

    update_entities()
    zone.config_entry.async_on_unload(zone.async_add_listener(update_entities))
