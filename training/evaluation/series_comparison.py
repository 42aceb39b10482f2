"""Compare regressors with the built-in forecaster on one room's temperature or load."""

from dataclasses import replace

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import STEPS_PER_DAY
from indoor_forecast_model.core.types import Floats, Readings, Site
from indoor_forecast_model.imported.model import ImportedModel, Target
from indoor_forecast_model.imported.row_features import (
    LEAD_HOURS,
    LEAD_STEPS,
    build_feature_columns,
)
from indoor_forecast_model.imported.targets import compute_targets

from ..data.room_file import RoomFile
from ..errors import InputError
from ..estimators.export import export_predictors
from ..estimators.regressors import REGRESSORS
from ..estimators.spec import FitBudget
from ..estimators.standardized import StandardizedRegressor
from .backtest import BUILT_IN, PERSISTENCE, predict_built_in
from .comparison import ModelComparison
from .model_selection import tune_regressor
from .report import Report
from .runner import Runner
from .splits import Indices, Split, split_chronologically

MIN_DAYS = 3
MAX_ORIGINS = 3000
"""The cost of a kernel model is quadratic in its number of samples."""
MAX_QUICK_ORIGINS = 150
PLOTTED_PERIOD = pd.Timedelta(days=4)

# With one leaf per sample, the model file would be too large for a small machine.
CANDIDATES = REGRESSORS | {"ExtraTrees": replace(REGRESSORS["ExtraTrees"], grid=(3, 10))}


def compare_series_models(
    report: Report, room: RoomFile, target: Target, site: Site, runner: Runner
) -> ModelComparison:
    """Score every candidate on a chronological split, and refit the best on all origins."""
    readings = room.readings
    targets = compute_targets(target, readings)  # (rows, outputs)
    origins = _select_origins(target, readings, targets, runner.budget)
    split = split_chronologically(origins)
    columns = build_feature_columns(readings, site, room.weather)
    feature_names = tuple(name for name, column in columns.items() if np.isfinite(column).any())
    features = np.column_stack([columns[name] for name in feature_names])  # (rows, features)

    tasks = [(name, runner.budget, features, targets, split) for name in CANDIDATES]
    regressors = dict(zip(CANDIDATES, runner.map("models", _tune_per_output, tasks), strict=True))
    predictions = {
        name: np.column_stack([regressor.predict(features[split.test]) for regressor in per_output])
        for name, per_output in regressors.items()
    }
    predictions[BUILT_IN] = predict_built_in(target, readings, site, split.test)
    if target == Target.LOAD:
        predictions[PERSISTENCE] = np.nan_to_num(columns["power_last_hour"][split.test, None])
        predictions = {name: np.maximum(power, 0) for name, power in predictions.items()}
    else:
        predictions[PERSISTENCE] = np.zeros_like(targets[split.test])
    scores = _score_predictions(target, targets[split.test], predictions)

    best_name = next(
        name
        for name in scores.index
        if name in regressors and export_predictors(regressors[name][0].estimator)
    )
    predictors = tuple(
        regressor.fit(features[origins], output).export_predictor()
        for regressor, output in zip(regressors[best_name], targets[origins].T, strict=True)
    )
    scaler = regressors[best_name][0].scaler
    model = ImportedModel(target, best_name, room.identity, site, feature_names, scaler, predictors)

    comparison = ModelComparison(scores, model)
    comparison.add_to_report(
        report,
        f"{len(origins):,} origins in time order: 70% for training, 15% for validation and the"
        " last 15% for the test. Every model is given the observed weather. The saved model is"
        " then refitted on all origins.",
    )
    plotted = {"measured": targets[split.test]}
    plotted |= {name: predictions[name] for name in (BUILT_IN, best_name)}
    times = pd.to_datetime(readings.times[split.test], unit="s", utc=True)
    _plot_last_output(report, target, times.tz_convert(site.time_zone), plotted)
    return comparison


def _select_origins(
    target: Target, readings: Readings, targets: Floats, budget: FitBudget
) -> Indices:
    """Return evenly spaced rows at which the temperature and all targets are known."""
    usable = np.flatnonzero(np.isfinite(targets.sum(axis=1) + readings.indoor_temperature))
    if len(usable) + LEAD_STEPS < MIN_DAYS * STEPS_PER_DAY:
        column = "hvac_power" if target == Target.LOAD else "indoor_temperature"
        raise InputError(
            f"a fit needs {MIN_DAYS} days of {column}; the file has "
            f"{len(usable) / STEPS_PER_DAY:.1f}"
        )
    origin_count = MAX_QUICK_ORIGINS if budget.quick else MAX_ORIGINS
    return np.unique(usable[np.linspace(0, len(usable) - 1, origin_count).astype(int)])


def _tune_per_output(
    name: str, budget: FitBudget, features: Floats, targets: Floats, split: Split
) -> list[StandardizedRegressor]:
    return [
        tune_regressor(CANDIDATES[name], budget, features, output, split, refit=True)
        for output in targets.T
    ]


def _score_predictions(
    target: Target, targets: Floats, predictions: dict[str, Floats]
) -> pd.DataFrame:
    """Return each model's MAE, best first; for temperature, also the MAE at each lead."""
    # The built-in model's load can be NaN, which scikit-learn's metrics reject.
    errors = {name: np.abs(values - targets).mean(axis=0) for name, values in predictions.items()}
    if target == Target.LOAD:
        return pd.DataFrame(errors, ["MAE, kW"]).T.sort_values("MAE, kW")
    scores = pd.DataFrame(errors, [f"{hours} h" for hours in LEAD_HOURS]).T
    scores.insert(0, "MAE, °C", scores.mean(axis=1))
    return scores.sort_values("MAE, °C")


def _plot_last_output(
    report: Report, target: Target, times: pd.DatetimeIndex, series: dict[str, Floats]
) -> None:
    """Plot the longest lead of the measured, built-in and exported series, in that order."""
    is_load = target == Target.LOAD
    subject = "Power in the next hour" if is_load else "Temperature change in 3 hours"
    is_recent = times > times[-1] - PLOTTED_PERIOD
    with report.add_plot(f"{subject}, in the last days of the test set") as axes:
        for (name, values), color in zip(series.items(), ("k", "C0", "C1"), strict=True):
            axes.plot(times[is_recent], values[is_recent, -1], color, label=name)
        axes.set_ylabel("kW" if is_load else "°C")
        axes.legend()
