"""List the regressors of the temperature study with their hyperparameter grids."""

from functools import partial
from typing import Any

from catboost import CatBoostRegressor
from sklearn import ensemble, linear_model
from sklearn.cross_decomposition import PLSRegression
from sklearn.kernel_ridge import KernelRidge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer
from sklearn.svm import SVR, NuSVR
from sklearn.tree import DecisionTreeRegressor

from indoor_forecast_model.imported.predictors import MAX_DEPTH

from .grnn import GrnnRegressor
from .model_trees import ModelTreeRegressor
from .spec import Estimator, EstimatorSpec, FitBudget

CATBOOST_OPTIONS: dict[str, Any] = {
    "logging_level": "Silent",
    "allow_writing_files": False,
    "thread_count": 1,
}


def build_catboost(
    depth: int, budget: FitBudget, tree_count: int = 150, learning_rate: float = 0.08
) -> Estimator:
    """Build a single-threaded CatBoost regressor."""
    return CatBoostRegressor(
        iterations=budget.limit_iterations(tree_count),
        depth=depth,
        learning_rate=learning_rate,
        border_count=32,
        random_seed=budget.seed,
        **CATBOOST_OPTIONS,
    )


def _build_forest(
    forest_class: Estimator,
    leaf_size: int,
    budget: FitBudget,
    *,
    tree_count: int,
    feature_fraction: float,
) -> Estimator:
    return forest_class(
        n_estimators=budget.limit_iterations(tree_count),
        max_depth=MAX_DEPTH,
        min_samples_leaf=leaf_size,
        max_features=feature_fraction,
        random_state=budget.seed,
    )


def _build_mlp(weight_decay: float, budget: FitBudget, seed_offset: int = 0) -> Estimator:
    return MLPRegressor(
        hidden_layer_sizes=(12,),
        activation="tanh",
        solver="lbfgs",
        alpha=weight_decay,
        max_iter=budget.limit_iterations(60),
        random_state=budget.seed + seed_offset,
    )


def _build_mlp_committee(weight_decay: float, budget: FitBudget) -> Estimator:
    members = [(str(index), _build_mlp(weight_decay, budget, index)) for index in range(3)]
    return ensemble.VotingRegressor(members)


def _build_boosted_trees(depth: int, budget: FitBudget) -> Estimator:
    return ensemble.GradientBoostingRegressor(
        n_estimators=budget.limit_iterations(80),
        max_depth=depth,
        subsample=0.5,
        max_features=0.3,
        random_state=budget.seed,
    )


def _build_bagged_trees(leaf_size: int, budget: FitBudget) -> Estimator:
    tree = DecisionTreeRegressor(min_samples_leaf=leaf_size)
    return ensemble.BaggingRegressor(tree, budget.limit_iterations(20), random_state=budget.seed)


def _build_tree(leaf_size: int, budget: FitBudget) -> Estimator:
    return DecisionTreeRegressor(
        max_depth=MAX_DEPTH, min_samples_leaf=leaf_size, random_state=budget.seed
    )


def _build_spline_regression(penalty: float, _: FitBudget) -> Estimator:
    splines = SplineTransformer(n_knots=5, degree=1, extrapolation="linear")
    return make_pipeline(splines, linear_model.Ridge(penalty))


# The grids assume standardized features and targets.
REGRESSORS = {
    "ExtraTrees": EstimatorSpec(
        partial(_build_forest, ensemble.ExtraTreesRegressor, tree_count=100, feature_fraction=0.5),
        (1, 5),
    ),
    "Random forest": EstimatorSpec(
        partial(
            _build_forest, ensemble.RandomForestRegressor, tree_count=60, feature_fraction=0.33
        ),
        (2, 8),
    ),
    "Bagged trees": EstimatorSpec(_build_bagged_trees, (5,)),
    "Boosted trees": EstimatorSpec(_build_boosted_trees, (2, 5)),
    "CatBoost": EstimatorSpec(build_catboost, (3, 5)),
    "Regression tree": EstimatorSpec(_build_tree, (5, 30)),
    "Model trees (Cubist-like)": EstimatorSpec(
        lambda depth, budget: ModelTreeRegressor(depth, budget.seed), (1, 3)
    ),
    "MLP": EstimatorSpec(_build_mlp, (1, 20)),
    "MLP committee": EstimatorSpec(_build_mlp_committee, (1, 20)),
    "SVR": EstimatorSpec(lambda gamma, _: SVR(C=2, gamma=gamma, epsilon=0.2), (0.01, 0.08)),
    "nu-SVR": EstimatorSpec(lambda gamma, _: NuSVR(C=2, gamma=gamma, nu=0.4), (0.01, 0.08)),
    # An extreme learning machine with a Gaussian kernel is kernel ridge regression.
    "Kernel ELM": EstimatorSpec(
        lambda gamma, _: KernelRidge(0.3, kernel="rbf", gamma=gamma), (0.01, 0.08)
    ),
    "GRNN": EstimatorSpec(lambda bandwidth, _: GrnnRegressor(bandwidth), (0.6, 1.2)),
    "k-NN": EstimatorSpec(lambda k, _: KNeighborsRegressor(k, weights="distance"), (3, 15)),
    "Splines": EstimatorSpec(_build_spline_regression, (1, 10)),
    "Least squares": EstimatorSpec(lambda *_: linear_model.LinearRegression()),
    "Ridge": EstimatorSpec(lambda penalty, _: linear_model.Ridge(penalty), (3, 30, 300)),
    "Lasso": EstimatorSpec(lambda penalty, _: linear_model.Lasso(penalty), (0.003, 0.03)),
    "Elastic net": EstimatorSpec(
        lambda penalty, _: linear_model.ElasticNet(penalty), (0.006, 0.06)
    ),
    "NNLS": EstimatorSpec(lambda *_: linear_model.LinearRegression(positive=True)),
    "Bayesian ridge": EstimatorSpec(lambda *_: linear_model.BayesianRidge()),
    "Robust linear": EstimatorSpec(lambda *_: linear_model.HuberRegressor(alpha=10, max_iter=40)),
    "Partial least squares": EstimatorSpec(
        lambda component_count, _: PLSRegression(component_count, scale=False), (2, 5)
    ),
}
