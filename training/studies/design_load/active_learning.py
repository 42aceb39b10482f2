"""Select which unlabelled samples to query next."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist
from scipy.stats import zscore
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor

from indoor_forecast_model.core.types import Floats

from ...estimators.spec import FitBudget
from ...evaluation.splits import Indices


@dataclass(frozen=True)
class QueryRound:
    """The inputs of one round. Features have shape (samples, features) and are standardized."""

    labelled_features: Floats
    labelled_targets: Floats
    pool_features: Floats
    batch_size: int
    budget: FitBudget


type Strategy = Callable[[QueryRound], Indices]
"""Returns `batch_size` indices into `pool_features`."""


def _select_by_disagreement(predictions: list[Floats], batch_size: int) -> Indices:
    return np.argsort(-np.std(predictions, axis=0))[:batch_size]


def select_by_uncertainty(query: QueryRound) -> Indices:
    """Select the samples with the highest variance across the trees of a random forest."""
    budget = query.budget
    forest = RandomForestRegressor(budget.limit_iterations(50), random_state=budget.seed)
    forest.fit(query.labelled_features, query.labelled_targets)
    predictions = [tree.predict(query.pool_features) for tree in forest.estimators_]
    return _select_by_disagreement(predictions, query.batch_size)


def select_by_committee(query: QueryRound) -> Indices:
    """Select the samples with the highest variance across three kinds of regressor."""
    boosted_trees = GradientBoostingRegressor(
        n_estimators=query.budget.limit_iterations(100), random_state=query.budget.seed
    )
    predictions = [
        member.fit(query.labelled_features, query.labelled_targets).predict(query.pool_features)
        for member in (boosted_trees, KNeighborsRegressor(3), Ridge())
    ]
    return _select_by_disagreement(predictions, query.batch_size)


def select_by_diversity(query: QueryRound) -> Indices:
    """Greedily select the sample farthest from all labelled and already selected samples."""
    pool = query.pool_features
    distances = cdist(pool, query.labelled_features).min(axis=1)
    selected = []
    for _ in range(query.batch_size):
        selected.append(distances.argmax())
        distances = np.minimum(distances, np.linalg.norm(pool - pool[selected[-1]], axis=1))
    return np.array(selected)


def select_at_random(query: QueryRound) -> Indices:
    """Select samples uniformly, with a different seed in each round."""
    rng = np.random.default_rng([query.budget.seed, len(query.labelled_features)])
    return rng.permutation(len(query.pool_features))[: query.batch_size]


STRATEGIES: dict[str, Strategy] = {
    "uncertainty": select_by_uncertainty,
    "committee": select_by_committee,
    "diversity": select_by_diversity,
    "random": select_at_random,
}


def run_active_learning(
    strategy: Strategy,
    budget: FitBudget,
    features: Floats,
    targets: Floats,
    labelled: Indices,
    pool: Indices,
    batch_sizes: list[int],
) -> list[Indices]:
    """Move batches from `pool` to `labelled`, and return the labelled indices after each batch."""
    scaled = zscore(features)
    labelled_sets = []
    for batch_size in batch_sizes:
        query = QueryRound(scaled[labelled], targets[labelled], scaled[pool], batch_size, budget)
        selected = strategy(query)
        labelled = np.concatenate([labelled, pool[selected]])
        pool = np.delete(pool, selected)
        labelled_sets.append(labelled)
    return labelled_sets
