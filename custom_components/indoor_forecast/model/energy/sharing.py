"""Share a central plant's load among the rooms that it serves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..core.constants import STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.time_series import coalesce
from ..core.types import Floats, Readings
from .daily import get_step_load

FIT_STEPS = 28 * STEPS_PER_DAY
SHARE_STEPS = 14 * STEPS_PER_DAY
PRIOR_DRAW_STD = 0.6
"""How far a room's draw is expected to lie from the mean draw, as a fraction of that."""
CORRELATED_HOURS = 4
"""The number of hourly residuals that carry the information of one independent residual."""
_MIN_NOISE_STD = 0.01
"""As a fraction of the mean draw."""
_MIN_IDLE_STEPS = 6 * STEPS_PER_HOUR
_REWEIGHTING_ROUNDS = 6
_OUTLIER_STDS = 2.0
_MEDIAN_TO_STD = 1.48


@dataclass(frozen=True)
class PlantSharing:
    """What each room takes from the plant. Arrays have shape (room,)."""

    draws: Floats
    """The plant's load while only that room runs."""
    shares: Floats
    """Of the plant's recent load. They add up to 1."""
    other_load: float
    """The plant's mean load that the rooms' run times do not explain, such as hot water."""


def fit_plant_sharing(
    plant: Readings, rooms: Sequence[Readings], is_supplied: NDArray[np.bool_] | bool = True
) -> PlantSharing:
    """Regress the plant's hourly load on the run times of one or more `rooms`.

    A room draws nothing where `is_supplied` (room,) is False. At least one must be supplied.
    """
    load = align_steps(get_step_load(plant)[0], plant.end, plant.end)
    run_times = np.array(
        [align_steps(coalesce(room.run_time, room.cooling), room.end, plant.end) for room in rooms]
    )
    recent = run_times[:, -SHARE_STEPS:]
    mean_run_times = np.nansum(recent, axis=1) / np.maximum(np.isfinite(recent).sum(axis=1), 1)
    hourly_load = load.reshape(-1, STEPS_PER_HOUR).mean(axis=1)
    hourly_run_times = run_times.reshape(len(rooms), -1, STEPS_PER_HOUR).mean(axis=2).T
    # A room with a short history would otherwise limit the fit of all the others.
    is_usable = np.isfinite(hourly_run_times).sum(axis=0) >= 24
    hourly_run_times[:, ~is_usable] = 0
    is_complete = np.isfinite(hourly_load + hourly_run_times.sum(axis=1))
    hourly_run_times, hourly_load = hourly_run_times[is_complete], hourly_load[is_complete]
    draws = np.zeros(len(rooms))
    is_supplied = np.broadcast_to(is_supplied, len(rooms))
    draws[is_supplied] = _fit_draws(hourly_run_times[:, is_supplied], hourly_load)
    room_load = float((hourly_run_times @ draws).sum())
    other_load = max((hourly_load.sum() - room_load) / max(len(hourly_load), 1), 0)
    idle_load = load[(run_times[is_supplied].sum(axis=0) == 0) & np.isfinite(load)]
    if room_load and len(idle_load) >= _MIN_IDLE_STEPS and idle_load.mean() < other_load:
        # A burner's run time saturates, so the fit's base load may exceed that of an idle plant.
        draws *= 1 + (other_load - idle_load.mean()) * len(hourly_load) / room_load
        other_load = idle_load.mean()
    amounts = draws * mean_run_times
    amounts = amounts if amounts.any() else draws
    return PlantSharing(draws, amounts / amounts.sum(), float(other_load))


def align_steps(column: Floats, column_end: int, end: int) -> Floats:
    """Return the `FIT_STEPS` steps of `column` up to `end`, with NaN where it has none."""
    indices = len(column) + (end - column_end) // STEP_SECONDS + np.arange(-FIT_STEPS, 0)
    is_inside = (indices >= 0) & (indices < len(column))
    return np.where(is_inside, column.take(indices, mode="clip"), np.nan)


def _fit_draws(run_times: Floats, load: Floats) -> Floats:
    """Fit `load` (hour,) as a base plus `run_times` (hour, room) times non-negative draws."""
    hour_count, room_count = run_times.shape
    if hour_count <= room_count + 1 or not (run_times.any() and load.sum() > 0):
        return np.ones(room_count)
    mean_draw = load.sum() / run_times.sum()
    relative_load, weights = load / mean_draw, np.ones(hour_count)
    noise_std = float(relative_load.std())
    for _ in range(_REWEIGHTING_ROUNDS):
        # Centering removes the base load. The prior pulls each draw to the mean draw.
        features = run_times - np.average(run_times, axis=0, weights=weights)
        target = relative_load - np.average(relative_load, weights=weights)
        penalty = CORRELATED_HOURS * ((noise_std + _MIN_NOISE_STD) / PRIOR_DRAW_STD) ** 2
        gram = (weights * features.T) @ features + penalty * np.eye(room_count)
        draws = _solve_non_negative(gram, (weights * target) @ features + penalty)
        # Hours with another use of the meter, such as hot water, get little weight.
        residual = target - features @ draws
        noise_std = _MEDIAN_TO_STD * float(np.median(np.abs(residual)))
        weights = 1 / (1 + (residual / (_OUTLIER_STDS * (noise_std + _MIN_NOISE_STD))) ** 2)
    return np.asarray(mean_draw * (draws if draws.any() else np.ones(room_count)))


def _solve_non_negative(gram: Floats, evidence: Floats) -> Floats:
    """Solve the normal equations, dropping the most negative coefficient until none is left."""
    solution, is_free = np.zeros(len(evidence)), np.ones(len(evidence), bool)
    while is_free.any():
        solution[is_free] = np.linalg.solve(gram[np.ix_(is_free, is_free)], evidence[is_free])
        if solution.min() >= 0:
            break
        is_free[solution.argmin()] = False
        solution[~is_free] = 0
    return solution
