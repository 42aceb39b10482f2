"""Implement model trees in the style of Quinlan's Cubist, which scikit-learn lacks."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import Ridge
from sklearn.tree import DecisionTreeRegressor

from indoor_forecast_model.core.types import Floats

from .spec import Estimator

MIN_LEAF_SAMPLES = 40
RIDGE_PENALTY = 30


@dataclass
class ModelTreeRegressor:
    """Average a committee of shallow trees that have a linear model in every node.

    A node's model is fitted to the residuals of its ancestors, which smooths small leaves. Each
    tree after the first is fitted to the targets plus the residuals of the previous tree.
    """

    depth: int
    seed: int
    tree_count: int = 3

    def fit(self, features: Floats, targets: Floats) -> Self:
        self._trees: list[tuple[Estimator, list[Estimator]]] = []
        adjusted_targets = targets
        for _ in range(self.tree_count):
            tree = DecisionTreeRegressor(
                max_depth=self.depth, min_samples_leaf=MIN_LEAF_SAMPLES, random_state=self.seed
            ).fit(features, adjusted_targets)
            predictions = np.zeros(len(targets))
            node_models = []
            for mask in _compute_node_masks(tree, features):
                residuals = adjusted_targets - predictions
                model = Ridge(RIDGE_PENALTY).fit(features[mask], residuals[mask])
                predictions[mask] += model.predict(features[mask])
                node_models.append(model)
            self._trees.append((tree, node_models))
            adjusted_targets = 2 * targets - predictions
        return self

    def predict(self, features: Floats) -> Floats:
        total = np.zeros(len(features))
        for tree, node_models in self._trees:
            for mask, model in zip(_compute_node_masks(tree, features), node_models, strict=True):
                total += mask * model.predict(features)
        return total / self.tree_count


def _compute_node_masks(tree: Estimator, features: Floats) -> NDArray[np.bool_]:
    """Return which samples reach each node, as (nodes, samples) with parents before children."""
    return np.asarray(tree.decision_path(features).toarray().T, bool)
