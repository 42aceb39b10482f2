"""Thermostats and heating systems of the kinds that real homes have."""

from datetime import timedelta

import numpy as np
import pytest

from homeassistant.exceptions import ServiceValidationError
from homeassistant.util import dt as dt_util
from tools.harness.house import SimulatedRoom, build_daily_schedule

THERMOSTAT, METER = "climate.living_room", "sensor.living_room_energy"


@pytest.mark.parametrize("mode", ["heat_cool", "auto"])
async def test_a_range_gives_both_setpoints(harness, mode):
    def report_range(_, states):
        attributes = {"temperature": None, "target_temp_low": harness.room.setpoint}
        attributes |= {"target_temp_high": 25, "hvac_modes": ["off", mode, "heat", "cool"]}
        states[THERMOSTAT] = mode, states[THERMOSTAT][1] | attributes

    harness.state_filter = report_range
    await harness.populate_history(days=2)
    await harness.set_up()
    assert (await harness.get_forecast("heat_setpoint"))[0] == pytest.approx(21, abs=0.2)
    assert (await harness.get_forecast("cool_setpoint"))[0] == pytest.approx(25, abs=0.2)
    assert float(harness.get_state("cooling_time_next_24h").state) == 0


@pytest.mark.parametrize("action", [None, "heating"])
async def test_demand_is_inferred_where_the_action_is_uninformative(harness, action):
    harness.state_filter = lambda _, states: states[THERMOSTAT][1].update(hvac_action=action)
    await harness.populate_history(days=3)
    await harness.set_up()
    assert 3 < float(harness.get_state("heating_time_next_24h").state) < 16
    day, night = (await harness.get_forecast("heating_time"))[6:12:5]
    assert day > 2 * night


@pytest.mark.parametrize("mode", ["off", "fan_only", "dry"])
async def test_switched_off_a_minute_ago_the_room_drifts(harness, mode):
    """The setpoint of 21 is left over, and the week behind it was heated every day."""
    await harness.populate_history(days=7)
    await harness.set_up(meter=METER)
    harness.room.mode = mode
    harness.publish()
    await harness.settle()
    assert sum((await harness.get_forecast("heating_energy"))[:8]) == 0
    assert (await harness.get_forecast())[7] < 20


async def test_a_lowered_setpoint_is_reached_by_cooling_down_passively(home):
    home.room.setpoint = 10
    home.publish()
    await home.settle()
    predicted = (await home.get_forecast())[:3]
    assert sum((await home.get_forecast("heating_energy"))[:2]) < 0.2
    await home.advance_time(hours=3)
    assert predicted[2] < 20.5
    assert predicted[2] == pytest.approx(home.room.air, abs=1)


async def test_short_cycles_are_integrated(harness):
    """One minute on and two off: each quarter-hour falls on an "on"."""
    await harness.populate_history(days=0.25)
    start = dt_util.utcnow() - timedelta(hours=6)
    for minute in range(6 * 60 + 1):
        time = (start + timedelta(minutes=minute)).timestamp()
        harness.hass.states.async_set("switch.relay", "off" if minute % 3 else "on", timestamp=time)
    await harness.flush_recorder()
    await harness.set_up(demand="switch.relay")
    assert harness.coordinator.data.prediction.readings.heating[-23:] == pytest.approx(
        [1 / 3] * 23, abs=0.002
    )


async def test_underfloor_heating_lags_and_overshoots(harness):
    harness.rooms = [
        SimulatedRoom(program=build_daily_schedule((13, 22), (17, 10)), lag_hours=4, rated_kw=4)
    ]
    await harness.populate_history(days=10)
    await harness.set_up()
    predicted, actual = (await harness.get_forecast())[:10], []
    for _ in predicted:
        await harness.advance_time(hours=1)
        actual.append(harness.room.air)
    assert actual[5] > actual[3], "an hour after the heat stops, it is warmer than an hour before"
    warmest = [np.flatnonzero(np.array(each) > max(each) - 0.5) for each in (predicted, actual)]
    assert np.abs(warmest[0][[0, -1]] - warmest[1][[0, -1]]).max() <= 1
    assert predicted[5] > predicted[3] + 0.5
    assert predicted[9] < predicted[5] - 1
    assert predicted == pytest.approx(actual, abs=0.9)


async def test_a_meter_alone_gives_load_and_a_what_if_of_off(harness):
    harness.rooms = [SimulatedRoom(program=build_daily_schedule((0, 20)))]
    await harness.populate_history(days=7)
    await harness.set_up(thermostats=None, meter=METER)
    energy = float(harness.get_state("heating_energy_next_24h").state)
    assert energy == pytest.approx(harness.room.kwh / 7, rel=0.4)
    plan = [{"temperature": "off"}, {"at": "18:00", "temperature": "usual"}]
    off = (await harness.call_action("simulate", plan=plan))["living_room"]["forecast"]
    assert sum(entry["heating_energy"] for entry in off[:6]) == 0
    assert sum(entry["heating_energy"] for entry in off[6:12]) > 1
    assert off[5]["temperature"] < (await harness.get_forecast())[5] - 0.25
    with pytest.raises(ServiceValidationError, match="no setpoint to learn from"):
        await harness.call_action("simulate", plan=[{"temperature": 22}])
    harness.room.mode = "off"
    await harness.advance_time(hours=6)
    assert off[5]["lower"] < harness.room.air < off[5]["upper"]


async def test_a_setpoint_that_never_changed_gives_a_wider_interval(harness):
    harness.rooms = [SimulatedRoom(program=build_daily_schedule((0, 20)))]
    await harness.populate_history(days=7)
    await harness.set_up()
    baseline = (await harness.call_action("get_forecast"))["living_room"]["forecast"][3]
    predicted = (await harness.call_action("simulate", plan=[{"temperature": 16}]))["living_room"][
        "forecast"
    ][3]
    assert predicted["temperature"] < baseline["temperature"] - 0.5
    assert predicted["upper"] - predicted["lower"] > 1.3 * (baseline["upper"] - baseline["lower"])


async def test_airing_is_not_learned_as_a_schedule(harness):
    """Each afternoon the valve falls to 5 °C for an open window, which has no sensor."""

    def open_window(time):
        if time.hour == 14:
            harness.room.window_open = time.minute < 30
            harness.room.setpoint = 5 if time.minute < 30 else 21

    await harness.populate_history(days=7, each=open_window)
    await harness.set_up()
    assert min((await harness.get_forecast("heat_setpoint", interval=15))[:30]) > 20


async def test_a_room_without_heating_has_a_forecast_and_no_load(harness):
    harness.room.mode, harness.room.air, harness.room.structure = "off", 8, 8
    await harness.populate_history(days=4)
    await harness.set_up(thermostats=None)
    entry = (await harness.call_action("get_forecast"))["living_room"]["forecast"][2]
    assert not [key for key in entry if "heat" in key or "power" in key]
    for key in ("heating_time_next_24h", "power_next_hour", "preheat_start"):
        assert harness.get_entity_id(key) is None
    await harness.advance_time(hours=3)
    assert entry["temperature"] == pytest.approx(harness.room.air, abs=0.6)


async def test_a_valve_heats_only_while_the_boiler_runs(harness):
    def apply_boiler_timer(time):
        harness.room.broken = 9 <= time.hour < 11

    def add_boiler(_, states):
        states["binary_sensor.boiler"] = "off" if harness.room.broken else "on", {}

    harness.state_filter = add_boiler
    await harness.populate_history(days=2, each=apply_boiler_timer)
    await harness.set_up({"demand": "binary_sensor.boiler"})
    heating = (await harness.coordinator.async_load_readings()).heating
    assert heating[-11:-5].max() == 0
    assert np.nansum(heating) / 4 == pytest.approx(harness.room.kwh / 2, rel=0.05)


async def test_a_boost_that_hides_the_setpoint_is_not_off(home):
    """A FRITZ! valve that is fully open has no target temperature."""
    home.state_filter = lambda _, states: states[THERMOSTAT][1].update(temperature=None)
    await home.advance_time(hours=0.5)
    assert home.coordinator.data.prediction.readings.heat_setpoint[-1] == 21


async def test_a_thermostat_that_never_has_a_setpoint_refuses_a_plan_of_one(harness):
    harness.state_filter = lambda _, states: states[THERMOSTAT][1].update(temperature=None)
    await harness.populate_history(days=2)
    await harness.set_up(meter=METER)
    assert float(harness.get_state("heating_energy_next_24h").state) > 5
    with pytest.raises(ServiceValidationError, match="no setpoint to learn from"):
        await harness.call_action("simulate", plan=[{"temperature": 22}])


async def test_a_room_that_follows_the_central_plant_drifts_when_that_is_off(harness):
    await harness.populate_history(days=7)
    await harness.set_up({"thermostats": [THERMOSTAT]}, thermostats=None)
    assert (await harness.get_forecast())[5] > 20.3
    harness.room.mode = "off"
    harness.publish()
    await harness.settle()
    assert (await harness.get_forecast())[5] < 20


async def test_last_winters_heating_is_remembered_in_autumn(harness):
    """A week of winter, then 40 days switched off, and the first cold day."""
    now = dt_util.now()

    def apply_season(time):
        summer = now - time < timedelta(days=40)
        harness.room.mode = "off" if summer else "heat"
        harness.outdoors.mean = 16 if summer and now - time > timedelta(days=2) else 5

    await harness.populate_history(days=47, each=apply_season)
    await harness.set_up()
    predicted = (await harness.call_action("simulate", plan=[{"heat": 25}]))["living_room"][
        "forecast"
    ][2]
    before, harness.room.mode, harness.room.setpoint = harness.room.air, "heat", 25
    await harness.advance_time(hours=3)
    assert predicted["temperature"] - before == pytest.approx(harness.room.air - before, rel=0.4)
