"""Compare nu-SVR with ridge regression and CatBoost on ASHRAE's 1993 Shootout data."""

from pathlib import Path

import numpy as np
import pandas as pd

from ...data.shootout import load_shootout
from ...evaluation.metrics import compute_energy_metrics
from ...evaluation.report import Report
from ...evaluation.runner import Runner
from ...evaluation.splits import Split
from .metered_rooms import add_metered_rooms
from .models import (
    MODEL_NAMES,
    NU_SVR,
    SPLIT_BOUNDARIES,
    EnergyDataset,
    EnergyResult,
    build_calendar_features,
    compare_models,
    compute_feature_importance,
)

HOURS_PER_WEEK = 168
FIRST_COMPLETE_ROW = 2
"""The study's features reach two hours back."""
TRAIN_FRACTION = 0.75


def run_study(directory: Path, runner: Runner, rooms_directory: Path | None = None) -> Report:
    """Evaluate the models on the contest's test period and on a random split."""
    training_period, test_period = load_shootout(directory)
    hours = pd.concat([training_period, test_period])
    dataset = _build_dataset(hours)

    training_rows = np.arange(FIRST_COMPLETE_ROW, len(training_period))
    test_rows = np.arange(len(training_period), len(hours))
    train, validation = np.split(training_rows, [int(TRAIN_FRACTION * len(training_rows))])
    contest_split = Split(train, validation, test_rows)
    rng = np.random.default_rng(runner.budget.seed)
    shuffled_rows = rng.permutation(np.concatenate([training_rows, test_rows]))
    random_split = Split.from_boundaries(shuffled_rows, SPLIT_BOUNDARIES)
    tasks = [(dataset, runner.budget, split) for split in (contest_split, random_split)]
    contest_result, random_result = runner.map("contest", compare_models, tasks)
    best_name = min(MODEL_NAMES, key=lambda name: contest_result.validation_errors[name])

    report = Report("Energy in the next hour")
    report.add_section(
        "The contest",
        "Whole-building electricity, one hour ahead. The study reports CV 3.71% and MBE 0.30% for"
        " nu-SVR on eight features, and does not state its split. Ridge and CatBoost predict the"
        " change from the last hour, and also use the calendar and earlier changes. For the"
        " contest's test period, the hyperparameters and the best model are selected on the last"
        f" quarter of the training file. The selected model is: {best_name}. The random split tests"
        " on 30% of the rows of both files.",
    )
    scores = {
        "test period": _score_result(contest_result, dataset, contest_split),
        "random": _score_result(random_result, dataset, random_split),
        "validation": pd.DataFrame({"CV %": contest_result.validation_errors}),
    }
    report.add_table("contest", pd.concat(scores, axis=1), decimals=2)
    report.results["chosen"] = best_name
    with report.add_plot("The last week of the test period") as axes:
        plotted = {name: contest_result.test_predictions[name] for name in (NU_SVR, best_name)}
        last_week = pd.DataFrame(plotted, test_period.index).tail(HOURS_PER_WEEK)
        axes.plot(test_period["energy"].tail(HOURS_PER_WEEK), "k", label="measured")
        axes.plot(last_week, label=list(last_week), linewidth=1)
        axes.set_ylabel("kWh")
        axes.legend()

    report.add_section("Grid search for nu-SVR", "Validation CV in %; features are standardized.")
    grid = pd.Series(contest_result.nu_svr_grid_errors).unstack()
    report.add_table("search", grid.add_prefix("gamma ", 1).add_prefix("C ", 0), decimals=2)

    report.add_section(
        "Permutation importance",
        "The increase in nu-SVR's CV on the test period when one feature is permuted.",
    )
    importance = compute_feature_importance(contest_result.nu_svr, dataset, test_rows).sort_values()
    report.add_table("sensitivity", importance[::-1].to_frame("rise in CV"), decimals=2)
    with report.add_plot("Increase in CV when a feature is permuted", height_inches=2.8) as axes:
        importance.plot.barh(ax=axes, xlabel="percentage points")
    if rooms_directory:
        add_metered_rooms(report, rooms_directory, runner)
    return report


def _build_dataset(hours: pd.DataFrame) -> EnergyDataset:
    energy = hours["energy"]
    study_features = hours[["temperature", "sun", "wind", "humidity"]].assign(
        temperature_before=hours["temperature"].shift(),
        sun_before=hours["sun"].shift(),
        energy_1h_ago=energy.shift(),
        energy_2h_ago=energy.shift(2),
    )
    lagged = {f"change_{lag}h_ago": energy.diff().shift(lag) for lag in (1, 2, 24, HOURS_PER_WEEK)}
    lagged["change_over_24h"] = energy.diff(24).shift()
    calendar_features = build_calendar_features(pd.DatetimeIndex(hours.index))
    extra_features = pd.DataFrame(lagged).join(calendar_features)
    return EnergyDataset(
        study_features, extra_features, energy.to_numpy(), energy.shift().to_numpy()
    )


def _score_result(result: EnergyResult, dataset: EnergyDataset, split: Split) -> pd.DataFrame:
    """Return a row of test metrics per model."""
    scores = {
        name: compute_energy_metrics(dataset.energy[split.test], predictions)
        for name, predictions in result.test_predictions.items()
    }
    return pd.DataFrame(scores).T
