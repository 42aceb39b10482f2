import numpy as np
import pandas as pd
import pytest

from training.evaluation.ranking import rank_models


def test_ranking_separates_a_worse_model_but_not_an_equal_one():
    errors = np.random.default_rng(0).normal(size=(20, 3)) + np.array([0, 0, 9])
    ranking, p_value = rank_models(pd.DataFrame(errors, columns=["a", "b", "worse"]))
    assert ranking["rank"]["worse"] == 3
    assert p_value < 0.001
    assert ranking["p against first"].iloc[1] > 0.05
    # Losing all 20 pairs has the two-sided p-value 2 / 2**20; Holm doubles the smaller of two.
    assert ranking["p against first"]["worse"] == pytest.approx(4 / 2**20)
