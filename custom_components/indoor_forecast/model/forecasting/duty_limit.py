"""Keep the network's limit on duty only at the times of day at which a timer has been observed.

The network infers a timer from a room that is short of its setpoint at the same time each day.
That is also true of a room that recovers from a setback, whose preheat would then be too slow.
"""

import numpy as np
from numpy.typing import NDArray

from ..core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.types import Floats, Readings
from ..forecaster.thermal_model import ThermalModel

HISTORY_DAYS = 14
MIN_SHORTFALL_KELVIN = 1.0
"""From this distance to its setpoint, a thermostat requests full output."""
MIN_RECOVERY_KELVIN = 0.1
"""A plant that gains less than this in an hour may be running without delivering heat."""
MIN_OUTPUT_FRACTION = 0.7
"""A plant that runs for less than this fraction of its highest run time is restricted."""


def correct_duty_limit(
    model: ThermalModel, readings: Readings, origin_offsets: NDArray[np.int64]
) -> ThermalModel:
    """Raise `model.max_duty` to full output wherever `readings` show no restriction.

    `model` has one origin per entry of `origin_offsets`.
    """
    history = readings[-HISTORY_DAYS * STEPS_PER_DAY :]
    run_time = np.array([history.heating, history.cooling])
    max_run_time = np.fmax.reduce(run_time, axis=1, initial=0)
    full_duty = np.maximum(max_run_time / model.run_time_gain, 1)

    day_steps = (np.arange(HORIZON_STEPS)[:, None] - origin_offsets) % STEPS_PER_DAY
    is_limited = run_time < MIN_OUTPUT_FRACTION * max_run_time[:, None]
    restricted_fraction = _compute_restricted_fraction(history, is_limited)[day_steps]
    limit_weight = np.minimum(2 * restricted_fraction, 1)
    max_duty = full_duty + limit_weight * (model.max_duty - full_duty)
    return model._replace(max_duty=np.maximum(max_duty, model.max_duty).astype(np.float32))


def _compute_restricted_fraction(history: Readings, is_limited: NDArray[np.bool_]) -> Floats:
    """Return the fraction of the requests for full output on which it was not delivered.

    `is_limited` is (mode, row). The result is (step of the day, mode), where step 0 follows the
    last row.
    """
    indoor = history.indoor_temperature
    shortfall = np.array([history.heat_setpoint - indoor, indoor - history.cool_setpoint])
    previous = np.concatenate([shortfall[:, :1], shortfall[:, :-1]], axis=1)
    rows = np.arange(len(history))
    next_hour = shortfall.take(rows + STEPS_PER_HOUR - 1, axis=1, mode="clip")
    is_requested = np.minimum(shortfall, previous) > MIN_SHORTFALL_KELVIN
    is_restricted = is_requested & (is_limited | (previous - next_hour < MIN_RECOVERY_KELVIN))

    day_steps = (rows - len(history)) % STEPS_PER_DAY
    restricted_count, requested_count = (
        np.array([np.bincount(day_steps[mask], minlength=STEPS_PER_DAY) for mask in by_mode])
        for by_mode in (is_restricted, is_requested)
    )
    return np.asarray((restricted_count / np.maximum(requested_count, 1)).T)
