"""List the classifiers of thermal sensation: cold, neutral or warm."""

from catboost import CatBoostClassifier
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier

from .regressors import CATBOOST_OPTIONS
from .spec import Estimator, EstimatorSpec, FitBudget


def _build_extra_trees(leaf_size: int, budget: FitBudget) -> Estimator:
    return ExtraTreesClassifier(
        n_estimators=budget.limit_iterations(100),
        min_samples_split=3,
        min_samples_leaf=leaf_size,
        random_state=1 + budget.seed,
    )


def _build_mlp(weight_decay: float, budget: FitBudget) -> Estimator:
    return MLPClassifier(
        alpha=weight_decay, max_iter=budget.limit_iterations(100), random_state=budget.seed
    )


def _build_catboost(depth: int, budget: FitBudget) -> Estimator:
    return CatBoostClassifier(
        iterations=budget.limit_iterations(150),
        learning_rate=0.05,
        depth=depth,
        loss_function="MultiClass",
        random_seed=budget.seed,
        **CATBOOST_OPTIONS,
    )


# The first value of a grid is the study's. The last is regularized for one household's few votes.
STUDY_CLASSIFIERS = {
    "ExtraTrees": EstimatorSpec(_build_extra_trees, (1, 5)),
    "MLP": EstimatorSpec(_build_mlp, (1e-4, 1)),
    "Naive Bayes": EstimatorSpec(lambda *_: GaussianNB(var_smoothing=1e-3)),
}
HOUSEHOLD_CLASSIFIERS = STUDY_CLASSIFIERS | {
    "CatBoost": EstimatorSpec(_build_catboost, (2,)),
    "Logistic": EstimatorSpec(lambda *_: LogisticRegression()),
}
