"""The first form suggests the rooms, the central plant and their meters."""

from unittest.mock import patch

from pytest_homeassistant_custom_component.common import MockConfigEntry

from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from tools.harness.forms import (
    add_to_area,
    get_suggested_values,
    open_home_form,
    register_entity,
    set_up_energy_dashboard,
)
from tools.harness.home import CELSIUS, KWH, WEATHER
from tools.harness.house import SimulatedRoom

SENSOR = "sensor.living_room_temperature"
GAS = {"device_class": "gas", "unit_of_measurement": "m³"}


async def accept_suggestions(harness, **changes):
    """Submit the first form as suggested, and return the flow's result."""
    form = await open_home_form(harness.hass)
    flows = harness.hass.config_entries.flow
    result = await flows.async_configure(form["flow_id"], get_suggested_values(form) | changes)
    harness.entry = result.get("result")
    await harness.settle()
    return result


def get_room_configs(harness):
    return {room.title: dict(room.data) for room in harness.entry.subentries.values()}


async def test_rooms_are_selected_and_gardens_freezers_and_pipes_are_not(harness):
    hass = harness.hass
    harness.rooms += [SimulatedRoom("Bedroom"), SimulatedRoom("Study")]
    add_to_area(hass, "Living room", SENSOR, "climate.living_room")
    add_to_area(hass, "Bedroom", "sensor.a_pipe", "sensor.bedroom_temperature")
    study = add_to_area(hass, "Study", "sensor.study_temperature")
    for area, probe in (("Behind the house", "a"), ("Pantry", "b"), ("Utility", "c")):
        add_to_area(hass, area, f"sensor.probe_{probe}")

    def add_probes(time, states):
        del states["climate.bedroom"], states["climate.study"]
        states["sensor.probe_a"] = (
            round(12 + 1.5 * harness.outdoors.get_temperature(time), 1),
            CELSIUS,
        )
        states["sensor.probe_b"] = -18, CELSIUS
        states["sensor.probe_c"] = states["sensor.a_pipe"] = 22 + 9 * (time.hour % 2), CELSIUS

    harness.state_filter = add_probes
    await harness.populate_history(days=2)
    ar.async_get(hass).async_update(study.id, temperature_entity_id="sensor.study_temperature")

    await accept_suggestions(harness)
    assert harness.entry.data == {"weather": WEATHER, "thermostats": ["climate.living_room"]}
    assert get_room_configs(harness) == {
        "Bedroom": {"temperature": "sensor.bedroom_temperature", "use": "bedroom"},
        "Living room": {"thermostats": ["climate.living_room"], "use": "living"},
        "Study": {"temperature": "sensor.study_temperature", "use": "living"},
    }
    response = await harness.call_action("get_forecast")
    assert list(response) == ["bedroom", "living_room", "study", "home"]


async def test_a_child_device_is_in_its_parents_area(harness):
    hass, devices = harness.hass, dr.async_get(harness.hass)
    MockConfigEntry(domain="test", entry_id="test").add_to_hass(hass)
    parent = devices.async_get_or_create(config_entry_id="test", identifiers={("test", "hub")})
    devices.async_update_device(parent.id, area_id=add_to_area(hass, "Lounge").id)
    child = devices.async_get_or_create_child(
        config_entry_id="test", identifiers={("test", "probe")}, parent_device_id=parent.id
    )
    register_entity(hass, SENSOR, device_id=child.id)
    await harness.populate_history(days=0)
    assert get_suggested_values(await open_home_form(hass))["rooms"] == ["lounge"]


async def test_areas_whose_names_collide_get_keys_of_their_own(harness):
    harness.rooms += [SimulatedRoom("A"), SimulatedRoom("B")]
    add_to_area(harness.hass, "Home", SENSOR)
    add_to_area(harness.hass, "Küche", "sensor.a_temperature")
    add_to_area(harness.hass, "Kuche", "sensor.b_temperature")
    await harness.populate_history(days=0.25)
    await accept_suggestions(harness)
    assert list(await harness.call_action("get_forecast")) == ["home_room", "kuche", "kuche_2"]


async def test_selected_rooms_are_validated_against_each_other_and_the_home(harness):
    hass = harness.hass
    add_to_area(hass, "Living room", SENSOR)
    await harness.populate_history(days=0)
    ar.async_get(hass).async_create("Study", temperature_entity_id=SENSOR)
    form = await open_home_form(hass)
    suggested = get_suggested_values(form)
    assert suggested["rooms"] == ["living_room"]

    async def get_errors(**changes):
        result = await hass.config_entries.flow.async_configure(
            form["flow_id"], suggested | changes
        )
        return result["errors"]

    assert await get_errors(rooms=["living_room", "study"]) == {"rooms": "shared_sensor"}
    errors = await get_errors(outdoor_temperature=SENSOR)
    assert errors == {"outdoor_temperature": "room_sensor_outdoors"}
    with patch("custom_components.indoor_forecast.const.MAX_ROOMS", 0):
        assert await get_errors() == {"rooms": "too_many_rooms"}


async def test_a_boiler_is_suggested_with_the_dashboards_gas_meter(harness):
    hass = harness.hass
    add_to_area(hass, "Living room", SENSOR)
    for area in ("freezer", "loft"):
        add_to_area(hass, f"Room with {area[0]}", f"sensor.{area}")
    hass.states.async_set("sensor.freezer", "20", CELSIUS)
    hass.states.async_set("sensor.loft", "unavailable", CELSIUS)
    hass.states.async_set("sensor.supply", "1200", GAS)
    for name in ("boiler_heating", "boiler_hot_water"):
        hass.states.async_set(f"binary_sensor.{name}", "on", {"device_class": "heat"})
    await set_up_energy_dashboard(hass, {"type": "gas", "stat_energy_from": "sensor.supply"})
    await harness.populate_history(days=0)
    assert get_suggested_values(await open_home_form(hass)) == {
        "weather": WEATHER,
        "rooms": ["living_room"],
        "thermostats": ["climate.living_room"],
        "demand": "binary_sensor.boiler_heating",
        "meter": "sensor.supply",
        "heat_source": "gas",
    }


async def test_device_meters_and_blinds_are_suggested(harness):
    hass = harness.hass
    meters = ("sensor.panel_heater", "sensor.tv", "sensor.heat_pump", "sensor.heat_pump_water")
    add_to_area(hass, "Living room", SENSOR, *meters[:2], "cover.south", "cover.terrace")
    for meter in meters:
        hass.states.async_set(meter, "10", KWH)
    hass.states.async_set("sensor.supply", "1200", GAS)
    hass.states.async_set("cover.south", "open", {"device_class": "shutter"})
    hass.states.async_set("cover.terrace", "open", {"device_class": "door"})
    gas = {"type": "gas", "stat_energy_from": "sensor.supply"}
    await set_up_energy_dashboard(hass, gas, devices=meters)
    await harness.populate_history(days=0)
    await accept_suggestions(harness)
    assert harness.entry.data["meter"] == "sensor.heat_pump"
    assert harness.entry.data["heat_source"] == "heat_pump"
    room = get_room_configs(harness)["Living room"]
    assert (room["meter"], room["blinds"]) == ("sensor.panel_heater", ["cover.south"])


async def test_a_motorized_window_is_suggested_as_a_window_and_a_shutter_as_a_blind(harness):
    add_to_area(harness.hass, "Living room", SENSOR, "cover.skylight", "cover.shutter")
    harness.hass.states.async_set("cover.skylight", "closed", {"device_class": "window"})
    harness.hass.states.async_set("cover.shutter", "open", {"device_class": "shutter"})
    await harness.populate_history(days=0)
    await accept_suggestions(harness)
    config = get_room_configs(harness)["Living room"]
    assert (config["windows"], config["blinds"]) == (["cover.skylight"], ["cover.shutter"])


async def test_a_suggested_heat_source_can_be_cleared(harness):
    await harness.populate_history(days=0)
    form = await open_home_form(harness.hass)
    assert form["data_schema"].schema["heat_source"].config["mode"] == "dropdown"


async def test_a_hot_room_that_is_aired_at_night_is_selected(harness):
    window = "binary_sensor.living_room_window"
    add_to_area(harness.hass, "Loft", SENSOR, window)

    def heat_by_day(time, states):
        del states["climate.living_room"]
        states[SENSOR] = 37 - 1.2 * abs(time.hour - 12), CELSIUS
        states[window] = "off", {"device_class": "window"}

    harness.state_filter = heat_by_day
    await harness.populate_history(days=2)
    await accept_suggestions(harness)
    assert get_room_configs(harness)["Loft"]["windows"] == [window]
