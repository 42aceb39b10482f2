"""A nursery's advised band, and the limit of its warm alert.

Most homes exceed the advised band all summer, so an alert at its edge would never turn off.
"""

from statistics import median_low

import numpy as np

from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.forecast import Forecast
from ..core.types import Floats, Readings
from .household import NIGHT_BAND
from .week import Slots, is_between, is_night

NURSERY_BAND = (16.0, 20.0)
"""The Lullaby Trust's advice for a baby's room, in °C."""
WORSENING_KELVIN = 0.5
"""How far above its usual daily peak a room counts as getting worse."""
AIRING_KELVIN = 2.0
"""How much cooler than the room the outdoor air must be for airing to help."""
BEDTIME_HOURS = (19, 21)

_MAX_SLEEP_CELSIUS = NIGHT_BAND[1]
_BASELINE_STEPS = 3 * STEPS_PER_DAY
_BASELINE_DELAY_STEPS = 3 * STEPS_PER_HOUR
"""The latest steps are excluded, so that a rise in progress does not raise its own limit."""


def compute_warm_alert_limit(
    readings: Readings, forecast: Forecast, slots: Slots, upper: Floats
) -> Floats:
    """Compute the temperature above which each forecast step counts towards a warm alert.

    At bedtime it is the band's `upper` edge if the room can be cooled, and otherwise at most the
    limit of a bedroom. At other times, only a room that is warmer than usual exceeds it.
    """
    limit = _compute_worsening_limit(readings.indoor_temperature, slots)
    is_window_open = readings.window_open[-1] > 0
    is_cooler_outdoors = forecast.outdoor_temperature <= forecast.temperature - AIRING_KELVIN
    has_cooling = (readings.cooling[-_BASELINE_STEPS:] > 0).any()
    can_be_cooled = (is_cooler_outdoors & ~is_window_open) | has_cooling
    bedtime_limit = np.where(can_be_cooled, upper, np.minimum(limit, _MAX_SLEEP_CELSIUS))
    limit = np.where(is_between(slots, *BEDTIME_HOURS), bedtime_limit, limit)
    return np.asarray(np.maximum(upper, limit))


def _compute_worsening_limit(temperature: Floats, slots: Slots) -> Floats:
    """Compute (step,) for the future `slots`, from the measured `temperature` before them.

    The limit is just above the usual daily peak. A night that is too warm for sleep is compared
    with the usual night's peak, which is lower.
    """
    recent = temperature[-_BASELINE_STEPS - _BASELINE_DELAY_STEPS :]
    was_night = is_night(slots[0] + np.arange(-len(recent), 0))
    day_limit = _compute_usual_peak(recent) + WORSENING_KELVIN
    night_limit = _compute_usual_peak(np.where(was_night, recent, np.nan)) + WORSENING_KELVIN
    night_limit = min(max(night_limit, _MAX_SLEEP_CELSIUS), day_limit)
    return np.where(is_night(slots), night_limit, day_limit)


def _compute_usual_peak(temperature: Floats) -> float:
    """Compute the median of the recent daily maxima, or -inf without history."""
    newest_first = temperature[:-_BASELINE_DELAY_STEPS][::-1]
    peaks = np.fmax.reduceat(newest_first, np.arange(0, len(newest_first), STEPS_PER_DAY))
    peaks = peaks[np.isfinite(peaks)]
    return median_low(peaks.tolist()) if peaks.size else -np.inf
