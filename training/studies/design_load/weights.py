"""Build `design_load.npz`, the weights behind the action `estimate_design_load`."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold

from indoor_forecast_model.energy.design_load import GLAZINGS, LOADS, build_log_terms
from indoor_forecast_model.imported.predictors import Arrays, to_arrays

from ...data.designs import DESIGN_COLUMNS, SHAPE_COLUMNS
from ...estimators.export import export_predictors
from ...estimators.spec import FitBudget
from .models import CATBOOST, LOG_LINEAR, MODEL_FACTORIES, build_shape_folds, predict_out_of_fold

FOLD_COUNT = 10
INTERVAL_COVERAGE = 0.8


def build_weights(designs: pd.DataFrame, budget: FitBudget) -> Arrays:
    """Fit both models on all designs, and derive their intervals from held-out errors."""
    # In this order, the subsets of the three glazing areas correspond row by row.
    designs = designs.sort_values([name for name in DESIGN_COLUMNS if name != "glazing_area"])
    low, middle, high = (designs["glazing_area"].to_numpy() == area for area in GLAZINGS[1:])
    features = designs[DESIGN_COLUMNS].to_numpy(float)
    random_folds = list(KFold(FOLD_COUNT, shuffle=True, random_state=budget.seed).split(features))
    shape_folds = build_shape_folds(designs)

    weights = {"shapes": np.unique(designs[SHAPE_COLUMNS].to_numpy(float), axis=0)}
    for load_name in LOADS:
        loads = designs[load_name].to_numpy()
        models = {
            "catboost": MODEL_FACTORIES[CATBOOST](budget).fit(features, loads),
            "log_linear": LinearRegression().fit(build_log_terms(features), np.log(loads)),
        }
        for key, model in models.items():
            (predictor,) = export_predictors(model)
            weights |= to_arrays(predictor, f"{load_name}.{key}")

        known_shape = predict_out_of_fold(CATBOOST, budget, features, loads, random_folds)
        new_shape = predict_out_of_fold(LOG_LINEAR, budget, features, loads, shape_folds)
        # The middle glazing area is the mean of the other two, so it tests interpolation.
        interpolated = (known_shape[low] + known_shape[high]) / 2
        ratios = {
            "studied": loads / known_shape,
            "between": loads[middle] / interpolated,
            "unseen": loads / new_shape,
        }
        for key, ratio in ratios.items():
            log_half_width = np.quantile(np.abs(np.log(ratio)), INTERVAL_COVERAGE)
            weights[f"{load_name}.band.{key}"] = np.exp([-log_half_width, log_half_width])
    return weights
