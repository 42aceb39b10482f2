"""Select the price source of each fuel, and keep its prices current."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from homeassistant.core import HomeAssistant, split_entity_id
from homeassistant.util import dt as dt_util

from .. import const
from ..const import LOGGER
from ..helpers.clock import floor_to_step, get_timestamp
from ..model.core.constants import STEP_SECONDS
from ..model.core.time_series import coalesce
from ..storage.history import History
from .prices import HeatSource, Prices
from .prices.dashboard import EnergyDashboard, Fuel, async_read_dashboard
from .prices.estimation import estimate_prices
from .prices.feed import PriceFeed
from .prices.heat_source import get_fuel, get_price_fuel, resolve_heat_source
from .prices.holiday_calendar import HolidayCalendar
from .prices.schedule import async_read_weekly_values
from .prices.series import PAST_STEPS, PriceGrid
from .prices.supplies import SupplyPriceReader

type Config = Mapping[str, Any]

_NO_PRICES = Prices()


class PriceProvider:
    """Provides the prices of every fuel, from the home's inputs and the Energy dashboard."""

    def __init__(self, hass: HomeAssistant, config: Config, history: History) -> None:
        """Take the home's `config`, and the `history` in which its `price` entity is recorded."""
        self._hass, self._config, self._history = hass, config, history
        self._dashboard = EnergyDashboard()
        self._feed = PriceFeed(hass, config.get(const.CONF_PRICE, ""))
        self._supply_prices = SupplyPriceReader(hass)
        self._calendar = HolidayCalendar(hass)
        self._prices: dict[Fuel, Prices] = {}
        self._is_updating = False

    def get_heat_source(self, room: Config) -> HeatSource | None:
        """Return the heat source for the configuration of a room or the home; None if unknown."""
        return resolve_heat_source(self._hass, self._dashboard, room, self._config)

    def get_prices(self, room: Config, heat_source: HeatSource | None) -> Prices:
        """Return the prices of the fuel that heats a room or the home, given its source."""
        is_unknown = heat_source is None and const.CONF_METER not in room
        fuel = self._get_input_fuel() if is_unknown else get_fuel(heat_source)
        return self._prices.get(fuel, _NO_PRICES)

    def get_cooling_prices(self) -> Prices:
        """Return the prices of electricity, which cools a room whatever heats it."""
        return self._prices.get(Fuel.ELECTRICITY, _NO_PRICES)

    async def async_update(self) -> None:
        """Refresh all prices. A failure keeps the last ones; overlapping calls are dropped."""
        if self._is_updating:
            return
        self._is_updating = True
        try:
            self._dashboard = await async_read_dashboard(self._hass)
            time_zone = dt_util.get_default_time_zone()
            holidays = await self._calendar.async_get_holidays()
            grid = PriceGrid.from_time(floor_to_step(get_timestamp()), time_zone, holidays)
            self._prices = {fuel: await self._async_build_prices(fuel, grid) for fuel in Fuel}
        except Exception:
            LOGGER.exception("Could not update the prices; the previous ones stay in use")
        finally:
            self._is_updating = False

    async def _async_build_prices(self, fuel: Fuel, grid: PriceGrid) -> Prices:
        """Return the prices of `fuel`: from the home's inputs, else from the dashboard."""
        is_configured = const.CONF_PRICE in self._config or const.CONF_BASE_PRICE in self._config
        input_fuel = self._get_input_fuel()
        if is_configured and fuel is input_fuel:
            prices = await self._async_read_inputs(fuel, grid)
        else:
            prices = await self._async_read_dashboard(fuel, grid)
        if fuel is not input_fuel:
            return prices
        fee = self._config.get(const.CONF_PRICE_FEE, 0.0)
        return prices.add_surcharges(fee, self._config.get(const.CONF_PRICE_TAX, 0.0))

    def _get_input_fuel(self) -> Fuel:
        """Return the fuel that `price`, `base_price`, `price_fee` and `price_tax` refer to."""
        if entity_id := self._config.get(const.CONF_PRICE):
            if fuel := get_price_fuel(self._hass, entity_id):
                return fuel
            is_typed = split_entity_id(entity_id)[0] == "input_number"
        else:
            is_typed = const.CONF_BASE_PRICE in self._config
        # A typed flat price is that of the heating fuel, unless the dashboard prices that fuel.
        fuel = get_fuel(self.get_heat_source(self._config))
        is_listed = any(supply.has_price for supply in self._dashboard.get_supplies(fuel))
        return fuel if is_typed and not is_listed else Fuel.ELECTRICITY

    async def _async_read_inputs(self, fuel: Fuel, grid: PriceGrid) -> Prices:
        """Return the prices from `price`, with `base_price` where that has none."""
        currency = self._hass.config.currency
        entity_id = self._config.get(const.CONF_PRICE)
        base_price = self._config.get(const.CONF_BASE_PRICE, np.nan)
        if entity_id is None:
            return Prices.from_tariff(grid, base_price, currency)
        if split_entity_id(entity_id)[0] == "schedule":
            return await self._async_read_schedule(entity_id, base_price, fuel, grid)

        stored = grid.create_unknown()
        # The history outlasts the recorder. Its row at time t holds the price from t on.
        rows = self._history.read_window(grid.current_start, PAST_STEPS + 1)
        stored[: PAST_STEPS + 1] = rows["price_per_mwh"] / 1000
        known = coalesce(await self._feed.async_update(grid), stored)
        if np.isnan(known).all():
            known[PAST_STEPS] = base_price
        return estimate_prices(grid, known, self._feed.currency or currency)

    async def _async_read_schedule(
        self, entity_id: str, base_price: float, fuel: Fuel, grid: PriceGrid
    ) -> Prices:
        """Return a schedule's prices, with `base_price` or the dashboard's between its blocks."""
        week = await async_read_weekly_values(self._hass, entity_id, const.CONF_PRICE)
        known = np.nan_to_num(week, nan=base_price)[grid.week_steps]
        if np.isnan(known).any():
            listed = await self._async_read_dashboard(fuel, grid)
            known = coalesce(known, listed.get_step_prices(grid.start_times + STEP_SECONDS))
        return estimate_prices(grid, known, self._hass.config.currency)

    async def _async_read_dashboard(self, fuel: Fuel, grid: PriceGrid) -> Prices:
        return await self._supply_prices.async_read(self._dashboard.get_supplies(fuel), grid)
