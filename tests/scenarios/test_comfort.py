"""Comfort and its alerts in Home Assistant."""

from dataclasses import replace

import numpy as np
import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.indoor_forecast.model.comfort import ComfortSettings, fit_comfort_model
from custom_components.indoor_forecast.model.core.constants import STEPS_PER_DAY
from custom_components.indoor_forecast.model.core.types import Readings
from custom_components.indoor_forecast.runtime import comfort_tracker
from homeassistant.setup import async_setup_component
from tools.harness.blueprints import install_automation
from tools.harness.house import SimulatedRoom, build_daily_schedule


@pytest.mark.parametrize("humidity", [0, 140, "unavailable", None])
async def test_comfort_works_whatever_the_humidity_sensor_says(harness, humidity):
    def add_humidity(time, states):
        if humidity is not None:
            states["sensor.humidity"] = (humidity, {"unit_of_measurement": "%"})

    harness.state_filter = add_humidity
    await harness.populate_history(days=1)
    await harness.set_up(humidity="sensor.humidity", comfort={"standard": "iso_7730"})
    attributes = harness.get_state("comfort").attributes
    assert 21 < attributes["lower"] < attributes["upper"] < 27
    assert np.isnan(harness.coordinator.data.comfort.assessment.humidity)
    await harness.hass.services.async_call(
        "indoor_forecast", "record_vote", {"vote": "too_cold"}, True
    )
    assert len(harness.coordinator.data.comfort.votes) == 1


async def test_a_risk_that_hovers_at_the_threshold_is_one_alert(home, monkeypatch):
    assess, risk = comfort_tracker.assess_comfort, 0.0

    def assess_with_risk(*args):
        assessment = assess(*args)
        probability = np.zeros_like(assessment.window_probability)
        probability[0, 10:] = risk
        return replace(assessment, risk=risk, window_probability=probability)

    monkeypatch.setattr(comfort_tracker, "assess_comfort", assess_with_risk)
    await home.advance_time(hours=0.25)
    await install_automation(
        home.hass, "notify_discomfort", room=home.get_entity_id("discomfort_expected")
    )
    calls = async_mock_service(home.hass, "persistent_notification", "create")
    for risk in (0.61, 0.58, 0.62, 0.45, 0.65, 0.5):  # noqa: B007
        await home.advance_time(hours=0.25)
        assert home.get_state("discomfort_expected").state == "on"
    await home.reload()
    assert home.get_state("discomfort_expected").state == "on"
    for risk in (0.7, 0.39, 0.55):  # noqa: B007
        await home.advance_time(hours=0.25)
    assert home.get_state("discomfort_expected").state == "off"
    assert len(calls) == 1


@pytest.mark.parametrize(
    "presence",
    [build_daily_schedule((7, 1), (8, 0), (21, 1), (22, 0)), build_daily_schedule((7, 1))],
)
async def test_a_bedroom_is_occupied_at_night_whatever_its_sensor_says(harness, presence):
    harness.room.presence = presence
    await harness.populate_history(days=3)
    await harness.set_up(use="bedroom", occupancy=["binary_sensor.{}_presence"])
    hourly_occupancy = await harness.get_forecast("occupancy")
    assert hourly_occupancy[9:18] == [100] * 9


async def test_a_bedroom_is_not_occupied_while_everyone_is_on_holiday(harness):
    harness.room.presence = build_daily_schedule((0, 0))
    harness.hass.states.async_set("person.ada", "not_home")
    harness.freezer.tick(5 * 86_400)
    await harness.populate_history(days=1)
    await harness.set_up(use="bedroom", occupancy=["binary_sensor.{}_presence"])
    assert max((await harness.get_forecast("occupancy"))[:18]) < 30


@pytest.mark.parametrize("now", ["2027-01-12T08:45:00+01:00"])
async def test_leaving_two_seconds_late_raises_no_alert(harness):
    harness.room.program = build_daily_schedule((6, 21), (9, 15), (16, 21), (22, 17))
    await harness.populate_history(days=3)
    await harness.set_up(occupancy=["binary_sensor.{}_presence"])
    harness.room.presence = build_daily_schedule((0, 1))
    await harness.advance_time(hours=0.25)
    harness.freezer.tick(1)
    harness.room.presence, harness.room.occupied = build_daily_schedule((0, 0)), False
    harness.publish()
    for _ in range(4):
        await harness.advance_time(hours=0.25)
        assert harness.get_state("discomfort_expected").state == "off"
    assert "cold" in (await harness.get_forecast("comfort"))[:3]


@pytest.mark.parametrize("now", ["2027-07-12T08:00:00+02:00"])
async def test_a_warm_nursery_alerts_only_once_it_gets_worse(harness):
    harness.outdoors.mean = 21
    harness.room.mode, harness.room.sun_kw = "off", 0.3
    harness.room.air = harness.room.structure = 23
    await harness.populate_history(days=3)
    await harness.set_up(use="nursery")
    assert harness.get_state("comfort").state == "warm"
    assert harness.get_state("comfort").attributes["upper"] == 20
    assert harness.get_state("discomfort_expected").state == "off"
    harness.room.extra_kw = 2
    await harness.advance_time(hours=1.5)
    assert harness.get_state("discomfort_expected").state == "on"


async def test_a_rooms_name_stays_text_in_a_notification(harness):
    harness.rooms = [SimulatedRoom("<b>=1+1 {{ 7 * 7 }}")]
    await harness.populate_history(days=1)
    await harness.set_up(comfort={"lower": 25})
    room = harness.get_entity_id("discomfort_expected")
    await install_automation(
        harness.hass,
        "notify_discomfort",
        room=room,
        daily=True,
        at="12:05:00",
        window_end="12:00:00",
    )
    calls = async_mock_service(harness.hass, "persistent_notification", "create")
    await harness.advance_time(hours=0.25)
    await harness.hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, True)
    assert calls[0].data["title"] == "Forecast for <b>=1+1 {{ 7 * 7 }}"
    assert "<" not in calls[0].data["message"]


@pytest.mark.parametrize("now", ["2027-01-12T04:00:00+01:00"])
async def test_the_preheat_blueprint_warms_the_morning_and_teaches_no_preference(harness):
    harness.room.program = build_daily_schedule((7, 21), (22, 15))
    await harness.populate_history(days=3)
    await harness.set_up()
    assert await async_setup_component(harness.hass, "input_text", {"input_text": {"memory": {}}})
    await install_automation(
        harness.hass,
        "precondition",
        room=harness.get_entity_id("discomfort_expected"),
        thermostat="climate.living_room",
        temperature=23,
        schedule="scheduled",
        memory="input_text.memory",
    )
    before = harness.get_state("comfort").attributes["lower"]
    await harness.advance_time(hours=3)
    assert harness.get_state("comfort").state == "comfortable"
    await harness.advance_time(hours=2)
    await harness.hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, True)
    history = await harness.coordinator.async_load_readings()
    boosted = history.heat_setpoint == 23
    assert boosted.sum() >= 4
    assert (history.automated[boosted] > 0).all()
    await harness.reload()
    assert harness.get_state("comfort").attributes["lower"] == before


@pytest.mark.parametrize("hours_a_day", [3, 12])
async def test_sixty_days_of_an_automation_leave_the_band_where_it_was(home, hours_a_day):
    before = (await home.coordinator.async_load_readings())[-3 * STEPS_PER_DAY :]
    columns = {name: np.tile(column, 21) for name, column in before.columns.items()}
    steps = np.arange(63 * STEPS_PER_DAY)
    columns["automated"] = is_automated = (steps >= 3 * STEPS_PER_DAY) & (
        steps % STEPS_PER_DAY < 4 * hours_a_day
    )
    columns["heat_setpoint"][is_automated] = 24
    # The warmth outlasts the automation.
    columns["indoor_temperature"][3 * STEPS_PER_DAY :] += 2
    after = Readings.from_columns(before.end + 60 * 86_400, **columns)
    first, last = (
        fit_comfort_model(readings, home.entry.runtime_data.shared.site, ComfortSettings())
        for readings in (before, after)
    )
    assert (last.day_band, last.night_band) == (first.day_band, first.night_band)
