"""Reproduce the ranking of regressors for the indoor temperature 1, 2 and 3 hours ahead."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import root_mean_squared_error

from indoor_forecast_model.core.constants import STEPS_PER_DAY
from indoor_forecast_model.core.types import Floats, Readings, Site
from indoor_forecast_model.imported.model import Target
from indoor_forecast_model.imported.row_features import LEAD_HOURS, build_feature_columns
from indoor_forecast_model.imported.targets import compute_targets

from ..data.room_directory import RecordedRoom, load_rooms
from ..estimators.regressors import REGRESSORS
from ..estimators.spec import FitBudget
from ..evaluation.backtest import BUILT_IN, PERSISTENCE, predict_built_in
from ..evaluation.metrics import compute_correlation
from ..evaluation.model_selection import tune_regressor
from ..evaluation.ranking import rank_models
from ..evaluation.report import Report
from ..evaluation.runner import Runner
from ..evaluation.splits import Split, split_chronologically, split_randomly

WINDOW_DAYS = 28
ORIGIN_STRIDE_STEPS = 2
QUICK_ORIGIN_STRIDE_STEPS = 8
RANDOM_SPLIT_COUNT = 3
METRICS = ["RMSE", "R"]

AS_PUBLISHED = "ExtraTrees, as published"
PUBLISHED_R = 0.97
PUBLISHED_FEATURES = [
    "indoor_temperature",
    "indoor_humidity",
    "outdoor_temperature",
    "irradiance",
    "heat_setpoint",
    "cool_setpoint",
    "heating",
    "cooling",
]


@dataclass(frozen=True)
class Experiment:
    """One split of one room."""

    room_name: str
    readings: Readings
    site: Site
    split: Split
    is_chronological: bool
    budget: FitBudget


def run_study(directory: Path, runner: Runner) -> Report:
    """Rank all models under random splits and under a chronological split."""
    rooms = list(load_rooms(directory))
    experiments = [experiment for room in rooms for experiment in _build_experiments(room, runner)]
    tasks = [(experiment,) for experiment in experiments]
    predictions = runner.map("regressors", _predict_with_regressors, tasks)
    # The cache key does not cover the built-in model's code or weights.
    built_in_predictions = runner.map(BUILT_IN, _predict_with_built_in, tasks, use_cache=False)
    records = []
    for experiment, by_model, built_in in zip(
        experiments, predictions, built_in_predictions, strict=True
    ):
        records += _score_experiment(experiment, by_model | {BUILT_IN: built_in})
    return _build_report(pd.DataFrame(records), runner)


def _select_window(readings: Readings) -> Readings:
    """Return the latest of the `WINDOW_DAYS` windows with the most known temperatures."""
    window_steps = WINDOW_DAYS * STEPS_PER_DAY
    is_known = pd.Series(np.isfinite(readings.indoor_temperature))
    known_counts = is_known.rolling(window_steps, min_periods=1).sum().to_numpy()
    stop = len(known_counts) - int(known_counts[::-1].argmax())
    return readings[max(stop - window_steps, 0) : stop]


def _build_experiments(room: RecordedRoom, runner: Runner) -> list[Experiment]:
    readings = _select_window(room.readings)
    usable = np.flatnonzero(np.isfinite(compute_targets(Target.TEMPERATURE, readings)).all(axis=1))
    stride = QUICK_ORIGIN_STRIDE_STEPS if runner.budget.quick else ORIGIN_STRIDE_STEPS
    origins = usable[usable >= STEPS_PER_DAY][::stride]
    protocols = [
        (split_randomly(origins, budget.seed), False, budget)
        for budget in runner.build_repeat_budgets(RANDOM_SPLIT_COUNT)
    ]
    protocols.append((split_chronologically(origins), True, runner.budget))
    return [Experiment(room.name, readings, room.site, *protocol) for protocol in protocols]


def _predict_with_regressors(experiment: Experiment) -> dict[str, Floats]:
    """Return each model's temperature changes, with shape (test origins, leads)."""
    readings, split = experiment.readings, experiment.split

    def predict_leads(name: str, features: Floats, targets: Floats) -> Floats:
        spec, budget, refit = REGRESSORS[name], experiment.budget, experiment.is_chronological
        regressors = [
            tune_regressor(spec, budget, features, lead_targets, split, refit=refit)
            for lead_targets in targets.T
        ]
        return np.column_stack([each.predict(features[split.test]) for each in regressors])

    columns = build_feature_columns(readings, experiment.site).values()
    features = np.column_stack([column for column in columns if np.isfinite(column).any()])
    changes = compute_targets(Target.TEMPERATURE, readings)  # (rows, leads)
    predictions = {name: predict_leads(name, features, changes) for name in REGRESSORS}

    current = readings.indoor_temperature[:, None]
    published_features = np.column_stack([readings.columns[name] for name in PUBLISHED_FEATURES])
    temperatures = predict_leads("ExtraTrees", published_features, current + changes)
    predictions[AS_PUBLISHED] = temperatures - current[split.test]
    predictions[PERSISTENCE] = np.zeros_like(changes[split.test])
    return predictions


def _predict_with_built_in(experiment: Experiment) -> Floats:
    # The built-in model cannot be fitted on shuffled rows, so it is then refitted on the past.
    return predict_built_in(
        Target.TEMPERATURE,
        experiment.readings,
        experiment.site,
        experiment.split.test,
        refit_weekly=not experiment.is_chronological,
    )


def _score_experiment(
    experiment: Experiment, predictions: dict[str, Floats]
) -> list[dict[str, Any]]:
    """Return one record per model and lead. R is computed on temperatures, not on changes."""
    test = experiment.split.test
    current = experiment.readings.indoor_temperature[test]
    targets = compute_targets(Target.TEMPERATURE, experiment.readings)[test]
    return [
        {
            "split": "forward" if experiment.is_chronological else "random",
            "room": experiment.room_name,
            "model": name,
            "lead": f"{hours} h",
            "RMSE": root_mean_squared_error(observed, predicted),
            "R": compute_correlation(current + observed, current + predicted),
        }
        for name, changes in predictions.items()
        for hours, observed, predicted in zip(LEAD_HOURS, targets.T, changes.T, strict=True)
    ]


def _add_ranking(report: Report, split_name: str, scores: pd.DataFrame) -> pd.DataFrame:
    """Add the ranking under one kind of split to `report`, and return it."""
    scores = scores[scores["split"] == split_name]
    ranking, p_value = rank_models(scores.pivot_table("RMSE", "room", "model"))
    correlations = scores.pivot_table("R", "room", "model")
    ranking.insert(1, "rank by R", correlations.rank(axis=1, ascending=False).mean())
    for metric in METRICS:
        by_lead = scores.pivot_table(metric, "model", "lead")
        ranking = ranking.join(by_lead.add_prefix(f"{metric} "))
    report.add_paragraph(
        f"{ranking.index[0]} ranks first. Friedman's test gives p = {p_value:.1g}."
    )
    report.results[f"{split_name}_friedman_p"] = p_value
    report.add_table(split_name, ranking)
    return ranking


def _build_report(scores: pd.DataFrame, runner: Runner) -> Report:
    report = Report("Indoor temperature 1 to 3 hours ahead")
    report.add_section(
        "Summary",
        f"Means over {scores['room'].nunique()} rooms and the three leads; RMSE is in °C. The study"
        f" reports R = {PUBLISHED_R} for ExtraTrees on a random split of its own building.",
    )
    summary = scores.pivot_table(METRICS, "model", "split")
    report.add_table("summary", summary.loc[[AS_PUBLISHED, "ExtraTrees", PERSISTENCE, BUILT_IN]])
    report.add_section(
        "Method",
        f"Each room contributes its most complete {WINDOW_DAYS} days, with an origin every"
        f" {'2 hours' if runner.budget.quick else '30 minutes'}. Origins are split 70/15/15:"
        f" {len(runner.build_repeat_budgets(RANDOM_SPLIT_COUNT))} times at random, and once in time"
        " order. Each regressor is tuned on the validation set, per room and lead. The row"
        f" '{AS_PUBLISHED}' predicts the temperature from the current readings, as the study does."
        " The others predict its change, and also use recent changes, the previous day's changes,"
        " the time of day and the observed future weather. Models are ranked by RMSE within each"
        " room; p is Wilcoxon's test against the first, with Holm's correction.",
    )
    report.add_section(
        "As published: random split",
        "Each test row has near-duplicates in the training set, which rewards memorization."
        f" {BUILT_IN} does not benefit: it uses only the data before each origin.",
    )
    random_ranking = _add_ranking(report, "random", scores)
    report.add_section(
        "Without leakage: chronological split",
        f"Every model, including {BUILT_IN}, is fitted on the first 85% and tested on the rest.",
    )
    forward_ranking = _add_ranking(report, "forward", scores)
    with report.add_plot("Friedman rank by RMSE (lower is better)", height_inches=6.5) as axes:
        ranks = pd.DataFrame({"random": random_ranking["rank"], "forward": forward_ranking["rank"]})
        ranks.loc[forward_ranking.index[::-1]].plot.barh(ax=axes, ylabel="", width=0.8)
    report.add_section("By room", "RMSE in °C on the chronological split, over the three leads.")
    names = list(dict.fromkeys([BUILT_IN, *forward_ranking.index[:3], "ExtraTrees", PERSISTENCE]))
    by_room = scores[scores["split"] == "forward"].pivot_table("RMSE", "room", "model")
    report.add_table("rooms", by_room[names])
    return report
