"""`record_vote`, `list_votes` and `erase_votes`."""

from collections.abc import Callable
from typing import Any

import probatio

from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse, callback
from homeassistant.exceptions import Unauthorized
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.target import TargetSelection
from homeassistant.util import dt as dt_util

from ..coordinator import RoomCoordinator
from ..helpers.errors import create_validation_error
from ..helpers.units import TemperatureFormatter
from ..model.comfort import Vote
from ..runtime.vote_log import VOTE_OPTIONS, get_voter
from ..serializers.votes import serialize_votes
from .targets import Access, Zones, async_get_user, async_register_action, get_single_zone

SERVICE_RECORD_VOTE = "record_vote"
SERVICE_LIST_VOTES = "list_votes"
SERVICE_ERASE_VOTES = "erase_votes"
ATTR_VOTE = "vote"
ATTR_PERSON = "person"
ATTR_SINCE = "since"

_PERSON_FIELD = {probatio.Optional(ATTR_PERSON): cv.entity_domain("person")}
_RECORD_FIELDS: dict[Any, Any] = {
    probatio.Required(ATTR_VOTE): probatio.In(VOTE_OPTIONS),
    **_PERSON_FIELD,
}
_FILTER_FIELDS = {**_PERSON_FIELD, probatio.Optional(ATTR_SINCE): cv.datetime}


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the actions."""
    async_register_action(
        hass,
        SERVICE_RECORD_VOTE,
        _async_record_vote,
        _RECORD_FIELDS,
        Access.CONTROL,
        SupportsResponse.NONE,
    )
    async_register_action(
        hass, SERVICE_LIST_VOTES, _async_list_votes, _FILTER_FIELDS, Access.CONTROL
    )
    async_register_action(
        hass,
        SERVICE_ERASE_VOTES,
        _async_erase_votes,
        _FILTER_FIELDS,
        Access.ADMIN,
        SupportsResponse.OPTIONAL,
    )


async def _async_record_vote(call: ServiceCall, zones: Zones) -> None:
    room = get_single_zone(_select_rooms(zones))
    voter = get_voter(call.hass, call.context)
    if (person := call.data.get(ATTR_PERSON)) and person != voter:
        user = await async_get_user(call)
        if user and not user.permissions.check_entity(person, POLICY_CONTROL):
            raise Unauthorized(call.context, entity_id=person, permission=POLICY_CONTROL)
        if call.hass.states.get(person) is None:
            raise create_validation_error("unknown_person", entity_id=person)
    await room.async_record_vote(call.data[ATTR_VOTE], person or voter)


async def _async_list_votes(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    formatter, matches = TemperatureFormatter(call.hass), _build_filter(call)
    response = {}
    for key, room in _select_rooms(zones).items():
        votes = list(filter(matches, await room.vote_log.async_get_votes()))
        response[key] = serialize_votes(room.data, votes, formatter)
    return response


async def _async_erase_votes(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    if not TargetSelection(call.data).has_any_target and ATTR_PERSON not in call.data:
        raise create_validation_error("erase_what")
    matches = _build_filter(call)
    return {
        key: {"name": room.name, "erased": await room.async_erase_votes(matches)}
        for key, room in _select_rooms(zones).items()
    }


def _select_rooms(zones: Zones) -> dict[str, RoomCoordinator]:
    return {key: zone for key, zone in zones.items() if isinstance(zone, RoomCoordinator)}


def _build_filter(call: ServiceCall) -> Callable[[Vote], bool]:
    person, since = call.data.get(ATTR_PERSON), call.data.get(ATTR_SINCE)
    start = dt_util.as_utc(since).timestamp() if since else 0
    return lambda vote: vote.time >= start and person in (None, vote.person)
