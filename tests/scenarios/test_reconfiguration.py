"""Changing the configuration, the registries or the unit system."""

from pathlib import Path

import pytest

from homeassistant.config_entries import ConfigEntryDisabler
from tools.harness.house import SimulatedRoom

DOMAIN = "indoor_forecast"


async def update_room(harness, index=0, **changes):
    subentry = list(harness.entry.subentries.values())[index]
    data = {key: value for key, value in (dict(subentry.data) | changes).items() if value}
    harness.hass.config_entries.async_update_subentry(harness.entry, subentry, data=data)
    await harness.settle()


def list_store_directories(hass):
    return {path.name for path in Path(hass.config.path(".storage", DOMAIN)).glob("*/")}


async def test_entities_and_devices_that_no_longer_apply_are_removed(harness, device_registry):
    await harness.populate_history(days=0.1)
    await harness.set_up({"demand": "binary_sensor.living_room_presence"}, rated_power=2)
    assert harness.get_entity_id("status", "home")
    await update_room(harness, rated_power=None, use="unoccupied")
    harness.hass.config_entries.async_update_entry(harness.entry, data={"weather": "weather.home"})
    await harness.settle()
    for key in ("heating_energy_next_24h", "heat_loss", "too_cold", "discomfort_expected"):
        assert harness.get_entity_id(key) is None
    assert harness.get_entity_id("status", "home") is None
    assert float(harness.get_state("heating_time_next_24h").state) >= 0
    assert "unavailable" not in {state.state for state in harness.hass.states.async_all()}


async def test_a_thermostat_that_loads_late_costs_no_entity(harness):
    harness.room.mode = "cool"
    await harness.populate_history(days=0.1)
    await harness.set_up()
    harness.hass.states.async_remove("climate.living_room")
    await harness.reload()
    assert harness.get_entity_id("cooling_time_next_24h")
    harness.publish()
    await harness.advance_time(hours=0.25)
    assert harness.get_entity_id("heating_time_next_24h") is None


@pytest.mark.parametrize("is_reloaded", [False, True])
async def test_a_new_unit_system_reaches_every_entity(harness, is_reloaded):
    await harness.populate_history(days=2)
    await harness.set_up()
    await harness.hass.config.async_update(unit_system="us_customary")
    await (harness.reload() if is_reloaded else harness.settle())
    states = [harness.get_state(key) for key in ("temperature_1h", "forecast_error")]
    assert [state.attributes["unit_of_measurement"] for state in states] == ["°F", "°F"]
    assert states[0].attributes["lower"] < float(states[0].state) < states[0].attributes["upper"]
    assert harness.get_state("comfort").attributes["lower"] > 55


async def test_repairs_come_at_once_and_survive_saving_another_room(harness, issue_registry):
    def list_issues():
        return sorted(issue.translation_key for issue in issue_registry.issues.values())

    harness.rooms.append(SimulatedRoom("Study"))
    await harness.populate_history(days=0.2)
    await harness.set_up(windows=["binary_sensor.{}_window"])

    def disable_study_sensors(_, states):
        states["sensor.study_temperature"] = "unavailable", {}
        del states["binary_sensor.study_window"]

    harness.state_filter = disable_study_sensors
    harness.hass.states.async_remove("binary_sensor.study_window")
    await harness.settle()
    assert list_issues() == ["missing_entity"]
    await harness.advance_time(hours=2.5)
    await update_room(harness, use="bedroom")
    assert list_issues() == ["dead_sensor", "missing_entity"]
    harness.hass.config_entries.async_remove_subentry(
        harness.entry, list(harness.entry.subentries)[1]
    )
    await harness.settle()
    assert list_issues() == []


async def test_a_room_deleted_while_disabled_loses_its_files(harness):
    harness.rooms.append(SimulatedRoom("Study"))
    await harness.populate_history(days=0.1)
    entry = await harness.set_up()
    living_room, study = entry.subentries
    entries = harness.hass.config_entries
    await entries.async_set_disabled_by(entry.entry_id, ConfigEntryDisabler.USER)
    assert list_store_directories(harness.hass) == {"home", living_room, study}
    entries.async_remove_subentry(entry, study)
    await harness.settle()
    assert list_store_directories(harness.hass) == {"home", living_room}


async def test_the_device_gets_its_sensors_area_once(
    harness, area_registry, device_registry, entity_registry
):
    area = area_registry.async_create("Living room")
    sensor = entity_registry.async_get_or_create(
        "sensor", "test", "1", suggested_object_id="living_room_temperature"
    )
    entity_registry.async_update_entity(sensor.entity_id, area_id=area.id)
    await harness.populate_history(days=0.1)
    await harness.set_up()
    device_id = entity_registry.async_get(harness.get_entity_id("status")).device_id
    assert device_registry.async_get(device_id).area_id == area.id
    await update_room(harness, rated_power=2)
    assert harness.get_entity_id("power_next_hour") == "sensor.living_room_power_next_hour"
    device_registry.async_update_device(device_id, area_id=None)
    await harness.reload()
    assert device_registry.async_get(device_id).area_id is None


async def test_an_area_target_ignores_devices_with_unusual_identifiers(
    harness, area_registry, device_registry, entity_registry
):
    await harness.populate_history(days=0.1)
    entry = await harness.set_up()
    area = area_registry.async_create("Lounge")
    fan = device_registry.async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("bond", "hub", "fan")}
    )
    entity_registry.async_get_or_create("fan", "bond", "1", device_id=fan.id)
    room_device_id = entity_registry.async_get(harness.get_entity_id("status")).device_id
    for device_id in (fan.id, room_device_id):
        device_registry.async_update_device(device_id, area_id=area.id)
    assert list(await harness.call_action("get_forecast", area_id=area.id)) == ["living_room"]


@pytest.mark.parametrize(
    ("home_inputs", "expected_names"),
    [
        ({}, {"home": "Home"}),
        ({"thermostats": ["climate.home"]}, {"home_2": "Home", "home": "Home"}),
    ],
)
async def test_a_room_named_home_is_in_responses(harness, home_inputs, expected_names):
    harness.rooms = [SimulatedRoom("Home")]
    await harness.populate_history(days=0.1)
    await harness.set_up(home_inputs, thermostats=None)
    response = await harness.call_action("get_forecast")
    assert {key: room["name"] for key, room in response.items()} == expected_names


async def test_a_boiler_without_a_thermostat_finishes_learning(harness):
    def add_flame(_, states):
        states["binary_sensor.flame"] = "on" if harness.room.running else "off", {}

    harness.state_filter = add_flame
    await harness.populate_history(days=7.1)
    await harness.set_up({"demand": "binary_sensor.flame"})
    assert harness.get_state("status", "home").state == "ok"
