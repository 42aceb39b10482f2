"""Extend the energy study to metered rooms, to other periods, and to indoor features."""

from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from indoor_forecast_model.core.types import COLUMNS

from ...data.room_directory import RecordedRoom, load_rooms
from ...estimators.spec import FitBudget
from ...evaluation.metrics import compute_cv_percent
from ...evaluation.report import Report
from ...evaluation.runner import Runner
from ...evaluation.splits import Split
from .models import (
    SPLIT_BOUNDARIES,
    EnergyDataset,
    build_calendar_features,
    compare_models,
    compute_feature_importance,
)

FREQUENCIES = {"15 minutes": "15min", "hour": "h", "day": "D"}
INDOOR_FEATURES = [
    "indoor_temperature",
    "indoor_humidity",
    "heat_setpoint",
    "cool_setpoint",
    "occupied",
]
FEATURE_SETS = {"without": [], "with": INDOOR_FEATURES}
MIN_PERIODS = 28
MAX_PERIODS = 2000


def add_metered_rooms(report: Report, directory: Path, runner: Runner) -> None:
    """Evaluate the models on each room that has `hvac_power`, and add the results to `report`."""
    datasets = {
        (room.name, period, feature_set): _build_dataset(
            room, FREQUENCIES[period], FEATURE_SETS[feature_set]
        )
        for room in load_rooms(directory)
        if np.isfinite(room.readings.hvac_power).any()
        for period, feature_set in product(FREQUENCIES, FEATURE_SETS)
    }
    tasks = [(dataset, runner.budget) for dataset in datasets.values()]
    results = runner.map("metered rooms", _evaluate_dataset, tasks)
    errors, importances = {}, {}
    for (room_name, period, feature_set), result in zip(datasets, results, strict=True):
        if result:
            errors[room_name, period, feature_set], importance = result
            if feature_set == "with":
                importances[room_name, period] = importance
    if not errors:
        report.add_section("Metered rooms", "No room has enough rows of hvac_power.")
        return
    report.add_section(
        "Metered rooms",
        "CV % of heating and cooling power in the next period, with and without indoor features."
        f" Each room's last {MAX_PERIODS} periods are split 55/15/30 in time order. A room with"
        f" fewer than {MIN_PERIODS} periods is omitted.",
    )
    report.add_table("rooms", pd.DataFrame(errors).T, decimals=1)
    report.add_paragraph("The increase in nu-SVR's CV when one feature is permuted.")
    report.add_table("room_sensitivity", pd.DataFrame(importances), decimals=1)


def _build_dataset(room: RecordedRoom, frequency: str, indoor_features: list[str]) -> EnergyDataset:
    table = room.table.reindex(columns=COLUMNS).tz_convert(room.site.time_zone)
    periods = table.resample(frequency, closed="right")
    means = periods.mean()
    power, weather = means["hvac_power"], means[["outdoor_temperature", "irradiance"]]
    features = weather.join(weather.shift().add_suffix("_before"))
    features = features.assign(power_before=power.shift(), power_two_before=power.shift(2))
    # Indoor features are taken at the start of the period: later values would leak its heating.
    features = features.join(periods.last()[indoor_features].shift())
    return EnergyDataset(
        features.dropna(axis=1, how="all"),
        build_calendar_features(pd.DatetimeIndex(means.index)),
        power.to_numpy(),
        power.shift().to_numpy(),
    )


def _evaluate_dataset(
    dataset: EnergyDataset, budget: FitBudget
) -> tuple[pd.Series[float], pd.Series[float]] | None:
    """Return each model's test CV and nu-SVR's feature importance, or None for too few periods."""
    rows = np.flatnonzero(np.isfinite(dataset.energy + dataset.previous_energy))[-MAX_PERIODS:]
    if len(rows) < MIN_PERIODS:
        return None
    split = Split.from_boundaries(rows, SPLIT_BOUNDARIES)
    result = compare_models(dataset, budget, split)
    errors = {
        name: compute_cv_percent(dataset.energy[split.test], predictions)
        for name, predictions in result.test_predictions.items()
    }
    return pd.Series(errors), compute_feature_importance(result.nu_svr, dataset, split.test)
