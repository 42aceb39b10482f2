from dataclasses import asdict, replace

import numpy as np
import pytest

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.plan import Plan
from indoor_forecast_model.core.types import Weather
from indoor_forecast_model.forecasting.calibration import RoomModel, fit_room_model
from indoor_forecast_model.forecasting.pipeline import ForecastContext, forecast_room


@pytest.fixture(scope="module")
def forecasts(simulated_rooms):
    return [
        forecast_room(RoomModel(), past, weather, site)
        for site, past, weather, _ in simulated_rooms
    ]


def get_loads(forecast):
    return [load for load in (forecast.run_time, forecast.power) if load]


def test_the_forecast_beats_persistence_with_a_calibrated_interval(simulated_rooms, forecasts):
    observed = np.array([future.indoor_temperature for *_, future in simulated_rooms])
    current = np.array([past.indoor_temperature[-1:] for _, past, *_ in simulated_rooms])
    predicted, lower, upper = np.array(
        [[forecast.temperature, forecast.lower, forecast.upper] for forecast in forecasts]
    ).swapaxes(0, 1)
    assert np.abs(predicted - observed).mean() < 0.75 * np.abs(current - observed).mean()
    assert 0.72 < ((lower <= observed) & (observed <= upper)).mean() < 0.9


def test_the_forecast_leaves_the_current_reading_no_faster_than_the_room_moves(
    simulated_rooms, forecasts
):
    for (_, past, *_), forecast in zip(simulated_rooms, forecasts, strict=True):
        max_change = np.abs(np.diff(past.indoor_temperature)).max()
        assert abs(forecast.temperature[0] - past.indoor_temperature[-1]) <= max_change


def test_load_is_never_negative_and_lies_in_its_interval(forecasts):
    loads = [load for forecast in forecasts for load in get_loads(forecast)]
    assert len(loads) > 40
    for load in loads:
        assert min(load.heating.min(), load.cooling.min(), load.day_lower) >= 0
        day = (load.heating + load.cooling)[:STEPS_PER_DAY].sum() / STEPS_PER_HOUR
        assert load.day_lower - 1e-4 <= day <= load.day_upper + 1e-4


def test_colder_weather_does_not_lower_the_heating_load(simulated_rooms, forecasts):
    for (site, past, weather, _), mild in zip(simulated_rooms, forecasts, strict=True):
        colder = replace(weather, outdoor_temperature=weather.outdoor_temperature - 2)
        cold = forecast_room(RoomModel(), past, colder, site)
        for before, after in zip(get_loads(mild), get_loads(cold), strict=True):
            assert (
                after.heating[:STEPS_PER_DAY].sum() >= 0.99 * before.heating[:STEPS_PER_DAY].sum()
            )


@pytest.mark.parametrize("outdoor", [23, 33])
def test_a_meter_alone_shows_no_heating_in_a_room_that_is_being_cooled(plain_room, outdoor):
    room = plain_room(outdoor=outdoor, sign=-1)
    unknown, low = (np.full(len(room.past), value) for value in (np.nan, 18.0))
    past = replace(room.past, heating=unknown, cooling=unknown, heat_setpoint=low)
    power = forecast_room(RoomModel(), past, room.weather, room.site).power
    assert power.cooling[:STEPS_PER_DAY].any()
    assert not power.heating[:STEPS_PER_DAY].any()


def test_any_gaps_give_a_plausible_forecast(simulated_rooms):
    rng = np.random.default_rng(0)
    for site, past, weather, _ in simulated_rooms[:25]:
        past = past[-int(rng.choice([1, 2, 30, 3 * STEPS_PER_DAY])) :]
        masked = {
            name: np.where(rng.random(len(past)) < rng.choice([0, 0.3, 1]), np.nan, column)
            for name, column in past.columns.items()
        }
        current = masked["indoor_temperature"][-1] = past.indoor_temperature[-1]
        past = replace(past, **masked)
        short = Weather(
            weather.outdoor_temperature[: rng.choice([0, 48, HORIZON_STEPS])], np.empty(0)
        )
        forecast = forecast_room(fit_room_model(past, site), past, short, site)
        assert np.abs(forecast.temperature - current).max() < 20
        assert (forecast.lower < forecast.temperature).all()
        assert (forecast.temperature < forecast.upper).all()
        assert all(np.isfinite(load.heating + load.cooling).all() for load in get_loads(forecast))


def test_weather_of_the_second_day_does_not_move_the_first(plain_room):
    room = plain_room()
    short = Weather(
        room.weather.outdoor_temperature[:STEPS_PER_DAY], room.weather.irradiance[:STEPS_PER_DAY]
    )
    complete, truncated = (
        forecast_room(RoomModel(), room.past, weather, room.site)
        for weather in (room.weather, short)
    )
    np.testing.assert_allclose(
        truncated.temperature[:STEPS_PER_DAY], complete.temperature[:STEPS_PER_DAY], atol=1e-3
    )
    assert (truncated.upper - truncated.lower)[-1] > (complete.upper - complete.lower)[-1]


def test_simulating_a_plan_does_not_mutate_the_context(plain_room):
    room = plain_room()
    context = ForecastContext.from_readings(
        fit_room_model(room.past, room.site), room.past, room.weather, room.site
    )
    first = asdict(context.forecast())
    off = context.forecast(Plan.create_off())
    assert off.temperature[STEPS_PER_DAY] < first["temperature"][STEPS_PER_DAY] - 1
    np.testing.assert_equal(asdict(context.forecast()), first)


def test_a_thermostat_just_switched_off_lets_the_room_drift(plain_room):
    room = plain_room(hour=12)
    off = replace(room.past, heat_setpoint=np.r_[room.past.heat_setpoint[:-1], np.nan])
    forecast = forecast_room(RoomModel(), off, room.weather, room.site)
    assert forecast.temperature[STEPS_PER_DAY] < 17
    assert not forecast.power.heating.any()


def test_the_interval_reaches_an_early_and_a_late_end_of_an_override(plain_room):
    earlier = [(np.nan, -24 * day, -24 * day + hours) for day, hours in [(3, 3), (8, 9), (12, 6)]]
    for hours in (3, 9):
        room = plain_room(days=21, hour=9, holds=[*earlier, (np.nan, 0, hours)])
        forecast = forecast_room(RoomModel(), room.past, room.weather, room.site)
        observed = room.future.indoor_temperature
        distance = np.maximum(forecast.lower - observed, observed - forecast.upper)
        assert distance[4 * STEPS_PER_HOUR : 8 * STEPS_PER_HOUR].max() < 0.3


def test_the_interval_covers_a_short_override_that_outlasts_its_only_predecessor(plain_room):
    room = plain_room(days=21, hour=9, holds=[(12, -96, -76), (12, -11, 16)])
    forecast = forecast_room(RoomModel(), room.past, room.weather, room.site)
    assert not forecast.run_time.total[: 8 * STEPS_PER_HOUR].any()
    late_steps = slice(11 * STEPS_PER_HOUR, 16 * STEPS_PER_HOUR)
    distance = forecast.lower - room.future.indoor_temperature
    assert distance[late_steps].max() < 0.5


@pytest.mark.parametrize(
    "earlier_holds",
    [[(12, -300, -250)], [(12, -168 * week - 40, -168 * week + 10) for week in (1, 2, 3)]],
    ids=["second trip", "every week"],
)
def test_the_room_recovers_at_the_expected_end_of_an_absence(plain_room, earlier_holds):
    room = plain_room(days=26, hour=12, holds=[*earlier_holds, (12, -40, 10)])
    forecast = forecast_room(RoomModel(), room.past, room.weather, room.site)
    assert np.abs(forecast.temperature - room.future.indoor_temperature).mean() < 0.4


@pytest.mark.parametrize("hours_since_return", [0.5, 3])
def test_the_room_stays_warm_after_a_return_from_three_weeks_away(plain_room, hours_since_return):
    absence = (12, -20 * 24 - hours_since_return, -hours_since_return)
    room = plain_room(days=30, hour=10, holds=[absence])
    forecast = forecast_room(RoomModel(), room.past, room.weather, room.site)
    assert np.abs(forecast.temperature - room.future.indoor_temperature).mean() < 0.7
    assert forecast.run_time.total.sum() == pytest.approx(room.future.heating.sum(), rel=0.15)


def test_a_plant_that_was_off_for_a_month_has_a_run_time(plain_room):
    off, heated = (
        plain_room(days=45, hour=10, outdoor=10, holds=[(np.nan, -30 * 24, end_hour)])
        for end_hour in (48, 0.1)
    )
    model = fit_room_model(off.past, off.site)
    context = ForecastContext.from_readings(model, off.past, off.weather, off.site)
    assert not context.forecast().run_time.total.any()
    planned = context.forecast(Plan(heated.future.heat_setpoint, heated.future.cool_setpoint))
    assert planned.run_time.total.sum() == pytest.approx(heated.future.heating.sum(), rel=0.3)


def test_a_hold_just_below_the_night_setpoint_is_forecast_on_its_second_day(plain_room):
    room = plain_room(days=21, hour=4, holds=[(16, -30, 48)])
    forecast = forecast_room(RoomModel(), room.past, room.weather, room.site)
    assert np.abs(forecast.temperature - room.future.indoor_temperature).mean() < 0.4
