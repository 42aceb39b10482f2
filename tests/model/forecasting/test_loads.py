from dataclasses import replace

import numpy as np
import pytest

from indoor_forecast_model.core.constants import STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.forecaster.thermal_model import TYPICAL_GAINS
from indoor_forecast_model.forecasting.calibration import RoomModel
from indoor_forecast_model.forecasting.pipeline import forecast_room

FIRST_DAY = slice(STEPS_PER_DAY)
WINTER_MODEL = RoomModel(
    gains=TYPICAL_GAINS * np.ones((2, 1)),
    emitter_hours=np.array([0.3, np.nan]),
    full_power=np.array([4, np.nan]),
)


def compute_forecast(room, **columns):
    return forecast_room(RoomModel(), replace(room.past, **columns), room.weather, room.site)


def add_timer_load(room, period_days):
    """Return the forecast of a meter that also counts 3 kW at 02:00 on every `period_days`."""
    steps_to_event = (room.past.end - room.past.times) // STEP_SECONDS + 3 * STEPS_PER_HOUR
    is_event = steps_to_event % (period_days * STEPS_PER_DAY) < STEPS_PER_HOUR
    unreported = np.full(len(room.past), np.nan)
    return compute_forecast(
        room, hvac_power=room.past.hvac_power + 3 * is_event, heating=unreported
    )


def test_a_meter_that_is_zero_while_idle_has_no_base_power(plain_room):
    room = plain_room()
    forecast = compute_forecast(room)
    assert not forecast.base_power.any()
    expected = room.future.hvac_power[FIRST_DAY].sum()
    assert forecast.power.total[FIRST_DAY].sum() == pytest.approx(expected, rel=0.06)


@pytest.mark.parametrize(("period_days", "min_fraction"), [(1, 0.6), (7, 0.5)])
def test_a_hot_water_timer_is_forecast_at_its_hour(plain_room, period_days, min_fraction):
    forecast = add_timer_load(plain_room(days=28), period_days)
    hourly = (forecast.power.total + forecast.base_power)[::STEPS_PER_HOUR]
    assert hourly[2] - hourly[[1, 3]].mean() > min_fraction * 3


def test_a_plant_that_is_never_idle_keeps_all_of_a_proportional_meter(plain_room):
    room = plain_room()
    duty = np.random.default_rng(0).uniform(0.2, 0.5, len(room.past))
    forecast = compute_forecast(room, heating=duty, hvac_power=4 * duty)
    assert forecast.base_power.sum() < 0.001 * forecast.power.total.sum()


def test_a_day_without_run_time_has_no_heating_energy(plain_room):
    room = plain_room(outdoor=22)
    row_count = len(room.past)
    forecast = compute_forecast(
        room, heating=np.zeros(row_count), hvac_power=np.full(row_count, 0.06)
    )
    assert not forecast.power.total.any()
    assert forecast.base_power.mean() == pytest.approx(0.06, rel=0.1)


def add_hot_water(room):
    """Return the room's meter with 2 kW for one hour of each day: 2 kWh."""
    return room.past.hvac_power + 2.0 * (np.arange(len(room.past)) % STEPS_PER_DAY // 4 == 1)


def sum_first_day(power):
    return power[FIRST_DAY].sum() / STEPS_PER_HOUR


@pytest.mark.parametrize("has_run_time", [True, False])
def test_hot_water_continues_while_the_heating_is_off(plain_room, has_run_time):
    room = plain_room(days=21, hour=12, holds=[(np.nan, -30, 48)])
    heating = room.past.heating if has_run_time else np.full(len(room.past), np.nan)
    past = replace(room.past, hvac_power=add_hot_water(room), heating=heating)
    forecast = forecast_room(RoomModel(), past, room.weather, room.site)
    assert not forecast.power.total.any()
    assert sum_first_day(forecast.base_power) == pytest.approx(2, rel=0.25)


def test_hot_water_continues_through_the_summer(plain_room):
    room = plain_room(days=21, outdoor=26)
    past = replace(room.past, hvac_power=add_hot_water(room))
    assert not past.heating[-14 * STEPS_PER_DAY :].any()
    forecast = forecast_room(WINTER_MODEL, past, room.weather, room.site)
    assert not forecast.power.total.any()
    assert sum_first_day(forecast.base_power) == pytest.approx(2, rel=0.2)


def test_a_plant_that_runs_without_a_call_keeps_its_metered_load(plain_room):
    """A weather-compensated heat pump can hold the room above its thermostat's setpoint."""
    room = plain_room()
    unreported = np.full(len(room.past), np.nan)
    past = replace(room.past, heating=unreported, heat_setpoint=np.full(len(room.past), 15.0))
    forecast = forecast_room(WINTER_MODEL, past, room.weather, room.site)
    expected = sum_first_day(room.future.hvac_power)
    total = sum_first_day(forecast.power.total + forecast.base_power)
    assert total == pytest.approx(expected, rel=0.15)
