"""What the card's websocket commands send, and to whom."""

from dataclasses import replace
from datetime import timedelta

import pytest

from custom_components.indoor_forecast.const import DOMAIN
from custom_components.indoor_forecast.model.faults.detection import Fault
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from tools.harness.blueprints import install_automation
from tools.harness.energy import BOILER, add_boiler
from tools.harness.house import SimulatedRoom

ROOM = "sensor.living_room_status"


@pytest.fixture
async def connect(harness, hass_ws_client, hass_read_only_user):
    """Connect as a user with this entity policy, which by default allows everything."""

    async def connect(entities=True):
        auth, user = harness.hass.auth, hass_read_only_user
        user.mock_policy({"entities": entities})
        token = await auth.async_create_refresh_token(user, "https://example.com/app")
        return await hass_ws_client(harness.hass, auth.async_create_access_token(token))

    return connect


async def send_command(client, command, **data):
    await client.send_json_auto_id({"type": f"{DOMAIN}/{command}", **data})
    return await client.receive_json()


async def subscribe(client, **data):
    assert (await send_command(client, "subscribe", **data))["success"]
    return (await client.receive_json())["event"]["rooms"]


async def receive_events(client):
    """Return the events that have been sent since the last call."""
    await client.send_json_auto_id({"type": "ping"})
    events = []
    while (message := await client.receive_json())["type"] != "pong":
        events.append(message["event"])
    return events


def build_read_policy(entity_ids):
    return {"entity_ids": {entity_id: {"read": True} for entity_id in entity_ids}}


async def test_room_matches_its_entities_and_actions(home, connect):
    (room,) = await subscribe(await connect(), entity_id=ROOM)
    response = await home.call_action("get_forecast", interval=15)
    assert room["forecast"] == response["living_room"]["forecast"]
    assert room["status"] == "learning"
    assert room["score"]["error"] == float(home.get_state("forecast_error").state)
    assert room["votes"]["too_cold"] == home.get_entity_id("too_cold")
    setpoint = float(home.get_state("recommended_setpoint").state)
    assert room["recommendation"]["setpoint"] == setpoint
    assert sum(period["hours"] for period in room["spells"]) == 24
    assert room["past"][-1]["temperature"] == pytest.approx(home.room.air, abs=0.1)

    measured = {entry["datetime"]: entry["temperature"] for entry in room["past"]}
    errors = [
        abs(entry["temperature"] - measured[entry["datetime"]])
        for entry in room["yesterday"]["forecast"]
        if entry["datetime"] in measured
    ]
    assert room["yesterday"]["replayed"]
    assert len(errors) >= 18
    assert max(errors) < 3


async def test_subscription_follows_changes_and_outlives_a_reload(home, connect):
    client = await connect()
    await subscribe(client, entity_id=ROOM)
    home.room.mode = "off"
    home.publish()
    await home.settle()
    assert (await receive_events(client))[-1]["changed"]["forecast"][0]["heat_setpoint"] is None
    await home.reload()
    unloaded, loaded, *_, last = await receive_events(client)
    assert unloaded == {"rooms": None}
    assert loaded["rooms"][0]["status"] == "starting"
    assert len(last["changed"]["forecast"]) == 192


async def test_current_temperature_follows_the_sensor_between_refreshes(home, connect):
    client, previous_release_client = await connect(), await connect()
    (room,) = await subscribe(client, readings=True)
    await subscribe(previous_release_client)
    sensor = home.hass.states.get(home.coordinator.config.temperature_sensor)
    initial = room["now"]["temperature"]
    home.freezer.tick(5)

    # A spike falls back to the forecast's reading.
    for reported, expected in ((initial + 1, initial + 1), (initial + 15, initial)):
        home.hass.states.async_set(sensor.entity_id, str(reported), sensor.attributes)
        (event,) = await receive_events(client)
        assert event["reading"] == {"key": room["key"], "temperature": pytest.approx(expected)}
    assert await receive_events(previous_release_client) == []


async def test_renamed_entities_and_devices_keep_working(home, connect):
    client, entities = await connect(), er.async_get(home.hass)
    await subscribe(client, entity_id=ROOM)
    entities.async_update_entity(home.get_entity_id("too_cold"), new_entity_id="button.cold")
    entity = entities.async_update_entity(ROOM, new_entity_id="sensor.lounge")
    dr.async_get(home.hass).async_update_device(entity.device_id, name_by_user="Lounge")
    await home.hass.async_block_till_done()
    room = (await receive_events(client))[-1]["changed"]
    assert (room["name"], room["votes"]["too_cold"]) == ("Lounge", "button.cold")

    await home.reload()
    client = await connect()
    assert (await send_command(client, "what_if", entity_id=ROOM, plan=[]))["success"]
    assert [room["name"] for room in await subscribe(client, entity_id=ROOM)] == ["Lounge"]


async def test_absence_replaces_the_headline_and_empties_the_room(home, connect):
    return_time = dt_util.utcnow().replace(microsecond=0) + timedelta(days=2)
    data = {"entity_id": "datetime.home_away_until", "datetime": return_time}
    await home.hass.services.async_call("datetime", "set_value", data, blocking=True)
    await home.settle()
    (room,) = await subscribe(await connect())
    assert room["headline"] == {"key": "away_until", "time": return_time.isoformat()}
    assert not any(period["occupied"] for period in room["spells"])


async def test_room_without_a_temperature_has_only_its_status(harness, connect):
    harness.publish()
    await harness.set_up(temperature="sensor.silent", thermostats=None)
    (room,) = await subscribe(await connect(), entity_id=ROOM)
    assert room["status"] == "no_temperature"
    assert "now" not in room


async def test_ongoing_fault_is_sent(home, connect):
    home.coordinator.data = replace(home.coordinator.data, fault=Fault("losing_heat", 0, 21))
    assert (await subscribe(await connect()))[0]["problem"] == "losing_heat"


async def test_user_gets_only_rooms_whose_every_entity_they_may_read(harness, connect):
    harness.rooms.append(SimulatedRoom("Study"))
    await harness.populate_history(days=1)
    await harness.set_up(occupancy=["binary_sensor.{}_presence"])
    all_ids = {*harness.hass.states.async_entity_ids(), *er.async_get(harness.hass).entities}
    for hidden in ("binary_sensor.living_room_presence", harness.get_entity_id("temperature_1h")):
        client = await connect(build_read_policy(all_ids - {hidden}))
        assert await subscribe(client, entity_id=ROOM, readings=True) == []
        response = await send_command(client, "what_if", entity_id=ROOM, plan=[])
        assert response["error"]["translation_key"] == "not_a_room"
        assert [room["name"] for room in await subscribe(client, readings=True)] == ["Study"]
        harness.freezer.tick(5)
        harness.room.air += 1
        harness.publish()
        for room in harness.entry.runtime_data.rooms:
            await room.async_refresh()
        assert {event["changed"]["name"] for event in await receive_events(client)} == {"Study"}
    (study,) = await subscribe(client, entity_id="sensor.study_status")
    assert study["votes"] == {}


async def test_what_if_equals_simulate_and_has_the_plans_headline(home, connect):
    client = await connect()
    (room,) = await subscribe(await connect(), entity_id=ROOM)
    response = await send_command(client, "what_if", entity_id=ROOM, plan=[])
    assert response["result"]["headline"] == room["headline"]

    start, end = (dt_util.utcnow() + timedelta(hours=hours) for hours in (2, 20))
    plan = [{"at": start.isoformat(), "heat": "off"}, {"at": end.isoformat(), "heat": "usual"}]
    result = (await send_command(client, "what_if", entity_id=ROOM, plan=plan))["result"]
    assert result.pop("headline")["key"].startswith("cold")
    assert result == (await home.call_action("simulate", plan=plan, interval=15))["living_room"]


async def test_what_if_names_an_invalid_setpoint(home, connect):
    response = await send_command(await connect(), "what_if", entity_id=ROOM, plan=[{"heat": 90}])
    assert response["error"]["translation_key"] == "plan_value"


async def test_a_room_has_an_automation_before_that_first_changes_a_setpoint(harness, connect):
    await harness.populate_history(days=1)
    await harness.set_up()

    async def has_automation():
        (room,) = await subscribe(await connect())
        return room["has_automation"]

    assert not await has_automation()
    sensor = harness.get_entity_id("recommended_setpoint")
    await install_automation(harness.hass, "follow_recommendation", rooms=[sensor])
    assert not harness.hass.states.get(sensor).attributes["followed"]
    assert await has_automation()
    await harness.hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, True)
    assert not await has_automation()


async def test_home_card_is_notified_when_only_the_central_plant_has_changed(harness, connect):
    add_boiler(harness)
    await harness.populate_history(days=0)
    await harness.set_up(BOILER)
    client = await connect()
    (room,) = await subscribe(client)
    await harness.entry.runtime_data.plant.async_refresh()
    assert (await receive_events(client))[-1] == {"changed": room}
