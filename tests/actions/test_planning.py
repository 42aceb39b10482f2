from copy import copy
from datetime import datetime, timedelta

import numpy as np
import pytest

from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from tools.harness.house import SimulatedRoom, build_daily_schedule


async def call_plan_preheat(harness, **data):
    return (await harness.call_action("plan_preheat", **data))["living_room"]


@pytest.mark.parametrize("mode", ["heat", "cool"])
async def test_the_planned_start_reaches_the_temperature(harness, mode):
    setpoint, sign = (22, 1) if mode == "heat" else (23, -1)
    if mode == "cool":
        harness.outdoors.mean = 30
        harness.rooms = [
            SimulatedRoom(
                mode="cool", program=build_daily_schedule((7, 28), (18, 23)), air=26, structure=26
            )
        ]
    await harness.populate_history(days=7)
    await harness.set_up()
    response = await call_plan_preheat(
        harness, temperature=setpoint, time="05:00" if mode == "heat" else "17:00"
    )
    start, time = (datetime.fromisoformat(response[key]) for key in ("start", "time"))
    assert (response["mode"], response["reachable"]) == (mode, True)
    assert timedelta(minutes=15) <= time - start <= timedelta(hours=4)
    await harness.advance_time((start - dt_util.utcnow()) / timedelta(hours=1))
    harness.room.setpoint = setpoint
    await harness.advance_time((time - start) / timedelta(hours=1))
    assert sign * (harness.room.air - setpoint) > -0.8


async def test_an_unreachable_temperature_reports_the_closest_one(home):
    response = await call_plan_preheat(home, temperature=35, time="13:00")
    assert not response["reachable"]
    assert response["start"] == "2027-01-12T11:00:00+00:00"
    assert 21 < response["temperature"] < 27
    for invalid_fields, message in [
        ({"temperature": 70}, "from 4 to 40 °C"),
        ({"time": "2027-01-12 11:00"}, "next 14 days"),
        ({"time": 420}, "in quotes"),
        ({"mode": "cool"}, "offers the mode cool"),
    ]:
        with pytest.raises(ServiceValidationError, match=message):
            await call_plan_preheat(home, **{"temperature": 21, "time": "07:00", **invalid_fields})


async def test_a_return_in_four_days_is_planned_from_a_cold_room(home):
    home.room.program = lambda time: 12
    await home.advance_time(hours=0.25)
    response = await call_plan_preheat(home, temperature=21, time="2027-01-16 18:00")
    start, time = (datetime.fromisoformat(response[key]) for key in ("start", "time"))
    assert response["reachable"]
    room, step_time = copy(home.room), dt_util.now()
    while step_time < time:
        step_time += timedelta(minutes=5)
        room.setpoint = 21 if step_time > start else 12
        room.step(step_time, home.outdoors)
    assert room.air >= 20.5
    assert time - start < timedelta(hours=20)


async def test_an_offset_shifts_the_usual_setpoints(home):
    async def call_simulate(*plan):
        return (await home.call_action("simulate", plan=list(plan)))["living_room"]

    baseline = np.array(await home.get_forecast("heat_setpoint"))
    response = await call_simulate({"offset": -1}, {"at": "18:00", "temperature": "usual"})
    shifts = [entry["heat_setpoint"] for entry in response["forecast"]] - baseline
    assert shifts == pytest.approx([-1] * 6 + [0] * 42)
    assert response["difference"]["energy"] < 0
    for entry in ({"offset": 11}, {"offset": "lower"}, {"offset": 1, "heat": 20}):
        with pytest.raises(ServiceValidationError, match=r"Entry 1 .* offset of at most 10 °C"):
            await call_simulate(entry)


async def test_steady_load_and_heat_loss_are_the_rooms_own(harness):
    """The room loses 50 W/K, and holds 3 kWh/K."""
    await harness.populate_history(days=14)
    await harness.set_up(meter="sensor.{}_energy")
    response = await harness.call_action(
        "get_steady_load", outdoor_temperature=-10, indoor_temperature=20
    )
    load = response["living_room"]
    assert load["unit"] == "kW"
    assert load["lower"] < 30 * 0.05 - 0.1 < load["upper"] < 2 * load["lower"]
    er.async_get(harness.hass).async_update_entity(
        harness.get_entity_id("heat_loss"), disabled_by=None
    )
    await harness.reload()
    assert float(harness.get_state("heat_loss").state) == pytest.approx(50, rel=0.25)
    assert float(harness.get_state("time_constant").state) == pytest.approx(59, rel=0.25)


async def test_steady_load_waits_for_enough_days(home):
    with pytest.raises(ServiceValidationError, match="needs 4 whole days"):
        await home.call_action(
            "get_steady_load", outdoor_temperature=0, entity_id=home.get_entity_id("status")
        )


async def test_steady_load_refuses_out_of_range_temperatures(home):
    with pytest.raises(ServiceValidationError, match="200"):
        await home.call_action("get_steady_load", outdoor_temperature=200)
    with pytest.raises(ServiceValidationError, match="from 4 to 40 °C"):
        await home.call_action("get_steady_load", outdoor_temperature=0, indoor_temperature=70)
