"""The card's websocket commands: a subscription to one room or to all, and a what-if."""

from typing import Any, cast

import probatio

from homeassistant.components.websocket_api import async_register_command
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import async_response, websocket_command
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.dispatcher import async_dispatcher_connect

from ..actions.forecast import ATTR_INTERVAL
from ..actions.plan import parse_plan
from ..actions.simulate import ATTR_PLAN, SERVICE_SIMULATE
from ..const import DOMAIN
from ..coordinator import ZoneCoordinator
from ..helpers.errors import create_validation_error
from ..helpers.units import TemperatureFormatter
from ..home import HomeRuntime, IndoorForecastConfigEntry
from ..registry import can_read_room, get_room_entities
from ..serializers.card import (
    INTERVAL_MINUTES,
    get_current_temperature,
    serialize_detail,
    serialize_plan_headline,
    serialize_summary,
)
from .renames import find_zone
from .updates import SIGNAL_HOME_CHANGED, SIGNAL_READING_CHANGED, SIGNAL_ZONE_CHANGED

ATTR_READINGS = "readings"


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the commands."""
    async_register_command(hass, _handle_subscribe)
    async_register_command(hass, _handle_what_if)


def _find_loaded_home(hass: HomeAssistant) -> HomeRuntime | None:
    entries: list[IndoorForecastConfigEntry] = hass.config_entries.async_loaded_entries(DOMAIN)
    return entries[0].runtime_data if entries else None


class _Subscription:
    """Sends one card the detail of the zone with `entity_id`, or else every room's summary."""

    def __init__(self, connection: ActiveConnection, msg: dict[str, Any]) -> None:
        self._connection, self._message_id = connection, msg["id"]
        self._entity_id: str | None = msg.get(ATTR_ENTITY_ID)
        self._zones: list[ZoneCoordinator] = []
        self._sent_temperatures: dict[str, float | None] = {}

    @callback
    def send_home(self, home: HomeRuntime | None) -> None:
        """Send `rooms`, which is null while the home is not loaded."""
        self._zones = self._select_zones(home) if home else []
        rooms = [self._serialize_zone(zone) for zone in self._zones if self._is_visible(zone)]
        self._connection.send_event(self._message_id, {"rooms": rooms if home else None})

    @callback
    def send_zone(self, zone: ZoneCoordinator) -> None:
        """Send `changed`, with all data of one zone."""
        if self._entity_id is None and not zone.data.is_room:
            # The central plant has no row. Any room's update makes the card fetch the week again.
            zone = next(filter(self._is_visible, self._zones), zone)
        if self._is_visible(zone):
            self._connection.send_event(self._message_id, {"changed": self._serialize_zone(zone)})

    @callback
    def send_reading(self, zone: ZoneCoordinator) -> None:
        """Send `reading`, if the zone's current temperature is not the one last sent."""
        if not self._is_visible(zone):
            return
        temperature = get_current_temperature(zone)
        if temperature != self._sent_temperatures.get(zone.key):
            self._sent_temperatures[zone.key] = temperature
            reading = {"key": zone.key, "temperature": temperature}
            self._connection.send_event(self._message_id, {"reading": reading})

    def _select_zones(self, home: HomeRuntime) -> list[ZoneCoordinator]:
        if self._entity_id is None:
            return list(home.rooms)
        zone = find_zone(home.forecast_zones, self._entity_id)
        return [zone] if zone else []

    def _is_visible(self, zone: ZoneCoordinator) -> bool:
        return zone in self._zones and can_read_room(self._connection.user, zone)

    def _serialize_zone(self, zone: ZoneCoordinator) -> dict[str, Any]:
        self._sent_temperatures[zone.key] = get_current_temperature(zone)
        if self._entity_id is None:
            return serialize_summary(zone)
        return serialize_detail(zone, self._connection.user)


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/subscribe",
        probatio.Optional(ATTR_ENTITY_ID): cv.entity_id,
        # Opt-in, because the previous release's card, still open in a browser, fails on them.
        probatio.Optional(ATTR_READINGS, default=False): bool,
    }
)
@callback
def _handle_subscribe(
    hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]
) -> None:
    subscription = _Subscription(connection, msg)
    disconnects = [
        async_dispatcher_connect(hass, SIGNAL_HOME_CHANGED, subscription.send_home),
        async_dispatcher_connect(hass, SIGNAL_ZONE_CHANGED, subscription.send_zone),
    ]
    if msg[ATTR_READINGS]:
        send_reading = subscription.send_reading
        disconnects.append(async_dispatcher_connect(hass, SIGNAL_READING_CHANGED, send_reading))

    @callback
    def unsubscribe() -> None:
        for disconnect in disconnects:
            disconnect()

    connection.subscriptions[msg["id"]] = unsubscribe
    connection.send_result(msg["id"])
    subscription.send_home(_find_loaded_home(hass))


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/what_if",
        probatio.Required(ATTR_ENTITY_ID): cv.entity_id,
        probatio.Required(ATTR_PLAN): list,
    }
)
@async_response
async def _handle_what_if(
    hass: HomeAssistant, connection: ActiveConnection, msg: dict[str, Any]
) -> None:
    """Return the response of `simulate`, with the headline under the plan."""
    home, entries = _find_loaded_home(hass), msg[ATTR_PLAN]
    zone = find_zone(home.forecast_zones, msg[ATTR_ENTITY_ID]) if home else None
    if not (zone and can_read_room(connection.user, zone)):
        raise create_validation_error("not_a_room", entity_id=msg[ATTR_ENTITY_ID])
    data, entity_id = zone.data, get_room_entities(zone)[0].entity_id
    response = await hass.services.async_call(
        DOMAIN,
        SERVICE_SIMULATE,
        {ATTR_ENTITY_ID: entity_id, ATTR_PLAN: entries, ATTR_INTERVAL: INTERVAL_MINUTES},
        blocking=True,
        context=connection.context(msg),
        return_response=True,
    )
    result = cast("dict[str, Any]", response)[entity_id]
    if data.comfort and data.is_occupiable:
        formatter, return_time = TemperatureFormatter(hass), zone.shared.absence.until
        result["headline"] = await hass.async_add_executor_job(
            lambda: serialize_plan_headline(data, parse_plan(data, entries, formatter), return_time)
        )
    connection.send_result(msg["id"], result)
