"""Dividing a central plant among rooms."""

import numpy as np

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEP_SECONDS
from indoor_forecast_model.planning.optimizer.capacity import (
    HISTORY_STEPS,
    Usage,
    compute_plant_share,
)

ORIGIN = HISTORY_STEPS * STEP_SECONDS
IS_FIRST_SHIFT = np.arange(HISTORY_STEPS) // 8 % 2 == 0
PLANNED = np.r_[np.ones(8), np.zeros(HORIZON_STEPS - 8)]


def build_rooms(first_history, second_history, draw=1.0):
    return {
        "first": Usage(0, np.r_[first_history, 0 * PLANNED], draw),
        "second": Usage(0, np.r_[second_history, PLANNED], draw),
    }


def test_rooms_that_have_run_together_are_not_limited():
    share = compute_plant_share("first", build_rooms(IS_FIRST_SHIFT, IS_FIRST_SHIFT), None, ORIGIN)
    np.testing.assert_array_equal(share.capacity_share, 1)
    assert share.full_power_kw is None


def test_a_room_gets_its_fair_share_while_another_plans_to_use_the_plant():
    share = compute_plant_share("first", build_rooms(IS_FIRST_SHIFT, ~IS_FIRST_SHIFT), None, ORIGIN)
    np.testing.assert_array_equal(share.capacity_share, np.where(PLANNED, 0.5, 1))


def test_a_meter_shows_a_plant_that_cannot_supply_both_rooms():
    second_history = np.arange(HISTORY_STEPS) < 8
    rooms = build_rooms(IS_FIRST_SHIFT, second_history, draw=2.0)
    power = Usage(0, np.where(second_history, 3.0, 2.0 * IS_FIRST_SHIFT))
    share = compute_plant_share("first", rooms, power, ORIGIN)
    assert share.full_power_kw == 2
    np.testing.assert_allclose(share.capacity_share, np.where(PLANNED, 0.75, 1), rtol=0.02)


def test_an_idle_plant_limits_nothing():
    idle = np.zeros(HISTORY_STEPS)
    share = compute_plant_share("first", build_rooms(idle, idle), Usage(0, idle), ORIGIN)
    assert (share.capacity_share, share.full_power_kw) == (1, None)
