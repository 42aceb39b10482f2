"""The likelihood that a plant has lost efficiency, from its daily load.

The load is a Student-t process around the energy signature, conditioned on a baseline. The
variances are rounded from those that best separated losses in real and simulated rooms.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..core.types import Floats
from .drift_days import DriftDays
from .drift_process import NoisePrior, ProcessPrediction, build_curve_kernel
from .signature import EnergySignature

LOSS_FACTOR = 1.75
"""The rise in load that is tested for: that of a COP falling from 3.5 to 2.0."""
_OUTLIER_FACTOR, _OUTLIER_PROBABILITY = 2.5, 0.02
"""A single day of high load, such as one with guests or an open window."""
_MIN_RUN_SHARE = 0.2
"""A load above standby is the plant's if it exceeds this share of the standby load."""

# The load is modelled as the square root of the relative load plus an offset, which evens out the
# variance and the skew of its residuals. Variances are relative to that of one day's noise.
_LOAD_OFFSET = 0.05
_NOISE = NoisePrior(std=0.12, degrees_of_freedom=30)
_NEXT_DAY_COVARIANCE = -0.15
_TREND_VARIANCE, _TREND_DAYS = 0.8, 30
_WEEKDAY_VARIANCE = 0.4
"""For weekly habits, and a hot-water tank's weekly disinfection."""
_CURVE_VARIANCE = 2.0
"""For departures from the signature's curve, such as defrosting, by outdoor temperature."""
_PARAMETER_VARIANCE_FACTOR = 4
"""Widens the signature's posterior to a prior, since the baseline is conditioned on again."""


def _transform_load(load: Floats, signature: EnergySignature) -> Floats:
    """Convert `load`, in the history's unit, to the scale on which it is modelled."""
    return np.asarray(np.sqrt(np.maximum(load, 0) / signature.load_scale + _LOAD_OFFSET))


def _predict_load(
    days: DriftDays, baseline_count: int, signature: EnergySignature
) -> ProcessPrediction:
    """Predict the transformed load of the days after the first `baseline_count`."""
    history = days.history
    distance = np.abs(history.day_numbers[:, None] - history.day_numbers)
    # Shape (day, day), like every term of the kernel.
    kernel = (distance == 0) + _NEXT_DAY_COVARIANCE * (distance == 1)
    kernel += _TREND_VARIANCE * np.exp(-distance / _TREND_DAYS)
    kernel += _WEEKDAY_VARIANCE * (distance % 7 == 0)
    kernel += _CURVE_VARIANCE * build_curve_kernel(history.conditions.outdoor)

    # The covariance of the relative load that the uncertain coefficients cause.
    jacobian = signature.compute_jacobian(history.conditions) / signature.load_scale
    covariates = days.covariates - days.covariates[:baseline_count].mean(axis=0)
    covariance = _PARAMETER_VARIANCE_FACTOR * jacobian @ signature.covariance @ jacobian.T
    covariance += covariates @ covariates.T
    mean = _transform_load(signature.compute_load(history.conditions), signature)
    transform_slope = 1 / (2 * mean)
    kernel += covariance * np.outer(transform_slope, transform_slope) / _NOISE.std**2
    baseline = _transform_load(history.load[:baseline_count], signature)
    return _NOISE.predict_window(baseline, mean, kernel)


@dataclass(frozen=True)
class LoadModel:
    """What a baseline expects of the load on the days that follow it."""

    signature: EnergySignature
    prediction: ProcessPrediction

    @classmethod
    def from_days(
        cls, days: DriftDays, baseline_count: int, signature: EnergySignature
    ) -> LoadModel:
        """Condition on the first `baseline_count` of `days`, to which `signature` was fitted."""
        return cls(signature, _predict_load(days, baseline_count, signature))

    @property
    def expected_load(self) -> Floats:
        """Shape (day,), in the history's unit."""
        relative_load = np.maximum(self.prediction.mean, 0) ** 2 - _LOAD_OFFSET
        return np.asarray(self.signature.load_scale * np.maximum(relative_load, 0))

    def compute_log_ratio(self, window: DriftDays, is_degraded: NDArray[np.bool_]) -> Floats:
        """Return the log-likelihood ratio of a loss on the days in each row of `is_degraded`.

        The null hypothesis is no change, or an outlier on one day.
        """
        outlier_factors = _OUTLIER_FACTOR ** np.eye(len(window))
        outlier_ratio = np.exp(self._compute_scaled_log_ratio(window, outlier_factors)).sum()
        loss_log_ratio = self._compute_scaled_log_ratio(window, LOSS_FACTOR**is_degraded)
        return np.asarray(loss_log_ratio - np.log1p(_OUTLIER_PROBABILITY * outlier_ratio))

    def _compute_scaled_log_ratio(self, window: DriftDays, factors: Floats) -> Floats:
        """Compare a plant load that is scaled by each row of `factors` with an unchanged one."""
        history = window.history
        measured = _transform_load(history.load, self.signature)
        excess = window.plant_load * (1 - 1 / factors)
        restored = _transform_load(history.load - excess, self.signature)
        # The change of variables from the measured to the restored values.
        has_run = window.plant_load > _MIN_RUN_SHARE * history.standby_load
        log_slope = np.log(measured / restored) - has_run * np.log(factors)
        log_density = self.prediction.compute_log_density(restored) + log_slope.sum(axis=1)
        return np.asarray(log_density - self.prediction.compute_log_density(measured))
