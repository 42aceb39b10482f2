"""Tune and evaluate the models of the energy study on any energy series."""

from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from sklearn.inspection import permutation_importance
from sklearn.linear_model import Ridge
from sklearn.svm import NuSVR

from indoor_forecast_model.core.types import Floats

from ...estimators.regressors import build_catboost
from ...estimators.spec import EstimatorSpec, FitBudget
from ...estimators.standardized import StandardizedRegressor
from ...evaluation.metrics import compute_cv_percent
from ...evaluation.model_selection import fit_grid
from ...evaluation.splits import Indices, Split

NU_SVR = "nu-SVR"
ENSEMBLE = "Mean of ridge and CatBoost"
LAST_VALUE = "Last value"
SPECS = {
    # The hyperparameter is the pair (C, gamma).
    NU_SVR: EstimatorSpec(
        lambda pair, _: NuSVR(C=pair[0], gamma=pair[1]),
        tuple(product((1, 8, 64), (0.01, 0.03, 0.1))),
    ),
    "Ridge": EstimatorSpec(lambda penalty, _: Ridge(penalty), (1, 10, 100)),
    "CatBoost": EstimatorSpec(
        lambda depth, budget: build_catboost(depth, budget, tree_count=600, learning_rate=0.05),
        (4, 6),
    ),
}
MODEL_NAMES = (*SPECS, ENSEMBLE)
SPLIT_BOUNDARIES = (0.55, 0.7)
SATURDAY = 5


@dataclass(frozen=True)
class EnergyDataset:
    """One row per period.

    nu-SVR predicts `energy` from `study_features`. The other models predict its change from
    `previous_energy`, and also use `extra_features`.
    """

    study_features: pd.DataFrame
    extra_features: pd.DataFrame
    energy: Floats
    previous_energy: Floats


@dataclass(frozen=True)
class EnergyResult:
    """The outcome of one split. The errors are coefficients of variation in %."""

    test_predictions: dict[str, Floats]
    validation_errors: dict[str, float]
    nu_svr_grid_errors: dict[object, float]
    nu_svr: StandardizedRegressor


def build_calendar_features(times: pd.DatetimeIndex) -> pd.DataFrame:
    """One-hot encode the weekday, and the hour separately for working days and weekends."""
    hour_slots = pd.Series(times.hour + 24 * (times.day_of_week >= SATURDAY), times)
    weekdays = pd.Series(times.day_of_week, times)
    one_hot = pd.get_dummies(hour_slots, "slot").join(pd.get_dummies(weekdays, "day"))
    return one_hot.assign(hour=times.hour).astype(float)


def compare_models(dataset: EnergyDataset, budget: FitBudget, split: Split) -> EnergyResult:
    """Tune each model on the validation set, refit it, and predict the test set."""
    validation_energy = dataset.energy[split.validation]
    validation_predictions = {LAST_VALUE: dataset.previous_energy[split.validation]}
    test_predictions = {LAST_VALUE: dataset.previous_energy[split.test]}
    grid_errors, regressors = {}, {}
    for name, spec in SPECS.items():
        features, offsets = _get_features_and_offsets(dataset, name)
        targets = dataset.energy - offsets
        candidates = fit_grid(spec, budget, features[split.train], targets[split.train])
        predictions = [
            offsets[split.validation] + candidate.predict(features[split.validation])
            for candidate in candidates
        ]
        errors = [compute_cv_percent(validation_energy, values) for values in predictions]
        grid_errors[name] = dict(zip(spec.get_grid(budget), errors, strict=True))

        best_index = int(np.argmin(errors))
        refit_rows = split.train_and_validation
        regressors[name] = candidates[best_index].fit(features[refit_rows], targets[refit_rows])
        validation_predictions[name] = predictions[best_index]
        test_predictions[name] = offsets[split.test] + regressors[name].predict(
            features[split.test]
        )
    for by_model in (validation_predictions, test_predictions):
        by_model[ENSEMBLE] = (by_model["Ridge"] + by_model["CatBoost"]) / 2
    validation_errors = {
        name: compute_cv_percent(validation_energy, values)
        for name, values in validation_predictions.items()
    }
    return EnergyResult(
        test_predictions, validation_errors, grid_errors[NU_SVR], regressors[NU_SVR]
    )


def _get_features_and_offsets(dataset: EnergyDataset, name: str) -> tuple[Floats, Floats]:
    """Return a model's features, and the values to which its output is added."""
    if name == NU_SVR:
        return dataset.study_features.to_numpy(), np.zeros_like(dataset.energy)
    features = dataset.study_features.join(dataset.extra_features)
    return features.to_numpy(), dataset.previous_energy


def compute_feature_importance(
    nu_svr: StandardizedRegressor, dataset: EnergyDataset, test: Indices
) -> pd.Series[float]:
    """Return the increase in CV, in percentage points, when each feature is permuted."""
    result = permutation_importance(
        nu_svr,
        dataset.study_features.to_numpy()[test],
        dataset.energy[test],
        scoring=lambda model, rows, energy: -compute_cv_percent(energy, model.predict(rows)),
        n_repeats=1,
        random_state=nu_svr.budget.seed,
    )
    return pd.Series(result.importances_mean, dataset.study_features.columns, dtype=float)
