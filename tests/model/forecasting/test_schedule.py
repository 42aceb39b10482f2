from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from indoor_forecast_model.core.constants import STEP_SECONDS, STEPS_PER_DAY
from indoor_forecast_model.core.types import Readings, SetpointState, Site
from indoor_forecast_model.forecasting.schedule import (
    SetpointStep,
    find_next_setpoint_step,
    infer_schedule,
)


def assert_schedule_is_inferred(room, history):
    expected = np.r_[room.past.heat_setpoint[-1], room.future.heat_setpoint[:-1]]
    np.testing.assert_equal(infer_schedule(history, room.site).heat_setpoint, expected)


def test_a_regular_schedule_is_inferred_exactly(plain_room):
    room = plain_room()
    assert_schedule_is_inferred(room, room.past)


@pytest.mark.parametrize(("outdoor", "sign"), [(3, 1), (30, -1)])
def test_the_next_step_is_the_next_increase_of_demand(plain_room, outdoor, sign):
    room = plain_room(outdoor=outdoor, sign=sign)
    step = find_next_setpoint_step(infer_schedule(room.past, room.site), room.past.end)
    assert step == SetpointStep(room.past.end + 6 * 3600, 21, cooling=sign < 0)


def test_daily_preheating_by_an_automation_is_ignored(plain_room):
    room = plain_room()
    is_preheating = np.isin(room.past.times % 86_400 // 3600, [4, 5])
    setpoints = np.where(is_preheating, 21, room.past.heat_setpoint)
    history = replace(room.past, heat_setpoint=setpoints, automated=is_preheating * 1.0)
    assert_schedule_is_inferred(room, history)


@pytest.mark.parametrize(
    ("column", "value"),
    [("indoor_temperature", np.nan), ("setpoint_state", SetpointState.UNKNOWN), ("automated", 1)],
)
def test_days_that_do_not_show_the_routine_are_ignored(plain_room, column, value):
    room = plain_room()
    is_affected = np.isin(np.arange(len(room.past)) // STEPS_PER_DAY, range(7, 13))
    history = replace(
        room.past,
        heat_setpoint=np.where(is_affected, np.nan, room.past.heat_setpoint),
        **{column: np.where(is_affected, value, room.past.columns[column])},
    )
    assert_schedule_is_inferred(room, history)


@pytest.mark.parametrize("setpoint", [12, np.nan])
def test_a_past_week_of_absence_is_not_the_routine(plain_room, setpoint):
    room = plain_room()
    is_absent = np.isin(np.arange(len(room.past)) // STEPS_PER_DAY, range(6, 13))
    setpoints = np.where(is_absent, setpoint, room.past.heat_setpoint)
    assert_schedule_is_inferred(room, replace(room.past, heat_setpoint=setpoints))


def test_the_schedule_follows_a_change_of_the_clocks():
    zone = ZoneInfo("Europe/Berlin")
    end = int(datetime(2027, 3, 27, 23, tzinfo=zone).timestamp())
    for elapsed_days in (0, 2):
        origin = end + 86_400 * elapsed_days
        times = origin + STEP_SECONDS * np.arange(1 - 9 * STEPS_PER_DAY, 1)
        hours = np.array([datetime.fromtimestamp(time, zone).hour for time in times])
        history = Readings.from_columns(
            origin,
            indoor_temperature=np.full(len(times), 20),
            heat_setpoint=np.where((hours >= 7) & (hours < 22), 21, 17),
        )
        step = find_next_setpoint_step(infer_schedule(history, Site(52, 13, zone)), origin)
        assert step.time == datetime(2027, 3, 28 + elapsed_days, 7, tzinfo=zone).timestamp()


@pytest.mark.parametrize("setback", [12, np.nan])
@pytest.mark.parametrize(
    ("absence_days", "hours_since_return"), [(15, 1), (20, 1), (20, 60), (25, 30), (35, 30)]
)
def test_the_routine_resumes_after_a_long_absence(
    plain_room, setback, absence_days, hours_since_return
):
    absence = (setback, -24 * absence_days - hours_since_return, -hours_since_return)
    room, routine = (plain_room(days=40, hour=10, holds=holds) for holds in ([absence], []))
    actual, expected = (infer_schedule(each.past, each.site) for each in (room, routine))
    np.testing.assert_array_equal(actual.heat_setpoint, expected.heat_setpoint)


def test_a_room_that_is_heated_on_demand_keeps_its_low_schedule(plain_room):
    room = plain_room(days=21, hour=18, holds=[(12, -600, -6), (12, -3, 48)])
    assert set(infer_schedule(room.past, room.site).heat_setpoint) == {12}


@pytest.mark.parametrize("hours_since_start", [0.5, 5])
def test_a_room_that_is_heated_every_few_days_keeps_its_low_setpoint_at_night(
    plain_room, hours_since_start
):
    uses = [(21, -96 * index - 2, -96 * index) for index in range(1, 7)]
    last_use = (21, -hours_since_start, 2 - hours_since_start)
    room = plain_room(days=28, hour=18, holds=[(12, -700, 48), *uses, last_use])
    setpoints = infer_schedule(room.past, room.site).heat_setpoint
    assert set(setpoints[STEPS_PER_DAY // 4 : STEPS_PER_DAY // 2]) == {12}
