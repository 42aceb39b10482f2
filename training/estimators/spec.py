"""Describe an estimator together with its hyperparameter grid."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from indoor_forecast_model.core.types import Floats

type Estimator = Any
"""An object with scikit-learn's `fit` and `predict` methods."""

QUICK_ITERATION_DIVISOR = 25


@dataclass(frozen=True)
class FitBudget:
    """The random seed of a fit, and whether its iteration counts are reduced."""

    seed: int
    quick: bool = False

    def limit_iterations(self, count: int) -> int:
        """Return the number of trees or epochs to use in place of `count`."""
        return max(2, count // QUICK_ITERATION_DIVISOR) if self.quick else count


@dataclass(frozen=True)
class EstimatorSpec:
    """An estimator factory, and the values of the hyperparameter that it is tuned over."""

    build: Callable[[Any, FitBudget], Estimator]
    grid: tuple[Any, ...] = (None,)

    def get_grid(self, budget: FitBudget) -> tuple[Any, ...]:
        """Return the hyperparameter values to search: only the first in a quick run."""
        return self.grid[:1] if budget.quick else self.grid

    def fit(
        self, hyperparameter: Any, budget: FitBudget, features: Floats, targets: ArrayLike
    ) -> Estimator:
        """Build the estimator and fit it to `features` of shape (samples, features)."""
        # The iteration limit is part of each method, so reaching it is expected.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return self.build(hyperparameter, budget).fit(features, targets)
