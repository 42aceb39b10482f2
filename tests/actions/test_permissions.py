"""Every action checks its caller."""

import pytest

from homeassistant.core import Context, SupportsResponse
from homeassistant.exceptions import Unauthorized

DOMAIN = "indoor_forecast"
RESTRICTED_CALLS = {
    "record_vote": {"vote": "too_cold", "person": "person.ada"},
    "list_votes": {},
    "erase_votes": {"person": "person.ada"},
    "retrain": {},
    "export_history": {},
    "import_model": {"path": "/media/model.npz"},
    "remove_model": {},
}
ADMIN_ACTIONS = ("erase_votes", "export_history", "import_model", "remove_model")


async def call_as(hass, user, action, data):
    has_response = hass.services.supports_response(DOMAIN, action) is not SupportsResponse.NONE
    return await hass.services.async_call(
        DOMAIN, action, data, True, Context(user.id), return_response=has_response
    )


async def create_user(hass, name):
    await hass.auth.async_create_user("Owner")
    return await hass.auth.async_create_user(name, group_ids=["system-users"])


@pytest.fixture
async def new_home(harness):
    await harness.populate_history(days=0.1)
    await harness.set_up()
    harness.hass.states.async_set("person.ada", "home")
    return harness


async def test_a_read_only_user_can_only_read_forecasts(new_home, hass_read_only_user):
    hass, user = new_home.hass, hass_read_only_user
    assert list(await call_as(hass, user, "get_forecast", {})) == ["living_room"]
    for action, data in RESTRICTED_CALLS.items():
        for target in ({}, {"entity_id": new_home.get_entity_id("status")}, {"entity_id": "all"}):
            with pytest.raises(Unauthorized):
                await call_as(hass, user, action, data | target)
    assert (await new_home.call_action("list_votes"))["living_room"]["votes"] == []


async def test_an_ordinary_user_can_vote_and_retrain_but_not_administer(new_home):
    hass = new_home.hass
    user = await create_user(hass, "Bo")
    for action, data in RESTRICTED_CALLS.items():
        if action in ADMIN_ACTIONS:
            with pytest.raises(Unauthorized):
                await call_as(hass, user, action, data)
        else:
            await call_as(hass, user, action, data)
    assert len((await new_home.call_action("list_votes"))["living_room"]["votes"]) == 1


async def test_users_without_a_person_keep_their_own_votes(new_home):
    hass = new_home.hass
    bo, cy = await create_user(hass, "Bo"), await create_user(hass, "Cy")
    for user, vote in ((bo, "just_right"), (cy, "too_warm"), (bo, "too_cold")):
        await call_as(hass, user, "record_vote", {"vote": vote})
    response = (await new_home.call_action("list_votes"))["living_room"]
    votes = {(vote["person"], vote["vote"]) for vote in response["votes"]}
    assert votes == {(None, "too_cold"), (None, "too_warm")}
    assert set(response["bands"]) == {"anonymous", "anonymous_2"}
