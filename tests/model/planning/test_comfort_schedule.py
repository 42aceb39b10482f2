"""The comfort schedule, over weeks in which the thermostat shows other setpoints."""

from datetime import UTC, datetime

import numpy as np

from indoor_forecast_model.core.constants import STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.plan import HEAT
from indoor_forecast_model.core.types import Readings, Site
from indoor_forecast_model.planning.comfort_schedule import (
    apply_listed_setpoints,
    update_comfort_schedule,
)

SITE = Site(52, 0, UTC)
MONDAY = int(datetime(2027, 1, 4, tzinfo=UTC).timestamp())
DAY_COUNT, LEARNING_DAYS = 70, 14
DAYS, DAY_STEPS = np.divmod(np.arange(DAY_COUNT * STEPS_PER_DAY), STEPS_PER_DAY)
HOURS = DAY_STEPS / STEPS_PER_HOUR
IS_WEEKEND = DAYS % 7 >= 5
PROGRAM = np.where((np.where(IS_WEEKEND, 9, 7) <= HOURS) & (HOURS < 22), 21.0, 17.0)
PROGRAM_WEEK = PROGRAM[: 7 * STEPS_PER_DAY]
RECOMMENDED = np.select([HOURS < 6, HOURS < 22], [22.5, 20.5], 16.0)
IS_EVENING = (HOURS >= 18) & (HOURS < 22)


def run_weeks(is_manual=False, manual_setpoint=np.nan):
    """Follow the recommendation after two weeks, except where `is_manual`."""
    is_automated = (DAYS >= LEARNING_DAYS) & ~np.asarray(is_manual)
    setpoints = np.where(is_manual, manual_setpoint, np.where(is_automated, RECOMMENDED, PROGRAM))
    readings = Readings.from_columns(
        MONDAY + STEP_SECONDS * (len(DAYS) - 1),
        indoor_temperature=np.full(len(DAYS), 20),
        heat_setpoint=setpoints,
        automated=is_automated,
    )
    schedule = None
    for row in range(LEARNING_DAYS * STEPS_PER_DAY, len(readings), 7 * STEPS_PER_HOUR):
        schedule = update_comfort_schedule(schedule, readings[:row], SITE)
    return schedule


def test_does_not_drift_towards_recommended_setpoints():
    np.testing.assert_array_equal(run_weeks().week[:, HEAT], PROGRAM_WEEK)


def test_ignores_changes_on_single_days():
    is_manual = np.isin(DAYS, [16, 26, 34, 45]) & IS_EVENING
    np.testing.assert_array_equal(run_weeks(is_manual, 23).week[:, HEAT], PROGRAM_WEEK)


def test_takes_up_a_change_that_people_repeat_and_keeps_it():
    is_manual = (DAYS >= 21) & (DAYS < 28) & IS_EVENING
    expected = np.where(IS_EVENING, 22, PROGRAM)[: len(PROGRAM_WEEK)]
    np.testing.assert_array_equal(run_weeks(is_manual, 22).week[:, HEAT], expected)


def test_outlasts_a_month_with_the_thermostat_off():
    is_off = (DAYS >= 19) & (DAYS < 50)
    np.testing.assert_array_equal(run_weeks(is_off, np.nan).week[:, HEAT], PROGRAM_WEEK)


def test_a_shortened_block_of_a_helper_leaves_the_usual_setback():
    listed = np.where((PROGRAM == 21) & ~IS_EVENING, 20, np.nan)[: len(PROGRAM_WEEK)]
    week = apply_listed_setpoints(run_weeks(), listed, HEAT).week[:, HEAT]
    np.testing.assert_array_equal(week, np.nan_to_num(listed, nan=17))
