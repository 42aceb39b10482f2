"""Compute the metrics that the studies report."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn import metrics
from sklearn.feature_selection import r_regression

from indoor_forecast_model.comfort import CLASSES
from indoor_forecast_model.core.types import Floats


def compute_correlation(targets: Floats, predictions: Floats) -> float:
    """Return Pearson's R, or 0 if either series is constant."""
    if not (np.ptp(targets) and np.ptp(predictions)):
        return 0.0
    return float(r_regression(predictions[:, None], targets)[0])


def compute_cv_percent(targets: Floats, predictions: Floats) -> float:
    """Return ASHRAE's coefficient of variation: the RMSE as a percentage of the mean target."""
    return float(100 * metrics.root_mean_squared_error(targets, predictions) / targets.mean())


def compute_energy_metrics(targets: Floats, predictions: Floats) -> dict[str, float]:
    """Return the coefficient of variation and the mean bias error, in % of the mean target."""
    return {
        "CV %": compute_cv_percent(targets, predictions),
        "MBE %": float(100 * np.mean(predictions - targets) / targets.mean()),
    }


def compute_regression_metrics(targets: Floats, predictions: Floats) -> dict[str, float]:
    """Return the design-load study's metrics. Its RAE is the MAE divided by the mean target."""
    mae = metrics.mean_absolute_error(targets, predictions)
    return {
        "R²": metrics.r2_score(targets, predictions),
        "MSE": metrics.mean_squared_error(targets, predictions),
        "MAE": mae,
        "RAE": mae / float(targets.mean()),
    }


def compute_log_loss(labels: ArrayLike, probabilities: Floats) -> float:
    """Return the log-loss of `probabilities` (votes, classes), even if a class has no vote."""
    return float(metrics.log_loss(labels, probabilities, labels=range(len(CLASSES))))


def compute_classification_metrics(labels: ArrayLike, probabilities: Floats) -> dict[str, float]:
    """Return accuracy, log-loss, and the macro averages of precision, recall, F1 and AUC."""
    predictions = probabilities.argmax(axis=1)
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        labels, predictions, average="macro", zero_division=0
    )
    return {
        "accuracy": metrics.accuracy_score(labels, predictions),
        "precision": precision,
        "recall": recall,
        "F1": f1,
        "AUC": metrics.roc_auc_score(labels, probabilities, multi_class="ovr"),
        "log-loss": compute_log_loss(labels, probabilities),
    }
