"""List the regressors of the design-load study, and predict held-out designs."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from lightgbm import LGBMRegressor
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.tree import DecisionTreeRegressor
from xgboost import XGBRegressor

from indoor_forecast_model.core.types import Floats
from indoor_forecast_model.energy.design_load import build_log_terms

from ...data.designs import SHAPE_COLUMNS
from ...estimators.regressors import build_catboost
from ...estimators.spec import Estimator, FitBudget
from ...evaluation.splits import Indices

type Folds = list[tuple[Indices, Indices]]

CATBOOST = "CatBoost"
LOG_LINEAR = "Log-linear"
MODEL_FACTORIES: dict[str, Callable[[FitBudget], Estimator]] = {
    CATBOOST: lambda budget: build_catboost(5, budget, tree_count=600, learning_rate=0.25),
    "XGBoost": lambda budget: XGBRegressor(n_estimators=budget.limit_iterations(100), n_jobs=1),
    "LightGBM": lambda budget: LGBMRegressor(
        n_estimators=budget.limit_iterations(100), n_jobs=1, verbose=-1
    ),
    "Gradient boosting": lambda budget: GradientBoostingRegressor(
        n_estimators=budget.limit_iterations(100), random_state=budget.seed
    ),
    "Random forest": lambda budget: RandomForestRegressor(
        n_estimators=budget.limit_iterations(100), random_state=budget.seed
    ),
    "Tree": lambda budget: DecisionTreeRegressor(random_state=budget.seed),
    "k-NN": lambda _: make_pipeline(StandardScaler(), KNeighborsRegressor()),
    "Linear": lambda _: make_pipeline(StandardScaler(), LinearRegression()),
    LOG_LINEAR: lambda _: make_pipeline(
        FunctionTransformer(build_log_terms),
        TransformedTargetRegressor(LinearRegression(), func=np.log, inverse_func=np.exp),
    ),
}


def build_shape_folds(designs: pd.DataFrame) -> Folds:
    """Return one fold per building shape, with that shape as its test set."""
    shape_ids = designs.groupby(SHAPE_COLUMNS).ngroup()
    return list(LeaveOneGroupOut().split(designs, groups=shape_ids))


def predict_out_of_fold(
    model_name: str, budget: FitBudget, features: Floats, loads: Floats, folds: Folds
) -> Floats:
    """Predict each design's load with a model that was fitted on the other folds."""
    model = MODEL_FACTORIES[model_name](budget)
    return np.asarray(cross_val_predict(model, features, loads, cv=folds), float)
