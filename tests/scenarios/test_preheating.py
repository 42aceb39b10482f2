"""Automations that act on `preheat_start`, which must fire once and not be learned as habit."""

from datetime import datetime, timedelta

import numpy as np
import pytest

from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from tools.preheat import run_day, set_up_automation

BEFORE_DAWN = "2027-01-13T03:00:00+01:00"


def get_start(harness):
    return datetime.fromisoformat(harness.get_state("preheat_start").state)


@pytest.mark.parametrize("now", [BEFORE_DAWN])
async def test_the_start_is_constant_once_it_has_passed(harness):
    await harness.populate_history(days=5)
    await harness.set_up()
    await set_up_automation(harness)
    starts = []
    while dt_util.now().hour < 7:
        if harness.room.setpoint == 21:
            starts.append(get_start(harness))
        await harness.advance_time(hours=0.25)
    assert 4 <= len(starts) <= 12
    assert len(set(starts)) == 1
    assert harness.room.air >= 20.5
    assert harness.get_state("preheat_start").attributes["time"] == "2027-01-14T06:00:00+00:00"
    assert get_start(harness) > dt_util.now() + timedelta(hours=20)


@pytest.mark.parametrize("now", [BEFORE_DAWN])
async def test_a_reload_does_not_fire_a_passed_start_again(harness):
    await harness.populate_history(days=3)
    await harness.set_up()
    await set_up_automation(harness)
    while harness.room.setpoint != 21:
        await harness.advance_time(hours=0.25)
    start, harness.room.setpoint = get_start(harness), 17
    await harness.advance_time(hours=0.25)
    await harness.reload()
    await harness.advance_time(hours=0.25)
    assert dt_util.now().hour < 7
    assert (get_start(harness), harness.room.setpoint) == (start, 17)


async def test_the_action_and_the_sensor_agree(home):
    for _ in range(3):
        response = await home.call_action("plan_preheat", temperature=21, time="07:00")
        assert datetime.fromisoformat(response["living_room"]["start"]) == get_start(home)
        await home.advance_time(hours=0.5)


async def test_daily_preheating_is_not_learned_as_the_schedule(harness):
    """The four days with preheating outweigh the three without."""
    await harness.populate_history(days=3)
    await harness.set_up()
    await set_up_automation(harness)
    days = [await run_day(harness) for _ in range(4)]
    assert {day.target_time for day in days} == {"07:00"}
    assert all(0.5 <= day.lead_hours <= 3.5 for day in days)
    assert np.ptp([day.comfort_lower for day in days]) <= 0.5
    automated_hours = np.nansum((await harness.coordinator.async_load_readings()).automated) / 4
    assert automated_hours == pytest.approx(sum(day.lead_hours for day in days), abs=1)


@pytest.mark.parametrize(("condition", "automated"), [("true", 0), ("has_value('{}')", 1)])
async def test_only_an_automation_that_reads_the_forecast_is_marked(home, condition, automated):
    condition = condition.format(home.get_entity_id("temperature_3h"))
    automation = {
        "triggers": {"trigger": "event", "event_type": "set_setpoint"},
        "conditions": f"{{{{ {condition} }}}}",
        "actions": {
            "action": "climate.set_temperature",
            "target": {"entity_id": "climate.living_room"},
            "data": {"temperature": "{{ trigger.event.data.setpoint }}"},
        },
    }
    await async_setup_component(home.hass, "automation", {"automation": automation})
    for setpoint, expected in ((23, automated), (21, 0)):
        home.hass.bus.async_fire("set_setpoint", {"setpoint": setpoint})
        await home.settle()
        readings = home.coordinator.data.prediction.readings
        assert (readings.heat_setpoint[-1], readings.automated[-1]) == (setpoint, expected)


async def test_a_setpoint_reported_minutes_late_keeps_its_scheduled_time(harness):
    publish = harness.publish
    harness.publish = lambda time: publish(min(time + timedelta(minutes=3), dt_util.now()))
    await harness.populate_history(days=3)
    await harness.set_up()
    assert harness.get_state("preheat_start").attributes["time"] == "2027-01-13T06:00:00+00:00"
