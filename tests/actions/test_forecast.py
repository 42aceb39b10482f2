from datetime import datetime

import pytest

from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.helpers import entity_registry as er
from tools.harness.house import SimulatedRoom


async def test_answers_48_hours_on_the_hour(home):
    await home.advance_time(hours=0.25)
    entries = (await home.call_action("get_forecast"))["living_room"]["forecast"]
    assert len(entries) == 48
    assert entries[0]["datetime"] == "2027-01-12T12:00:00+00:00"
    assert {datetime.fromisoformat(entry["datetime"]).minute for entry in entries} == {0}
    assert all(entry["lower"] <= entry["temperature"] <= entry["upper"] for entry in entries)
    assert entries[0]["temperature"] == pytest.approx(home.room.air, abs=1)


async def test_quarter_hours_add_up_to_the_hours(home):
    quarters = await home.get_forecast("heating_energy", interval=15)
    assert len(quarters) == 192
    assert sum(quarters) == pytest.approx(sum(await home.get_forecast("heating_energy")), abs=0.1)
    day = float(home.get_state("heating_energy_next_24h").state)
    assert day == pytest.approx(sum(quarters[:96]), abs=0.51)
    assert day == pytest.approx(home.room.kwh / 3, rel=0.5)


async def test_a_target_picks_rooms(harness):
    harness.rooms.append(SimulatedRoom("Study"))
    await harness.populate_history(days=1)
    await harness.set_up()
    study = harness.get_entity_id("temperature_1h", 1)
    device = er.async_get(harness.hass).async_get(study).device_id
    assert list(await harness.call_action("get_forecast")) == ["living_room", "study"]
    assert list(await harness.call_action("get_forecast", entity_id=study)) == [study]
    assert list(await harness.call_action("get_forecast", device_id=device)) == ["study"]
    with pytest.raises(ServiceValidationError, match=r"climate\.study is not"):
        await harness.call_action("get_forecast", entity_id="climate.study")


async def test_a_user_who_may_not_read_a_room_gets_no_forecast_of_it(home, hass_read_only_user):
    async def ask(**target):
        context = Context(user_id=hass_read_only_user.id)
        return await home.hass.services.async_call(
            "indoor_forecast", "get_forecast", target, True, context, return_response=True
        )

    assert list(await ask()) == ["living_room"]
    hass_read_only_user.mock_policy({"entities": {"domains": {"sensor": True}}})
    assert await ask() == {}
    with pytest.raises(Unauthorized):
        await ask(entity_id=home.get_entity_id("status"))
