"""Rooms and the home are created, changed and removed through the forms."""

from pathlib import Path
from unittest.mock import patch

import pytest

from custom_components.indoor_forecast.config.comfort import parse_comfort_settings
from homeassistant.util.unit_system import METRIC_SYSTEM, US_CUSTOMARY_SYSTEM
from tools.harness.forms import (
    get_suggested_values,
    open_home_form,
    open_room_form,
    submit_home_form,
    submit_room_form,
)
from tools.harness.home import WEATHER

SENSOR = "sensor.living_room_temperature"


async def test_without_areas_a_second_form_asks_for_a_room(harness):
    await harness.populate_history(days=0)
    harness.hass.states.async_set("weather.station", "sunny")
    flows = harness.hass.config_entries.flow
    flow_id = (await open_home_form(harness.hass))["flow_id"]
    refused = await flows.async_configure(flow_id, {"weather": "weather.station"})
    assert refused["errors"] == {"weather": "no_forecast"}
    assert (await flows.async_configure(flow_id, {"weather": WEATHER}))["step_id"] == "room"
    room = {"name": " Den ", "temperature": SENSOR, "comfort": {}}
    harness.entry = (await flows.async_configure(flow_id, room))["result"]
    await harness.settle()
    assert list(await harness.call_action("get_forecast")) == ["den"]


async def test_rooms_are_added_changed_and_removed(home):
    hass, store = home.hass, Path(home.hass.config.path(".storage/indoor_forecast"))
    thermostats = ["climate.living_room"]
    await submit_room_form(home, name="Den", thermostats=thermostats)
    living_room, den = home.entry.subentries
    assert home.get_entity_id("heating_energy_next_24h", 1) is None

    await submit_room_form(home, den, name="Snug", thermostats=thermostats, rated_power=2)
    assert list(await home.call_action("get_forecast")) == ["living_room", "snug"]
    metered, rated = (float(home.get_state("heating_energy_next_24h", n).state) for n in (0, 1))
    assert rated == pytest.approx(metered, rel=0.25)

    hass.config_entries.async_remove_subentry(home.entry, den)
    await home.settle()
    assert {directory.name for directory in store.iterdir()} == {"home", living_room}
    await hass.config_entries.async_remove(home.entry.entry_id)
    assert not list(store.glob("*"))


async def test_a_central_plant_can_be_added_later(home):
    await submit_home_form(home, thermostats=["climate.living_room"])
    assert float(home.get_state("heating_time_next_24h", "home").state) > 2


async def test_a_room_past_the_limit_is_refused(harness):
    await harness.populate_history(days=0)
    await harness.set_up()
    with patch("custom_components.indoor_forecast.const.MAX_ROOMS", 1):
        assert (await open_room_form(harness))["reason"] == "too_many_rooms"


async def test_typed_temperatures_survive_a_switch_of_unit_system(harness):
    await harness.populate_history(days=0)
    await harness.set_up()
    (room_id,) = harness.entry.subentries
    room = {"name": "Cellar", "temperature": SENSOR}
    typed = {"max_boost": 1.8, "comfort": {"lower": 36.5, "upper": 45.0}}
    harness.hass.config.units = US_CUSTOMARY_SYSTEM
    await submit_room_form(harness, room_id, **room, **typed)
    assert get_suggested_values(await open_room_form(harness, room_id)) == room | typed

    harness.hass.config.units = METRIC_SYSTEM
    shown = get_suggested_values(await open_room_form(harness, room_id))
    assert shown == room | {"max_boost": 1.0, "comfort": {"lower": 2.5, "upper": 7.2}}
    await submit_room_form(harness, room_id, **shown)
    stored = harness.entry.subentries[room_id].data
    assert (parse_comfort_settings(stored).upper, stored["max_boost"]) == (7.2, 1.0)


@pytest.mark.parametrize(("stored", "celsius"), [(19, 19), (66.2, 19), (38.3, 3.5)])
def test_a_version_1_lower_edge_is_read_in_the_unit_that_fits(stored, celsius):
    assert parse_comfort_settings({"comfort": {"lower": stored}}).lower == pytest.approx(celsius)
