"""Check that exported numpy predictors reproduce the libraries' own predictions."""

import numpy as np
import pytest
from scipy.special import softmax

from indoor_forecast_model.imported.predictors import from_arrays, to_arrays
from training.estimators.classifiers import HOUSEHOLD_CLASSIFIERS
from training.estimators.export import export_predictors
from training.estimators.regressors import REGRESSORS
from training.estimators.spec import FitBudget
from training.estimators.standardized import StandardizedRegressor

FEATURE_COUNT = 6
# Rounding makes some test values equal to the trees' thresholds.
FEATURES, TEST_FEATURES = np.random.default_rng(0).normal(size=(2, 200, FEATURE_COUNT)).round(1)
TARGETS = 20 + 3 * np.sin(FEATURES[:, 0]) + FEATURES[:, 1] * FEATURES[:, 2] + FEATURES[:, 3]
UNSUPPORTED = {
    *("Bagged trees", "Boosted trees", "Model trees (Cubist-like)", "MLP", "MLP committee"),
    *("GRNN", "k-NN", "Splines", "Partial least squares"),
}


@pytest.mark.parametrize("name", sorted(REGRESSORS.keys() - UNSUPPORTED))
def test_exported_regressor_matches_the_library(name):
    spec = REGRESSORS[name]
    regressor = StandardizedRegressor(spec, spec.grid[-1], FitBudget(0, quick=True))
    regressor.fit(FEATURES, TARGETS)
    predictor = from_arrays(to_arrays(regressor.export_predictor(), "a"), "a", FEATURE_COUNT)
    expected = regressor.predict(TEST_FEATURES)
    assert predictor(regressor.scaler(TEST_FEATURES)) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", sorted(UNSUPPORTED))
def test_unsupported_regressor_fits_but_is_not_exported(name):
    spec = REGRESSORS[name]
    regressor = StandardizedRegressor(spec, spec.grid[0], FitBudget(0))
    regressor.fit(FEATURES[:150], TARGETS[:150])
    assert np.std(regressor.predict(FEATURES[150:]) - TARGETS[150:]) < 0.75 * TARGETS.std()
    assert not export_predictors(regressor.estimator)


@pytest.mark.parametrize("name", ["ExtraTrees", "CatBoost", "Logistic"])
def test_exported_classifier_matches_the_library(name):
    spec = HOUSEHOLD_CLASSIFIERS[name]
    labels = np.digitize(TARGETS, [19, 21])
    classifier = spec.fit(spec.grid[-1], FitBudget(0, quick=True), FEATURES, labels)
    outputs = np.column_stack([each(TEST_FEATURES) for each in export_predictors(classifier)])
    probabilities = outputs if name == "ExtraTrees" else softmax(outputs, axis=1)
    assert probabilities == pytest.approx(classifier.predict_proba(TEST_FEATURES), abs=1e-5)
