"""Select a regressor's hyperparameter on a validation set."""

from sklearn.metrics import mean_squared_error

from indoor_forecast_model.core.types import Floats

from ..estimators.spec import EstimatorSpec, FitBudget
from ..estimators.standardized import StandardizedRegressor
from .splits import Split


def fit_grid(
    spec: EstimatorSpec, budget: FitBudget, features: Floats, targets: Floats
) -> list[StandardizedRegressor]:
    """Fit one regressor for each hyperparameter value of `spec`."""
    return [
        StandardizedRegressor(spec, hyperparameter, budget).fit(features, targets)
        for hyperparameter in spec.get_grid(budget)
    ]


def tune_regressor(
    spec: EstimatorSpec,
    budget: FitBudget,
    features: Floats,
    targets: Floats,
    split: Split,
    *,
    refit: bool,
) -> StandardizedRegressor:
    """Return the regressor with the lowest validation MSE.

    With `refit`, it is then fitted again on the training and validation sets together.
    """

    def compute_validation_error(regressor: StandardizedRegressor) -> float:
        predictions = regressor.predict(features[split.validation])
        return float(mean_squared_error(targets[split.validation], predictions))

    candidates = fit_grid(spec, budget, features[split.train], targets[split.train])
    best = min(candidates, key=compute_validation_error)
    if refit:
        best.fit(features[split.train_and_validation], targets[split.train_and_validation])
    return best
