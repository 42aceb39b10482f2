import numpy as np
import pytest

from training.estimators.spec import FitBudget
from training.studies.design_load.active_learning import (
    STRATEGIES,
    QueryRound,
    run_active_learning,
    select_by_diversity,
)

BUDGET = FitBudget(0, quick=True)


@pytest.mark.parametrize("strategy", STRATEGIES.values())
def test_each_query_is_a_new_sample_from_the_pool(strategy):
    features = np.random.default_rng(0).random((60, 3))
    initial, pool = np.arange(10), np.arange(10, 40)
    *_, labelled = run_active_learning(
        strategy, BUDGET, features, features.sum(axis=1), initial, pool, [10, 10]
    )
    assert len(set(labelled)) == 30
    assert labelled.max() < 40


def test_diversity_does_not_select_two_neighbors():
    pool_features = np.array([[1.0], [5], [9.9], [10]])
    query = QueryRound(np.zeros((1, 1)), np.zeros(1), pool_features, 2, BUDGET)
    assert select_by_diversity(query).tolist() == [3, 1]
