from dataclasses import replace

import numpy as np
import pytest

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.plan import Plan
from indoor_forecast_model.forecasting.calibration import RoomModel
from indoor_forecast_model.forecasting.duty_limit import correct_duty_limit
from indoor_forecast_model.forecasting.pipeline import ForecastContext


def build_heating_plan(setpoints):
    return Plan(setpoints + np.zeros(HORIZON_STEPS), np.full(HORIZON_STEPS, np.nan))


def build_context(room):
    return ForecastContext.from_readings(RoomModel(), room.past, room.weather, room.site)


@pytest.fixture(scope="module")
def heated_contexts(simulated_rooms):
    contexts = [
        build_context(room)
        for room in simulated_rooms
        if np.isfinite(room.past.heat_setpoint[-STEPS_PER_DAY:]).all()
    ]
    assert len(contexts) > 10
    return contexts


def test_the_baseline_plan_gives_the_baseline_forecast(heated_contexts):
    for context in heated_contexts:
        baseline = context.forecast()
        for plan, load in ((baseline.plan, "heating"), (Plan.create_baseline(), "total")):
            forecast = context.forecast(plan)
            for name in ("temperature", "lower", "upper"):
                actual, expected = getattr(forecast, name), getattr(baseline, name)
                np.testing.assert_allclose(actual, expected, atol=1e-3)
            actual, expected = getattr(forecast.run_time, load), getattr(baseline.run_time, load)
            np.testing.assert_allclose(actual, expected, atol=1e-3)


def test_raising_every_setpoint_lowers_neither_temperature_nor_energy(heated_contexts):
    rng = np.random.default_rng(0)
    for context in heated_contexts:
        random_setpoints = rng.uniform(14, 23, 8).repeat(HORIZON_STEPS // 8)
        for setpoints in (context.forecast().plan.heat_setpoint, random_setpoints):
            plans = [build_heating_plan(setpoints + offset) for offset in (-0.3, 0, 0.2, 1, 3)]
            forecasts = [context.forecast(plan) for plan in plans]
            temperatures = [forecast.temperature.mean() for forecast in forecasts]
            loads = [(forecast.power or forecast.run_time).heating.sum() for forecast in forecasts]
            assert (np.diff(temperatures) >= -1e-4).all()
            assert (np.diff(loads) >= -1e-3).all()


def test_load_is_exactly_zero_while_off(heated_contexts):
    is_off = np.arange(HORIZON_STEPS) % 40 < 15
    for context in heated_contexts:
        forecast = context.forecast(build_heating_plan(np.where(is_off, np.nan, 23)))
        for load in filter(None, (forecast.run_time, forecast.power)):
            assert not load.heating[is_off].any()
            assert not load.cooling.any()


def test_a_setpoint_is_held_and_a_low_one_does_not_cool(plain_room):
    context = build_context(plain_room(hour=12))
    held, lowered, off = (
        context.forecast(build_heating_plan(setpoint)).temperature[:STEPS_PER_DAY]
        for setpoint in (22.0, 5.0, np.nan)
    )
    assert np.abs(held[4 * STEPS_PER_HOUR :] - 22).max() < 0.6
    np.testing.assert_allclose(lowered, off, atol=0.01)


def test_the_plant_has_full_output_in_the_hour_before_its_scheduled_start(plain_room):
    context = build_context(plain_room(hour=8))
    duty_limit = context.output.thermal_model.max_duty[:, 0, 0]
    assert duty_limit[20 * STEPS_PER_HOUR : 22 * STEPS_PER_HOUR].min() >= 1


def test_a_limit_is_kept_where_every_request_for_full_output_was_unmet(plain_room):
    history = plain_room().past
    # On two of 14 days, the thermostat requests 25 °C at noon, and the plant does not run.
    days, day_steps = np.divmod(np.arange(len(history)), STEPS_PER_DAY)
    is_unmet = np.isin(days, (5, 9)) & (np.abs(day_steps - 12 * STEPS_PER_HOUR) <= STEPS_PER_HOUR)
    history = replace(
        history,
        heat_setpoint=np.where(is_unmet, 25, history.heat_setpoint),
        heating=np.where(is_unmet, 0, history.heating),
    )
    model = build_context(plain_room()).output.thermal_model
    model = model._replace(max_duty=np.full_like(model.max_duty, 0.5))
    duty_limit = correct_duty_limit(model, history, np.zeros(1, int)).max_duty[:, 0, 0]
    assert duty_limit[12 * STEPS_PER_HOUR] == pytest.approx(0.5)
    assert duty_limit[16 * STEPS_PER_HOUR] >= 1
