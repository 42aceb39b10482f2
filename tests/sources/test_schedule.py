from dataclasses import replace
from datetime import UTC, time

import numpy as np
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.indoor_forecast.model.core.constants import STEPS_PER_DAY
from custom_components.indoor_forecast.model.core.types import Readings, Site
from custom_components.indoor_forecast.sources.schedule import WeeklySchedule, async_fetch_schedule
from homeassistant.core import SupportsResponse

MONDAY_NOON = 1_799_064_000


def test_there_is_no_plan_while_the_thermostat_is_off_against_its_schedule():
    schedule, site = WeeklySchedule(((7, 22, 21),)), Site(52, 0, UTC)
    readings = Readings.from_columns(
        MONDAY_NOON,
        indoor_temperature=np.full(STEPS_PER_DAY, 20),
        heat_setpoint=np.full(STEPS_PER_DAY, 21.0),
    )
    assert schedule.get_plan(readings, site).heat_setpoint[0] == 21
    for setpoints in (np.r_[readings.heat_setpoint[1:], np.nan], np.full(STEPS_PER_DAY, np.nan)):
        assert schedule.get_plan(replace(readings, heat_setpoint=setpoints), site) is None


async def test_a_block_is_read_in_the_unit_that_its_value_implies(hass):
    blocks = [
        {"from": time(7), "to": time(9), "data": {"temperature": value}} for value in (20, 68)
    ]
    hass.states.async_set("schedule.heating", "on")
    async_mock_service(
        hass,
        "schedule",
        "get_schedule",
        response={"schedule.heating": {"tuesday": blocks}},
        supports_response=SupportsResponse.ONLY,
    )
    schedule = await async_fetch_schedule(hass, "schedule.heating")
    assert schedule.blocks == ((31, 33, 20), (31, 33, 20))


async def test_a_missing_or_failing_helper_gives_no_schedule(hass):
    assert await async_fetch_schedule(hass, "schedule.heating") is None
    hass.states.async_set("schedule.heating", "on")
    assert await async_fetch_schedule(hass, "schedule.heating") is None
