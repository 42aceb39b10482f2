"""Wrap a regressor so that it is fitted on z-scores and predicts in the targets' unit."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from indoor_forecast_model.core.types import Floats
from indoor_forecast_model.imported.predictors import LEAF, Predictor, Trees
from indoor_forecast_model.imported.row_features import Scaler

from .export import export_predictors
from .spec import EstimatorSpec, FitBudget


@dataclass
class StandardizedRegressor:
    """A regressor that scales its features with the integration's own `Scaler`."""

    spec: EstimatorSpec
    hyperparameter: object
    budget: FitBudget

    def fit(self, features: Floats, targets: Floats) -> Self:
        """Fit to `features` (samples, features), which may hold NaN, and `targets` (samples,)."""
        self.scaler = Scaler.fit(features)
        self._target_mean = float(targets.mean())
        self._target_std = float(targets.std()) or 1.0
        scaled_targets = (targets - self._target_mean) / self._target_std
        self.estimator = self.spec.fit(
            self.hyperparameter, self.budget, self.scaler(features), scaled_targets
        )
        return self

    def predict(self, features: Floats) -> Floats:
        scaled_predictions = self.estimator.predict(self.scaler(features))
        return np.asarray(scaled_predictions * self._target_std + self._target_mean)

    def export_predictor(self) -> Predictor:
        """Return a numpy predictor that maps the output of `scaler` to the targets' unit."""
        (predictor,) = export_predictors(self.estimator)
        bias = np.array(predictor.bias * self._target_std + self._target_mean)
        if isinstance(predictor, Trees):
            is_leaf = predictor.children[:, 0] == LEAF
            value = np.where(is_leaf, predictor.value * self._target_std, predictor.value)
            return replace(predictor, value=value, bias=bias)
        return replace(predictor, weights=predictor.weights * self._target_std, bias=bias)
