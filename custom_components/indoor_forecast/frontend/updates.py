"""Signal every change that a card shows. Subscriptions use signals to outlive a reload."""

from functools import partial

from homeassistant.const import EVENT_CORE_CONFIG_UPDATE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN
from ..coordinator import ZoneCoordinator
from ..home import HomeRuntime, IndoorForecastConfigEntry
from ..registry import get_room_device

SIGNAL_HOME_CHANGED: SignalType[HomeRuntime | None] = SignalType(f"{DOMAIN}_home_changed")
"""The home was loaded or the unit system changed; with None, the home was unloaded."""
SIGNAL_ZONE_CHANGED: SignalType[ZoneCoordinator] = SignalType(f"{DOMAIN}_zone_changed")
SIGNAL_READING_CHANGED: SignalType[ZoneCoordinator] = SignalType(f"{DOMAIN}_reading_changed")
"""A temperature source has reported between two refreshes."""


@callback
def async_publish_home(hass: HomeAssistant, entry: IndoorForecastConfigEntry) -> None:
    """Signal that the home is loaded, and each change to it until `entry` unloads."""
    home, send = entry.runtime_data, partial(async_dispatcher_send, hass)

    @callback
    def send_zone(device_id: str | None) -> None:
        for zone in home.forecast_zones:
            if (device := get_room_device(zone)) and device.id == device_id:
                send(SIGNAL_ZONE_CHANGED, zone)

    @callback
    def handle_entity_update(event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        entity = er.async_get(hass).async_get(event.data["entity_id"])
        if entity and entity.platform == DOMAIN and "old_entity_id" in event.data:
            send_zone(entity.device_id)

    @callback
    def handle_device_update(event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
        if event.data["action"] == "update" and "name_by_user" in event.data["changes"]:
            send_zone(event.data["device_id"])

    @callback
    def handle_core_update(_: Event) -> None:
        send(SIGNAL_HOME_CHANGED, home)

    on_unload, listen = entry.async_on_unload, hass.bus.async_listen
    on_unload(listen(er.EVENT_ENTITY_REGISTRY_UPDATED, handle_entity_update))
    on_unload(listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, handle_device_update))
    on_unload(listen(EVENT_CORE_CONFIG_UPDATE, handle_core_update))
    for zone in home.forecast_zones:
        on_unload(zone.async_add_listener(partial(send, SIGNAL_ZONE_CHANGED, zone)))
        sensor = zone.config.temperature_sensor
        send_reading = callback(lambda _, zone=zone: send(SIGNAL_READING_CHANGED, zone))
        source_ids = [sensor] if sensor else zone.config.thermostats
        on_unload(async_track_state_change_event(hass, source_ids, send_reading))
    on_unload(partial(send, SIGNAL_HOME_CHANGED, None))
    send(SIGNAL_HOME_CHANGED, home)
