from dataclasses import replace

import numpy as np
import pytest

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_HOUR
from indoor_forecast_model.core.plan import Plan
from indoor_forecast_model.forecasting.calibration import RoomModel
from indoor_forecast_model.forecasting.pipeline import ForecastContext
from indoor_forecast_model.forecasting.schedule import SetpointStep
from indoor_forecast_model.planning.preheat import find_preheat_target, plan_preheat

TARGET_STEP = 6 * STEPS_PER_HOUR


def build_context(room):
    return ForecastContext.from_readings(RoomModel(), room.past, room.weather, room.site)


def plan_for_morning(room, temperature, cooling=False, interval_scale=1.0):
    """Return the preheat for the next 06:00, and its lead in hours."""
    time = room.past.end + (6 * 3600 - room.past.end) % 86_400
    target = SetpointStep(time, temperature, cooling)
    preheat = plan_preheat(build_context(room), None, target, interval_scale)
    return preheat, (time - preheat.start) / 3600


@pytest.mark.parametrize(("outdoor", "sign"), [(3, 1), (33, -1)])
def test_the_lead_covers_the_recovery_time_without_hours_to_spare(plain_room, outdoor, sign):
    room = plain_room(outdoor=outdoor, sign=sign)
    margins = sign * (room.future.indoor_temperature[TARGET_STEP - 1 :] - 21) + 0.5
    recovery_hours = np.argmax(margins >= 0) / STEPS_PER_HOUR
    preheat, lead_hours = plan_for_morning(room, 21, cooling=sign < 0)
    assert preheat.reachable
    assert recovery_hours <= lead_hours <= 2


def test_the_start_barely_depends_on_the_hour_of_the_request(plain_room):
    leads = [plan_for_morning(plain_room(13, hour), 21)[1] for hour in range(7, 28, 2)]
    assert np.ptp(leads) <= 0.75


def test_simulating_the_start_gives_the_reported_temperature(plain_room):
    room = plain_room()
    preheat, lead_hours = plan_for_morning(room, 20.5)
    context = build_context(room)
    schedule = context.setpoint_forecast.get_plan()
    has_started = np.arange(HORIZON_STEPS) >= TARGET_STEP - lead_hours * STEPS_PER_HOUR
    plan = Plan(np.fmax(schedule.heat_setpoint, 20.5 * has_started), schedule.cool_setpoint)
    temperature = context.forecast(plan).temperature[TARGET_STEP - 1]
    assert temperature == pytest.approx(preheat.temperature, abs=0.1)


def test_a_lower_temperature_or_a_narrower_interval_shortens_the_lead(plain_room):
    def get_lead(temperature, interval_scale=1.0):
        return plan_for_morning(plain_room(), temperature, interval_scale=interval_scale)[1]

    assert get_lead(15) == 0
    assert get_lead(19.5) < get_lead(21)
    assert get_lead(20, interval_scale=0.1) < get_lead(20, interval_scale=2)


def test_an_unreachable_temperature_reports_the_closest_one(plain_room):
    preheat, _ = plan_for_morning(plain_room(), 35)
    assert not preheat.reachable
    assert 21 < preheat.lower < preheat.temperature < preheat.upper < 32


@pytest.mark.parametrize(("setpoint", "expected_hours"), [(17, 6), (23, 30), (15, None)])
def test_the_target_never_overrules_a_manual_setpoint(plain_room, setpoint, expected_hours):
    room = plain_room()
    history = replace(room.past, heat_setpoint=np.r_[room.past.heat_setpoint[:-1], setpoint])
    target = find_preheat_target(build_context(room._replace(past=history)), None)
    assert (target and (target.time - history.end) / 3600) == expected_hours
