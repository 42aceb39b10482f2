import numpy as np
import pytest

from indoor_forecast_model.energy.comparison import ComparisonError, Limitation, compare_periods

PERIODS = (0, 27), (28, 55)
IS_AFTER = np.arange(56) >= 28


@pytest.mark.parametrize("change", [0, -0.2, 0.5])
def test_change_is_unbiased_and_its_interval_holds_it(build_history, site, change):
    estimates = [
        compare_periods(
            build_history(56, seed, outdoor=5 - 2 * IS_AFTER, factor=1 + change * IS_AFTER),
            *PERIODS,
            site,
        ).change
        for seed in range(20)
    ]
    assert np.mean([estimate.value for estimate in estimates]) == pytest.approx(change, abs=0.02)
    assert sum(estimate.lower < change < estimate.upper for estimate in estimates) >= 16
    assert max(estimate.upper - estimate.lower for estimate in estimates) < 0.3


def test_lower_indoor_temperature_explains_its_saving(build_history, site):
    comparison = compare_periods(build_history(56, indoor=20 - 2 * IS_AFTER), *PERIODS, site)
    assert comparison.change.value == pytest.approx(-2 / 12, abs=0.04)
    assert comparison.indoor_change == pytest.approx(comparison.change.value, abs=0.04)


def test_interval_widens_with_different_weather_or_few_days(build_history, site):
    def compare(outdoor_shift, periods):
        history = build_history(56, outdoor=5 - outdoor_shift * IS_AFTER)
        comparison = compare_periods(history, *periods, site)
        return comparison.change.upper - comparison.change.lower, comparison.limitations

    width, limitations = compare(0, PERIODS)
    assert limitations == ()
    for arguments, limitation in [
        ((8, PERIODS), Limitation.LITTLE_OVERLAP),
        ((0, ((16, 27), (28, 39))), Limitation.FEW_DAYS),
    ]:
        limited_width, limitations = compare(*arguments)
        assert limitations == (limitation,)
        assert limited_width > width


@pytest.mark.parametrize(
    ("changes", "periods", "limitation"),
    [
        ({"outdoor": 10 - 20 * IS_AFTER}, PERIODS, Limitation.LITTLE_OVERLAP),
        ({}, ((0, 27), (28, 32)), Limitation.FEW_DAYS),
        ({"factor": 1.0 * IS_AFTER}, PERIODS, Limitation.NO_LOAD),
    ],
)
def test_incomparable_periods_are_refused(build_history, site, changes, periods, limitation):
    with pytest.raises(ComparisonError) as error:
        compare_periods(build_history(56, **changes), *periods, site)
    assert error.value.limitation is limitation


def test_plant_that_was_switched_off_saves_everything(build_history, site):
    comparison = compare_periods(build_history(56, factor=1.0 * ~IS_AFTER), *PERIODS, site)
    assert comparison.change.value == -1
