"""Derive a fuel's prices from its supply meters on the Energy dashboard."""

from collections.abc import Iterable, Mapping

import numpy as np

from homeassistant.core import HomeAssistant

from ...model.core.constants import HOUR_SECONDS
from ...model.core.types import Floats
from ..parsers import parse_energy
from ..price_units import get_entity_unit, parse_price, split_price_unit
from .dashboard import Fuel, SupplyMeter
from .estimation import estimate_prices
from .feed import PriceFeed
from .series import PAST_STEPS, PriceGrid, Prices
from .statistics import async_read_paid_prices

_STATISTICS_MAX_AGE_SECONDS = 6 * HOUR_SECONDS


class SupplyPriceReader:
    """Reads the price entities, fixed prices and cost statistics of supply meters."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._feeds: dict[str, PriceFeed] = {}
        self._paid_prices: dict[tuple[SupplyMeter, ...], tuple[PriceGrid, Floats]] = {}

    async def async_read(self, supplies: Iterable[SupplyMeter], grid: PriceGrid) -> Prices:
        """Return the prices of the fuel that all `supplies` deliver."""
        rates = {
            supply: await self._async_read_rate(supply, grid)
            for supply in supplies
            if supply.has_price
        }
        if not rates:
            return Prices()
        currency = self._hass.config.currency
        first, *others = rates
        current_rates = np.array([rate[PAST_STEPS] for rate in rates.values()])
        if first.price_entity_id and all(
            other.price_entity_id == first.price_entity_id for other in others
        ):
            currency = self._feeds[first.price_entity_id].currency or currency
            return estimate_prices(grid, rates[first], currency)
        if np.ptp(list(rates.values())) == 0:
            return Prices.from_tariff(grid, current_rates[0], currency)

        # With one meter per tariff, or only a cost statistic, the past tells which rate applies.
        known = await self._async_get_paid_prices(rates, grid)
        if np.isnan(known).all() and np.isfinite(current_rates).any():
            known[0] = np.nanmean(current_rates)
        return estimate_prices(grid, known, currency)

    async def _async_read_rate(self, supply: SupplyMeter, grid: PriceGrid) -> Floats:
        """Return one meter's known price per kWh at each step; NaN if it has only a cost."""
        quantity = None
        if entity_id := supply.price_entity_id:
            feed = self._feeds.setdefault(entity_id, PriceFeed(self._hass, entity_id))
            rate = await feed.async_update(grid)
            _, quantity = split_price_unit(get_entity_unit(self._hass, entity_id))
        else:
            rate = np.full(len(grid.start_times), parse_price(supply.fixed_price))
        if quantity or supply.fuel is Fuel.ELECTRICITY:
            return rate
        # The dashboard takes a price without a quantity to be per unit of the meter.
        return rate / parse_energy(1, get_entity_unit(self._hass, supply.statistic_id))

    async def _async_get_paid_prices(
        self, rates: Mapping[SupplyMeter, Floats], grid: PriceGrid
    ) -> Floats:
        supplies = tuple(rates)
        if cached := self._paid_prices.get(supplies):
            cached_grid, prices = cached
            if 0 <= grid.current_start - cached_grid.current_start < _STATISTICS_MAX_AGE_SECONDS:
                return grid.align_values(prices, cached_grid)
        prices = await async_read_paid_prices(self._hass, rates, grid)
        self._paid_prices[supplies] = grid, prices
        return prices.copy()
