"""Evaluate the design-load regressors on random splits, new shapes and actively chosen samples."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indoor_forecast_model.core.types import Floats
from indoor_forecast_model.energy.design_load import LOADS

from ...data.designs import FEATURE_COLUMNS, load_designs
from ...estimators.spec import FitBudget
from ...evaluation.metrics import compute_regression_metrics
from ...evaluation.report import Report
from ...evaluation.runner import Runner
from ...evaluation.splits import Indices
from .active_learning import STRATEGIES, Strategy, run_active_learning, select_by_uncertainty
from .models import CATBOOST, LOG_LINEAR, MODEL_FACTORIES, build_shape_folds, predict_out_of_fold
from .plots import add_exploratory_plots
from .weights import build_weights

type Record = dict[str, Any]

METRICS = ["R²", "MSE", "MAE", "RAE"]
SPLIT_COUNT = 10
TRAIN_FRACTION = 0.7
PUBLISHED_BATCH_SIZES = [10, 10, 10]
INITIAL_LABEL_COUNT = 20
POOL_BATCH_SIZES = [10, 20, 25, 25, 50, 50]


@dataclass(frozen=True)
class Experiment:
    """One random split of the designs, for the heating or the cooling load."""

    load_name: str
    features: Floats
    loads: Floats
    train: Indices
    test: Indices
    budget: FitBudget

    def score_model(self, model_name: str, labelled: Indices) -> Record:
        """Fit a model on the rows `labelled`, and return its test metrics."""
        model = MODEL_FACTORIES[model_name](self.budget)
        model.fit(self.features[labelled], self.loads[labelled])
        predictions = model.predict(self.features[self.test])
        metrics = compute_regression_metrics(self.loads[self.test], predictions)
        return {"load": self.load_name, "model": model_name, **metrics}

    def query_pool(
        self, strategy: Strategy, labelled: Indices, pool: Indices, batch_sizes: list[int]
    ) -> list[Indices]:
        """Return the labelled rows after each batch of queries."""
        return run_active_learning(
            strategy, self.budget, self.features, self.loads, labelled, pool, batch_sizes
        )


def run_study(path: Path, runner: Runner, weights_path: Path | None = None) -> Report:
    """Run every protocol, and write the integration's weights to `weights_path` if it is given."""
    designs = load_designs(path)
    budgets = runner.build_repeat_budgets(SPLIT_COUNT)
    tasks = [(_build_experiment(designs, name, budget),) for name in LOADS for budget in budgets]

    def run_protocol(label: str, protocol: Callable[[Experiment], list[Record]]) -> pd.DataFrame:
        results = runner.map(label, protocol, tasks)
        return pd.DataFrame([record for records in results for record in records])

    report = Report("Heating and cooling load from a building's design")
    report.add_section(
        "As published: queries from the test set",
        f"Means of {len(budgets)} random 70/30 splits. Three rounds of uncertainty sampling copy"
        f" {sum(PUBLISHED_BATCH_SIZES)} test rows into the training set, and those rows are still"
        " scored. The study reports R² = 0.9975 for heating and 0.9883 for cooling, with CatBoost."
        " RAE is the MAE divided by the mean load. The log-linear model is not part of the study.",
    )
    _add_scores(report, "published", run_protocol("as published", _score_with_test_queries))
    report.add_section("Random splits without queries", "The same splits, with no leakage.")
    _add_scores(report, "random_splits", run_protocol("random splits", _score_without_queries))
    _add_unseen_shapes(report, designs, runner)
    _add_learning_curves(report, run_protocol("active learning", _score_with_pool_queries))

    report.add_section("Data", "Simulated designs by Tsanas and Xifara (2012), CC BY 4.0.")
    # Plotting all columns takes longer than all fits of a quick run.
    plotted_designs = designs[["wall_area", *LOADS]] if runner.budget.quick else designs
    add_exploratory_plots(report, plotted_designs)
    if weights_path:
        np.savez_compressed(
            weights_path, allow_pickle=False, **build_weights(designs, runner.budget)
        )
    return report


def _build_experiment(designs: pd.DataFrame, load_name: str, budget: FitBudget) -> Experiment:
    rows = np.random.default_rng(budget.seed).permutation(len(designs))
    train, test = np.split(rows, [int(TRAIN_FRACTION * len(rows))])
    features, loads = designs[FEATURE_COLUMNS].to_numpy(), designs[load_name].to_numpy()
    return Experiment(load_name, features, loads, train, test, budget)


def _score_without_queries(experiment: Experiment) -> list[Record]:
    return [experiment.score_model(name, experiment.train) for name in MODEL_FACTORIES]


def _score_with_test_queries(experiment: Experiment) -> list[Record]:
    *_, labelled = experiment.query_pool(
        select_by_uncertainty, experiment.train, experiment.test, PUBLISHED_BATCH_SIZES
    )
    return [experiment.score_model(name, labelled) for name in MODEL_FACTORIES]


def _score_with_pool_queries(experiment: Experiment) -> list[Record]:
    initial, pool = np.split(experiment.train, [INITIAL_LABEL_COUNT])
    batch_sizes = POOL_BATCH_SIZES[:2] if experiment.budget.quick else POOL_BATCH_SIZES
    return [
        {"strategy": name, "labels": len(labelled), **experiment.score_model(CATBOOST, labelled)}
        for name, strategy in STRATEGIES.items()
        for labelled in experiment.query_pool(strategy, initial, pool, batch_sizes)
    ]


def _add_scores(report: Report, key: str, scores: pd.DataFrame) -> None:
    """Add the mean metrics, with a row per model and a column per load and metric."""
    means = scores.pivot_table(METRICS, "model", "load").swaplevel(axis=1)
    means = means.reindex(index=list(MODEL_FACTORIES), columns=list(product(LOADS, METRICS)))
    report.add_table(key, means, decimals=4)


def _add_unseen_shapes(report: Report, designs: pd.DataFrame, runner: Runner) -> None:
    folds = build_shape_folds(designs)
    report.add_section(
        "Without leakage: held-out shapes",
        f"The {len(designs)} designs have only {len(folds)} shapes, so a random split tests on"
        " shapes that are in the training set. Here each shape is held out in turn, and the"
        " predictions are pooled. The five terms of the log-linear model were selected from five"
        " candidate sets on these same folds.",
    )
    features = designs[FEATURE_COLUMNS].to_numpy()
    loads = {name: designs[name].to_numpy() for name in LOADS}
    keys = list(product(LOADS, MODEL_FACTORIES))
    tasks = [(model, runner.budget, features, loads[load], folds) for load, model in keys]
    results = runner.map("unseen shapes", predict_out_of_fold, tasks)
    predictions = dict(zip(keys, results, strict=True))
    scores = [
        {"load": load, "model": model, **compute_regression_metrics(loads[load], values)}
        for (load, model), values in predictions.items()
    ]
    _add_scores(report, "unseen_shapes", pd.DataFrame(scores))

    report.add_paragraph("MAE in kWh/m² by shape, identified by its relative compactness.")
    errors = {
        (load, model): (designs[load] - predictions[load, model]).abs()
        for load, model in product(LOADS, [CATBOOST, LOG_LINEAR])
    }
    by_shape = pd.DataFrame(errors).groupby(designs["relative_compactness"]).mean()
    report.add_table("mae_by_shape", by_shape, decimals=2)


def _add_learning_curves(report: Report, scores: pd.DataFrame) -> None:
    report.add_section(
        "Without leakage: queries from a separate pool",
        f"CatBoost starts from {INITIAL_LABEL_COUNT} random rows, and queries more from the"
        " training set. The table gives its test RMSE by the number of labels.",
    )
    scores = scores.assign(RMSE=np.sqrt(scores["MSE"]))
    curves = scores.pivot_table("RMSE", "labels", ["load", "strategy"])[list(LOADS)]
    report.add_table("learning_curves", curves)
    with report.add_plot("Learning curves", columns=len(LOADS)) as axes_row:
        for load_name, axes in zip(LOADS, axes_row, strict=True):
            curves[load_name].plot(ax=axes, marker="o", title=load_name, ylabel="RMSE, kWh/m²")
