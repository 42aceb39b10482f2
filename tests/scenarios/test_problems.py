"""What is a fault, and what only looks like one."""

import numpy as np
from pytest_homeassistant_custom_component.common import async_capture_events


async def collect_alarms(harness, hours):
    events = async_capture_events(harness.hass, "state_changed")
    await harness.advance_time(hours)
    states = [
        e.data["new_state"]
        for e in events
        if e.data["entity_id"] == harness.get_entity_id("problem")
    ]
    return [state for state in states if state.state == "on"]


async def test_failed_heating_is_found_kept_over_a_restart_and_not_learned(harness):
    await harness.populate_history(days=9)
    await harness.set_up()
    harness.room.broken = True
    (alarm,) = await collect_alarms(harness, hours=6)
    assert alarm.attributes["reason"] == "heating_ineffective"
    await harness.reload()
    assert harness.get_state("problem").attributes == alarm.attributes
    assert np.isnan(
        (await harness.coordinator.async_load_readings()).indoor_temperature[-12:]
    ).all()
    harness.room.broken = False
    await harness.advance_time(hours=3)
    assert harness.get_state("problem").state == "off"


async def test_the_night_after_a_wood_stove_is_no_failure(harness):
    await harness.populate_history(days=9)
    await harness.set_up()
    await harness.advance_time(hours=5)
    harness.room.extra_kw = 2.5
    await harness.advance_time(hours=4)
    harness.room.extra_kw = 0
    assert not await collect_alarms(harness, hours=12)


async def test_a_stove_does_not_distort_the_heatings_strength(harness):
    def set_stove_power(time):
        harness.room.extra_kw = 2.5 * (time.day % 3 == 0 and 17 <= time.hour < 21)

    await harness.populate_history(days=10, each=set_stove_power)
    await harness.set_up()
    predicted = (await harness.call_action("simulate", plan=[{"heat": 25}]))["living_room"][
        "forecast"
    ][2]
    harness.room.setpoint = 25
    await harness.advance_time(hours=3)
    assert abs(predicted["temperature"] - harness.room.air) < 1


async def test_a_boilers_own_timer_is_learned_and_is_no_problem(harness):
    def apply_boiler_timer(time):
        harness.room.broken = 13 <= time.hour < 17

    await harness.populate_history(days=14, each=apply_boiler_timer)
    await harness.set_up()
    assert (await harness.get_forecast())[4] < 20
    await harness.advance_time(hours=1)
    harness.room.broken = True
    assert not await collect_alarms(harness, hours=4)
