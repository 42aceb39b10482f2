"""Aggregate the daily inputs of the drift test that the energy signature does not use."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.types import Floats, Readings, Site
from .daily import DailyConditions, DailyHistory, DayGrid, get_step_load

STANDBY_QUANTILE = 0.2
"""The quantile of a meter's power that is taken as standby if the run time is unknown."""
_MIDNIGHT_STEPS = 2
_PRECEDING_DAYS = 3
_INDOOR_BLOCK_STEPS, _INDOOR_BLOCK_COUNT = 3 * STEPS_PER_HOUR, 9
"""The blocks cover a day and the end of the previous day, whose stored heat carries over."""
_OUTDOOR_BLOCK_COUNT = 4

# The prior standard deviations of the relative load per K of each covariate.
_INDOOR_BLOCK_STD = 0.25
_MIDNIGHT_STD = 0.3
"""The indoor temperature at both ends of the day: heat stored for the next day."""
_PRECEDING_DAY_STD = 0.1
"""The indoor temperature of earlier days: a cold structure absorbs heat after an absence."""
_WARMING_STD = 0.1
"""The day's total warming indoors: recovery from setbacks and from airing."""
_OUTDOOR_BLOCK_STD = 0.06
"""The outdoor temperature by time of day, since a scheduled plant runs for only a part of it."""


@dataclass(frozen=True)
class DriftDays:
    """The days of a history that have an indoor temperature."""

    history: DailyHistory
    """Its `standby_load` is always known."""
    covariates: Floats
    """Shape (day, covariate), scaled so that each coefficient has a standard normal prior."""
    running_power: Floats
    """Shape (day,): kW above standby while the plant ran; NaN if idle or not metered."""

    def __len__(self) -> int:
        return len(self.history)

    def __getitem__(self, selection: slice | NDArray[np.bool_]) -> Self:
        columns = self.covariates[selection], self.running_power[selection]
        return type(self)(self.history[selection], *columns)

    @property
    def plant_load(self) -> Floats:
        """Shape (day,): the load above standby."""
        return np.asarray(np.maximum(self.history.load - self.history.standby_load, 0))


def aggregate_drift_days(history: DailyHistory, readings: Readings, site: Site) -> DriftDays:
    """Extend `history`, whose days were aggregated from `readings`."""
    history = history[np.isfinite(history.conditions.indoor)]
    grid = DayGrid.from_step_ends(readings.times, site)
    day_indices = history.day_numbers - grid.day_numbers[0]
    standby_load = history.standby_load
    if np.isnan(standby_load) and len(history):
        standby_load = float(np.nanquantile(get_step_load(readings)[0], STANDBY_QUANTILE))
    return DriftDays(
        replace(history, standby_load=standby_load),
        _build_covariates(readings, history.conditions, grid, day_indices),
        _compute_running_power(readings.discard_inferred_run_time(), standby_load, grid)[
            day_indices
        ],
    )


def _build_covariates(
    readings: Readings, conditions: DailyConditions, grid: DayGrid, day_indices: NDArray[np.int64]
) -> Floats:
    """Return `DriftDays.covariates` for the days of `conditions`, at `day_indices` of `grid`.

    The setpoint is no covariate: its distance from the indoor temperature drives a proportional
    controller, so it would also explain the longer runs of a plant that has lost capacity.
    """
    indoor, outdoor = readings.indoor_temperature, readings.outdoor_temperature

    def compute_anomalies(
        column: Floats, day_means: Floats, block_steps: int, block_count: int
    ) -> Floats:
        """Return the (day, block) means up to each day's end less `day_means`; 0 if unknown."""
        means = grid.compute_block_means(column, block_steps, block_count)[day_indices]
        return np.nan_to_num(means - day_means[:, None])

    blocks = compute_anomalies(indoor, conditions.indoor, _INDOOR_BLOCK_STEPS, _INDOOR_BLOCK_COUNT)
    midnights = compute_anomalies(
        indoor, conditions.indoor, _MIDNIGHT_STEPS, STEPS_PER_DAY // _MIDNIGHT_STEPS + 1
    )[:, [0, -1]]
    preceding_days = compute_anomalies(
        indoor, conditions.indoor, STEPS_PER_DAY, _PRECEDING_DAYS + 1
    )[:, :-1]
    outdoor_blocks = compute_anomalies(
        outdoor, conditions.outdoor, STEPS_PER_DAY // _OUTDOOR_BLOCK_COUNT, _OUTDOOR_BLOCK_COUNT
    )
    hour_earlier = np.r_[np.full(STEPS_PER_HOUR, np.nan), indoor][: len(indoor)]
    warming = grid.compute_sums(np.maximum(indoor - hour_earlier, 0) / STEPS_PER_HOUR)
    return np.column_stack(
        [
            _INDOOR_BLOCK_STD * (conditions.indoor[:, None] + blocks),
            _MIDNIGHT_STD * (conditions.indoor[:, None] + midnights),
            _PRECEDING_DAY_STD * preceding_days,
            _WARMING_STD * warming[day_indices],
            _OUTDOOR_BLOCK_STD * outdoor_blocks,
        ]
    )


def _compute_running_power(readings: Readings, standby_load: float, grid: DayGrid) -> Floats:
    """Return each day's kW above `standby_load` while the plant ran, with shape (day,)."""
    power = np.maximum(readings.hvac_power - standby_load, 0)
    run_time = np.where(np.isfinite(power), readings.run_time, np.nan)
    with np.errstate(invalid="ignore"):
        if np.isfinite(run_time).any():
            return grid.compute_sums(power * (run_time > 0)) / grid.compute_sums(run_time)
        # The energy-weighted root mean square, to which idle steps contribute nothing.
        return np.sqrt(grid.compute_sums(power**3) / grid.compute_sums(power))
