import errno
from unittest.mock import patch

import numpy as np
import pytest

from custom_components.indoor_forecast.const import DOMAIN
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized
from tools.harness.house import SimulatedRoom


async def record_vote(harness, option, **data):
    await harness.hass.services.async_call(DOMAIN, "record_vote", {"vote": option, **data}, True)


async def list_votes(harness, **data):
    votes = (await harness.call_action("list_votes", **data))["living_room"]["votes"]
    return [(each["person"], each["vote"]) for each in votes]


def get_lower_edge(harness):
    return harness.get_state("comfort").attributes["lower"]


async def test_a_press_moves_the_band_at_once_and_counts_for_who_pressed(home, hass_admin_user):
    home.hass.states.async_set("person.ada", "home", {"user_id": hass_admin_user.id})
    before = get_lower_edge(home)
    button = {"entity_id": home.get_entity_id("too_cold")}
    await home.hass.services.async_call(
        "button", "press", button, True, Context(hass_admin_user.id)
    )
    assert before + 0.2 <= get_lower_edge(home) <= before + 1
    assert await list_votes(home) == [("person.ada", "too_cold")]


async def test_a_second_vote_straight_after_corrects_the_first(home):
    for option in ("too_cold", "too_cold", "too_warm"):
        await record_vote(home, option)
    assert await list_votes(home) == [(None, "too_warm")]


async def test_each_person_has_a_band_and_it_survives_a_restart(home):
    for person, option in (("person.ada", "too_cold"), ("person.bo", "too_warm")):
        home.hass.states.async_set(person, "home")
        await record_vote(home, option, person=person)
    before = await home.call_action("list_votes")
    await home.reload()
    assert await home.call_action("list_votes") == before
    bands = before["living_room"]["bands"]
    assert bands["person.ada"]["lower"] > get_lower_edge(home) > bands["person.bo"]["lower"]


async def test_erasing_undoes_a_vote_and_leaves_no_copy(home):
    before = get_lower_edge(home)
    home.hass.states.async_set("person.ada", "home")
    await record_vote(home, "too_cold", person="person.ada")
    assert (await home.call_action("erase_votes", person="person.ada"))["living_room"][
        "erased"
    ] == 1
    assert get_lower_edge(home) == before
    files = list(home.coordinator.store.files.path.glob("votes.*"))
    assert [len(np.load(file)["person"]) for file in files] == [0, 0]
    await home.reload()
    assert await list_votes(home) == []


async def test_erasing_since_a_time_keeps_earlier_votes(home):
    await record_vote(home, "too_cold")
    await home.advance_time(hours=0.5)
    await record_vote(home, "too_warm")
    await home.call_action(
        "erase_votes", entity_id=home.get_entity_id("comfort"), since="2027-01-12 12:20"
    )
    assert await list_votes(home) == [(None, "too_cold")]


async def test_erasing_needs_an_admin_and_a_target(home, hass_read_only_user):
    await record_vote(home, "too_cold")
    with pytest.raises(ServiceValidationError, match="Name the rooms"):
        await home.call_action("erase_votes")
    with pytest.raises(Unauthorized):
        await home.hass.services.async_call(
            DOMAIN, "erase_votes", {"entity_id": "all"}, True, Context(hass_read_only_user.id)
        )
    assert len(await list_votes(home)) == 1


async def test_a_vote_needs_one_room_and_a_real_person(harness):
    harness.rooms.append(SimulatedRoom("Study"))
    await harness.populate_history(days=1)
    await harness.set_up()
    with pytest.raises(ServiceValidationError, match="one room"):
        await record_vote(harness, "too_cold")
    with pytest.raises(ServiceValidationError, match=r"no person person\.cy"):
        await record_vote(
            harness, "too_cold", entity_id=harness.get_entity_id("comfort"), person="person.cy"
        )


async def test_a_vote_that_cannot_be_kept_is_refused(home):
    await record_vote(home, "too_cold")
    await home.advance_time(hours=0.5)
    full = OSError(errno.ENOSPC, "No space left on device")
    with patch("os.fsync", side_effect=full), pytest.raises(HomeAssistantError, match="No space"):
        await record_vote(home, "too_warm")
    limit = patch("custom_components.indoor_forecast.runtime.vote_log.MAX_VOTES", 1)
    with limit, pytest.raises(ServiceValidationError, match="at most 1 votes"):
        await record_vote(home, "too_warm")
    await home.reload()
    assert await list_votes(home) == [(None, "too_cold")]
