"""Score the drift fault on recorded rooms, at the thresholds that simulated homes gave.

python -m tools.energy_drift DIRECTORY...

A loss is injected from each day in turn: the load above standby rises as when a heat pump's COP
falls from 3.5 to 2.0. Every onset that is followed by five assessable days is a case, however
little the plant runs. Each fault on the unchanged days is a false alarm. For comparison, the
row "held out" chooses each room's threshold on the other recorded rooms instead.
"""

import argparse
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

import numpy as np
import pandas as pd

from indoor_forecast_model.core.types import Floats, Readings, Site
from indoor_forecast_model.energy.daily import aggregate_days
from indoor_forecast_model.energy.drift import (
    SCORE_THRESHOLDS,
    DriftWindow,
    assess_drift,
    build_drift_window,
)
from indoor_forecast_model.energy.drift_days import DriftDays, aggregate_drift_days
from training.data.room_directory import load_rooms

DRAW_FACTOR = 3.5 / 2.0
DETECTION_DAYS = 5
MAX_FALSE_ALARMS_PER_YEAR = 2
THRESHOLDS: list[float] = np.arange(0.5, 6.1, 0.1).round(1).tolist()
PEAK_QUANTILE = 0.999
"""The quantile of the recorded power that is taken as the most that the plant can draw."""
DERIVED_CORRELATION = 0.999


@dataclass(frozen=True)
class RoomScores:
    """The results of one room."""

    is_metered: bool
    day_count: int
    alarm_counts: dict[float, int]
    """By threshold."""
    losses: dict[str, Floats]
    """By kind of loss: for each onset, the highest score of its first `DETECTION_DAYS` days."""


def remove_derived_run_time(readings: Readings) -> Readings:
    """Reduce a run time that is a rescaled meter to on and off, since it would reveal a loss."""
    with np.errstate(invalid="ignore"):  # A constant column has no correlation.
        correlation = pd.Series(readings.heating).corr(pd.Series(readings.hvac_power))
    if correlation > DERIVED_CORRELATION:
        return replace(readings, heating=np.ceil(readings.heating))
    return readings


def compute_running_powers(readings: Readings, site: Site, days: DriftDays) -> dict[str, Floats]:
    """Return the daily running power under each kind of loss. All kinds add the same energy."""
    if not days.history.is_metered:
        return {"longer_runs": days.running_power}
    standby_load = days.history.standby_load
    power = np.maximum(readings.hvac_power - standby_load, 0)
    limits = {
        "higher_power": np.inf,
        "up_to_peak": np.nanquantile(power, PEAK_QUANTILE),
        "longer_runs": power,
    }
    return {
        kind: aggregate_drift_days(
            days.history,
            replace(readings, hvac_power=standby_load + np.minimum(DRAW_FACTOR * power, limit)),
            site,
        ).running_power
        for kind, limit in limits.items()
    }


def inject_loss(
    window: DriftWindow, onset_day: int, running_power: pd.Series[float]
) -> DriftWindow:
    """Degrade the days from `onset_day` on, which all follow the window's baseline."""
    days, history = window.days, window.days.history
    is_degraded = history.day_numbers >= onset_day
    load = history.load + (DRAW_FACTOR - 1) * days.plant_load * is_degraded
    degraded_days = replace(
        days,
        history=replace(history, load=np.minimum(load, history.max_load)),
        running_power=np.where(is_degraded, running_power[history.day_numbers], days.running_power),
    )
    return replace(window, days=degraded_days)


def count_alarms(days: DriftDays, scores: Mapping[int, float], threshold: float) -> int:
    """Replay the daily assessment, and count how often the fault turns on."""
    thresholds = {days.history.is_metered: threshold}
    alarm_count, fault_day = 0, None
    for day in range(min(scores), max(scores) + 1):
        if fault_day is not None or scores.get(day, -np.inf) > threshold:
            previous_day = fault_day
            fault_day = assess_drift(days, day, None, fault_day, thresholds).fault_day
            alarm_count += fault_day not in (None, previous_day)
    return alarm_count


def build_windows(days: DriftDays) -> dict[int, DriftWindow]:
    """Return the window that ends on each assessable day, by day number."""
    day_numbers = days.history.day_numbers.tolist()
    return {day: window for day in day_numbers if (window := build_drift_window(days, day, None))}


def score_room(readings: Readings, site: Site) -> RoomScores | None:
    """Return the room's results, or None if no day can be assessed."""
    days = aggregate_drift_days(aggregate_days(readings, site), readings, site)
    windows = build_windows(days)
    if not windows:
        return None
    periods = [range(onset, onset + DETECTION_DAYS) for onset in windows]
    periods = [period for period in periods if all(day in windows for day in period)]
    losses = {}
    for kind, values in compute_running_powers(readings, site, days).items():
        power = pd.Series(values, days.history.day_numbers)
        losses[kind] = np.array(
            [
                max(
                    inject_loss(windows[day], period.start, power).score_loss()[0] for day in period
                )
                for period in periods
            ]
        )
    scores = {day: window.score_loss()[0] for day, window in windows.items()}
    alarm_counts = {threshold: count_alarms(days, scores, threshold) for threshold in THRESHOLDS}
    return RoomScores(days.history.is_metered, len(windows), alarm_counts, losses)


def summarize_rooms(rooms: Sequence[RoomScores], thresholds: Sequence[float]) -> dict[str, float]:
    """Return the pooled results, with one of `thresholds` for each room."""
    pairs = list(zip(rooms, thresholds, strict=True))
    day_count = sum(room.day_count for room in rooms)
    alarm_count = sum(room.alarm_counts[threshold] for room, threshold in pairs)
    is_found = pd.concat(pd.DataFrame(room.losses) > threshold for room, threshold in pairs)
    return {
        "days": day_count,
        "false_alarms": alarm_count,
        "per_year": 365 * alarm_count / day_count,
        "cases": len(is_found),
        **{str(kind): column.mean() for kind, column in is_found.items()},
    }


def choose_threshold(count_all_alarms: Callable[[float], int], day_count: int) -> float:
    """Return the lowest threshold from which on `MAX_FALSE_ALARMS_PER_YEAR` is kept."""
    max_alarm_count = MAX_FALSE_ALARMS_PER_YEAR * day_count / 365
    acceptable = takewhile(
        lambda threshold: count_all_alarms(threshold) <= max_alarm_count, reversed(THRESHOLDS)
    )
    return min(acceptable, default=THRESHOLDS[-1])


def choose_held_out_threshold(room: RoomScores, rooms: Sequence[RoomScores]) -> float:
    """Choose the threshold of `room` on the others of `rooms`."""
    others = [other for other in rooms if other is not room]
    return choose_threshold(
        lambda threshold: sum(other.alarm_counts[threshold] for other in others),
        sum(other.day_count for other in others),
    )


def print_scores(rooms_by_name: Mapping[str, RoomScores], threshold: float) -> None:
    """Print the results at `threshold` by room and pooled, and then those at other thresholds."""
    rooms = list(rooms_by_name.values())
    rows = {name: summarize_rooms([room], [threshold]) for name, room in rooms_by_name.items()}
    rows[f"all, at {threshold} as shipped"] = summarize_rooms(rooms, [threshold] * len(rooms))
    held_out = [choose_held_out_threshold(room, rooms) for room in rooms]
    rows["all, held out"] = summarize_rooms(rooms, held_out)
    for other_threshold in THRESHOLDS[::2]:
        rows[f"all at {other_threshold}"] = summarize_rooms(rooms, [other_threshold] * len(rooms))
    print(pd.DataFrame(rows).T.round(3).to_string())


def main() -> None:
    """Score the rooms of each directory, each of which must be a building of its own."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", type=Path, nargs="+")
    rooms = {
        room.name: scores
        for directory in parser.parse_args().directories
        for room in load_rooms(directory)
        if (scores := score_room(remove_derived_run_time(room.readings), room.site))
    }
    for is_metered, threshold in SCORE_THRESHOLDS.items():
        selected = {name: room for name, room in rooms.items() if room.is_metered == is_metered}
        if selected:
            print("With a meter:" if is_metered else "With run time only:")
            print_scores(selected, threshold)


if __name__ == "__main__":
    main()
