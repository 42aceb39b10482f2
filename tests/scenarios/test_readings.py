"""Temperature sensors and meters with the faults that real ones have."""

from datetime import timedelta

import numpy as np
import pytest

from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from tools.harness.home import CELSIUS, KWH
from tools.harness.house import SimulatedRoom

SENSOR, THERMOSTAT = "sensor.living_room_temperature", "climate.living_room"
METER = "sensor.living_room_energy"


def to_fahrenheit(celsius):
    return round(celsius * 1.8 + 32, 2)


def convert_thermostat(convert, states):
    for key in ("temperature", "current_temperature"):
        states[THERMOSTAT][1][key] = convert(states[THERMOSTAT][1][key])


async def test_units_do_not_change_the_forecast(harness):
    """The system changed to °F a day ago, the sensor two days ago, and the weather is in K."""
    now, hourly = dt_util.utcnow(), harness.build_hourly_forecast
    await harness.populate_history(days=3)
    await harness.set_up()
    metric = await harness.get_forecast()
    await harness.hass.config_entries.async_remove(harness.entry.entry_id)

    def use_imperial_units(time, states):
        if now - time < timedelta(days=2):
            states[SENSOR] = to_fahrenheit(states[SENSOR][0]), {"unit_of_measurement": "°F"}
        if now - time < timedelta(days=1):
            convert_thermostat(to_fahrenheit, states)
        states["sensor.other"], states["climate.other"] = states.pop(SENSOR), states.pop(THERMOSTAT)
        weather = states.pop("weather.home")
        weather[1].update(temperature=weather[1]["temperature"] + 273.15, temperature_unit="K")
        if time == now:
            states["weather.home"] = weather

    harness.rooms, harness.state_filter = [SimulatedRoom()], use_imperial_units
    harness.forecasts = lambda _: [
        {**e, "temperature": e["temperature"] + 273.15} for e in hourly()
    ]
    harness.hass.config.units = US_CUSTOMARY_SYSTEM
    await harness.populate_history(days=3)
    await harness.set_up(temperature="sensor.other", thermostats=["climate.other"])
    assert await harness.get_forecast() == pytest.approx(
        [to_fahrenheit(t) for t in metric], abs=0.1
    )
    state = harness.get_state("temperature_1h")
    assert state.attributes["lower"] - 0.2 <= float(state.state) <= state.attributes["upper"] + 0.2
    assert harness.get_state("forecast_error").attributes["unit_of_measurement"] == "°F"


async def test_half_degree_steps_give_a_smooth_forecast(harness):
    harness.room.mode = "off"
    harness.state_filter = lambda _, states: convert_thermostat(
        lambda value: round(2 * value) / 2, states
    )
    await harness.populate_history(days=5)
    await harness.set_up(temperature=None)
    forecast = await harness.get_forecast(interval=15)
    assert np.abs(np.diff(forecast, 2)).max() < 0.2
    assert (await harness.get_forecast("upper"))[2] - (await harness.get_forecast("lower"))[2] > 0.1


@pytest.mark.parametrize("glitch", [85, 126.5, -127, 0])
async def test_a_glitch_is_ignored_and_never_learned(harness, glitch):
    now = dt_util.utcnow()

    def add_glitch(time, states):
        if now - time in (timedelta(hours=5), timedelta()):
            states[SENSOR] = glitch, CELSIUS

    harness.state_filter = add_glitch
    await harness.populate_history(days=1)
    await harness.set_up(thermostats=None)
    learned = (await harness.coordinator.async_load_readings()).indoor_temperature
    assert 15 < np.nanmin(learned) < np.nanmax(learned) < 23
    assert (await harness.get_forecast())[0] == pytest.approx(harness.room.air, abs=1)


async def test_a_sensor_that_is_silent_for_hours_is_valid(home):
    home.state_filter = lambda _, states: states.pop(SENSOR)
    await home.advance_time(hours=4)
    assert home.get_state("status").state == "learning"
    assert np.isfinite(
        (await home.coordinator.async_load_readings()).indoor_temperature[-20:]
    ).all()


@pytest.mark.parametrize("failure", ["unavailable", "stuck"])
async def test_the_thermostat_replaces_a_dead_sensor(harness, issue_registry, failure):
    """Its valve reads 1 K high, and 3 K high while heating."""
    failed_at = dt_util.utcnow() - timedelta(hours=30)

    def stop_sensor(time, states):
        states[THERMOSTAT][1]["current_temperature"] += 1 + round(harness.room.emitted_kw, 1)
        if time > failed_at and failure == "stuck":
            del states[SENSOR]
        elif time > failed_at:
            states[SENSOR] = "unavailable", CELSIUS

    harness.state_filter = stop_sensor
    await harness.populate_history(days=4)
    await harness.set_up()
    await harness.advance_time(hours=1)
    assert harness.coordinator.data.prediction.readings.indoor_temperature[-1] == pytest.approx(
        harness.room.air, abs=0.6
    )
    assert harness.get_state("status").state == "fallback_temperature"
    assert np.isnan(
        (await harness.coordinator.async_load_readings()).indoor_temperature[-96:]
    ).all()
    (issue,) = issue_registry.issues.values()
    assert issue.translation_placeholders["entity_id"] == SENSOR

    harness.state_filter = lambda *_: None
    await harness.advance_time(hours=0.25)
    assert not issue_registry.issues


async def test_a_dead_sensor_with_no_fallback_makes_the_forecast_unavailable(
    harness, issue_registry
):
    await harness.populate_history(days=1)
    await harness.set_up(thermostats=None)
    harness.state_filter = lambda _, states: states.update({SENSOR: ("unavailable", {})})
    await harness.advance_time(hours=0.5)
    assert harness.get_state("temperature_1h").state != "unavailable"
    await harness.advance_time(hours=2)
    assert harness.get_state("temperature_1h").state == "unavailable"
    assert harness.get_state("status").state == "no_temperature"
    assert [issue.translation_key for issue in issue_registry.issues.values()] == ["dead_sensor"]
    assert await harness.call_action("get_forecast") == {}


async def test_a_valve_that_reads_high_does_not_bias_the_forecast(harness):
    def add_valve_offset(_, states):
        states[THERMOSTAT][1]["current_temperature"] += round(1.5 * harness.room.emitted_kw, 1)

    harness.state_filter = add_valve_offset
    await harness.populate_history(days=5)
    await harness.set_up()
    assert (await harness.get_forecast())[:6] == pytest.approx([21] * 6, abs=0.6)


@pytest.mark.parametrize("humidity", [0, "unknown", 140])
async def test_impossible_humidity_leaves_comfort_working(harness, humidity):
    harness.state_filter = lambda _, states: states.update({"sensor.humidity": (humidity, {})})
    await harness.populate_history(days=1)
    await harness.set_up(humidity="sensor.humidity")
    assert harness.get_state("comfort").state == "comfortable"


METERS = {
    "resets daily": lambda room, time, midnight: (round(room.kwh - midnight, 2), KWH),
    "spikes": lambda room, time, _: (9e5 if time.minute == 20 else round(room.kwh, 2), KWH),
    "drops to 0": lambda room, time, _: (0 if time.minute == 20 else round(room.kwh + 7, 2), KWH),
    "rolls over": lambda room, time, _: (round((room.kwh + 99_990) % 100_000, 2), KWH),
    "hourly": lambda room, time, _: None if time.minute else (round(room.kwh, 2), KWH),
    "Wh": lambda room, time, _: (round(room.kwh * 1000), {"unit_of_measurement": "Wh"}),
    "W": lambda room, time, _: (2000 * room.running, {"unit_of_measurement": "W"}),
    "gas": lambda room, time, _: (round(room.kwh / 10.55, 3), {"unit_of_measurement": "m³"}),
}


@pytest.mark.parametrize("kind", METERS)
async def test_any_meter_gives_the_right_energy(harness, kind):
    midnight = 0

    def replace_meter(time, states):
        nonlocal midnight
        if (time.hour, time.minute) == (0, 0):
            midnight = harness.room.kwh
        del states[METER]
        if state := METERS[kind](harness.room, time, midnight):
            states[METER] = state

    harness.state_filter = replace_meter
    await harness.populate_history(days=2)
    await harness.set_up(meter=METER)
    await harness.advance_time(hours=2)
    power = (await harness.coordinator.async_load_readings()).hvac_power
    assert np.nansum(power) / 4 == pytest.approx(harness.room.kwh, rel=0.02)
    assert np.nanmax(power) < 2.2


async def test_base_load_is_separated_from_heating(harness):
    start = dt_util.utcnow() - timedelta(days=3)

    def add_base_load(time, states):
        states[METER] = round(harness.room.kwh + 0.3 * (time - start) / timedelta(hours=1), 2), KWH

    harness.state_filter = add_base_load
    await harness.populate_history(days=3)
    await harness.set_up(meter=METER)
    energy = float(harness.get_state("heating_energy_next_24h").state)
    assert energy == pytest.approx(
        2 * sum((await harness.get_forecast("heating_time"))[:24]), rel=0.2
    )
    assert (await harness.get_forecast("power"))[11] < 0.2


async def test_a_shared_meter_is_counted_once(harness):
    harness.rooms.append(SimulatedRoom("Study"))
    await harness.populate_history(days=3)
    await harness.set_up({"thermostats": [THERMOSTAT], "meter": METER}, thermostats=None)
    response = await harness.call_action("get_forecast")
    assert [key for key in response if "heating_energy" in response[key]["forecast"][0]] == ["home"]
    assert harness.get_entity_id("heating_energy_next_24h") is None
    energy = float(harness.get_state("heating_energy_next_24h", "home").state)
    assert energy == pytest.approx(harness.room.kwh / 3, rel=0.5)
    room_readings = harness.coordinator.data.prediction.readings
    assert np.nanmean(room_readings.heating) > 0.1
    assert np.isnan(room_readings.heat_setpoint).all()


async def test_history_and_model_survive_a_rename_and_a_removal(harness, issue_registry):
    registry = er.async_get(harness.hass)
    registry.async_get_or_create("sensor", "test", "1", suggested_object_id=SENSOR[7:])
    await harness.populate_history(days=2)
    await harness.set_up(thermostats=None)
    trained = harness.get_state("status").attributes["trained"]

    harness.state_filter = lambda _, states: states.update({"sensor.new": states.pop(SENSOR)})
    harness.hass.states.async_remove(SENSOR)
    registry.async_update_entity(SENSOR, new_entity_id="sensor.new")
    await harness.advance_time(hours=0.25)
    assert harness.coordinator.config.temperature_sensor == "sensor.new"
    assert harness.get_state("status").attributes["history_days"] == 2
    assert harness.get_state("status").attributes["trained"] == trained

    harness.state_filter = lambda _, states: states.pop(SENSOR)
    registry.async_remove("sensor.new")
    harness.hass.states.async_remove("sensor.new")
    await harness.advance_time(hours=0.25)
    (issue,) = issue_registry.issues.values()
    assert issue.translation_placeholders["entities"] == "sensor.new"
