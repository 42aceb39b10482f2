"""The interval of a cost, where prices differ between the steps or are only estimated."""

from datetime import UTC

import numpy as np
import pytest

from custom_components.indoor_forecast.model.core.types import Site
from custom_components.indoor_forecast.model.energy.daily import DayGrid
from custom_components.indoor_forecast.model.energy.estimate import Z_SCORE_80
from custom_components.indoor_forecast.model.energy.outlook import LoadOutlook
from custom_components.indoor_forecast.runtime.energy_summary import compute_usages
from custom_components.indoor_forecast.runtime.tariff import Tariff
from custom_components.indoor_forecast.sources.prices.estimation import estimate_prices
from custom_components.indoor_forecast.sources.prices.series import PAST_STEPS, PriceGrid, Prices

ORIGIN = 20_000 * 86_400
GRID = PriceGrid.from_time(ORIGIN, UTC)
IS_PAST = GRID.start_times < ORIGIN


def estimate_cost(prices, load_std_kw):
    """Price one measured and one expected day, both at 1 kW."""
    times = ORIGIN + 900 * np.arange(-95, 97)
    outlook = LoadOutlook(
        origin=ORIGIN,
        times=times,
        load=np.ones(len(times)),
        is_cooling=np.zeros(len(times), bool),
        is_gap=np.zeros(len(times), bool),
        grid=DayGrid.from_step_ends(times, Site(0, 0, UTC)),
        outdoor=np.zeros(2),
        today_index=1,
        covariance=np.array([[load_std_kw**2]]),
        month_day_indices=range(2),
    )
    (usage,) = compute_usages(outlook, Tariff(prices), [outlook.month])
    return usage.cost.lower, usage.cost.value, usage.cost.upper


@pytest.mark.parametrize(
    ("future_prices", "expected"),
    [
        (0.0, (12, 12, 12)),
        (-0.1, (9, 9.6, 10.2)),
        (np.resize([0.2, -0.2], len(IS_PAST)), (10.8, 12, 13.2)),
    ],
)
def test_only_the_expected_load_is_uncertain_and_signs_do_not_cancel(future_prices, expected):
    prices = Prices.from_tariff(GRID, np.where(IS_PAST, 0.5, future_prices), "EUR")
    assert estimate_cost(prices, load_std_kw=0.25 / Z_SCORE_80) == pytest.approx(expected)


def test_an_estimated_spot_price_widens_the_interval():
    rng = np.random.default_rng(0)
    daily_means = np.resize([0.08, 0.12], len(IS_PAST) // 96).repeat(96)
    spot = daily_means + rng.normal(0, 0.005, len(IS_PAST))
    estimated = estimate_prices(GRID, np.where(IS_PAST, spot, np.nan), "EUR").add_surcharges(
        0.1, 50
    )
    lower, _, upper = estimate_cost(estimated, load_std_kw=0)
    assert upper - lower == pytest.approx(2 * Z_SCORE_80 * 24 * 0.02 * 1.5, rel=0.05)

    is_published = np.arange(len(IS_PAST)) < PAST_STEPS + 96
    published = estimate_prices(GRID, np.where(is_published, spot, np.nan), "EUR")
    lower, _, upper = estimate_cost(published, load_std_kw=0)
    assert lower == upper
