"""Accumulate the known prices of one price entity: its past, its state and its published list."""

import numpy as np

from homeassistant.core import HomeAssistant, State

from ...const import CONF_PRICE
from ...model.core.constants import HOUR_SECONDS, STEP_SECONDS
from ...model.core.time_series import coalesce
from ...model.core.types import Floats
from .. import recorder
from ..price_units import compute_price_scale, parse_currency, parse_price
from ..roles import Source
from .actions import async_fetch_periods, build_requests
from .lists import Period, read_attribute_periods, resample_periods
from .series import PAST_STEPS, PriceGrid
from .statistics import async_read_mean_prices


class PriceFeed:
    """Keeps what a price entity has reported and published, across failures of its integration."""

    def __init__(self, hass: HomeAssistant, entity_id: str) -> None:
        self._hass = hass
        self._entity_id = entity_id
        self.currency: str | None = None
        self._grid: PriceGrid | None = None
        self._reported: Floats = np.empty(0)
        """(steps,) The entity's state, on `_grid`."""
        self._published: Floats = np.empty(0)
        """(steps,) The prices from its lists, on `_grid`."""
        self._last_request_time = 0

    async def async_update(self, grid: PriceGrid) -> Floats:
        """Read the entity, and return the known price of each step of `grid`; NaN elsewhere."""
        if self._grid is None:
            self._reported = await self._async_read_past(grid)
            self._published = grid.create_unknown()
        else:
            self._reported = grid.align_values(self._reported, self._grid)
            self._published = grid.align_values(self._published, self._grid)
        self._grid = grid
        if state := self._hass.states.get(self._entity_id):
            self.currency = parse_currency(state.attributes) or self.currency
            self._record_state(state, grid)
            periods = read_attribute_periods(self._hass, state)
            periods = periods or await self._async_request_periods(state, grid)
            self._published = coalesce(resample_periods(periods, grid), self._published)
        return coalesce(self._published, self._reported)

    async def _async_read_past(self, grid: PriceGrid) -> Floats:
        source = Source(CONF_PRICE, self._entity_id)
        states = await recorder.async_read_states(self._hass, source, float(grid.start_times[0]))
        recorded = grid.create_unknown()
        recorded[:PAST_STEPS] = states.sample(grid.midpoints[:PAST_STEPS])[:, 0] / 1000
        return coalesce(recorded, await async_read_mean_prices(self._hass, self._entity_id, grid))

    def _record_state(self, state: State, grid: PriceGrid) -> None:
        """Apply the state to the steps since it changed, up to and including the current one."""
        price = parse_price(state.state, compute_price_scale(state.attributes))
        if np.isfinite(price):
            first_index = int(np.searchsorted(grid.midpoints, state.last_changed_timestamp))
            self._reported[min(first_index, PAST_STEPS) : PAST_STEPS + 1] = price

    async def _async_request_periods(self, state: State, grid: PriceGrid) -> list[Period]:
        """Call the integration's action once an hour, or once a step while it has no list."""
        has_list = np.isfinite(self._published[PAST_STEPS + 1])
        interval = HOUR_SECONDS if has_list else STEP_SECONDS
        if grid.current_start // interval == self._last_request_time // interval:
            return []
        if requests := build_requests(self._hass, state):
            self._last_request_time = grid.current_start
        return await async_fetch_periods(self._hass, requests)
