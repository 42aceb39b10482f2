import numpy as np

from indoor_forecast_model.forecaster.filters import (
    apply_lag_bank,
    compute_daily_profile,
    fill_gaps,
)


def test_lag_bank_equals_the_recursion():
    time_constants = (0.5, 8, 100)
    retentions = np.exp(-1 / np.array(time_constants))
    series = np.random.default_rng(0).normal(size=(2, 1, 240)).astype(np.float32)
    expected = series.repeat(len(time_constants), axis=1)
    for hour in range(1, 240):
        expected[..., hour] += retentions * (expected[..., hour - 1] - series[..., hour])
    np.testing.assert_allclose(apply_lag_bank(series, time_constants), expected, atol=1e-5)


def test_gaps_are_filled_with_the_previous_value():
    series = np.array([[np.nan, 1, np.nan, 3, np.nan], [np.nan] * 5])
    assert fill_gaps(series, 7).tolist() == [[1, 1, 1, 3, 3], [7] * 5]


def test_daily_profile_skips_missing_values():
    two_days = np.array([[1, np.nan, np.nan, 5, 4, np.nan]])
    day_weights = np.array([[[[1.0, 3.0]]]])
    assert compute_daily_profile(two_days, day_weights, -1).tolist() == [[[4, 4, -1]]]
