"""Score `compare_periods` on recorded rooms, optionally beside CalTRACK's daily model.

python -m tools.energy_comparison DIRECTORY... [--caltrack]

`--caltrack` needs `opendsm`, which is no dependency of the project. Its `legacy` model is
CalTRACK 2.0. On Python 3.14, it also needs `multimethod==1.12`.
"""

import argparse
import logging
import warnings
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np
import pandas as pd

from indoor_forecast_model.core.types import Site
from indoor_forecast_model.energy.comparison import ComparisonError, compare_periods
from indoor_forecast_model.energy.daily import DailyHistory, aggregate_days
from indoor_forecast_model.energy.estimate import Estimate
from training.data.room_directory import load_rooms

PERIOD_DAYS = 28
MIN_PERIOD_DAYS = 14
MIN_COMPLETE_SHARE = 0.75
STRIDE_DAYS = 7
LOAD_CUT = 0.2
BASE_LOAD_QUANTILE = 0.05
"""The load above this quantile of a room's days counts as weather-dependent."""

type DayRange = tuple[int, int]


def list_period_pairs(history: DailyHistory, gap_days: int) -> Iterator[tuple[DayRange, DayRange]]:
    """Yield pairs of four weeks, or the two halves of a shorter history."""
    first_day, last_day = int(history.day_numbers[0]), int(history.day_numbers[-1])
    length = min(PERIOD_DAYS, (last_day - first_day + 1) // 2)
    for start in range(first_day, last_day - 2 * length - gap_days + 2, STRIDE_DAYS):
        before = start, start + length - 1
        after = before[0] + length + gap_days, before[1] + length + gap_days
        day_count = min(len(history.select_days(*days)) for days in (before, after))
        if length >= MIN_PERIOD_DAYS and day_count >= MIN_COMPLETE_SHARE * length:
            yield before, after


def cut_load(history: DailyHistory, after: DayRange) -> tuple[DailyHistory, float]:
    """Cut the weather-dependent load in `after`; also return the relative change of its total."""
    is_after = (after[0] <= history.day_numbers) & (history.day_numbers <= after[1])
    weather_load = np.maximum(history.load - np.quantile(history.load, BASE_LOAD_QUANTILE), 0)
    cut = LOAD_CUT * weather_load * is_after
    return replace(history, load=history.load - cut), -cut.sum() / history.load[is_after].sum()


def predict_caltrack(before: DailyHistory, after: DailyHistory) -> tuple[float, float]:
    """Return CalTRACK's counterfactual total for `after`, and the half-width of its interval."""
    eemeter = import_module("opendsm.eemeter")

    def build_table(history: DailyHistory) -> pd.DataFrame:
        columns = {
            "observed": 24 * history.load,
            "temperature": history.conditions.outdoor * 1.8 + 32,
        }
        index = pd.to_datetime(history.day_numbers, unit="D", utc=True)
        return pd.DataFrame(columns, index).asfreq("D")

    logging.getLogger("eemeter").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        baseline = eemeter.DailyBaselineData(build_table(before), is_electricity_data=False)
        reporting = eemeter.DailyReportingData(build_table(after), is_electricity_data=False)
        model = eemeter.DailyModel(model="legacy").fit(baseline, ignore_disqualification=True)
        days = model.predict(reporting, ignore_disqualification=True).dropna(subset="predicted")
    scale = len(after) / len(days) / 24
    return scale * days["predicted"].sum(), scale * np.sqrt((days["predicted_unc"] ** 2).sum())


def score_pair(
    history: DailyHistory, before: DayRange, after: DayRange, site: Site, *, with_caltrack: bool
) -> Iterator[dict[str, object]]:
    """Yield each method's change between unchanged periods, and with the later load cut."""
    cut_history, true_change = cut_load(history, after)
    cases = (history, cut_history)
    changes = {"ours": [compare_periods(case, before, after, site).change for case in cases]}
    if with_caltrack:
        periods = history.select_days(*before), history.select_days(*after)
        expected, half_width = predict_caltrack(*periods)
        values = [case.select_days(*after).load.sum() / expected - 1 for case in cases]
        margin = half_width / expected
        changes["caltrack"] = [Estimate(value, value - margin, value + margin) for value in values]
    for method, (unchanged, cut) in changes.items():
        yield {
            "method": method,
            **{f"null_{key}": value for key, value in vars(unchanged).items()},
            **{f"cut_{key}": value for key, value in vars(cut).items()},
            "true_change": true_change,
        }


def summarize_method(cases: pd.DataFrame, target_coverage: float) -> dict[str, float]:
    """Return the scores in %, also with the intervals scaled to `target_coverage`."""
    value, cut_error = cases["null_value"], cases["cut_value"] - cases["true_change"]
    width = cases["null_upper"] - cases["null_lower"]
    side_to_zero = np.where(value > 0, value - cases["null_lower"], cases["null_upper"] - value)
    needed_scale = value.abs() / side_to_zero
    scale = float(needed_scale.quantile(target_coverage))
    scaled_cut_upper = cases["cut_value"] + scale * (cases["cut_upper"] - cases["cut_value"])
    scores = {
        "holds zero": (needed_scale <= 1).mean(),
        "median width": width.median(),
        "median width at our coverage": scale * width.median(),
        "median absolute error": value.abs().median(),
        "mean bias with the cut": cut_error.mean(),
        "median bias with the cut": cut_error.median(),
        "cut found at our coverage": (scaled_cut_upper < 0).mean(),
    }
    return {name: 100 * score for name, score in scores.items()}


def main() -> None:
    """Print the scores of each method."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", type=Path, nargs="+")
    parser.add_argument("--caltrack", action="store_true")
    parser.add_argument("--gap-days", type=int, default=0, help="days between the two periods")
    arguments = parser.parse_args()
    rows, refused_count = [], 0
    for room in (room for directory in arguments.directories for room in load_rooms(directory)):
        if not len(history := aggregate_days(room.readings, room.site)):
            continue
        for before, after in list_period_pairs(history, arguments.gap_days):
            try:
                pair = score_pair(
                    history, before, after, room.site, with_caltrack=arguments.caltrack
                )
                rows += [row | {"room": room.name} for row in pair]
            except ComparisonError:
                refused_count += 1
    table = pd.DataFrame(rows)
    ours = table[table["method"] == "ours"]
    coverage = ((ours["null_lower"] <= 0) & (ours["null_upper"] >= 0)).mean()
    print(f"{len(ours)} pairs in {ours['room'].nunique()} rooms; {refused_count} more were refused")
    scores = {name: summarize_method(cases, coverage) for name, cases in table.groupby("method")}
    print(pd.DataFrame(scores).round(1).to_string())


if __name__ == "__main__":
    main()
