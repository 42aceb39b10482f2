import numpy as np
import pytest

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY
from indoor_forecast_model.core.plan import MAX_PLAN_STEPS, Plan
from indoor_forecast_model.forecasting.calibration import RoomModel
from indoor_forecast_model.forecasting.pipeline import ForecastContext


@pytest.fixture(scope="module")
def room(plain_room):
    return plain_room(future_steps=MAX_PLAN_STEPS)


@pytest.fixture(scope="module")
def context(room):
    return ForecastContext.from_readings(RoomModel(), room.past, room.weather, room.site)


def compute_daily_means(series):
    return series.reshape(-1, STEPS_PER_DAY).mean(axis=1)


def test_a_longer_plan_agrees_with_a_short_one_over_two_days(context):
    short, long = (context.forecast(Plan.create_off(n)) for n in (HORIZON_STEPS, MAX_PLAN_STEPS))
    np.testing.assert_allclose(long.temperature[:HORIZON_STEPS], short.temperature, atol=0.25)
    np.testing.assert_allclose(long.upper[:HORIZON_STEPS], short.upper, atol=0.25)
    assert np.abs(np.diff(long.temperature[STEPS_PER_DAY:])).max() < 0.25


def test_two_weeks_follow_the_schedule_and_the_weather(room, context):
    forecast = context.forecast(Plan.create_baseline(MAX_PLAN_STEPS))
    assert np.abs(forecast.temperature - room.future.indoor_temperature).mean() < 0.5
    predicted, observed = map(compute_daily_means, (forecast.power.total, room.future.hvac_power))
    np.testing.assert_allclose(predicted, observed, rtol=0.2)
    assert np.corrcoef(predicted, observed)[0, 1] > 0.8


def test_an_unheated_room_approaches_the_outdoor_temperature_with_a_widening_interval(context):
    forecast = context.forecast(Plan.create_off(MAX_PLAN_STEPS))
    # The room's internal gains hold it 3 K above the outdoor temperature.
    expected = forecast.outdoor_temperature[-3 * STEPS_PER_DAY :].mean() + 3
    assert forecast.lower[-1] < expected < forecast.upper[-1]
    assert (np.diff(compute_daily_means(forecast.upper - forecast.lower)[:8]) > 0).all()


def test_a_plan_beyond_the_limit_is_rejected(context):
    with pytest.raises(ValueError, match="limit of 1344"):
        context.forecast(Plan.create_off(MAX_PLAN_STEPS + 1))
