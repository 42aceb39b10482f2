"""The sensor entity, which every sensor description drives."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, override

from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorEntityDescription
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_platform import EntityPlatform
from homeassistant.helpers.typing import StateType

from ..const import DOMAIN
from ..helpers.units import TemperatureFormatter
from ..runtime.room_data import RoomData
from .base import RoomEntity, RoomEntityDescription


@dataclass(frozen=True, kw_only=True)
class RoomSensorDescription(RoomEntityDescription, SensorEntityDescription):
    """Round the value and the attributes, so that an unchanged forecast records no new state."""

    value_fn: Callable[[RoomData], StateType | datetime]
    attributes_fn: Callable[[RoomData, TemperatureFormatter], dict[str, Any]] = lambda *_: {}


class RoomSensor(RoomEntity, SensorEntity):
    """A sensor whose state is a function of `RoomData`."""

    entity_description: RoomSensorDescription

    @callback
    @override
    def add_to_platform_start(
        self,
        hass: HomeAssistant,
        platform: EntityPlatform,
        parallel_updates: asyncio.Semaphore | None,
    ) -> None:
        """Follow a new unit system, as the attributes and the other entities do.

        Home Assistant would otherwise keep a temperature in the unit that its registry entry has.
        """
        registry = er.async_get(hass)
        if self.device_class is SensorDeviceClass.TEMPERATURE and (
            entity_id := registry.async_get_entity_id(platform.domain, DOMAIN, str(self.unique_id))
        ):
            unit = hass.config.units.temperature_unit
            registry.async_update_entity(entity_id, unit_of_measurement=unit)
        super().add_to_platform_start(hass, platform, parallel_updates)

    @property
    @override
    def native_value(self) -> StateType | datetime:
        return self.entity_description.value_fn(self.coordinator.data)

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any]:
        is_temperature = self.device_class is SensorDeviceClass.TEMPERATURE
        formatter = TemperatureFormatter(
            self.hass, self.unit_of_measurement if is_temperature else None
        )
        return self.entity_description.attributes_fn(self.coordinator.data, formatter)

    @override
    def _build_snapshot(self) -> object:
        return self.native_value, self.extra_state_attributes


class ForecastSensor(RoomSensor):
    """A sensor whose attributes change at most refreshes, and are therefore not recorded."""

    _unrecorded_attributes = frozenset({"lower", "upper", "time"})
