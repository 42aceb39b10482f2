"""Indoor Forecast: a weather forecast for every room."""

from homeassistant.config_entries import (
    SIGNAL_CONFIG_ENTRY_CHANGED,
    ConfigEntry,
    ConfigEntryChange,
    ConfigEntryState,
)
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.typing import ConfigType

from . import actions, blueprints, frontend
from .const import DOMAIN, HOME_KEY
from .helpers import repairs
from .home import HomeRuntime, IndoorForecastConfigEntry
from .registry import async_assign_area, async_remove_unused_device
from .source_tracking import async_track_sources
from .storage.room_store import async_remove_stores

CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)
PLATFORMS = [Platform.BINARY_SENSOR, Platform.BUTTON, Platform.DATETIME, Platform.SENSOR]


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Register the actions and the card, and install the blueprints."""

    @callback
    def handle_entry_change(change: ConfigEntryChange, entry: ConfigEntry) -> None:
        # A disabled entry has no update listener, but its rooms can still be deleted.
        if (
            entry.domain == DOMAIN
            and change is ConfigEntryChange.UPDATED
            and entry.disabled_by
            and entry.state is ConfigEntryState.NOT_LOADED
        ):
            hass.async_create_task(_async_remove_deleted_rooms(hass, entry))

    async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, handle_entry_change)
    actions.async_setup(hass)
    blueprints.async_setup(hass)
    await frontend.async_setup(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: IndoorForecastConfigEntry) -> bool:
    """Set up the home and its rooms."""
    entry.async_on_unload(entry.add_update_listener(_async_reload_entry))
    await _async_remove_deleted_rooms(hass, entry)
    home = entry.runtime_data = HomeRuntime(hass, entry)
    async_track_sources(hass, entry, [zone.config for zone in home.zones])
    home.async_setup()
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    async_remove_unused_device(home.plant)
    for room in home.rooms:
        await async_assign_area(room)
    await frontend.async_setup_entry(hass, entry)
    return True


async def async_unload_entry(hass: HomeAssistant, entry: IndoorForecastConfigEntry) -> bool:
    """Save and stop. Repair issues stay across a reload."""
    is_unloaded = await hass.config_entries.async_unload_platforms(entry, PLATFORMS)
    await entry.runtime_data.async_unload()
    if entry.disabled_by:
        repairs.async_clear_issues(hass)
    return is_unloaded


async def async_remove_entry(hass: HomeAssistant, entry: IndoorForecastConfigEntry) -> None:
    """Erase everything that was stored."""
    repairs.async_clear_issues(hass)
    await async_remove_stores(hass)
    await frontend.async_remove_entry(hass)


async def _async_reload_entry(hass: HomeAssistant, entry: IndoorForecastConfigEntry) -> None:
    hass.config_entries.async_schedule_reload(entry.entry_id)


async def _async_remove_deleted_rooms(hass: HomeAssistant, entry: ConfigEntry) -> None:
    zone_keys = {HOME_KEY, *entry.subentries}
    repairs.async_clear_issues(hass, zone_keys)
    await async_remove_stores(hass, zone_keys)
