"""The prices that apply to one zone's heating and cooling."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ..config.settings import ZoneConfig
from ..model.core.forecast import Load
from ..model.core.types import Floats
from ..sources.price_provider import PriceProvider
from ..sources.prices import HeatSource, Prices


@dataclass(frozen=True)
class Tariff:
    """Heating is priced by the fuel of `heat_source`, and cooling as electricity."""

    heating: Prices = field(default_factory=Prices)
    cooling: Prices = field(default_factory=Prices)
    heat_source: HeatSource | None = None

    @classmethod
    def from_provider(cls, provider: PriceProvider, config: ZoneConfig) -> Tariff:
        """Return the zone's current prices."""
        heat_source = provider.get_heat_source(config.data)
        heating = provider.get_prices(config.data, heat_source)
        return cls(heating, provider.get_cooling_prices(), heat_source)

    @property
    def currency(self) -> str | None:
        return self.heating.currency if self.heating.is_available else self.cooling.currency

    @property
    def is_heat_pump(self) -> bool | None:
        """None if the heat source is unknown."""
        return None if self.heat_source is None else self.heat_source is HeatSource.HEAT_PUMP

    def compute_cost_rate(self, power: Load, times: NDArray[np.int64]) -> Floats | None:
        """Return the cost per hour in each step; None if a fuel in use has no price."""
        parts = self._select_parts(power)
        if not all(prices.is_available for prices, _ in parts):
            return None
        return np.asarray(sum(prices.get_step_prices(times) * kw for prices, kw in parts))

    def compute_cost_rate_std(self, power: Load, times: NDArray[np.int64]) -> Floats:
        """Return the error of `compute_cost_rate` that estimated prices cause in each step."""
        parts = self._select_parts(power)
        return np.asarray(
            sum(prices.error_std * prices.get_estimated_mask(times) * kw for prices, kw in parts)
        )

    def compute_typical_price(self, times: NDArray[np.int64]) -> float:
        """Return the mean absolute price of heating, or else of cooling."""
        prices = self.heating if self.heating.is_available else self.cooling
        return float(np.abs(prices.get_step_prices(times)).mean())

    def get_estimated_mask(self, power: Load, times: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Return the steps in which the price of a fuel in use is an estimate."""
        masks = [prices.get_estimated_mask(times) for prices, _ in self._select_parts(power)]
        return np.asarray(np.any(masks, axis=0))

    def _select_parts(self, power: Load) -> list[tuple[Prices, Floats]]:
        """Return the prices and the kW of each mode in use; of a priced one, if none is in use."""
        parts = [(self.heating, power.heating), (self.cooling, power.cooling)]
        in_use = [(prices, kw) for prices, kw in parts if kw.any()]
        return in_use or [parts[0] if self.heating.is_available else parts[1]]
