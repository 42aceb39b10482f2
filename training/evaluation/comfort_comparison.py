"""Compare classifiers with the built-in comfort model by the comfort bands that they imply."""

import numpy as np
import pandas as pd

from indoor_forecast_model.comfort import CLASSES, ComfortSettings, Vote, fit_comfort_model
from indoor_forecast_model.core.types import Floats, Site
from indoor_forecast_model.imported.model import (
    BAND_SEARCH,
    COMFORT_INPUTS,
    ImportedModel,
    Target,
    compute_band,
)
from indoor_forecast_model.imported.row_features import Scaler
from indoor_forecast_model.imported.targets import compute_vote_losses, get_comfort_band

from ..data.room_file import RoomFile
from ..errors import InputError
from ..estimators.classifiers import HOUSEHOLD_CLASSIFIERS
from ..estimators.export import export_predictors
from ..estimators.spec import Estimator, FitBudget
from .backtest import BUILT_IN
from .comparison import ModelComparison
from .report import Report
from .runner import Runner

MIN_VOTES = 20
MAX_VOTES = 1000
TRAIN_FRACTION = 0.7
CLASS_COLORS = ("royalblue", "grey", "firebrick")


def compare_comfort_models(
    report: Report, room: RoomFile, votes: list[Vote], site: Site, runner: Runner
) -> ModelComparison:
    """Score every classifier on the most recent votes, and refit the best on all votes."""
    if len(votes) < MIN_VOTES:
        raise InputError(f"a fit needs {MIN_VOTES} votes; the file has {len(votes)}")
    votes = votes[-MAX_VOTES:]
    train_count = int(TRAIN_FRACTION * len(votes))
    train_votes, test_votes = votes[:train_count], votes[train_count:]

    history = room.readings[: int(np.searchsorted(room.readings.times, test_votes[0].time))]
    built_in_model = fit_comfort_model(history, site, ComfortSettings(), train_votes)
    built_in_bands = np.array(
        [get_comfort_band(built_in_model, vote.humidity, vote.outdoor) for vote in test_votes]
    )
    names = list(HOUSEHOLD_CLASSIFIERS)
    tasks = [(name, runner.budget, train_votes, test_votes, built_in_bands) for name in names]
    bands = {BUILT_IN: built_in_bands}
    bands |= zip(names, runner.map("models", _predict_bands, tasks), strict=True)
    rows = {
        name: [compute_vote_losses(edges, test_votes).mean(), *edges.mean(axis=0)]
        for name, edges in bands.items()
    }
    scores = pd.DataFrame(rows, ["log-loss", "cold below, °C", "warm above, °C"]).T
    scores = scores.sort_values("log-loss", kind="stable")

    for best_name in scores.index.drop(BUILT_IN):
        classifier, scaler = _fit_classifier(best_name, runner.budget, votes)
        if predictors := tuple(export_predictors(classifier)):
            break
    model = ImportedModel(
        Target.COMFORT, best_name, room.identity, site, COMFORT_INPUTS, scaler, predictors
    )

    comparison = ModelComparison(scores, model)
    comparison.add_to_report(
        report,
        f"Each model is fitted on the first {len(train_votes)} votes, and its comfort band is"
        f" scored on the last {len(test_votes)}. Each classifier also gets three synthetic votes:"
        f" cold at {BAND_SEARCH[0]:.0f} °C, comfortable at the median temperature and warm at"
        f" {BAND_SEARCH[-1]:.0f} °C. The saved model is then refitted on all votes.",
    )
    _plot_bands(report, votes, {name: bands[name] for name in (BUILT_IN, best_name)})
    return comparison


def _fit_classifier(name: str, budget: FitBudget, votes: list[Vote]) -> tuple[Estimator, Scaler]:
    """Fit a classifier to `votes` plus one synthetic vote per class, so that no class is empty."""
    features = np.array([[vote.temperature, vote.humidity, vote.outdoor] for vote in votes])
    median_temperature = np.median([vote.temperature for vote in votes])
    synthetic_features = [
        [temperature, np.nan, np.nan]
        for temperature in (BAND_SEARCH[0], median_temperature, BAND_SEARCH[-1])
    ]
    labels = np.array([*(vote.feeling for vote in votes), *range(len(CLASSES))])
    scaler = Scaler.fit(features)
    scaled_features = scaler(np.vstack([features, np.array(synthetic_features)]))
    spec = HOUSEHOLD_CLASSIFIERS[name]
    return spec.fit(spec.grid[-1], budget, scaled_features, labels), scaler


def _predict_bands(
    name: str,
    budget: FitBudget,
    train_votes: list[Vote],
    test_votes: list[Vote],
    default_bands: Floats,
) -> Floats:
    """Return the band under each test vote's conditions, with shape (votes, 2) in °C."""
    classifier, scaler = _fit_classifier(name, budget, train_votes)
    temperature_sweeps = [
        np.column_stack(np.broadcast_arrays(BAND_SEARCH, vote.humidity, vote.outdoor))
        for vote in test_votes
    ]
    probabilities = classifier.predict_proba(scaler(np.vstack(temperature_sweeps)))
    per_vote = np.split(probabilities, len(test_votes))
    return np.array(list(map(compute_band, per_vote, default_bands, strict=True)))


def _plot_bands(report: Report, votes: list[Vote], bands: dict[str, Floats]) -> None:
    """Plot all votes, and each model's bands over the test votes."""
    times = pd.to_datetime([vote.time for vote in votes], unit="s")
    temperatures = pd.Series([vote.temperature for vote in votes], times)
    labels = np.array([vote.feeling for vote in votes])
    with report.add_plot("Votes and predicted comfort bands") as axes:
        for label, color in enumerate(CLASS_COLORS):
            axes.plot(temperatures[labels == label], ".", color=color, label=CLASSES[label])
        for index, (name, edges) in enumerate(bands.items()):
            axes.plot(times[-len(edges) :], edges, f"C{index}", label=[name, None])
        axes.set_ylabel("°C")
        axes.legend(ncols=5)
