"""Energy and cost of rooms and of the whole home, ahead and in hindsight."""

from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from homeassistant.components.recorder.models import StatisticMeanType
from homeassistant.components.recorder.statistics import async_import_statistics
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from homeassistant.util import slugify
from tools.harness.energy import BOILER, PRICE, add_boiler, set_up_house
from tools.harness.home import CELSIUS
from tools.harness.house import SimulatedRoom
from tools.harness.recording import record_house

WEEK = timedelta(days=7)
METER = "sensor.{}_energy"


@pytest.fixture
def house(harness_without_recorder):
    return harness_without_recorder


def get_interval(house, key, room=0):
    state = house.get_state(key, room)
    return state.attributes["lower"], float(state.state), state.attributes["upper"]


def record_next_week(house):
    """Return the kWh that copies of the rooms need in the next seven days."""
    future = record_house(list(map(replace, house.rooms)), house.outdoors, dt_util.now() + WEEK, 7)
    return sum(readings.hvac_power.sum() for readings in future.rooms) / 4


async def set_up_setback(house, rooms, setting, days_ago, home=None, **inputs):
    """Set up a history in which `rooms` have `setting` between the two `days_ago`, inclusive."""
    start, end = (dt_util.now() - timedelta(days=days) for days in days_ago)
    usual = {name: getattr(house.room, name) for name in setting}

    def apply_setting(time):
        for room in rooms:
            vars(room).update(setting if start <= time <= end else usual)

    await set_up_house(house, days_ago[0] + 21, home, apply_setting, **inputs)


def get_past_date(day_count):
    return dt_util.now().date() - timedelta(days=day_count)


async def test_week_and_month_are_priced_and_hold_the_outcome(house):
    past = await set_up_house(house, 21, meter=METER)
    response = await house.call_action("get_energy_outlook")
    outlook = response["living_room"]
    assert response["home"] == outlook | {"name": "Home"}
    assert [day["date"] for day in outlook["days"]] == [f"2027-01-{n}" for n in range(12, 19)]
    assert sum(day["energy"] for day in outlook["days"]) == pytest.approx(outlook["energy"], 0.01)
    assert outlook["cost"] == pytest.approx(PRICE * outlook["energy"], 0.01)
    assert outlook["currency"] == "EUR"
    hourly_costs = await house.get_forecast("cost")
    assert get_interval(house, "cost_next_24h")[1] == pytest.approx(sum(hourly_costs[:24]), 0.01)

    future = record_house(house.rooms, house.outdoors, dt_util.now() + timedelta(days=20), 20)
    future_kwh = future.rooms[0].hvac_power / 4
    lower, _, upper = get_interval(house, "energy_next_7d")
    assert lower < future_kwh[: 7 * 96].sum() < upper < 1.8 * lower
    # It is noon on January 12.
    month_kwh = past.rooms[0].hvac_power[-1104:].sum() / 4 + future_kwh[:1872].sum()
    lower, _, upper = get_interval(house, "cost_this_month")
    assert lower < PRICE * month_kwh < upper < 1.5 * lower


@pytest.mark.parametrize("setting", [{"mode": "off"}, {"program": lambda time: 12}])
async def test_week_follows_a_thermostat_that_stays_off_or_turned_down(house, setting):
    await set_up_house(house, 16, meter=METER)
    usual_energy = get_interval(house, "energy_next_7d")[1]
    usual_room = replace(house.rooms[0])
    vars(house.rooms[0]).update(setting)
    await house.advance_time(2)
    lower, _, upper = get_interval(house, "energy_next_7d")
    assert lower <= record_next_week(house) < upper < 0.6 * usual_energy

    vars(house.rooms[0]).update(mode=usual_room.mode, program=usual_room.program)
    await house.advance_time(2)
    assert get_interval(house, "energy_next_7d")[1] == pytest.approx(usual_energy, rel=0.15)


@pytest.mark.parametrize(
    ("setting", "days_ago", "inputs"),
    [
        ({"program": lambda time: 12}, (20, 0), {}),
        ({"program": lambda time: 12}, (10, 0), {"thermostats": None}),
        ({"mode": "off"}, (34, 0), {}),
        ({"mode": "off"}, (37, 3), {}),
    ],
)
async def test_week_is_right_during_and_after_a_setback_of_weeks(house, setting, days_ago, inputs):
    await set_up_setback(house, house.rooms, setting, days_ago, meter=METER, **inputs)
    lower, expected, upper = get_interval(house, "energy_next_7d")
    true_energy = record_next_week(house)
    assert lower <= true_energy < upper
    assert expected == pytest.approx(true_energy, abs=16)


@pytest.mark.parametrize("now", ["2027-01-16T12:00:00+01:00"])
async def test_a_cold_weekend_is_not_taken_for_a_long_setback(house):
    house.room.program, house.room.rated_kw = lambda time: 20 if time.weekday() < 5 else 8, 4
    await set_up_house(house, 21, meter=METER, thermostats=None)
    assert get_interval(house, "energy_next_7d")[1] == pytest.approx(record_next_week(house), 0.2)


async def test_entities_exist_only_where_their_inputs_do(house):
    await set_up_house(house, 5, {"base_price": None})
    for key in ("cost_next_24h", "energy_next_7d", "cost_this_month"):
        assert house.get_entity_id(key) is house.get_entity_id(key, "home") is None
    outlook = await house.call_action("get_energy_outlook")
    assert list(outlook) == ["living_room"]
    assert 30 < outlook["living_room"]["run_time"] < 100
    assert "cost" not in outlook["living_room"]


async def test_cost_sensors_keep_their_settings_through_a_reload(house):
    await set_up_house(house, 3, meter=METER)
    registry, entity_id = er.async_get(house.hass), house.get_entity_id("cost_this_month")
    removals = []
    house.hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, removals.append)
    await house.reload()
    assert not [event for event in removals if event.data["action"] == "remove"]
    assert registry.async_get(entity_id)
    assert float(house.get_state("cost_this_month").state) > 0


async def test_home_without_a_central_plant_sums_its_rooms(house):
    house.rooms.append(SimulatedRoom("Study", loss_kw_per_k=0.025, rated_kw=1.2))
    await set_up_house(house, 16, meter=METER)
    room_total = sum(get_interval(house, "energy_next_7d", room)[1] for room in (0, 1))
    assert get_interval(house, "energy_next_7d", "home")[1] == pytest.approx(room_total, abs=1.5)
    home_entity_id = house.get_entity_id("energy_next_7d", "home")

    rooms = await house.call_action("simulate", plan=[{"temperature": 16}])
    home = await house.call_action("simulate", plan=[{"temperature": 16}], entity_id=home_entity_id)
    saving = sum(room["difference"]["cost"] for room in rooms.values())
    assert home[home_entity_id]["difference"]["cost"] == pytest.approx(saving, abs=0.01)
    assert saving < 0

    periods = await house.call_action("compare_periods", date=get_past_date(7))
    room_load = periods["living_room"]["after"]["load"] + periods["study"]["after"]["load"]
    assert periods["home"]["after"]["load"] == pytest.approx(room_load, abs=0.02)


async def test_central_meter_is_shared_by_draw_and_follows_a_plan_for_the_rooms(house):
    sizes = [(0.07, 3.2), (0.05, 1.4), (0.035, 2.4), (0.025, 0.7), (0.02, 0.5), (0.015, 1.5)]
    house.rooms = [
        SimulatedRoom(f"Room {number}", loss_kw_per_k=loss, rated_kw=rated_kw, sun_kw=0.2)
        for number, (loss, rated_kw) in enumerate(sizes)
    ]
    add_boiler(house)
    recording = await set_up_house(house, 10, BOILER)
    outlook = await house.call_action("get_energy_outlook")
    rooms = [outlook[slugify(room.name)] for room in house.rooms]
    energies = np.array([readings.hvac_power.sum() for readings in recording.rooms])
    assert [room["share"] for room in rooms] == pytest.approx(
        100 * energies / energies.sum(), abs=2
    )
    assert sum(room["energy"] for room in rooms) == pytest.approx(
        outlook["home"]["energy"], abs=0.1
    )

    async def simulate_home(*plan):
        entity_id = house.get_entity_id("status", "home")
        return (await house.call_action("simulate", plan=list(plan), entity_id=entity_id))[
            entity_id
        ]

    assert (await simulate_home())["difference"]["energy"] == pytest.approx(0, abs=0.01)
    assert (await simulate_home({"temperature": "off"}))["total"]["energy"] == 0
    lower = await simulate_home({"offset": -1})
    # One kelvin less saves 215 W for 48 hours, and 3 kWh that each room's mass gives up.
    assert lower["difference"]["energy"] == pytest.approx(-0.215 * 48 - 6 * 3, rel=0.3)
    assert lower["difference"]["cost"] == pytest.approx(PRICE * lower["difference"]["energy"], 0.01)
    trip = await simulate_home({"temperature": 12}, {"at": "2027-01-17 12:00", "offset": 0})
    assert len(trip["forecast"]) > 5 * 24
    assert trip["difference"]["energy"] < 2 * lower["difference"]["energy"]


async def test_an_unheated_room_gets_no_share_of_the_central_meter(house):
    bedroom = SimulatedRoom("Bedroom", program=lambda time: 17)
    house.rooms += [bedroom, SimulatedRoom("Garage", mode="off")]
    add_boiler(house)
    await set_up_house(house, 10, BOILER, thermostats=None)
    outlook = await house.call_action("get_energy_outlook")
    assert [outlook[key]["share"] for key in ("living_room", "bedroom", "garage")] == [50, 50, 0]
    assert outlook["garage"]["cost"] == 0


async def test_insulation_shows_in_the_comparison_and_the_heat_loss(house):
    change_time = dt_util.start_of_local_day(get_past_date(14))

    def apply_insulation(time):
        house.room.loss_kw_per_k = 0.035 if time >= change_time else 0.05

    await set_up_house(house, 42, before_step=apply_insulation, meter=METER)
    result = (await house.call_action("compare_periods", date=get_past_date(14)))["living_room"]
    assert result["result"] == "lower"
    assert result["lower_percent"] < -34 < result["upper_percent"] < -20
    assert abs(result["indoor_temperature_percent"]) < 5
    assert result["annual_cost_change"] == pytest.approx(PRICE * result["annual_change"], abs=1)
    assert (len(result["before"]["days"]), len(result["after"]["days"])) == (27, 14)

    lower, _, upper = get_interval(house, "energy_next_7d")
    future = record_house(house.rooms, house.outdoors, dt_util.now() + timedelta(days=7), 7)
    assert lower < future.rooms[0].hvac_power.sum() / 4 < upper < 1.8 * lower

    er.async_get(house.hass).async_update_entity(house.get_entity_id("heat_loss"), disabled_by=None)
    await house.reload()
    assert float(house.get_state("heat_loss").state) == pytest.approx(35, rel=0.1)
    for key in ("heat_loss", "time_constant"):
        assert house.get_state(key).attributes["state_class"] == "measurement"


async def test_invalid_ranges_are_named(house):
    await set_up_house(house, 12, meter=METER)
    keys = ("before_start", "before_end", "after_start", "after_end")
    for days, message in [
        ((6, 11, 5, 1), "2027-01-06 to 2027-01-01 is reversed"),
        ((11, 6, 5, -3), "2027-01-07 . 2027-01-15 reaches into the future"),
        ((60, 40, 10, 1), "2026-11-13 . 2026-12-03 is empty"),
        ((11, 4, 3, 1), "2027-01-09 . 2027-01-11 has too few days"),
        ((11, 4, 5, 1), "must end before"),
    ]:
        with pytest.raises(ServiceValidationError, match=message):
            await house.call_action(
                "compare_periods", **dict(zip(keys, map(get_past_date, days), strict=True))
            )
    for fields, message in [
        ({}, "Give either date"),
        ({"date": get_past_date(5), "after_end": get_past_date(1)}, "Give either date"),
        ({"date": "9999-12-31"}, "future"),
        ({"date": "0001-01-01"}, "is empty"),
    ]:
        with pytest.raises(ServiceValidationError, match=message):
            await house.call_action("compare_periods", **fields)


@pytest.mark.parametrize(("draw_factor", "problem"), [(1.0, "off"), (1.75, "on")])
async def test_lost_efficiency_raises_a_problem_that_survives_a_reload(house, draw_factor, problem):
    await set_up_house(house, 26, meter=METER)
    history, end = house.coordinator.store.history, int(dt_util.now().timestamp()) // 900 * 900
    history.put(end, {"power": draw_factor * history.read_window(end, 4 * 96 + 48)["power"]})
    await house.call_action("retrain")
    expected_percent = 100 * (3 + 4 * draw_factor) / 7
    assert float(house.get_state("energy_vs_expected").state) == pytest.approx(
        expected_percent, 0.1
    )
    assert house.get_state("problem").state == problem
    await house.reload()
    state = house.get_state("problem")
    assert state.state == problem
    if problem == "on":
        assert state.attributes["reason"] == "high_energy_use"
        assert state.attributes["since"] == "2027-01-07T23:00:00+00:00"


async def test_comparison_reads_long_term_statistics_on_the_first_day(harness):
    """The thermostat has no statistics, so no past indoor temperature is known."""
    hours = np.arange(40 * 24)
    outdoor = 5 + 4 * np.sin(hours / 50)
    energy = np.cumsum(0.05 * (17 - outdoor) * np.where(hours < 20 * 24 - 12, 1, 0.7))
    start = dt_util.utcnow() - timedelta(hours=len(hours))
    for statistic_id, unit, unit_class, key, values in [
        ("sensor.outdoor", "°C", "temperature", "mean", outdoor),
        ("sensor.living_room_energy", "kWh", "energy", "sum", energy),
    ]:
        metadata = {
            "statistic_id": statistic_id,
            "source": "recorder",
            "name": None,
            "mean_type": StatisticMeanType.ARITHMETIC if key == "mean" else StatisticMeanType.NONE,
            "has_sum": key == "sum",
            "unit_of_measurement": unit,
            "unit_class": unit_class,
        }
        rows = [
            {"start": start + timedelta(hours=hour), key: value}
            for hour, value in enumerate(values.tolist())
        ]
        async_import_statistics(harness.hass, metadata, rows)
    harness.hass.states.async_set("sensor.outdoor", "5", CELSIUS)
    await harness.populate_history(days=0)
    await harness.set_up({"outdoor_temperature": "sensor.outdoor"}, meter=METER, temperature=None)
    result = (await harness.call_action("compare_periods", date=get_past_date(20)))["living_room"]
    assert result["change_percent"] == pytest.approx(-30, abs=3)
    assert result["indoor_temperature_percent"] is None


async def test_outlook_is_reused_only_while_its_inputs_stay_the_same(house):
    def get_outlook():
        return house.coordinator.data.energy.outlook

    house.room.program = lambda time: 20
    house.hass.states.async_set("input_number.price", "0.3", {"unit_of_measurement": "EUR/kWh"})
    await set_up_house(house, 16, {"price": "input_number.price"}, meter=METER)
    await house.advance_time(1)
    first = get_outlook()
    await house.advance_time(0.25)
    assert get_outlook() is first

    cost = get_interval(house, "cost_this_month")[1]
    house.hass.states.async_set("input_number.price", "0.6", {"unit_of_measurement": "EUR/kWh"})
    entries = house.build_hourly_forecast()
    await house.advance_time(0.25)
    assert get_outlook() is first
    assert get_interval(house, "cost_this_month")[1] > 1.3 * cost

    entries[-1]["temperature"] -= 1
    house.forecasts = lambda kind: entries
    await house.advance_time(0.25)
    second = get_outlook()
    assert second is not first

    data = {"entity_id": "climate.living_room", "temperature": 20.5}
    await house.hass.services.async_call("climate", "set_temperature", data, blocking=True)
    await house.settle()
    assert get_outlook() is not second
