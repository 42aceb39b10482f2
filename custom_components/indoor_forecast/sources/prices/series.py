"""A price for every 15-minute step, and the time grid on which it is built."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, tzinfo
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...model.core.calendar import compute_week_slots
from ...model.core.constants import STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_WEEK
from ...model.core.types import Floats, Site

PAST_STEPS = 35 * STEPS_PER_DAY
FUTURE_STEPS = 36 * STEPS_PER_DAY


@dataclass(frozen=True, eq=False)
class PriceGrid:
    """The steps from five weeks before the current one, at index PAST_STEPS, to five after it."""

    start_times: NDArray[np.int64]
    """(steps,) Unix time at which each step starts."""
    week_steps: NDArray[np.intp]
    """(steps,) Steps since Monday 00:00 on the local clock."""
    is_holiday: NDArray[np.bool_]
    """(steps,) True on a known public holiday."""

    @classmethod
    def from_time(
        cls, current_start: int, time_zone: tzinfo, holidays: Iterable[date] = ()
    ) -> Self:
        """Build the grid around the step that starts at `current_start`."""
        start_times = current_start + STEP_SECONDS * np.arange(-PAST_STEPS, FUTURE_STEPS)
        is_holiday = np.zeros(len(start_times), bool)
        for day in holidays:
            start, end = (datetime.combine(day, bound, time_zone) for bound in (time.min, time.max))
            is_holiday |= (start.timestamp() <= start_times) & (start_times < end.timestamp())
        week_steps = compute_week_slots(start_times, Site(0.0, 0.0, time_zone))
        return cls(start_times, week_steps, is_holiday)

    @property
    def current_start(self) -> int:
        """Return the time at which the current step starts."""
        return int(self.start_times[PAST_STEPS])

    @property
    def midpoints(self) -> Floats:
        """Return the time at the middle of each step, where its price is looked up."""
        return self.start_times + STEP_SECONDS / 2

    def create_unknown(self) -> Floats:
        """Return NaN for every step."""
        return np.full(len(self.start_times), np.nan)

    def align_values(self, values: Floats, source_grid: PriceGrid) -> Floats:
        """Move `values` from `source_grid` to this grid, with NaN for the steps that it lacks."""
        offset = (self.current_start - source_grid.current_start) // STEP_SECONDS
        indices = np.arange(len(values)) + offset
        is_inside = (indices >= 0) & (indices < len(values))
        return np.where(is_inside, values.take(indices, mode="clip"), np.nan)


@dataclass(frozen=True, eq=False)
class Prices:
    """Prices per kWh, in the main unit of `currency`. The default instance has no price."""

    currency: str | None = None
    start_time: int = 0
    """Unix time at which the first step starts."""
    values: Floats = field(default_factory=lambda: np.full(STEPS_PER_WEEK, np.nan))
    """(steps,) All finite, or all NaN."""
    estimated: NDArray[np.bool_] = field(default_factory=lambda: np.ones(STEPS_PER_WEEK, bool))
    """(steps,) True where no source has published or reported the price."""
    error_std: float = 0.0
    """The standard deviation of the mean error of the estimates over a day or longer."""

    def __post_init__(self) -> None:
        self.values.flags.writeable = False
        self.estimated.flags.writeable = False

    @classmethod
    def from_tariff(cls, grid: PriceGrid, values: ArrayLike, currency: str) -> Self:
        """Build prices that are known in advance, from one value or one per step of `grid`."""
        prices = np.full(len(grid.start_times), values, float)
        return cls(currency, int(grid.start_times[0]), prices, np.zeros(len(prices), bool))

    @property
    def is_available(self) -> bool:
        """Return whether there is a price. If so, every step has one."""
        return bool(np.isfinite(self.values[0]))

    def get_step_prices(self, end_times: ArrayLike) -> Floats:
        """Return the price of each step that ends at one of `end_times` (Unix seconds)."""
        if not self.is_available:
            return np.full(np.shape(end_times), np.nan)
        return self.values[self._get_indices(end_times)]

    def get_estimated_mask(self, end_times: ArrayLike) -> NDArray[np.bool_]:
        """Return whether the price of each step that ends at one of `end_times` is an estimate."""
        return self.estimated[self._get_indices(end_times)]

    def add_surcharges(self, fee: float, tax_percent: float) -> Self:
        """Return these prices with `fee` per kWh added, and then `tax_percent` on the sum."""
        factor = 1 + tax_percent / 100
        return replace(self, values=(self.values + fee) * factor, error_std=self.error_std * factor)

    def _get_indices(self, end_times: ArrayLike) -> NDArray[np.intp]:
        """Map times to steps. The first and the last week repeat beyond the grid."""
        midpoints = np.asarray(end_times, float) - STEP_SECONDS / 2
        indices: NDArray[np.intp] = ((midpoints - self.start_time) // STEP_SECONDS).astype(np.intp)
        if ((indices >= 0) & (indices < len(self.values))).all():
            return indices
        last_week = len(self.values) - STEPS_PER_WEEK
        wrapped_future = last_week + (indices - last_week) % STEPS_PER_WEEK
        indices = np.where(indices >= len(self.values), wrapped_future, indices)
        return np.where(indices < 0, indices % STEPS_PER_WEEK, indices)
