"""The button platform."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entities.base import async_add_room_entities
from .entities.vote_buttons import BUTTONS, VoteButton
from .home import IndoorForecastConfigEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: IndoorForecastConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the buttons of each zone."""
    await async_add_room_entities(
        entry.runtime_data.rooms, Platform.BUTTON, async_add_entities, BUTTONS, VoteButton
    )
