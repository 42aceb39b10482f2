"""Lists of time periods, as pairs of Unix times."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..model.core.constants import DAY_SECONDS
from ..storage.history import RETENTION_DAYS

type Periods = Sequence[tuple[int, int]]


def find_covered_times(periods: Periods, times: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Return which of the ascending `times` lie in a period, which excludes its end."""
    is_covered = np.zeros(len(times), bool)
    for period in periods:
        is_covered[slice(*np.searchsorted(times, period))] = True
    return is_covered


def close_periods(periods: Periods, time: int) -> Periods:
    """End all periods by `time`, and drop those that are empty or older than the history."""
    oldest = time - RETENTION_DAYS * DAY_SECONDS
    return [(start, min(end, time)) for start, end in periods if start < time and end > oldest]
