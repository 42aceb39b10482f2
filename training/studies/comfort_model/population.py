"""Fit the default comfort model, and cross-validate it on held-out contributors."""

from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold

from indoor_forecast_model.comfort import CLASSES

from ...estimators.ordinal_logit import FEATURES, fit_ordinal_logit, predict_probabilities
from ...evaluation.metrics import compute_log_loss

FOLD_COUNT = 5


def evaluate_population_model(survey: pd.DataFrame) -> dict[str, Any]:
    """Return the fitted default, and its cross-validated loss on preference and on sensation."""
    votes = survey.dropna(subset=FEATURES)
    preference_votes = votes.dropna(subset="feeling")
    sensation_votes = votes.assign(feeling=votes["sensation"]).dropna(subset="feeling")
    return {
        "default": asdict(fit_ordinal_logit(preference_votes)),
        "preference": evaluate_by_contributor(preference_votes),
        "sensation": evaluate_by_contributor(sensation_votes),
    }


def evaluate_by_contributor(votes: pd.DataFrame) -> dict[str, float]:
    """Return the log-loss of the model and of the class frequencies, on grouped folds."""
    labels = votes["feeling"].to_numpy(int)
    probabilities = np.empty((len(votes), len(CLASSES)))
    frequencies = np.empty_like(probabilities)
    for train, test in GroupKFold(FOLD_COUNT).split(votes, groups=votes["contributor"]):
        model = fit_ordinal_logit(votes.iloc[train])
        probabilities[test] = predict_probabilities(model, votes.iloc[test])
        frequencies[test] = np.bincount(labels[train], minlength=len(CLASSES)) / len(train)
    baseline_loss = compute_log_loss(labels, frequencies)
    model_loss = compute_log_loss(labels, probabilities)
    return {
        "votes": len(votes),
        "class_shares": baseline_loss,
        "model": model_loss,
        "gain": baseline_loss - model_loss,
    }
