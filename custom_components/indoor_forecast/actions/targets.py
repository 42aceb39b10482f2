"""Register an action, resolve its target to zones, and check the caller's permissions."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from enum import Enum, auto
from typing import Any

import probatio

from homeassistant.auth.models import User
from homeassistant.const import ENTITY_MATCH_ALL
from homeassistant.core import (
    HomeAssistant,
    ServiceCall,
    ServiceResponse,
    SupportsResponse,
    callback,
)
from homeassistant.exceptions import Unauthorized, UnknownUser
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids

from ..const import DOMAIN
from ..coordinator import ZoneCoordinator
from ..helpers.errors import create_validation_error
from ..home import HomeRuntime
from ..registry import can_control_room, can_read_room
from ..runtime.room_data import RoomData

type Zones = Mapping[str, ZoneCoordinator]
"""The targeted zones by their key in the response."""
type Handler = Callable[[ServiceCall, Zones], Awaitable[ServiceResponse]]

_MAX_CONCURRENT_QUERIES = 2
"""Per action. More would only add executor threads and their memory."""


class Access(Enum):
    """What a user needs in order to call an action on a zone."""

    READ = auto()
    CONTROL = auto()
    ADMIN = auto()


@callback
def async_register_action(
    hass: HomeAssistant,
    name: str,
    handler: Handler,
    fields: Mapping[Any, Any],
    access: Access = Access.READ,
    supports_response: SupportsResponse = SupportsResponse.ONLY,
    *,
    includes_home: bool = False,
) -> None:
    """Register an action with an optional target. `handler` gets only the permitted zones.

    With `includes_home`, the plant's zone stands for the sum of all rooms, even without a plant.
    """
    query_slots = asyncio.Semaphore(_MAX_CONCURRENT_QUERIES)

    async def handle_call(call: ServiceCall) -> ServiceResponse:
        user = await async_get_user(call)
        if user and access is Access.ADMIN and not user.is_admin:
            raise Unauthorized(call.context)
        zones = _resolve_zones(call, includes_home)
        if user:
            zones = _filter_permitted(call, zones, user, access, includes_home)
        if access is not Access.READ:
            return await handler(call, zones)
        async with query_slots:
            return await handler(call, zones)

    schema = probatio.Schema({**cv.TARGET_SERVICE_FIELDS, **fields})
    hass.services.async_register(DOMAIN, name, handle_call, schema, supports_response)


async def async_get_user(call: ServiceCall) -> User | None:
    """Return the calling user; None for an automation or another system call."""
    if not call.context.user_id:
        return None
    if (user := await call.hass.auth.async_get_user(call.context.user_id)) is None:
        raise UnknownUser(call.context)
    return user


def get_loaded_home(hass: HomeAssistant) -> HomeRuntime:
    """Return the home, or raise if its config entry is not loaded."""
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        home: HomeRuntime = entry.runtime_data
        return home
    raise create_validation_error("not_loaded")


def has_target(call: ServiceCall) -> bool:
    """Return whether the call names zones, and so does not address all of them."""
    target = TargetSelection(call.data)
    return target.has_any_target and target.entity_ids != {ENTITY_MATCH_ALL}


def get_single_zone[Z: ZoneCoordinator](zones: Mapping[str, Z]) -> Z:
    """Return the only targeted zone, or raise."""
    if len(unique := set(zones.values())) != 1:
        raise create_validation_error("one_room", count=len(unique))
    return unique.pop()


def select_room_data(
    call: ServiceCall,
    zones: Zones,
    is_supported: Callable[[RoomData], bool] = lambda _: True,
    unsupported_error: str = "",
) -> dict[str, RoomData]:
    """Return the data of the zones that have a prediction and support the action.

    Any other zone is left out or, if the call names it, raises.
    """
    selected = {key: zone.data for key, zone in zones.items()}
    if not has_target(call):
        return {
            key: data for key, data in selected.items() if data.prediction and is_supported(data)
        }
    for data in selected.values():
        if not is_supported(data):
            raise create_validation_error(unsupported_error, room=data.name)
        data.require_prediction()
    return selected


def _resolve_zones(call: ServiceCall, includes_home: bool) -> Zones:
    """Key each zone by the entity ID that names it, or else by its response key."""
    home, registry = get_loaded_home(call.hass), er.async_get(call.hass)
    zones = {zone.key: zone for zone in (home.zones if includes_home else home.forecast_zones)}
    if not has_target(call):
        return {home.response_keys[key]: zone for key, zone in zones.items()}

    def find_zone(entity_id: str) -> ZoneCoordinator | None:
        entity = registry.async_get(entity_id)
        if entity is None or entity.platform != DOMAIN:
            return None
        return zones.get(entity.config_subentry_id or home.plant.key)

    target = TargetSelection(call.data)
    selected = async_extract_referenced_entity_ids(call.hass, target, primary_entities_only=False)
    resolved = {}
    for entity_id in sorted(selected.referenced):
        if (zone := find_zone(entity_id)) is None:
            raise create_validation_error("not_a_room", entity_id=entity_id)
        resolved[entity_id] = zone
    for entity_id in sorted(selected.indirectly_referenced):
        if zone := find_zone(entity_id):
            resolved[home.response_keys[zone.key]] = zone
    if not resolved:
        raise create_validation_error("no_room")
    return resolved


def _filter_permitted(
    call: ServiceCall, zones: Zones, user: User, access: Access, includes_home: bool
) -> Zones:
    is_permitted = can_read_room if access is Access.READ else can_control_room
    permitted = {key: zone for key, zone in zones.items() if is_permitted(user, zone)}
    home = get_loaded_home(call.hass)
    if includes_home and not all(is_permitted(user, room) for room in home.rooms):
        permitted = {key: zone for key, zone in permitted.items() if zone is not home.plant}
    is_refused = has_target(call) or (access is not Access.READ and not permitted)
    if is_refused and len(permitted) < len(zones):
        raise Unauthorized(call.context)
    return permitted
