"""The binary sensor entity, which every binary sensor description drives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, override

from homeassistant.components.binary_sensor import BinarySensorEntity, BinarySensorEntityDescription

from ..coordinator import ZoneCoordinator
from ..helpers.units import TemperatureFormatter
from ..runtime.room_data import RoomData
from .base import RoomEntity, RoomEntityDescription


@dataclass(frozen=True, kw_only=True)
class RoomBinarySensorDescription(RoomEntityDescription, BinarySensorEntityDescription):
    """Describes a binary sensor of a zone."""

    is_on_fn: Callable[[RoomData], bool]
    attributes_fn: Callable[[RoomData, TemperatureFormatter], dict[str, Any]] = lambda *_: {}


class RoomBinarySensor[Z: ZoneCoordinator = ZoneCoordinator](RoomEntity[Z], BinarySensorEntity):
    """A binary sensor whose state is a function of `RoomData`."""

    entity_description: RoomBinarySensorDescription

    @property
    @override
    def is_on(self) -> bool:
        return self.entity_description.is_on_fn(self.coordinator.data)

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any]:
        formatter = TemperatureFormatter(self.hass)
        return self.entity_description.attributes_fn(self.coordinator.data, formatter)

    @override
    def _build_snapshot(self) -> object:
        return self.is_on, self.extra_state_attributes
