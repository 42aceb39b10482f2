from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from indoor_forecast_model.core.constants import DAY_SECONDS, HORIZON_STEPS, STEPS_PER_DAY
from indoor_forecast_model.core.forecast import Forecast, Load
from indoor_forecast_model.core.plan import Plan
from indoor_forecast_model.core.types import NO_WEATHER, Readings, SetpointState, Site, Weather
from indoor_forecast_model.energy.climate import fit_climate
from indoor_forecast_model.energy.daily import aggregate_days, to_day_number
from indoor_forecast_model.energy.outlook import fit_outlook_model, forecast_load
from indoor_forecast_model.forecasting.overrides import forecast_setpoints

END = datetime(2027, 3, 24, 12, tzinfo=UTC)


def build_readings(end=END, day_count=30):
    """Return a room with 100 W/K that needs heat below 17 °C."""
    outdoor = 6 + 4 * np.sin(np.arange(day_count * STEPS_PER_DAY) / 200)
    return Readings.from_columns(
        int(end.timestamp()),
        indoor_temperature=np.full_like(outdoor, 20),
        outdoor_temperature=outdoor,
        hvac_power=0.1 * (17 - outdoor),
    )


def compute_outlook(readings, site, weather=NO_WEATHER):
    model = fit_outlook_model(aggregate_days(readings, site), site, is_heat_pump=False)
    return forecast_load(model, readings, weather, site)


def estimate_next_week(outlook):
    return outlook.estimate_amount(outlook.select_next_days(7))


def test_week_follows_the_forecast_and_is_less_certain_without_one(site):
    weather = Weather(np.zeros(9 * STEPS_PER_DAY), np.full(9 * STEPS_PER_DAY, np.nan))
    week = estimate_next_week(compute_outlook(build_readings(), site, weather))
    assert week.value == pytest.approx(168 * 1.7, rel=0.07)
    usual_week = estimate_next_week(compute_outlook(build_readings(), site))
    assert usual_week.upper - usual_week.lower > 1.5 * (week.upper - week.lower)


@pytest.mark.parametrize(
    ("factor", "first_age_days", "last_age_days", "expected_factor"),
    [(1.75, 5, 0, 1.75), (1.75, 7, 2, 1), (0.5, 7, 0, 1)],
    ids=["lasting rise", "past rise", "absence"],
)
def test_only_a_lasting_rise_in_load_carries_into_the_week(
    site, factor, first_age_days, last_age_days, expected_factor
):
    readings = build_readings(END.replace(hour=0), day_count=60)
    age_days = np.arange(len(readings))[::-1] / STEPS_PER_DAY
    is_shifted = (last_age_days <= age_days) & (age_days < first_age_days)
    readings = replace(readings, hvac_power=readings.hvac_power * np.where(is_shifted, factor, 1))
    weather = Weather(np.full(9 * STEPS_PER_DAY, 6.0), np.full(9 * STEPS_PER_DAY, np.nan))
    week = estimate_next_week(compute_outlook(readings, site, weather))
    assert week.value == pytest.approx(168 * 1.1 * expected_factor, rel=0.12)


def test_setback_lasts_until_the_return_from_an_absence(site):
    readings, zeros = build_readings(), np.zeros(HORIZON_STEPS)
    model = fit_outlook_model(aggregate_days(readings, site), site, is_heat_pump=False)
    plan = Plan(zeros + 15, zeros + np.nan)
    forecast = Forecast(readings.end, zeros, zeros, zeros, zeros, plan, None, None)
    usual, away = (
        forecast_load(model, readings, NO_WEATHER, site, forecast, away_until)
        for away_until in (None, readings.end + 6 * DAY_SECONDS)
    )
    for days_ahead, expected_kwh in ((4, -24 * 0.1 * 5), (8, 0)):
        index = usual.today_index + days_ahead
        difference = (away.load - usual.load)[usual.select_days(range(index, index + 1))]
        assert difference.sum() / 4 == pytest.approx(expected_kwh, abs=1.5)


def test_hot_water_continues_while_the_thermostat_is_off(site):
    readings = build_readings()
    is_off = np.arange(len(readings)) >= len(readings) - 4 * STEPS_PER_DAY
    readings = replace(
        readings,
        hvac_power=np.where(is_off, 0.2, readings.hvac_power),
        heat_setpoint=np.where(is_off, np.nan, 20),
        setpoint_state=np.where(is_off, SetpointState.OFF, SetpointState.SETPOINT),
    )
    model = fit_outlook_model(aggregate_days(readings, site), site, is_heat_pump=False)
    zeros = np.zeros(HORIZON_STEPS)
    power = Load(zeros, zeros, 0, 0)
    forecast = Forecast(readings.end, *[zeros] * 4, Plan.create_off(), None, power, zeros + 0.2)
    outlook = forecast_load(
        model, readings, NO_WEATHER, site, forecast, None, forecast_setpoints(readings, site)
    )
    later_days = outlook.select_days(range(outlook.today_index + 3, outlook.today_index + 7))
    assert outlook.load[later_days] == pytest.approx(0.2, abs=0.05)


def test_unmeasured_days_of_the_month_are_estimated_and_widen_its_interval(site):
    def estimate_month(readings):
        outlook = compute_outlook(readings, site)
        return outlook.estimate_amount(outlook.select_days(outlook.month_day_indices))

    complete = estimate_month(build_readings())
    partial = estimate_month(build_readings()[-8 * STEPS_PER_DAY :])
    assert partial.lower < complete.lower < complete.upper < partial.upper


@pytest.mark.parametrize(("latitude", "coldest_month"), [(52, 1), (-35, 7)])
def test_usual_weather_follows_the_hemisphere(latitude, coldest_month):
    climate = fit_climate(np.empty(0, int), np.empty(0), Site(latitude, 0, UTC))
    days = [to_day_number(END.date().replace(month=month, day=15)) for month in range(1, 13)]
    assert climate.compute_temperature(np.array(days)).argmin() + 1 == coldest_month


@pytest.mark.parametrize("seed", range(12))
def test_outlook_is_finite_and_ordered_for_any_date_site_and_gaps(seed):
    rng = np.random.default_rng(seed)
    time_zone = ZoneInfo(rng.choice(["Europe/Berlin", "America/Santiago", "Asia/Kathmandu"]))
    site = Site(rng.uniform(-80, 80), rng.uniform(-180, 180), time_zone)
    readings = build_readings(day_count=int(rng.integers(5, 40)))
    power = readings.hvac_power * rng.choice([0, 1, 50]) * rng.random(len(readings))
    power[rng.random(len(readings)) < 0.02] = np.nan
    end = readings.end + 900 * int(rng.integers(365 * STEPS_PER_DAY))
    outlook = compute_outlook(replace(readings, end=end, hvac_power=power), site)
    assert outlook.select_next_days(7).sum() == 7 * STEPS_PER_DAY
    for mask in (outlook.select_next_days(7), outlook.select_days(outlook.month_day_indices)):
        total = outlook.estimate_amount(mask)
        assert 0 <= total.lower <= total.value <= total.upper < np.inf
