"""The datetime platform: the time of the household's return."""

from dataclasses import dataclass
from datetime import datetime
from typing import override

from homeassistant.components.datetime import DateTimeEntity, DateTimeEntityDescription
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from .entities.base import RoomEntity, RoomEntityDescription, async_add_room_entities
from .home import IndoorForecastConfigEntry

PARALLEL_UPDATES = 0


@dataclass(frozen=True, kw_only=True)
class AwayUntilDescription(RoomEntityDescription, DateTimeEntityDescription):
    """Describes the home's `away_until`."""


async def async_setup_entry(
    hass: HomeAssistant,
    entry: IndoorForecastConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add `away_until` to the home's device, if there is a thermostat to set back."""
    home = entry.runtime_data
    has_thermostats = any(zone.config.thermostats for zone in home.zones)
    description = AwayUntilDescription(key="away_until", exists_fn=lambda _: has_thermostats)
    await async_add_room_entities(
        [home.plant], Platform.DATETIME, async_add_entities, [description], AwayUntilEntity
    )


class AwayUntilEntity(RoomEntity, DateTimeEntity):
    """Unknown while the household is at home. A time in the past ends an absence."""

    entity_description: AwayUntilDescription

    @override
    async def async_added_to_hass(self) -> None:
        """Follow the absence, which changes without a refresh of the central plant."""
        await super().async_added_to_hass()
        absence = self.coordinator.shared.absence
        self.async_on_remove(absence.async_add_listener(self.async_write_ha_state))

    @property
    @override
    def available(self) -> bool:
        return self.coordinator.shared.absence.is_loaded

    @property
    @override
    def native_value(self) -> datetime | None:
        until = self.coordinator.shared.absence.until
        return dt_util.utc_from_timestamp(until) if until else None

    @override
    async def async_set_value(self, value: datetime) -> None:
        """Be away from now until `value`."""
        await self.coordinator.shared.absence.async_set_return(value.timestamp())
