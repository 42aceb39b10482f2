from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indoor_forecast_model.core.constants import (
    HORIZON_STEPS,
    HOUR_SECONDS,
    STEP_SECONDS,
    STEPS_PER_DAY,
    STEPS_PER_HOUR,
)
from indoor_forecast_model.core.forecast import Load
from indoor_forecast_model.core.plan import Plan
from indoor_forecast_model.core.types import Readings, Site, Weather
from indoor_forecast_model.forecaster.openings.inputs import BLINDS, WINDOW
from indoor_forecast_model.forecasting.calibration import RoomModel
from indoor_forecast_model.forecasting.pipeline import ForecastContext
from indoor_forecast_model.planning.opening_advice import Advice, AdviceRequest, advise_openings
from indoor_forecast_model.planning.opening_limits import compute_dew_point

MIDNIGHT = int(datetime(2027, 7, 12, tzinfo=UTC).timestamp())
ALWAYS = np.ones(HORIZON_STEPS)


def build_request(hour=23, indoor=27.0, outdoor=19.0, heat_wave=0.0, previous=None):
    """Describe a room with a steady daily cycle, whose mean temperatures are given."""
    origin = MIDNIGHT + hour * HOUR_SECONDS
    steps = np.arange(-7 * STEPS_PER_DAY, HORIZON_STEPS) + 1
    cycle = np.sin(2 * np.pi * (steps / STEPS_PER_DAY + (hour - 9) / 24))
    outdoor = outdoor + 5 * cycle + heat_wave * np.clip(steps / (8 * STEPS_PER_HOUR) - 1, 0, 1)
    is_past = steps <= 0
    readings = Readings.from_columns(
        origin, indoor_temperature=(indoor + cycle)[is_past], outdoor_temperature=outdoor[is_past]
    )
    weather = Weather(outdoor[~is_past], np.empty(0))
    context = ForecastContext.from_readings(RoomModel(), readings, weather, Site(50, 0, UTC))
    return AdviceRequest(
        context=context,
        plan=None,
        forecast=context.forecast(),
        comfort_lower=19 * ALWAYS,
        comfort_upper=26 * ALWAYS,
        is_raining=False,
        previous={WINDOW: Advice(), BLINDS: Advice()} | (previous or {}),
    )


def test_dew_point_matches_the_psychrometric_table():
    dew_points = compute_dew_point(np.array([25.0, 30.0]), np.array([60.0, 100.0]))
    assert dew_points == pytest.approx([16.7, 30], abs=0.1)


def test_a_comfortable_night_is_used_only_before_a_hot_day():
    assert advise_openings(build_request(indoor=23.5)) == {WINDOW: Advice(), BLINDS: Advice()}
    assert advise_openings(build_request(indoor=23.5, heat_wave=12))[WINDOW].is_active


def test_ventilation_waits_until_it_is_cooler_outside():
    request = build_request(hour=12, outdoor=28)
    advice = advise_openings(request)
    assert advice[BLINDS].is_active
    assert advice[WINDOW].period.start > request.forecast.origin + 2 * HOUR_SECONDS


def test_a_room_that_is_cold_now_is_neither_aired_nor_shaded():
    request = build_request(hour=9)
    assert all(advice.is_active for advice in advise_openings(request).values())
    comfort_lower = request.comfort_lower.copy()
    comfort_lower[:STEPS_PER_HOUR] = request.context.current_temperature + 0.5
    for advice in advise_openings(replace(request, comfort_lower=comfort_lower)).values():
        assert advice.period.start == request.forecast.origin + HOUR_SECONDS


def test_running_cooling_rules_out_ventilation_but_not_shading():
    request = build_request(hour=9)
    assert advise_openings(request)[WINDOW].is_active
    cooled = replace(request.forecast, run_time=Load(0 * ALWAYS, 0.3 * ALWAYS, 0, 0))
    advice = advise_openings(replace(request, forecast=cooled))
    assert advice[WINDOW] == Advice()
    assert advice[BLINDS].is_active


def test_ventilation_stays_above_an_idle_heating_setpoint():
    request = build_request()
    plan = Plan(25.5 * ALWAYS, np.nan * ALWAYS)
    advice = advise_openings(replace(request, forecast=replace(request.forecast, plan=plan)))
    assert not advice[WINDOW].is_active


def test_advice_that_has_just_ended_does_not_restart_for_two_hours():
    ended_at = MIDNIGHT + 23 * HOUR_SECONDS - STEP_SECONDS
    advice = advise_openings(build_request(previous={WINDOW: Advice(False, ended_at)}))
    assert advice[WINDOW].period.start == ended_at + 2 * HOUR_SECONDS


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(rain=st.slices(HORIZON_STEPS), is_active=st.booleans())
def test_no_advised_period_overlaps_rain(rain, is_active):
    request = build_request(previous={WINDOW: Advice(is_active)})
    precipitation = np.zeros(HORIZON_STEPS)
    precipitation[rain] = 1
    weather = replace(request.context.weather, precipitation=precipitation)
    request = replace(request, context=replace(request.context, weather=weather))
    period, times = advise_openings(request)[WINDOW].period, request.forecast.times
    assert period or precipitation.any()
    assert not period or not precipitation[(times > period.start) & (times <= period.end)].any()
