from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.plan import Plan
from indoor_forecast_model.core.types import NO_WEATHER, Weather
from indoor_forecast_model.forecaster.openings.fit import fit_opening_model
from indoor_forecast_model.forecasting.calibration import RoomModel, fit_room_model
from indoor_forecast_model.forecasting.pipeline import ForecastContext, forecast_room

HISTORY_STEPS = 10 * STEPS_PER_DAY + 21 * STEPS_PER_HOUR
"""The origin is at 21:00."""
NEVER = np.zeros(HORIZON_STEPS)
ALWAYS = np.ones(HORIZON_STEPS)
TONIGHT = (np.arange(HORIZON_STEPS) < 9 * STEPS_PER_HOUR).astype(float)


def sample_use(seed):
    """Return a history of random 6-hour blocks, which ends unused."""
    blocks = np.random.default_rng(seed).random(HISTORY_STEPS) < 0.3
    return np.append(blocks.repeat(6 * STEPS_PER_HOUR)[: HISTORY_STEPS - 8], np.zeros(8))


def build_plan(window_open=NEVER, blinds_closed=NEVER):
    return replace(Plan.create_baseline(), window_open=window_open, blinds_closed=blinds_closed)


def split_history(readings):
    future = readings[HISTORY_STEPS:]
    return readings[:HISTORY_STEPS], Weather(future.outdoor_temperature, future.irradiance)


@pytest.fixture(scope="module", params=[50, 300], ids=["tilted", "wide_open"])
def room(request, simulate_summer_room):
    """Return a fitted context, and a function that simulates the true outcome of a plan."""

    def simulate(window_open=NEVER, blinds_closed=NEVER):
        openings = np.r_[sample_use(0), window_open], np.r_[sample_use(1), blinds_closed]
        return simulate_summer_room(*openings, request.param)

    site, readings = simulate()
    history, weather = split_history(readings)
    context = ForecastContext.from_readings(fit_room_model(history, site), history, weather, site)
    return context, lambda **plan: simulate(**plan)[1].indoor_temperature[HISTORY_STEPS:]


@pytest.mark.parametrize("plan", [{"window_open": TONIGHT}, {"blinds_closed": ALWAYS}])
def test_the_effect_is_learned_from_the_history(room, plan):
    context, simulate = room
    expected = simulate(**plan) - simulate()
    planned, closed = context.forecast(build_plan(**plan)), context.forecast(build_plan())
    effect = planned.temperature - closed.temperature
    assert np.abs(effect - expected).mean() < 0.2 * np.abs(expected).mean()


def test_a_planned_window_narrows_the_night_although_the_blinds_are_not_planned(room):
    context, _ = room
    window_only = context.forecast(replace(Plan.create_baseline(), window_open=TONIGHT))
    both = context.forecast(build_plan(TONIGHT))
    night = 5 * STEPS_PER_HOUR
    expected_width = (both.upper - both.lower)[night]
    assert (window_only.upper - window_only.lower)[night] == pytest.approx(expected_width, rel=0.1)


def test_an_irregularly_opened_window_does_not_raise_the_upper_bound_at_night(room):
    context, simulate = room
    unplanned, closed = context.forecast(), context.forecast(build_plan())
    night = slice(9 * STEPS_PER_HOUR)
    assert (unplanned.upper[night] <= closed.upper[night] + 1e-3).all()
    # The sensor rounds to 0.1 K, both at the origin and later.
    assert (simulate()[night] <= unplanned.upper[night] + 0.2).all()
    assert unplanned.lower[night].mean() < closed.lower[night].mean() - 0.2


def test_without_sensors_the_prior_applies_and_the_interval_is_wider(room):
    context, _ = room
    unknown = np.full(HISTORY_STEPS, np.nan)
    readings = replace(context.readings, window_open=unknown, blinds_closed=unknown)
    unfitted = ForecastContext.from_readings(RoomModel(), readings, context.weather, context.site)
    usual, aired = unfitted.forecast(), unfitted.forecast(build_plan(TONIGHT))
    dawn = 8 * STEPS_PER_HOUR
    assert aired.temperature[dawn] < usual.temperature[dawn] - 2
    assert (aired.upper - aired.lower)[dawn] > 2 * (usual.upper - usual.lower)[dawn]
    np.testing.assert_allclose(
        unfitted.forecast(build_plan()).temperature, usual.temperature, atol=1e-3
    )


def test_a_window_opened_on_a_summer_night_is_expected_to_stay_open(simulate_summer_room):
    window_open = np.r_[np.zeros(HISTORY_STEPS - 1), 1, TONIGHT]
    site, readings = simulate_summer_room(window_open, 0 * window_open)
    history, weather = split_history(readings)
    forecast = forecast_room(fit_room_model(history, site), history, weather, site)
    night = slice(9 * STEPS_PER_HOUR)
    actual = readings.indoor_temperature[HISTORY_STEPS:][night]
    assert forecast.temperature[night].min() == pytest.approx(actual.min(), abs=1.5)
    assert (forecast.lower[night] < actual).all()


def test_a_thermostat_compensates_for_an_open_window(plain_room):
    room = plain_room(days=3, hour=10)
    context = ForecastContext.from_readings(RoomModel(), room.past, room.weather, room.site)
    usual, aired = context.forecast(), context.forecast(build_plan(TONIGHT))
    hours = slice(9 * STEPS_PER_HOUR)
    assert aired.run_time.heating[hours].mean() > 1.2 * usual.run_time.heating[hours].mean()
    assert aired.temperature[hours].mean() < usual.temperature[hours].mean()


def test_a_plan_of_several_days_keeps_its_openings(room):
    context, _ = room
    step_count = 5 * STEPS_PER_DAY
    shaded, unshaded = (
        context.forecast(
            replace(Plan.create_baseline(step_count), blinds_closed=np.full(step_count, state))
        )
        for state in (1.0, 0.0)
    )
    assert (shaded.temperature < unshaded.temperature - 0.5)[-STEPS_PER_DAY:].all()


@settings(derandomize=True, max_examples=12, deadline=None, database=None)
@given(
    step_count=st.integers(1, 3 * STEPS_PER_DAY),
    column=st.sampled_from(["indoor_temperature", "outdoor_temperature", "window_open"]),
    gap=st.slices(3 * STEPS_PER_DAY),
)
def test_short_histories_with_gaps_give_a_finite_forecast(
    simulate_summer_room, step_count, column, gap
):
    site, readings = simulate_summer_room(sample_use(0)[:step_count], sample_use(1)[:step_count])
    values = getattr(readings, column).copy()
    values[:-1][gap] = np.nan
    readings = replace(readings, **{column: values})
    offsets = np.arange(0, step_count, 13)
    openings = fit_opening_model(readings, site, offsets, np.zeros((HORIZON_STEPS, len(offsets))))
    model = RoomModel(openings=openings)
    forecast = forecast_room(model, readings, NO_WEATHER, site, build_plan(TONIGHT, ALWAYS))
    assert np.isfinite([forecast.lower, forecast.upper]).all()
    assert 5 < forecast.temperature.min() < forecast.temperature.max() < 45
