"""Divide a central plant's output among the rooms that it supplies."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...core.constants import HORIZON_STEPS, STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR
from ...core.types import Floats

HISTORY_STEPS = 14 * STEPS_PER_DAY
MIN_DRAW = 0.01
"""Keeps the cost of a room positive, although no load could be attributed to it."""


@dataclass(frozen=True)
class Usage:
    """A room's run time, or the plant's power in kW, in consecutive steps. NaN is unknown."""

    start: int
    values: Floats
    draw: float = 1.0
    """A room's load while it runs: in kW if the plant has a meter, else relative to the others."""

    def select_steps(self, start: int, step_count: int) -> Floats:
        """Return `step_count` values from the step that starts at `start`."""
        indices = (start - self.start) // STEP_SECONDS + np.arange(step_count)
        is_covered = (indices >= 0) & (indices < len(self.values))
        return np.where(is_covered, self.values.take(indices, mode="clip"), np.nan)


@dataclass(frozen=True)
class PlantShare:
    """What one room can count on."""

    capacity_share: Floats | float = 1.0
    """(`HORIZON_STEPS`,): the part of the room's full output that the others leave available."""
    full_power_kw: float | None = None
    """The plant's power for this room while it calls for heat; None without a meter."""


def compute_plant_share(
    key: str, rooms: Mapping[str, Usage], plant_power: Usage | None, origin: int
) -> PlantShare:
    """Return the share of the room `key`, given every room's past and planned run time.

    The capacity is the most that the plant has supplied in an hour.
    """
    draws = np.maximum([usage.draw for usage in rooms.values()], MIN_DRAW)
    index, start = list(rooms).index(key), origin - HISTORY_STEPS * STEP_SECONDS
    run_times = [
        usage.select_steps(start, HISTORY_STEPS + HORIZON_STEPS) for usage in rooms.values()
    ]
    # Both are (room, step).
    past, planned = np.hsplit(draws[:, None] * np.nan_to_num(run_times), [HISTORY_STEPS])
    demand = _average_hours(past.sum(axis=0))
    if not (capacity := demand.max()):
        return PlantShare()

    full_power_kw = None
    if plant_power:
        power = np.nan_to_num(_average_hours(plant_power.select_steps(start, HISTORY_STEPS)))
        if power.any():
            capacity, full_power_kw = min(capacity, power.max()), float(draws[index])
    if len(rooms) == 1:
        return PlantShare(full_power_kw=full_power_kw)
    available = (capacity - planned.sum(axis=0) + planned[index]) / draws[index]
    return PlantShare(np.clip(available, capacity / draws.sum(), 1), full_power_kw)


def _average_hours(values: Floats) -> Floats:
    return np.asarray(values.reshape(-1, STEPS_PER_HOUR).mean(axis=1))
