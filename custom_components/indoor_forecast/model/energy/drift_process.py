"""A Student-t process over days: the model that the drift test's likelihoods have in common."""

from dataclasses import dataclass

import numpy as np

from ..core.types import Floats

PRIOR_NOISE_DAYS = 3
"""The weight of the prior of the noise, in days."""
_CURVE_KELVIN = 8


@dataclass(frozen=True)
class ProcessPrediction:
    """A multivariate Student-t distribution over the days after the baseline."""

    mean: Floats
    whitening: Floats
    """Shape (day, day): the inverse Cholesky factor of the scale matrix."""
    degrees_of_freedom: float

    def compute_log_density(self, values: Floats) -> Floats:
        """Return the log density of `values` with shape (..., day), up to a constant."""
        distance = (((values - self.mean) @ self.whitening.T) ** 2).sum(axis=-1)
        exponent = (self.degrees_of_freedom + len(self.mean)) / 2
        log_determinant = np.log(np.diag(self.whitening)).sum()
        return np.asarray(log_determinant - exponent * np.log1p(distance / self.degrees_of_freedom))


@dataclass(frozen=True)
class NoisePrior:
    """The prior of one day's noise. Kernels are relative to its variance."""

    std: float
    degrees_of_freedom: float

    def estimate_variance(self, squared_error: float, day_count: int) -> float:
        """Return the noise variance, given the whitened `squared_error` of `day_count` days."""
        return (squared_error + PRIOR_NOISE_DAYS * self.std**2) / (day_count + PRIOR_NOISE_DAYS)

    def predict_window(self, baseline: Floats, mean: Floats, kernel: Floats) -> ProcessPrediction:
        """Condition a process on its first values, `baseline`, which also scale `kernel`."""
        count = len(baseline)
        factor = np.linalg.cholesky(kernel)
        innovations = np.linalg.solve(factor[:count, :count], baseline - mean[:count])
        noise_variance = self.estimate_variance(float(innovations @ innovations), count)
        return ProcessPrediction(
            mean[count:] + factor[count:, :count] @ innovations,
            np.linalg.inv(factor[count:, count:]) / np.sqrt(noise_variance),
            1 / (1 / self.degrees_of_freedom + 1 / count),
        )


def build_curve_kernel(outdoor: Floats) -> Floats:
    """Return the (day, day) correlation of a smooth function of `outdoor`, in °C."""
    return np.asarray(np.exp(-(((outdoor[:, None] - outdoor) / _CURVE_KELVIN) ** 2) / 2))
