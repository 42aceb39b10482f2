"""A boiler without a thermostat, which the valves of its rooms control."""

from unittest.mock import patch

import numpy as np
import pytest

from custom_components.indoor_forecast import coordinator
from custom_components.indoor_forecast.runtime import energy_tracker, home_energy
from tools.harness.energy import BOILER, PRICE, add_boiler, set_up_house
from tools.harness.house import SimulatedRoom

from .test_energy import get_interval, record_next_week, set_up_setback

SETBACK = {"program": lambda time: 12}


@pytest.fixture
def house(harness_without_recorder):
    house = harness_without_recorder
    house.rooms.append(SimulatedRoom("Study", loss_kw_per_k=0.035, rated_kw=1.5))
    add_boiler(house)
    return house


def wrap_function(module, name):
    return patch.object(module, name, wraps=getattr(module, name))


async def turn_down(house, rooms, setting):
    for room in rooms:
        vars(room).update(setting)
    await house.advance_time(2)


async def simulate_daily_energy(house, *plan):
    entity_id = house.get_entity_id("status", "home")
    response = await house.call_action("simulate", plan=list(plan), entity_id=entity_id)
    hourly = [hour["heating_energy"] for hour in response[entity_id]["forecast"]]
    return np.reshape(hourly[: 24 * 7], (7, 24)).sum(axis=1)


async def test_simulation_keeps_the_plant_off_with_its_rooms(house):
    await set_up_house(house, 16, BOILER)
    await turn_down(house, house.rooms, {"mode": "off"})
    daily = await simulate_daily_energy(house, {"at": "2027-01-17 14:00", "temperature": 21})
    assert daily[:4].max() < 2
    assert daily[5] > 50


@pytest.mark.parametrize(("room_count", "setting"), [(2, SETBACK), (1, {"mode": "off"})])
async def test_week_follows_rooms_that_stay_off_or_turned_down(house, room_count, setting):
    await set_up_house(house, 16, BOILER)
    usual_energy = get_interval(house, "energy_next_7d", "home")[1]
    usual_cost = get_interval(house, "cost_next_24h", "home")[1]
    await turn_down(house, house.rooms[:room_count], setting)

    lower, _, upper = get_interval(house, "energy_next_7d", "home")
    assert lower <= record_next_week(house) < upper < 0.7 * usual_energy
    assert get_interval(house, "cost_next_24h", "home")[1] < 0.6 * usual_cost


async def test_week_recovers_at_the_end_of_an_absence(house):
    await set_up_house(house, 16, BOILER)
    usual = (await house.call_action("get_energy_outlook"))["home"]["days"]
    data = {"entity_id": house.get_entity_id("away_until", "home"), "datetime": "2027-01-17 12:00"}
    await house.hass.services.async_call("datetime", "set_value", data, blocking=True)
    await turn_down(house, house.rooms, SETBACK)
    away = (await house.call_action("get_energy_outlook"))["home"]["days"]
    assert away[3]["energy"] < 0.6 * usual[3]["energy"]
    assert away[5]["energy"] > usual[5]["energy"]
    assert away[6]["energy"] == pytest.approx(usual[6]["energy"], rel=0.2)


async def test_sensors_follow_the_valves_within_seconds(house):
    async def set_modes(mode):
        for room in house.rooms:
            room.mode = mode
        house.publish()
        for _ in range(2):
            await house.settle()
        return get_interval(house, "cost_next_24h", "home")[1]

    await set_up_house(house, 16, BOILER)
    usual_cost = get_interval(house, "cost_next_24h", "home")[1]
    assert await set_modes("off") < 0.1 * usual_cost
    assert await set_modes("heat") == pytest.approx(usual_cost, rel=0.05)


async def test_run_time_of_a_plant_without_a_meter_follows_its_rooms_all_week(house):
    await set_up_house(house, 16, {"demand": BOILER["demand"]})
    assert (await house.call_action("get_energy_outlook"))["home"]["days"][4]["run_time"] > 8
    await turn_down(house, house.rooms, {"mode": "off"})
    days = (await house.call_action("get_energy_outlook"))["home"]["days"]
    assert max(day["run_time"] for day in days[1:]) < 1.5


async def test_outlooks_and_draws_of_turned_down_rooms_are_computed_once_an_hour(house):
    await set_up_house(house, 16, BOILER)
    await turn_down(house, house.rooms, SETBACK)
    with (
        wrap_function(energy_tracker, "forecast_load") as forecast_load,
        wrap_function(home_energy, "fit_plant_sharing") as fit_plant_sharing,
    ):
        await house.advance_time(1)
    assert forecast_load.call_count == len(house.rooms) + 1
    assert fit_plant_sharing.call_count == 1


async def test_setback_that_begins_in_a_cycle_refreshes_the_plant_once(house):
    """The valves stay at the night's setpoint, so no state change announces the setback."""
    house.freezer.move_to("2027-01-13T07:30:00+01:00")
    for room in house.rooms:
        room.program = lambda time, usual=room.program: usual(time) if time.day != 13 else 17
    await set_up_house(house, 16, BOILER)
    usual_cost = get_interval(house, "cost_next_24h", "home")[1]
    with wrap_function(coordinator, "async_apply_room_setbacks") as apply_room_setbacks:
        await house.advance_time(1)
        await house.settle()
    assert get_interval(house, "cost_next_24h", "home")[1] < 0.9 * usual_cost
    assert apply_room_setbacks.call_count == 4


async def test_burner_with_a_rated_power_needs_no_energy_while_all_valves_are_off(house):
    await set_up_house(house, 16, {"demand": BOILER["demand"], "rated_power": 3.5})
    await turn_down(house, house.rooms, {"mode": "off"})
    assert get_interval(house, "energy_next_7d", "home")[1] < 1
    day = (await house.call_action("get_energy_outlook"))["home"]["days"][3]
    assert day["cost_upper"] == pytest.approx(PRICE * day["energy_upper"], abs=0.01)


async def test_room_keeps_its_share_while_its_sensors_are_unavailable(house):
    async def get_shares():
        outlook = await house.call_action("get_energy_outlook")
        return outlook["living_room"]["share"], outlook["study"]["share"]

    def drop_study(time, states, add_states=house.state_filter):
        add_states(time, states)
        states["sensor.study_temperature"] = states["climate.study"] = ("unavailable", {})

    await set_up_house(house, 10, BOILER)
    usual_shares = await get_shares()
    house.state_filter = drop_study
    await house.advance_time(1.5)
    assert house.get_state("status", 1).state == "no_temperature"
    assert await get_shares() == pytest.approx(usual_shares, abs=1)


@pytest.mark.parametrize(("room_count", "setting"), [(1, {"mode": "off"}), (2, SETBACK)])
async def test_week_follows_valves_that_have_been_turned_down_for_ten_days(
    house, room_count, setting
):
    await set_up_setback(house, house.rooms[:room_count], setting, (10, 0), BOILER)
    lower, _, upper = get_interval(house, "energy_next_7d", "home")
    assert lower <= record_next_week(house) < upper < 120


async def test_heating_after_a_month_without_any_is_not_simulated_as_free(house):
    await set_up_setback(house, house.rooms, {"mode": "off"}, (34, 0), BOILER)
    entity_id = house.get_entity_id("status", "home")
    response = await house.call_action("simulate", plan=[{"temperature": 21}], entity_id=entity_id)
    assert response[entity_id]["forecast"][-1]["temperature"] > 19
    assert response[entity_id]["total"].get("energy") != 0


async def test_room_that_is_switched_off_gets_none_of_the_coming_days(house):
    await set_up_house(house, 16, BOILER)
    await turn_down(house, house.rooms[1:], {"mode": "off"})
    outlook = await house.call_action("get_energy_outlook")
    assert max(day["cost"] for day in outlook["study"]["days"][1:]) < 0.1
    assert outlook["study"]["days"][0]["energy"] > 2
    total = outlook["study"]["energy"] + outlook["living_room"]["energy"]
    assert total == pytest.approx(outlook["home"]["energy"], abs=0.1)
