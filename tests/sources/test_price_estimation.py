"""Unpublished prices are estimated from the known ones."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.indoor_forecast.sources.prices.estimation import estimate_prices
from custom_components.indoor_forecast.sources.prices.series import PAST_STEPS, PriceGrid

ZONE = ZoneInfo("Europe/Amsterdam")
MONDAY_EVENING = datetime(2027, 3, 22, 20, tzinfo=ZONE)
"""Six days before the clocks change."""
GRID = PriceGrid.from_time(int(MONDAY_EVENING.timestamp()), ZONE)
END_TIMES = GRID.start_times + 900
FUTURE = slice(PAST_STEPS, None)


def sample_tariff(get_price):
    return np.array([get_price(datetime.fromtimestamp(time, ZONE)) for time in GRID.start_times])


def estimate_from_days(actual, days):
    """Return the prices estimated from the last `days` of `actual`."""
    known, past = GRID.create_unknown(), slice(PAST_STEPS - round(96 * days), PAST_STEPS)
    known[past] = actual[past]
    return estimate_prices(GRID, known, "EUR")


def get_weekday_price(time):
    return 0.4 if time.weekday() < 5 and 7 <= time.hour < 22 else 0.25


TARIFFS = {
    "day and night": lambda time: 0.1 if time.hour < 6 else 0.3,
    "weekdays": get_weekday_price,
    "free Sundays": lambda time: 0.0 if time.weekday() == 6 else 0.3,
    "cheap Friday afternoons": lambda time: 0.1 if time.weekday() == 4 and time.hour > 12 else 0.3,
    "own weekend rate": lambda time: 0.2 if time.weekday() > 4 else get_weekday_price(time),
    "three rates": lambda time: 0.5 if time.hour == 18 else get_weekday_price(time),
}


@pytest.mark.parametrize("get_price", TARIFFS.values(), ids=TARIFFS)
def test_a_weekly_tariff_repeats_on_the_local_clock(get_price):
    actual = sample_tariff(get_price)
    prices = estimate_from_days(actual, 9)
    assert prices.get_step_prices(END_TIMES) == pytest.approx(actual)
    assert prices.get_estimated_mask(END_TIMES)[FUTURE].all()


@pytest.mark.parametrize("get_price", TARIFFS.values(), ids=TARIFFS)
def test_a_weekly_tariff_is_recognized_at_any_time_of_the_week(get_price):
    actual = sample_tariff(get_price)
    for stop in range(PAST_STEPS, PAST_STEPS + 7 * 96, 13):
        known = GRID.create_unknown()
        known[stop - 9 * 96 : stop] = actual[stop - 9 * 96 : stop]
        assert np.allclose(estimate_prices(GRID, known, "EUR").values, actual), stop


def test_a_short_history_separates_workdays_from_the_weekend():
    actual = sample_tariff(get_weekday_price)
    assert estimate_from_days(actual, 4).values[FUTURE] == pytest.approx(actual[FUTURE])


def test_a_public_holiday_does_not_repeat():
    actual = sample_tariff(
        lambda time: 0.25 if (time.month, time.day) == (3, 17) else get_weekday_price(time)
    )
    assert estimate_from_days(actual, 9).values[FUTURE] == pytest.approx(actual[FUTURE])


@pytest.mark.parametrize(
    ("listed_days", "cheap_days"),
    [((17, 26), (17, 26)), ((17, 26), ()), ((26,), ())],
    ids=["billed like Sunday", "billed as usual", "no past holiday"],
)
def test_a_future_holiday_is_billed_like_the_past_ones(listed_days, cheap_days):
    holidays = [date(2027, 3, day) for day in listed_days]
    grid = PriceGrid.from_time(GRID.current_start, ZONE, holidays)
    actual = sample_tariff(
        lambda time: 0.25 if time.month == 3 and time.day in cheap_days else get_weekday_price(time)
    )
    known = np.where(grid.start_times < grid.current_start, actual, np.nan)
    assert estimate_prices(grid, known, "EUR").values == pytest.approx(actual)


@pytest.mark.parametrize(("hour", "expected"), [(8, 0.4), (9, 0.25)])
def test_a_day_that_starts_at_sundays_rate_is_a_holiday_after_an_hour(hour, expected):
    last_time = MONDAY_EVENING.replace(hour=hour)
    actual = sample_tariff(
        lambda time: 0.25 if time.date() == last_time.date() else get_weekday_price(time)
    )
    known = np.where(GRID.start_times < last_time.timestamp(), actual, np.nan)
    prices = estimate_prices(GRID, known, "EUR").values
    assert (prices[PAST_STEPS], prices[PAST_STEPS + 96]) == (expected, 0.4)


@pytest.mark.parametrize("days", [5, 20])
def test_new_rates_apply_to_every_weekday_at_once(days):
    change = datetime(2027, 3, 19, tzinfo=ZONE)
    actual = sample_tariff(lambda time: get_weekday_price(time) + 0.02 * (time >= change))
    assert estimate_from_days(actual, days).values[FUTURE] == pytest.approx(actual[FUTURE])


def test_a_flat_rate_is_its_latest_value_and_firm_once_it_has_lasted():
    actual = sample_tariff(lambda time: 0.3 if (MONDAY_EVENING - time).days < 8 else 0.2)
    for days, is_estimated in ((1, True), (20, False)):
        prices = estimate_from_days(actual, days)
        assert (prices.values[FUTURE] == 0.3).all()
        assert (prices.estimated[FUTURE] == is_estimated).all()


def test_a_spot_price_keeps_its_daily_shape_and_a_spike_fades():
    shape = sample_tariff(lambda time: 0.1 + 0.05 * np.sin(time.hour * np.pi / 12))
    actual = shape + np.random.default_rng(0).normal(0, 0.005, len(shape))
    actual[PAST_STEPS - 96 : PAST_STEPS] += 0.1
    excess = (estimate_from_days(actual, 30).values - shape)[FUTURE]
    assert excess[:96].mean() > 0.03
    assert np.abs(excess[-96 * 7 :]).mean() < excess[:96].mean() / 3


@settings(max_examples=50, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.integers(0, len(END_TIMES) - 1),
            st.integers(1, 600),
            st.sampled_from([-0.1, 0.0, 0.2, 0.35]) | st.floats(-1, 9),
        ),
        min_size=1,
    )
)
def test_any_known_price_gives_a_price_at_any_time(runs):
    known = GRID.create_unknown()
    for start, length, price in runs:
        known[start : start + length] = price
    prices, is_known = estimate_prices(GRID, known, "EUR"), np.isfinite(known)
    assert np.isfinite(prices.get_step_prices([0, *END_TIMES, 2**33])).all()
    assert prices.values[is_known] == pytest.approx(known[is_known], abs=1e-5)
    assert not prices.estimated[is_known].any()
