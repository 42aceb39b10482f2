"""The usual outdoor temperature through the year, from the latitude and the home's own days."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..core.types import Floats, Site
from .daily import DailyConditions
from .solar_gains import compute_window_irradiance

DAYS_PER_YEAR = 365.2422
ANOMALY_STD_KELVIN = 3.2
ANOMALY_CORRELATION = 0.78
"""With `ANOMALY_STD_KELVIN`, how daily means depart from the season at middle latitudes."""
_WARMEST_NORTHERN_DAY = 201
"""July 20, as days after January 1."""
_PRIOR_STD_KELVIN = np.array([4.0, 3.0, 1.0])
"""Of the annual mean, the seasonal amplitude and the term that shifts the seasons."""


@dataclass(frozen=True)
class Climate:
    """An annual harmonic of the daily mean outdoor temperature."""

    coefficients: Floats
    """In °C: the annual mean, and the amplitudes of the cosine and the sine."""

    def compute_temperature(self, day_numbers: NDArray[np.int64]) -> Floats:
        """Return the usual mean temperature of each day."""
        return np.asarray(_build_harmonics(day_numbers) @ self.coefficients)

    def build_usual_year(self, indoor: float, site: Site) -> DailyConditions:
        """Return 365 days of usual weather, at a constant `indoor` temperature."""
        day_numbers = np.arange(365)
        outdoor = self.compute_temperature(day_numbers)
        unknown = np.full_like(outdoor, np.nan)
        irradiance = compute_window_irradiance(day_numbers, unknown, unknown, site)
        return DailyConditions.from_steady_state(day_numbers, outdoor, irradiance, indoor)


def fit_climate(day_numbers: NDArray[np.int64], outdoor: Floats, site: Site) -> Climate:
    """Fit the daily means in `outdoor`, starting from the typical climate at the latitude."""
    # Rounded zonal means over land: 27 °C at the equator, 10 ± 10 °C at 50°.
    prior_mean = np.array([27 - 0.0068 * site.latitude**2, 0.2 * site.latitude, 0])
    harmonics = _build_harmonics(day_numbers)
    correlated_days = (1 + ANOMALY_CORRELATION) / (1 - ANOMALY_CORRELATION)
    day_precision = 1 / (correlated_days * ANOMALY_STD_KELVIN**2)
    precision = day_precision * harmonics.T @ harmonics + np.diag(_PRIOR_STD_KELVIN**-2)
    evidence = day_precision * harmonics.T @ (outdoor - harmonics @ prior_mean)
    return Climate(prior_mean + np.linalg.solve(precision, evidence))


def _build_harmonics(day_numbers: NDArray[np.int64]) -> Floats:
    """Return the regressors, with shape (day, 3)."""
    phase = 2 * np.pi * (day_numbers - _WARMEST_NORTHERN_DAY) / DAYS_PER_YEAR
    return np.column_stack([np.ones_like(phase), np.cos(phase), np.sin(phase)])
