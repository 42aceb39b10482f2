import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from tools.harness.blueprints import install_automation
from tools.harness.summer import BLIND, set_up_summer

WINDOW = "cover.skylight"
ACTIONS = ("cover.open_cover", "cover.close_cover", "fan.turn_on", "fan.turn_off")
FAN = {"airing": [{"action": "fan.turn_on"}], "stop_airing": [{"action": "fan.turn_off"}]}


@pytest.fixture
def calls(harness):
    """Mock the actions, and return the calls of each."""
    names = (*ACTIONS, "notify.send_message", "persistent_notification.create")
    return {name: async_mock_service(harness.hass, *name.split(".")) for name in names}


def list_targets(calls, action):
    return [entity_id for call in calls[action] for entity_id in call.data["entity_id"]]


async def install_in_rain(harness, hour, **inputs):
    """Install the automation while rain rules out ventilation."""
    harness.state_filter = lambda time, states: states.update(
        {"weather.home": ("rainy", states["weather.home"][1])}
    )
    await set_up_summer(harness, hour)
    room = harness.get_entity_id("status")
    await install_automation(harness.hass, "keep_cool", room=room, **inputs)


async def test_it_opens_when_advised_and_closes_when_the_rain_returns(harness, calls):
    await install_in_rain(harness, 22, windows=[WINDOW], **FAN)
    rain, harness.state_filter = harness.state_filter, lambda time, states: None
    await harness.advance_time(hours=0.25)
    assert list_targets(calls, "cover.open_cover") == [WINDOW]
    assert (len(calls["fan.turn_on"]), len(calls["fan.turn_off"])) == (1, 0)

    await harness.reload()
    await harness.settle(90)
    assert not calls["cover.close_cover"]
    assert list_targets(calls, "cover.open_cover") == [WINDOW]

    harness.state_filter = rain
    await harness.advance_time(hours=0.25)
    await harness.settle(90)
    assert list_targets(calls, "cover.close_cover") == [WINDOW]
    assert len(calls["fan.turn_off"]) == 1


async def test_advice_that_is_on_when_the_automation_is_saved_is_followed_once(harness, calls):
    await set_up_summer(harness, hour=11)
    room = harness.get_entity_id("status")
    await install_automation(harness.hass, "keep_cool", room=room, windows=[WINDOW], blinds=[BLIND])
    for _ in range(2):
        harness.hass.bus.async_fire("automation_reloaded")
        await harness.settle()
    assert list_targets(calls, "cover.open_cover") == [WINDOW]
    assert list_targets(calls, "cover.close_cover") == [BLIND]


async def test_without_motors_it_sends_a_message(harness, calls):
    await install_in_rain(harness, 22, recipients=["notify.phone"])
    harness.state_filter = lambda time, states: None
    await harness.advance_time(hours=0.25)
    benefit = harness.get_state("ventilation_advised").attributes["benefit"]
    (call,) = calls["notify.send_message"]
    assert call.data["title"] == "Keep Living room cool"
    assert call.data["message"].startswith("Open the windows until ")
    assert call.data["message"].endswith(f": the room will be up to {benefit}° cooler.")
    assert not any(calls[action] for action in ACTIONS)


def list_messages(calls):
    """Return the first three words of each message to a recipient."""
    return [" ".join(call.data["message"].split()[:3]) for call in calls["notify.send_message"]]


async def test_advice_that_starts_in_quiet_hours_is_sent_when_they_end(harness, calls):
    await install_in_rain(harness, 6, recipients=["notify.phone"], blinds=[BLIND], **FAN)
    harness.state_filter = lambda time, states: None
    await harness.advance_time(hours=0.75)
    assert len(calls["fan.turn_on"]) == 1
    assert not list_messages(calls)

    await harness.advance_time(hours=0.5)
    assert list_messages(calls) == ["Open the windows"]
    assert len(calls["fan.turn_on"]) == 1


async def test_advice_that_ends_in_quiet_hours_is_sent_when_they_end(harness, calls):
    await install_in_rain(harness, 22, recipients=["notify.phone"], quiet_end="00:30:00")
    rain, harness.state_filter = harness.state_filter, lambda time, states: None
    await harness.advance_time(hours=1)
    harness.room.window_open = True
    await harness.advance_time(hours=0.25)
    harness.state_filter = rain
    await harness.advance_time(hours=1)
    assert harness.get_state("ventilation_advised").state == "off"
    assert list_messages(calls) == ["Open the windows"]

    await harness.advance_time(hours=0.5)
    assert list_messages(calls) == ["Open the windows", "Close the windows."]


@pytest.mark.parametrize(
    ("is_window_open", "expected"), [(False, []), (True, ["Close the windows."])]
)
async def test_a_period_within_quiet_hours_causes_a_message_only_for_an_open_window(
    harness, calls, is_window_open, expected
):
    await install_in_rain(harness, 1, recipients=["notify.phone"], quiet_end="03:00:00")
    rain, harness.state_filter = harness.state_filter, lambda time, states: None
    await harness.advance_time(hours=0.5)
    assert harness.get_state("ventilation_advised").state == "on"
    harness.state_filter, harness.room.window_open = rain, is_window_open
    await harness.advance_time(hours=1.75)
    assert list_messages(calls) == expected


@pytest.mark.parametrize("quiet_end", ["23:00:00", "23:30:00"], ids=["no_quiet_hours", "quiet"])
async def test_unchanged_advice_is_not_repeated_when_quiet_hours_end(harness, calls, quiet_end):
    await install_in_rain(harness, 22, recipients=["notify.phone"], quiet_end=quiet_end)
    harness.state_filter = lambda time, states: None
    await harness.advance_time(hours=1.75)
    assert list_messages(calls) == ["Open the windows"]


async def test_a_reload_in_quiet_hours_causes_no_message(harness, calls):
    await install_in_rain(harness, 1, recipients=["notify.phone"], quiet_end="01:30:00")
    await harness.reload()
    await harness.advance_time(hours=0.75)
    assert not list_messages(calls)


async def test_motors_move_in_quiet_hours_and_not_again_when_they_end(harness, calls):
    await install_in_rain(harness, 6, recipients=["notify.phone"], windows=[WINDOW])
    harness.state_filter = lambda time, states: None
    for hours in (0.5, 0.75):
        await harness.advance_time(hours=hours)
        assert list_targets(calls, "cover.open_cover") == [WINDOW]


async def test_it_closes_the_blinds_by_day_and_opens_them_again(harness, calls):
    await install_in_rain(harness, 4, blinds=[BLIND], send_messages=False)
    await harness.advance_time(hours=4)
    assert list_targets(calls, "cover.close_cover") == [BLIND]
    assert not calls["cover.open_cover"]

    harness.freezer.tick(14 * 3600)
    await harness.advance_time(hours=0.5)
    assert list_targets(calls, "cover.open_cover") == [BLIND]


async def test_a_room_without_advice_gets_a_notification_with_the_cause(harness, calls):
    await harness.populate_history(days=1)
    await harness.set_up(comfort={"upper": 40})
    # `lead_time` is no longer an input, and must not keep an older automation from loading.
    inputs = {"blinds": [BLIND], "lead_time": {"hours": 5}}
    await install_automation(
        harness.hass, "keep_cool", room=harness.get_entity_id("status"), **inputs
    )
    alert = harness.get_entity_id("discomfort_expected")
    for attributes in (
        {"direction": None},
        {"direction": "warm", "warm_from": "2027-01-12T11:15Z"},
    ):
        harness.hass.states.async_set(alert, "on" if attributes["direction"] else "off", attributes)
        await harness.hass.async_block_till_done()
    (call,) = calls["persistent_notification.create"]
    assert "Add its windows and blinds" in call.data["message"]
    assert not any(calls[action] for action in ACTIONS)
