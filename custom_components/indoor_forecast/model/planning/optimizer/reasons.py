"""Classify each recommended setpoint by its purpose."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...core.constants import STEPS_PER_HOUR
from ...core.types import Floats
from .constraints import TOLERANCE_KELVIN
from .request import Reason

RISE_WINDOW_STEPS = 12 * STEPS_PER_HOUR
"""How long before a rise of the schedule a higher setpoint counts as a preheat for it."""


def classify_setpoints(
    setpoints: Floats, target: Floats, comfort: float, away_steps: slice
) -> tuple[Reason, ...]:
    """Return a reason for each of the signed `setpoints`; `target` continues after them."""
    step_count = len(setpoints)
    upcoming = np.fmax.reduce(sliding_window_view(target, RISE_WINDOW_STEPS)[:step_count], axis=1)
    target = target[:step_count]
    is_away = np.zeros(step_count, bool)
    is_away[away_steps] = True
    conditions = {
        Reason.AWAY: is_away & (setpoints < comfort - TOLERANCE_KELVIN),
        Reason.STORE: setpoints > np.where(is_away, comfort, upcoming),
        Reason.PREHEAT: is_away | (setpoints > target),
        Reason.COAST: setpoints < target,
    }
    reasons = np.select(list(conditions.values()), list(conditions), Reason.SCHEDULE)
    return tuple(map(Reason, reasons))
