"""The likelihood that a plant has lost efficiency, from its power while it runs.

After a loss, a plant that modulates draws more, whereas one at a fixed power only runs longer.
The logarithm of the running power is a Student-t process over the days on which the plant ran.
The variances are rounded from those that best separated losses in real and simulated rooms.
"""

import numpy as np
from numpy.typing import NDArray

from ..core.types import Floats
from .drift_days import DriftDays
from .drift_load import LOSS_FACTOR
from .drift_process import PRIOR_NOISE_DAYS, NoisePrior, build_curve_kernel
from .signature import MIN_ACTIVE_SHARE

_POWER_FACTORS = np.array([1, 1.3, LOSS_FACTOR])
"""Equally likely rises in the running power under a loss."""
_SETTING_CHANGE_PROBABILITY = 0.01
"""That a new setting or schedule raises the running power in the window without any loss."""

# Variances are relative to that of one day's noise.
_NOISE = NoisePrior(std=0.12, degrees_of_freedom=5)
_SHORT_RUN_LOAD = 0.5
"""The relative load at which the noise variance doubles."""
_MEAN_VARIANCE = 200
_TREND_VARIANCE, _TREND_DAYS = 1.2, 40
_OUTDOOR_VARIANCE = 0.03
"""Per K² of outdoor temperature."""
_CURVE_VARIANCE = 1.0
"""For defrosting and a backup heater, by outdoor temperature."""
_MODULATION_VARIANCE = 3.0
"""For the slope against the log load: a modulating plant draws more whenever the demand is high."""
_STEP_VARIANCE, _STEP_RATE_PER_DAY = 11.0, 0.001
"""For a lasting change in the baseline, such as a new flow temperature or power limit."""
_OUTLIER_SQUARED_SCORE = 4
"""A baseline day beyond this squared leave-one-out z-score is downweighted."""


def _build_kernel(days: DriftDays, relative_load: Floats, baseline_count: int) -> Floats:
    """Return the (day, day) covariance that the date and the weather cause."""
    day_numbers, outdoor = days.history.day_numbers, days.history.conditions.outdoor
    outdoor_anomaly = outdoor - outdoor[:baseline_count].mean()
    kernel = np.diag(1 + _SHORT_RUN_LOAD / relative_load) + _MEAN_VARIANCE
    kernel += _TREND_VARIANCE * np.exp(-np.abs(day_numbers[:, None] - day_numbers) / _TREND_DAYS)
    kernel += _OUTDOOR_VARIANCE * np.outer(outdoor_anomaly, outdoor_anomaly)
    return np.asarray(kernel + _CURVE_VARIANCE * build_curve_kernel(outdoor))


def _build_step_kernel(kernel: Floats, residuals: Floats, day_numbers: NDArray[np.int64]) -> Floats:
    """Return the covariance of one step in the baseline, weighted by each date's posterior.

    Without it, a past step would count as a loss for weeks. `residuals` covers the baseline.
    """
    count = len(residuals)
    # Shape (day, candidate).
    is_after_step = (np.arange(len(kernel))[:, None] >= np.arange(1, count)).astype(float)
    precision = np.linalg.inv(kernel[:count, :count])
    weighted_steps = precision @ is_after_step[:count]
    step_precision = (is_after_step[:count] * weighted_steps).sum(axis=0) + 1 / _STEP_VARIANCE
    explained_error = (residuals @ weighted_steps) ** 2 / step_precision
    squared_error = float(residuals @ precision @ residuals)
    total_error = squared_error + PRIOR_NOISE_DAYS * _NOISE.std**2
    log_odds = np.log(_STEP_RATE_PER_DAY * np.diff(day_numbers[:count]))
    log_odds -= np.log(_STEP_VARIANCE * step_precision) / 2
    log_odds -= (count + PRIOR_NOISE_DAYS) / 2 * np.log1p(-explained_error / total_error)
    probability = np.exp(log_odds - np.logaddexp.reduce(log_odds, initial=0))
    return np.asarray(_STEP_VARIANCE * (is_after_step * probability) @ is_after_step.T)


def _build_outlier_kernel(kernel: Floats, residuals: Floats) -> Floats:
    """Return the extra noise of the baseline's outliers. `residuals` covers the baseline."""
    count = len(residuals)
    precision = np.linalg.inv(kernel[:count, :count])
    weighted_residuals, day_precision = precision @ residuals, np.diag(precision)
    noise_variance = _NOISE.estimate_variance(float(residuals @ weighted_residuals), count)
    squared_scores = weighted_residuals**2 / (day_precision * noise_variance)
    variances = np.maximum(squared_scores / _OUTLIER_SQUARED_SCORE - 1, 0) / day_precision
    return np.diag(np.pad(variances, (0, len(kernel) - count)))


def compute_power_log_ratio(
    days: DriftDays, load_scale: float, is_degraded: NDArray[np.bool_]
) -> Floats:
    """Return the running power's log-likelihood ratio for each row of `is_degraded`.

    `is_degraded` has shape (onset, day) and covers the last of `days`; the others are the baseline.
    The ratio is conditional on the load, so it adds to that of the load.
    """
    is_running = (days.plant_load > MIN_ACTIVE_SHARE * load_scale) & (days.running_power > 0)
    is_degraded = is_degraded[:, is_running[-is_degraded.shape[1] :]]
    baseline_count = int(is_running.sum()) - is_degraded.shape[1]
    if baseline_count < PRIOR_NOISE_DAYS or not is_degraded.any():
        return np.zeros(len(is_degraded))

    days = days[is_running]
    log_power, log_load = np.log(days.running_power), np.log(days.plant_load)
    log_power -= log_power[:baseline_count].mean()
    log_load -= log_load[:baseline_count].mean()
    baseline, measured = np.split(log_power, [baseline_count])
    kernel = _build_kernel(days, days.plant_load / load_scale, baseline_count)
    kernel += _build_step_kernel(kernel, baseline, days.history.day_numbers)
    kernel += _build_outlier_kernel(kernel, baseline)

    def compute_log_densities(is_changed: NDArray[np.bool_], load_factor: float) -> Floats:
        """Return a value per power factor, if the load is `load_factor` times the demand."""
        log_demand = log_load - np.log(load_factor) * np.pad(is_changed, (baseline_count, 0))
        modulation = _MODULATION_VARIANCE * np.outer(log_demand, log_demand)
        prediction = _NOISE.predict_window(baseline, np.zeros(len(days)), kernel + modulation)
        restored = measured - np.log(_POWER_FACTORS)[:, None] * is_changed
        return prediction.compute_log_density(restored)

    # Shape (onset, power factor). The first factor without a loss is no change at all.
    with_loss = np.array([compute_log_densities(row, LOSS_FACTOR) for row in is_degraded])
    without_loss = np.array([compute_log_densities(row, 1) for row in is_degraded])
    loss_ratio = np.exp(with_loss - without_loss[:, :1]).mean(axis=1)
    setting_ratio = np.exp(without_loss - without_loss[:, :1]).mean(axis=1)
    return np.asarray(np.log(loss_ratio / (1 + _SETTING_CHANGE_PROBABILITY * (setting_ratio - 1))))
