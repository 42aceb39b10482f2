"""Aggregate 15-minute readings to local calendar days."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import reduce
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..core.constants import STEP_SECONDS, STEPS_PER_DAY
from ..core.time_series import coalesce, replace_nan
from ..core.types import Floats, Readings, Site
from .solar_gains import compute_window_irradiance

MIN_COVERAGE = 0.9
"""The share of a day's steps that must be known for its mean to count."""
LAG_WEIGHTS = np.array([0.85, 0.1, 0.05])
"""The weights of the three preceding days in the temperature of the building's mass."""
DEFAULT_INDOOR_CELSIUS = 20.0
_EPOCH = date(1970, 1, 1)


def to_day_number(day: date) -> int:
    """Return the number of days from 1970-01-01 to `day`."""
    return (day - _EPOCH).days


def to_date(day_number: int) -> date:
    """Return the date that is `day_number` days after 1970-01-01."""
    return _EPOCH + timedelta(days=int(day_number))


def compute_day_number(timestamp: float, site: Site) -> int:
    """Return the number of the local day that contains the Unix `timestamp`."""
    return to_day_number(datetime.fromtimestamp(timestamp, site.time_zone).date())


def compute_midnights(day_numbers: NDArray[np.int64], site: Site) -> NDArray[np.int64]:
    """Return the Unix time at which each local day starts."""
    midnights = [datetime.combine(to_date(day), time(), site.time_zone) for day in day_numbers]
    return np.array([int(midnight.timestamp()) for midnight in midnights], np.int64)


@dataclass(frozen=True)
class DayGrid:
    """The local days that a series of consecutive steps touches."""

    day_numbers: NDArray[np.int64]
    """Shape (day,)."""
    day_indices: NDArray[np.intp]
    """Shape (step,): the index of each step's day."""
    step_counts: Floats
    """Shape (day,): the length of the whole day, which is not 96 when the clocks change."""

    @classmethod
    def from_step_ends(cls, step_ends: NDArray[np.int64], site: Site) -> Self:
        """Assign each step, given by the Unix time of its end, to the day on which it starts."""
        step_starts = step_ends - STEP_SECONDS
        first_day, last_day = (compute_day_number(step_starts[index], site) for index in (0, -1))
        day_numbers = np.arange(first_day, last_day + 2)
        midnights = compute_midnights(day_numbers, site)
        day_indices = np.searchsorted(midnights, step_starts, side="right") - 1
        return cls(day_numbers[:-1], day_indices, np.diff(midnights) / STEP_SECONDS)

    def compute_sums(self, column: Floats | NDArray[np.bool_]) -> Floats:
        """Return each day's sum of `column`, with NaN as zero."""
        sums = np.bincount(self.day_indices, replace_nan(column), len(self.day_numbers))
        return np.asarray(sums, float)

    def compute_means(self, column: Floats, min_coverage: float = MIN_COVERAGE) -> Floats:
        """Return each day's mean of `column`, or NaN where less than `min_coverage` is known."""
        known_counts = self.compute_sums(np.isfinite(column))
        is_covered = known_counts >= min_coverage * self.step_counts
        return np.asarray(self.compute_sums(column) / np.where(is_covered, known_counts, np.nan))

    def compute_ranges(self, column: Floats) -> Floats:
        """Return each day's maximum minus its minimum."""
        first_steps = np.searchsorted(self.day_indices, np.arange(len(self.day_numbers)))
        maxima = np.fmax.reduceat(column, first_steps)
        return np.asarray(maxima - np.fmin.reduceat(column, first_steps))

    def compute_block_means(self, column: Floats, block_steps: int, block_count: int) -> Floats:
        """Return the means of the last blocks up to each day's end, with shape (day, block)."""
        day_ends = np.searchsorted(self.day_indices, np.arange(len(self.day_numbers)), side="right")
        indices = np.maximum(day_ends[:, None] + np.arange(-block_count * block_steps, 0), 0)
        blocks = column[indices].reshape(-1, block_count, block_steps)
        known_counts = np.isfinite(blocks).sum(axis=2)
        return np.asarray(np.nansum(blocks, axis=2) / np.where(known_counts, known_counts, np.nan))


@dataclass(frozen=True)
class DailyConditions:
    """The inputs of the energy signature. Each array has shape (day,), in °C, K or W/m²."""

    day_numbers: NDArray[np.int64]
    outdoor: Floats
    lagged_outdoor: Floats
    """The weighted mean outdoor temperature of the preceding days."""
    irradiance: Floats
    """On the windows."""
    indoor: Floats
    indoor_rise: Floats
    """The rise in the temperature of the building's mass, which stores heat."""

    @classmethod
    def from_steady_state(
        cls, day_numbers: NDArray[np.int64], outdoor: Floats, irradiance: Floats, indoor: float
    ) -> Self:
        """Build days on which the building's mass neither stores nor releases heat."""
        indoor_column = np.full_like(outdoor, indoor)
        return cls(day_numbers, outdoor, outdoor, irradiance, indoor_column, np.zeros_like(outdoor))

    def __getitem__(self, selection: slice | NDArray[np.bool_]) -> Self:
        return type(self)(**{name: column[selection] for name, column in vars(self).items()})

    def concatenate(self, later: Self) -> Self:
        """Return these days followed by those of `later`."""
        columns = vars(self).items()
        return type(self)(
            **{name: np.concatenate([column, getattr(later, name)]) for name, column in columns}
        )


@dataclass(frozen=True)
class DailyHistory:
    """A room's complete days, in order. Days with too many gaps are absent."""

    conditions: DailyConditions
    load: Floats
    """Shape (day,): mean kW if `is_metered`, else the share of the time that the plant ran."""
    is_metered: bool
    heats: bool
    cools: bool
    """With `heats`, the modes that the readings do not rule out."""
    standby_load: float
    """The meter's mean kW while the plant is idle; NaN if the run time is unknown."""

    def __len__(self) -> int:
        return len(self.load)

    def __getitem__(self, selection: slice | NDArray[np.bool_]) -> Self:
        return replace(self, conditions=self.conditions[selection], load=self.load[selection])

    @property
    def day_numbers(self) -> NDArray[np.int64]:
        return self.conditions.day_numbers

    @property
    def max_load(self) -> float:
        """The physical limit of a day's load."""
        return np.inf if self.is_metered else 1.0

    def select_days(self, first_day: float, last_day: float) -> Self:
        """Return the days numbered from `first_day` to `last_day`, inclusive."""
        return self[(first_day <= self.day_numbers) & (self.day_numbers <= last_day)]

    def compute_mean_indoor(self) -> float:
        """Return the mean indoor temperature, or `DEFAULT_INDOOR_CELSIUS` if none is known."""
        known = self.conditions.indoor[np.isfinite(self.conditions.indoor)]
        return float(known.mean()) if known.size else DEFAULT_INDOOR_CELSIUS

    def fix_indoor(self, indoor: float | Floats) -> Self:
        """Return the history at the given `indoor`, so that a fit includes the setpoint habits."""
        indoor_column = np.full_like(self.load, indoor)
        return replace(self, conditions=replace(self.conditions, indoor=indoor_column))


def compute_lagged_temperature(temperature: Floats) -> Floats:
    """Return the weighted mean of the days before each day; a gap counts as that day's value."""
    lag_count = len(LAG_WEIGHTS)
    padded = np.r_[np.full(lag_count, np.nan), temperature]
    preceding = [
        coalesce(padded[lag_count - lag : -lag], temperature) for lag in range(1, lag_count + 1)
    ]
    return np.asarray(LAG_WEIGHTS @ preceding)


def compute_daily_irradiance(
    grid: DayGrid, irradiance: Floats, outdoor: Floats, site: Site
) -> Floats:
    """Return each day's mean irradiance on the windows, from columns with shape (step,)."""
    has_outdoor = np.isfinite(grid.compute_means(outdoor))
    temperature_range = np.where(has_outdoor, grid.compute_ranges(outdoor), np.nan)
    horizontal = grid.compute_means(irradiance)
    return compute_window_irradiance(grid.day_numbers, horizontal, temperature_range, site)


def get_step_load(readings: Readings) -> tuple[Floats, bool]:
    """Return the load per step, and whether it is in kW instead of a share of the time."""
    is_metered = bool(np.isfinite(readings.hvac_power).any())
    run_time = coalesce(readings.run_time, readings.cooling)
    return (readings.hvac_power if is_metered else run_time), is_metered


def aggregate_days(readings: Readings, site: Site) -> DailyHistory:
    """Aggregate `readings` to the local days whose load and outdoor temperature are known."""
    readings = readings.discard_inferred_run_time()
    grid = DayGrid.from_step_ends(readings.times, site)
    step_load, is_metered = get_step_load(readings)
    load = grid.compute_means(step_load)
    outdoor = grid.compute_means(readings.outdoor_temperature)
    irradiance = compute_daily_irradiance(
        grid, readings.irradiance, readings.outdoor_temperature, site
    )
    indoor = grid.compute_means(readings.indoor_temperature, min_coverage=0.5)
    conditions = DailyConditions(
        grid.day_numbers,
        outdoor,
        compute_lagged_temperature(outdoor),
        irradiance,
        indoor,
        _compute_indoor_rise(readings.indoor_temperature, grid),
    )
    heats, cools = _detect_modes(readings)
    idle_load = step_load[(readings.run_time == 0) & np.isfinite(step_load)]
    standby_load = float(idle_load.mean()) if idle_load.size else np.nan
    history = DailyHistory(conditions, load, is_metered, heats, cools, standby_load)
    return history[np.isfinite(load + outdoor)]


def sum_histories(histories: Sequence[DailyHistory]) -> DailyHistory:
    """Add up the loads of one home's metered zones, on the days that all of them have."""
    common_days = reduce(np.intersect1d, [history.day_numbers for history in histories])
    parts = [history[np.isin(history.day_numbers, common_days)] for history in histories]
    conditions = replace(
        parts[0].conditions,
        indoor=np.mean([part.conditions.indoor for part in parts], axis=0),
        indoor_rise=np.mean([part.conditions.indoor_rise for part in parts], axis=0),
    )
    return DailyHistory(
        conditions,
        load=np.sum([part.load for part in parts], axis=0),
        is_metered=parts[0].is_metered,
        heats=any(part.heats for part in parts),
        cools=any(part.cools for part in parts),
        standby_load=sum(part.standby_load for part in parts),
    )


def _compute_indoor_rise(indoor: Floats, grid: DayGrid) -> Floats:
    """Return each day's rise in the trailing 12-hour mean of `indoor`, or 0 where unknown."""
    end_temperature = grid.compute_block_means(indoor, STEPS_PER_DAY // 2, 1)[:, 0]
    return np.asarray(np.nan_to_num(np.diff(end_temperature, prepend=np.nan)))


def _detect_modes(readings: Readings) -> tuple[bool, bool]:
    """Return whether the plant may heat and may cool. A meter alone rules out neither."""
    heats = (readings.heating > 0).any() or np.isfinite(readings.heat_setpoint).any()
    cools = (readings.cooling > 0).any() or np.isfinite(readings.cool_setpoint).any()
    return (bool(heats), bool(cools)) if heats or cools else (True, True)
