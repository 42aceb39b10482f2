"""The chance that a zone's load has recently stepped to another level, and still is there.

The signature needs weeks to absorb such a step, as after a loss of efficiency. Each hypothesis
scales the load by one factor over a range of days. Only a rise that includes the last day carries
into the future. A fall is most often an absence, whose end the thermostat's forecast tells.
"""

import numpy as np

from ..core.types import Floats

SHIFT_PROBABILITY = 0.005
"""The prior of a lasting shift that starts on a given day."""
ENDED_SHIFT_PROBABILITY = 0.0005
"""The prior of a shift between two given days."""
SHIFT_STD = 0.4
"""The prior standard deviation of a shift, as a fraction of the load."""
MIN_SHIFT_DAYS = 5


def estimate_level_shift(
    load: Floats, residuals: Floats, precision: Floats
) -> tuple[Floats, Floats]:
    """Return the posterior mean and covariance of the relative shift, over (day + 1,).

    `load` is the signature's on the recorded days, and `precision` that of `residuals`.
    The last element is the shift on future days.
    """
    day_count = len(load)
    starts, stops = np.triu_indices(day_count + 1, MIN_SHIFT_DAYS)
    is_lasting = stops == day_count
    days = np.arange(day_count)
    past_masks = (starts[:, None] <= days) & (days < stops[:, None])  # (hypothesis, day)
    regressors = past_masks * load
    weighted = regressors @ precision
    variance = 1 / (np.vecdot(weighted, regressors) + SHIFT_STD**-2)
    evidence = weighted @ residuals
    mean = variance * evidence

    prior = np.where(is_lasting, SHIFT_PROBABILITY, ENDED_SHIFT_PROBABILITY)
    log_odds = np.log(prior * np.sqrt(variance) / SHIFT_STD) + mean * evidence / 2
    probability = np.exp(log_odds - np.logaddexp.reduce(log_odds, initial=0))
    masks = np.c_[past_masks, is_lasting & (mean > 0)]
    shift = (probability * mean) @ masks
    second_moment = (masks.T * (probability * (variance + mean**2))) @ masks
    return shift, second_moment - np.outer(shift, shift)
