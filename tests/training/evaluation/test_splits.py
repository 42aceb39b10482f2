import numpy as np

from indoor_forecast_model.imported.row_features import LEAD_STEPS
from training.evaluation.splits import split_chronologically


def test_chronological_split_keeps_targets_out_of_the_next_set():
    split = split_chronologically(np.arange(1000))
    assert split.train[-1] + LEAD_STEPS == split.validation[0]
    assert split.validation[-1] + LEAD_STEPS == split.test[0]
