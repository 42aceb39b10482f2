"""The weather-normalised change in load between two periods."""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import hypot

import numpy as np

from ..core.types import Floats, Site
from .climate import DAYS_PER_YEAR, fit_climate
from .daily import DailyConditions, DailyHistory
from .estimate import Z_SCORE_80, Estimate
from .signature import EnergySignature, fit_energy_signature

MIN_PERIOD_DAYS = 7
RECOMMENDED_PERIOD_DAYS = 14
OVERLAP_MARGIN_KELVIN = 2.0
"""A day overlaps the earlier period if it is within this of that period's temperature range."""
MIN_OVERLAP, RECOMMENDED_OVERLAP = 0.2, 0.7
"""Shares of the later period's days."""
EXTRAPOLATION_STD_PER_KELVIN = 0.05
"""The relative error that each K of extrapolation adds to that of the parameters."""
MODEL_ERROR = 0.03
"""The relative standard deviation that remains however regular the days are."""
MIN_MEAN_LOAD = 0.005
"""In kW or as a share of the time: less than this is no base for a percentage."""
_LINE_POINT_COUNT = 12
_MIN_DIVISOR = 1e-6


class Limitation(StrEnum):
    """Why a comparison is refused or its interval is wide. The values are public."""

    FEW_DAYS = "few_days"
    LITTLE_OVERLAP = "little_weather_overlap"
    NO_LOAD = "no_load"


class ComparisonError(ValueError):
    """The periods cannot be compared."""

    def __init__(self, limitation: Limitation, message: str) -> None:
        super().__init__(message)
        self.limitation = limitation


@dataclass(frozen=True)
class Period:
    """One period's days and the line through them. Loads are daily means, as in `history`."""

    history: DailyHistory
    line_outdoor: Floats
    line_load: Floats
    """With `line_outdoor`, the signature over the period's temperatures, at its mean sunshine."""


@dataclass(frozen=True)
class PeriodComparison:
    """How the later period's load differs from what the earlier period predicts for it."""

    before: Period
    after: Period
    change: Estimate
    """As a fraction of `expected_load`."""
    expected_load: float
    """The mean load that the earlier period predicts for the weather of the later one."""
    annual_load: float
    """The earlier period's kWh or hours in a year of usual weather."""
    indoor_change: float | None
    """The fraction that the different indoor temperature explains; None if that is unknown."""
    weather_overlap: float
    limitations: tuple[Limitation, ...]


def compare_periods(
    history: DailyHistory,
    before_days: tuple[int, int],
    after_days: tuple[int, int],
    site: Site,
    is_heat_pump: bool | None = None,
) -> PeriodComparison:
    """Compare two disjoint, inclusive ranges of day numbers, or raise `ComparisonError`."""
    before, after = history.select_days(*before_days), history.select_days(*after_days)
    day_count = min(len(before), len(after))
    if day_count < MIN_PERIOD_DAYS:
        raise ComparisonError(
            Limitation.FEW_DAYS,
            f"The periods have {len(before)} and {len(after)} complete days;"
            f" each needs {MIN_PERIOD_DAYS}",
        )
    if before.load.mean() < MIN_MEAN_LOAD:
        raise ComparisonError(Limitation.NO_LOAD, "The earlier period has no load")
    extrapolation = _compute_extrapolation(before.conditions.outdoor, after.conditions.outdoor)
    overlap = float((extrapolation == 0).mean())
    if overlap < MIN_OVERLAP:
        raise ComparisonError(
            Limitation.LITTLE_OVERLAP,
            f"Only {overlap:.0%} of the later days are within the earlier outdoor temperatures",
        )

    # The total change includes that of the indoor temperature, so the fits do not see it.
    indoor = before.compute_mean_indoor()
    fixed_before, fixed_after = before.fix_indoor(indoor), after.fix_indoor(indoor)
    baseline = fit_energy_signature(fixed_before, is_heat_pump)
    reporting = fit_energy_signature(fixed_after, is_heat_pump)
    # Each period's fit says how much more load the later weather needs. Their geometric mean
    # treats the periods alike, and cancels much of the error of a wrong slope.
    fits = [baseline, reporting] if after.load.mean() >= MIN_MEAN_LOAD else [baseline]
    weather_factors = [
        _compute_load_ratio(fit, fixed_after.conditions, fixed_before.conditions) for fit in fits
    ]
    expected_load = float(before.load.mean() * np.prod(weather_factors) ** (1 / len(fits)))
    if expected_load < MIN_MEAN_LOAD:
        raise ComparisonError(Limitation.NO_LOAD, "The later period's weather needs no load")

    pooled = replace(baseline, noise_variance=float(np.mean([fit.noise_variance for fit in fits])))
    log_std = hypot(
        _compute_log_ratio_std(pooled, fixed_before.conditions, fixed_after.conditions),
        EXTRAPOLATION_STD_PER_KELVIN * extrapolation.mean(),
        MODEL_ERROR,
    )
    ratio, interval_factor = after.load.mean() / expected_load, np.exp(Z_SCORE_80 * log_std)
    ratios = np.array([ratio, ratio / interval_factor, ratio * interval_factor])

    indoor_change = None
    if all(np.isfinite(period.conditions.indoor).any() for period in (before, after)):
        shifted = after.fix_indoor(after.compute_mean_indoor()).conditions
        indoor_change = _compute_load_ratio(baseline, shifted, fixed_after.conditions) - 1

    climate = fit_climate(history.day_numbers, history.conditions.outdoor, site)
    usual_year = climate.build_usual_year(indoor, site)
    annual_factor = _compute_load_ratio(baseline, usual_year, fixed_before.conditions)
    limitations = {
        Limitation.FEW_DAYS: day_count < RECOMMENDED_PERIOD_DAYS,
        Limitation.LITTLE_OVERLAP: overlap < RECOMMENDED_OVERLAP,
    }
    return PeriodComparison(
        before=_build_period(before, baseline, indoor),
        after=_build_period(after, reporting, indoor),
        change=Estimate(*(ratios - 1).tolist()),
        expected_load=expected_load,
        annual_load=float(24 * DAYS_PER_YEAR * annual_factor * before.load.mean()),
        indoor_change=indoor_change,
        weather_overlap=overlap,
        limitations=tuple(limitation for limitation, applies in limitations.items() if applies),
    )


def _compute_load_ratio(
    signature: EnergySignature, conditions: DailyConditions, reference: DailyConditions
) -> float:
    """Return the signature's mean load under `conditions`, over that under `reference`."""
    load, reference_load = (
        max(signature.compute_load(days).mean(), _MIN_DIVISOR) for days in (conditions, reference)
    )
    return float(load / reference_load)


def _compute_extrapolation(before_outdoor: Floats, after_outdoor: Floats) -> Floats:
    """Return by how many K each later day lies outside the earlier range and its margin."""
    nearest = np.clip(after_outdoor, before_outdoor.min(), before_outdoor.max())
    return np.asarray(np.maximum(np.abs(after_outdoor - nearest) - OVERLAP_MARGIN_KELVIN, 0))


def _compute_log_ratio_std(
    signature: EnergySignature, before: DailyConditions, after: DailyConditions
) -> float:
    """Return the standard deviation of the log of the load ratio, if nothing has changed."""
    both = before.concatenate(after)
    before_load, after_load = signature.compute_load(before), signature.compute_load(after)
    contrast = np.r_[
        np.full_like(before_load, -1 / max(before_load.sum(), _MIN_DIVISOR)),
        np.full_like(after_load, 1 / max(after_load.sum(), _MIN_DIVISOR)),
    ]
    sensitivity = contrast @ signature.compute_jacobian(both)
    noise_variance = contrast @ signature.compute_noise_covariance(both) @ contrast
    return float(np.sqrt(noise_variance + sensitivity @ signature.covariance @ sensitivity))


def _build_period(history: DailyHistory, signature: EnergySignature, indoor: float) -> Period:
    """Evaluate `signature` across the outdoor temperatures of `history`."""
    conditions = history.conditions
    outdoor = np.linspace(conditions.outdoor.min(), conditions.outdoor.max(), _LINE_POINT_COUNT)
    irradiance = np.full_like(outdoor, conditions.irradiance.mean())
    line = DailyConditions.from_steady_state(np.arange(len(outdoor)), outdoor, irradiance, indoor)
    return Period(history, outdoor, np.minimum(signature.compute_load(line), history.max_load))
