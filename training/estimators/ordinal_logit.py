"""Fit the integration's ordinal logistic comfort model by maximum likelihood."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from indoor_forecast_model.comfort.scale import OrdinalLogitModel
from indoor_forecast_model.core.types import Floats

FEATURES = ["temperature", "outdoor", "humidity"]

# Both are in the order of the fields of `OrdinalLogitModel`. The scales condition the optimizer.
INITIAL_PARAMETERS = np.array([18, 28, 0.3, 0, 0])
PARAMETER_SCALES = np.array([1, 1, 0.02, 0.1, 0.05])
MIN_LIKELIHOOD = 1e-9


def fit_ordinal_logit(votes: pd.DataFrame) -> OrdinalLogitModel:
    """Fit the model to a table with the columns `FEATURES` and the class index `feeling`."""
    features = votes[FEATURES].to_numpy(float).T
    labels = votes["feeling"].to_numpy(int)

    def compute_negative_log_likelihood(scaled_parameters: Floats) -> float:
        # scikit-learn's `log_loss` rejects the negative probabilities of a trial step.
        model = OrdinalLogitModel(*scaled_parameters * PARAMETER_SCALES)
        likelihoods = model.predict_probabilities(*features)[np.arange(len(labels)), labels]
        return float(-np.log(np.maximum(likelihoods, MIN_LIKELIHOOD)).mean())

    result = minimize(compute_negative_log_likelihood, INITIAL_PARAMETERS / PARAMETER_SCALES)
    return OrdinalLogitModel(*map(float, result.x * PARAMETER_SCALES))


def predict_probabilities(model: OrdinalLogitModel, votes: pd.DataFrame) -> Floats:
    """Return the class probabilities of each row of `votes`, with shape (votes, classes)."""
    return model.predict_probabilities(*votes[FEATURES].to_numpy(float).T)
