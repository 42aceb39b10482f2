"""The triggers and conditions, and the targets that they accept."""

from datetime import timedelta

import probatio
import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.indoor_forecast.const import DOMAIN
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import condition, trigger
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from tools.harness.house import SimulatedRoom

DISCOMFORT_EXPECTED = f"{DOMAIN}.discomfort_expected"


class RoomStub:
    """Sets a `discomfort_expected` sensor directly, and automates on `target`."""

    def __init__(self, harness, entity_id):
        self.harness = harness
        self.entity_id = entity_id
        self.target = {"entity_id": entity_id}

    async def set_state(self, state="off", **hours_until):
        starts = {
            f"{direction}_from": (dt_util.utcnow() + timedelta(hours=hours)).isoformat()
            for direction, hours in hours_until.items()
        }
        attributes = {"direction": min(hours_until, key=hours_until.get, default=None), **starts}
        self.harness.hass.states.async_set(
            self.entity_id, state, {} if state == "unavailable" else attributes
        )
        await self.harness.settle(0)

    async def install_trigger(self, **options):
        """Return the calls of an automation with the trigger."""
        config = {
            "triggers": {"trigger": DISCOMFORT_EXPECTED, "target": self.target, "options": options},
            "actions": {"action": "test.fired", "data": {"direction": "{{ trigger.direction }}"}},
        }
        assert await async_setup_component(self.harness.hass, "automation", {"automation": config})
        return async_mock_service(self.harness.hass, "test", "fired")

    async def check_condition(self, name=DISCOMFORT_EXPECTED, **options):
        config = {"condition": name, "target": self.target, "options": options}
        config = await condition.async_validate_condition_config(self.harness.hass, config)
        return (await condition.async_from_config(self.harness.hass, config)).async_check()


@pytest.fixture
async def room(harness_without_recorder):
    entry = er.async_get(harness_without_recorder.hass).async_get_or_create(
        "binary_sensor", DOMAIN, "den", translation_key="discomfort_expected"
    )
    room = RoomStub(harness_without_recorder, entry.entity_id)
    await room.set_state()
    return room


async def test_fires_when_the_start_comes_within_the_lead_time(room):
    calls = await room.install_trigger(direction="warm", lead_time={"hours": 2})
    await room.set_state(cold=1, warm=3)
    await room.harness.settle(3500)
    assert not calls
    await room.harness.settle(200)
    assert [call.data["direction"] for call in calls] == ["warm"]


async def test_fires_once_for_a_start_that_moves_or_is_unavailable(room):
    calls = await room.install_trigger(lead_time={"hours": 2})
    for hours in (1.9, 2.6, 1.8, 3, 1):
        await room.set_state(cold=hours)
        await room.set_state("unavailable")
    assert len(calls) == 1
    await room.set_state()
    await room.set_state(cold=1)
    assert len(calls) == 2


async def test_without_a_lead_time_it_follows_the_sensor(room):
    calls = await room.install_trigger()
    await room.set_state(cold=4)
    assert not calls
    assert not await room.check_condition()
    await room.set_state("on", cold=3)
    assert len(calls) == 1
    assert await room.check_condition()


async def test_the_condition_applies_direction_and_lead_time(room):
    await room.set_state("on", cold=1, warm=10)
    assert await room.check_condition(direction="warm", lead_time="12:00:00")
    assert not await room.check_condition(direction="warm", lead_time="09:00:00")
    assert not await room.check_condition(direction="warm")
    with pytest.raises(probatio.Invalid, match="48 hours"):
        await room.check_condition(lead_time={"days": 3})
    await room.set_state("unavailable")
    assert not await room.check_condition(lead_time="12:00:00")


@pytest.mark.parametrize("kind", ["entity", "input", "device", "area", "hidden"])
async def test_any_target_of_a_room_selects_that_room_only(harness, kind):
    harness.rooms.append(SimulatedRoom("Study"))
    await harness.set_up()
    hass, registry = harness.hass, er.async_get(harness.hass)
    room, other_room = (
        RoomStub(harness, harness.get_entity_id("discomfort_expected", index)) for index in (0, 1)
    )
    device_id = registry.async_get(room.entity_id).device_id
    area = ar.async_get(hass).async_create("Lounge")
    dr.async_get(hass).async_update_device(device_id, area_id=area.id)
    if kind == "hidden":
        registry.async_update_entity(room.entity_id, hidden_by=er.RegistryEntryHider.USER)
    room.target = {
        "entity": {"entity_id": harness.get_entity_id("status")},
        "input": {"entity_id": "climate.living_room"},
        "area": {"area_id": area.id},
    }.get(kind, {"device_id": device_id})
    for stub in (room, other_room):
        await stub.set_state()
    calls = await room.install_trigger()
    await other_room.set_state("on", cold=1)
    assert (len(calls), await room.check_condition()) == (0, False)
    await room.set_state("on", cold=1)
    assert (len(calls), await room.check_condition()) == (1, True)


@pytest.mark.parametrize("target", [{"entity_id": "light.hall"}, {"area_id": "garden"}, {}])
async def test_a_target_that_could_never_fire_is_rejected(room, target):
    room.target = target
    with pytest.raises(ServiceValidationError) as error:
        await room.check_condition()
    assert error.value.translation_key == "target_without_sensor"
    config = [{"platform": DISCOMFORT_EXPECTED, "target": target}]
    with pytest.raises(ServiceValidationError):
        await trigger.async_validate_trigger_config(room.harness.hass, config)


async def test_the_vote_condition_rejects_a_room_that_asks_for_no_votes(room):
    with pytest.raises(ServiceValidationError) as error:
        await room.check_condition(f"{DOMAIN}.vote_wanted")
    assert error.value.translation_placeholders == {"sensor": "vote_wanted"}


@pytest.mark.parametrize(
    ("helper", "name"), [(trigger, "problem_detected"), (condition, "vote_wanted")]
)
async def test_the_automation_editor_has_their_descriptions(harness, helper, name):
    await harness.set_up()
    descriptions = await helper.async_get_all_descriptions(harness.hass)
    assert set(descriptions[DISCOMFORT_EXPECTED]["fields"]) == {"direction", "lead_time"}
    assert descriptions[f"{DOMAIN}.{name}"]["target"]
