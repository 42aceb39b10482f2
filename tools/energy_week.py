"""Score the next 7 days' load and its interval on recorded rooms.

python -m tools.energy_week DIRECTORY...
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import STEPS_PER_DAY
from indoor_forecast_model.energy.daily import get_step_load
from indoor_forecast_model.energy.outlook import OUTLOOK_DAYS
from training.benchmark.weekly_load import estimate_weekly_load
from training.data.room_directory import RecordedRoom, load_rooms

WEEK_STEPS = OUTLOOK_DAYS * STEPS_PER_DAY
MIN_WEEK_COVERAGE = 0.97
MIN_ORIGIN_COUNT = 8
_ORIGIN_STRIDE_STEPS = 3 * STEPS_PER_DAY
_MAX_HISTORY_STEPS = 400 * STEPS_PER_DAY


def score_weeks(room: RecordedRoom) -> Iterator[dict[str, object]]:
    """Yield the outcome at every third day with a complete week on both sides."""
    readings = room.readings
    load, _ = get_step_load(readings)
    is_known = np.isfinite(load + readings.outdoor_temperature)
    for origin in range(2 * WEEK_STEPS, len(readings) - WEEK_STEPS, _ORIGIN_STRIDE_STEPS):
        weeks = slice(origin - WEEK_STEPS, origin), slice(origin, origin + WEEK_STEPS)
        if min(is_known[week].mean() for week in weeks) < MIN_WEEK_COVERAGE:
            continue
        previous, actual = (24 * OUTLOOK_DAYS * np.nanmean(load[week]) for week in weeks)
        outdoor = readings.outdoor_temperature[weeks[1]].reshape(OUTLOOK_DAYS, -1)
        extremes = np.column_stack([np.nanmin(outdoor, axis=1), np.nanmax(outdoor, axis=1)])
        history = readings[max(origin - _MAX_HISTORY_STEPS, 0) : origin]
        estimate = estimate_weekly_load(history, extremes, room.site)
        yield {
            "error": abs(estimate.value - actual),
            "last_week_error": abs(previous - actual),
            "total": actual,
            "coverage": estimate.lower <= actual <= estimate.upper,
        }


def main() -> None:
    """Print each room's error and coverage, and their means over the rooms."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", type=Path, nargs="+")
    rows = {}
    for directory in parser.parse_args().directories:
        for room in load_rooms(directory):
            weeks = pd.DataFrame(score_weeks(room))
            if len(weeks) >= MIN_ORIGIN_COUNT and weeks["last_week_error"].any():
                means = weeks.mean()
                rows[room.name] = {
                    "weeks": len(weeks),
                    "error": means["error"] / means["last_week_error"],
                    "relative_error": means["error"] / means["total"],
                    "coverage": means["coverage"],
                }
    table = pd.DataFrame(rows).T
    print(table.round(3).to_string())
    print(f"error against last week, geometric mean: {np.exp(np.log(table['error']).mean()):.3f}")
    print(f"relative error: {table['relative_error'].mean():.3f}")
    print(f"coverage of all weeks: {np.average(table['coverage'], weights=table['weeks']):.3f}")


if __name__ == "__main__":
    main()
