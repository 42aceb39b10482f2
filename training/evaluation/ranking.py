"""Rank models over several data sets, and test the differences for significance."""

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests


def rank_models(errors: pd.DataFrame) -> tuple[pd.DataFrame, float]:
    """Return the mean ranks of `errors` (data sets, models), and Friedman's p-value.

    Each model is compared with the best by Wilcoxon's signed-rank test, with Holm's correction.
    """
    ranking = errors.rank(axis=1).mean().sort_values().to_frame("rank")
    best, *others = ranking.index
    p_values = [stats.wilcoxon(errors[best], errors[name], "zsplit").pvalue for name in others]
    _, adjusted_p_values, *_ = multipletests(p_values, method="holm")
    ranking["p against first"] = [np.nan, *adjusted_p_values]
    return ranking, float(stats.friedmanchisquare(*errors.to_numpy().T).pvalue)
