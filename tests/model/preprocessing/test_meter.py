"""Conversion of a meter's reports to power."""

import numpy as np
import pytest

from custom_components.indoor_forecast.model.preprocessing.meter import compute_mean_power
from custom_components.indoor_forecast.model.preprocessing.resampling import StepSeries

TIMES = 300.0 * np.arange(2 * 288 + 1)
RUN_LENGTHS = np.random.default_rng(0).integers(1, 8, len(TIMES))
TOTALS = np.cumsum(np.repeat(np.arange(len(TIMES)) % 2, RUN_LENGTHS)[: len(TIMES)]) / 6
ENDS = TIMES[3::3]


def compute_power(times, values, last_reset=None):
    """Return the kW of a meter whose repeated states are not recorded."""
    missing = np.full(len(times), np.nan)
    last_reset = missing if last_reset is None else last_reset
    is_change = (np.diff(values, prepend=np.nan) != 0) | (np.diff(last_reset, prepend=0) > 0)
    channels = np.column_stack([values, last_reset, missing])
    return compute_mean_power(StepSeries(times[is_change], channels[is_change]), ENDS)


def compute_energy(times, values, last_reset=None):
    return np.nansum(compute_power(times, values, last_reset)) / 4


@pytest.mark.parametrize("stride", [1, 3, 12])
@pytest.mark.parametrize("has_last_reset", [True, False])
def test_interval_energy_is_summed(stride, has_last_reset):
    times, values = TIMES[stride::stride], np.diff(TOTALS[::stride]).round(4)
    energy = compute_energy(times, values, times - 300 * stride if has_last_reset else None)
    assert energy == pytest.approx(TOTALS[-1], rel=0.05)


@pytest.mark.parametrize(
    "values",
    [
        pytest.param(-TOTALS, id="negative"),
        pytest.param(900 - TOTALS, id="counts down"),
        pytest.param(900 + TOTALS + 0.002 * (np.arange(len(TIMES)) % 2), id="jitters"),
        pytest.param(np.where(np.arange(len(TIMES)) % 2, 0, TOTALS + 1), id="alternates with 0"),
    ],
)
def test_other_counters_give_the_same_energy(values):
    assert compute_energy(TIMES, values) == pytest.approx(TOTALS[-1], rel=0.02)


def test_a_counter_that_advances_last_reset_without_restarting_is_a_counter():
    assert compute_energy(TIMES, TOTALS, TIMES) == pytest.approx(TOTALS[-1], rel=0.02)


def test_a_stale_counter_that_catches_up_causes_no_spike():
    values = TOTALS.copy()
    values[100:200] = values[100]
    assert compute_energy(TIMES, values) == pytest.approx(TOTALS[-1], rel=0.02)
    assert np.nanmax(compute_power(TIMES, values)) < 2.01


def test_a_rolling_sum_is_unknown():
    rolling_sum = (TOTALS[288:] - TOTALS[:-288]).round(3)
    assert np.isnan(compute_power(TIMES[288:], rolling_sum)).all()
