"""Steps of the week on the local clock."""

import numpy as np
from numpy.typing import NDArray

from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR, STEPS_PER_WEEK

type Slots = NDArray[np.int64]
"""Steps since Monday 00:00 on the local clock."""
type Mask = NDArray[np.bool_]

WEEK_SLOTS: Slots = np.arange(STEPS_PER_WEEK)


def is_between(slots: Slots, start_hour: int, end_hour: int) -> Mask:
    """Return which `slots` lie from `start_hour` until `end_hour` of one day."""
    hour = slots % STEPS_PER_DAY // STEPS_PER_HOUR
    return (hour >= start_hour) & (hour < end_hour)


def is_night(slots: Slots) -> Mask:
    """Return which `slots` lie from 22:00 until 07:00, the sleeping hours of CIBSE TM59."""
    return ~is_between(slots, 7, 22)


def is_waking_time(slots: Slots) -> Mask:
    """Return which `slots` lie from 07:00 until 23:00."""
    return is_between(slots, 7, 23)
