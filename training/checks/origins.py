"""Select forecast origins, and split readings at them."""

import numpy as np
from numpy.typing import NDArray

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY
from indoor_forecast_model.core.types import Readings, Weather


def find_usable_origins(readings: Readings) -> NDArray[np.int64]:
    """Return the rows with a week of history, and no gap from a day before to two days after."""
    is_known = np.isfinite(readings.indoor_temperature + readings.outdoor_temperature)
    known_count = is_known.cumsum()
    rows = np.arange(STEPS_PER_DAY + 1, len(readings) - HORIZON_STEPS)
    first_rows, last_rows = rows - STEPS_PER_DAY - 1, rows + HORIZON_STEPS
    is_complete = known_count[last_rows] - known_count[first_rows] == last_rows - first_rows
    return np.asarray(rows[is_complete & (known_count[rows] >= 7 * STEPS_PER_DAY)])


def select_origins(readings: Readings, origin_count: int) -> NDArray[np.int64]:
    """Return up to `origin_count` usable origins."""
    usable = find_usable_origins(readings)
    # An irrational stride spreads them evenly, and over all times of day.
    fractions = np.arange(origin_count) * np.sqrt(2) % 1
    return np.unique(usable[(len(usable) * fractions).astype(int)])


def split_at_origin(
    readings: Readings, row: int, history_days: float = 28, future_steps: int = HORIZON_STEPS
) -> tuple[Readings, Weather, Readings]:
    """Return the history up to `row`, and the weather and the readings that followed."""
    history = readings[max(row - int(history_days * STEPS_PER_DAY), 0) : row + 1]
    future = readings[row + 1 : row + 1 + future_steps]
    return history, Weather(future.outdoor_temperature, future.irradiance), future
