"""The published comfort standards. Temperatures are in °C, humidity in %."""

import numpy as np
from numpy.typing import ArrayLike

from ..core.constants import STEPS_PER_DAY
from ..core.types import Floats

ADAPTIVE_RANGE = (10.0, 33.5)
"""The running mean outdoor temperatures over which people adapt, according to ASHRAE 55."""

_RUNNING_MEAN_WEIGHTS = np.repeat(0.8 ** np.arange(14), STEPS_PER_DAY)[::-1].copy()
"""Oldest first. Each day has 0.8 of the weight of the next (EN 16798-1)."""


def compute_running_mean(outdoor: Floats) -> float:
    """Compute the exponentially weighted mean of the latest `outdoor` temperatures, or NaN."""
    recent = outdoor[-len(_RUNNING_MEAN_WEIGHTS) :]
    is_known = np.isfinite(recent)
    weights = _RUNNING_MEAN_WEIGHTS[len(_RUNNING_MEAN_WEIGHTS) - len(recent) :][is_known]
    return float(recent[is_known] @ weights / weights.sum()) if weights.size else np.nan


def compute_ashrae_55_band(outdoor: float) -> tuple[float, float]:
    """Compute the adaptive band of 80% acceptability, clamped to the standard's range."""
    neutral = 17.8 + 0.31 * min(max(outdoor, ADAPTIVE_RANGE[0]), ADAPTIVE_RANGE[1])
    return neutral - 3.5, neutral + 3.5


def compute_en_16798_band(outdoor: float) -> tuple[float, float]:
    """Compute the adaptive band of category II, clamped to the standard's range."""
    neutral = 18.8 + 0.33 * min(max(outdoor, 10), 30)
    return neutral - 4, neutral + 3


def estimate_clothing(outdoor: float) -> float:
    """Estimate indoor clothing in clo (Schiavon and Lee, 2013; adopted by ASHRAE 55)."""
    if outdoor < 5:
        return min(0.818 - 0.0364 * outdoor, 1.0)
    return max(float(10 ** (-0.1635 - 0.0066 * outdoor)), 0.46)


def compute_pmv(
    air: ArrayLike,
    humidity: float,
    clo: float,
    *,
    radiant: ArrayLike | None = None,
    air_speed: float = 0.1,
    met: float = 1.2,
) -> Floats:
    """Compute the predicted mean vote of ISO 7730, from -3 (cold) to 3 (hot).

    The defaults describe a seated person in still air. `air_speed` is in m/s. Heat flows are in
    W/m² of skin, and the coefficients are those of the standard.
    """
    air = np.asarray(air, float)
    radiant_kelvin = (air if radiant is None else np.asarray(radiant)) + 273
    metabolic_rate = 58.15 * met
    insulation = 0.155 * clo
    area_factor = 1 + 1.29 * insulation if insulation <= 0.078 else 1.05 + 0.645 * insulation
    vapor_pressure = 10 * humidity * np.exp(16.6536 - 4030.183 / (air + 235))
    skin = 35.7 - 0.028 * metabolic_rate

    # Newton's method for the surface temperature that balances the clothing's heat flow.
    surface = (air + skin) / 2
    for _ in range(8):
        convection = np.maximum(2.38 * np.abs(surface - air) ** 0.25, 12.1 * air_speed**0.5)
        radiative_loss = 3.96e-8 * ((surface + 273) ** 4 - radiant_kelvin**4)
        surface_loss = area_factor * (radiative_loss + convection * (surface - air))
        gradient = area_factor * (4 * 3.96e-8 * (surface + 273) ** 3 + convection)
        imbalance = surface - skin + insulation * surface_loss
        surface = surface - imbalance / (1 + insulation * gradient)

    diffusion_loss = 3.05e-3 * (5733 - 6.99 * metabolic_rate - vapor_pressure)
    sweat_loss = 0.42 * max(metabolic_rate - 58.15, 0)
    respiratory_loss = metabolic_rate * (1.7e-5 * (5867 - vapor_pressure) + 0.0014 * (34 - air))
    sensitivity = 0.303 * np.exp(-0.036 * metabolic_rate) + 0.028
    total_loss = diffusion_loss + sweat_loss + respiratory_loss + surface_loss
    return np.asarray(sensitivity * (metabolic_rate - total_loss))


def compute_iso_7730_band(outdoor: float, humidity: float) -> tuple[float, float]:
    """Compute the band in which the predicted mean vote is within ±0.5 (category B)."""
    air = np.arange(12.0, 35.0)
    lower, upper = np.interp(
        [-0.5, 0.5], compute_pmv(air, humidity, estimate_clothing(outdoor)), air
    )
    return float(lower), float(upper)
