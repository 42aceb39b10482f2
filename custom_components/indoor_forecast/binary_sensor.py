"""The binary sensor platform."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entities import opening_advice, status
from .entities.base import async_add_room_entities
from .entities.binary_sensor import RoomBinarySensor
from .entities.comfort_alerts import DISCOMFORT, VOTE_REQUEST, DiscomfortSensor
from .home import IndoorForecastConfigEntry

PARALLEL_UPDATES = 0

_DESCRIPTIONS = (status.PROBLEM, VOTE_REQUEST, *opening_advice.DESCRIPTIONS)


async def async_setup_entry(
    hass: HomeAssistant,
    entry: IndoorForecastConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the binary sensors of each zone."""
    home, platform = entry.runtime_data, Platform.BINARY_SENSOR
    await async_add_room_entities(
        home.rooms, platform, async_add_entities, [DISCOMFORT], DiscomfortSensor
    )
    await async_add_room_entities(
        home.zones, platform, async_add_entities, _DESCRIPTIONS, RoomBinarySensor
    )
