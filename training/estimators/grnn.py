"""Implement Specht's general regression neural network, which scikit-learn lacks."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax

from indoor_forecast_model.core.types import Floats


@dataclass
class GrnnRegressor:
    """Predict the mean of the training targets, weighted by a Gaussian kernel."""

    bandwidth: float

    def fit(self, features: Floats, targets: Floats) -> Self:
        self._features, self._targets = features, targets
        return self

    def predict(self, features: Floats) -> Floats:
        squared_distances = cdist(features, self._features, "sqeuclidean")  # (queries, samples)
        weights = softmax(-squared_distances / (2 * self.bandwidth**2), axis=1)
        return np.asarray(weights @ self._targets)
