"""The expected states of windows and blinds, from a Markov chain that follows the time of day."""

import numpy as np

from ...core.calendar import compute_hour_of_week
from ...core.constants import STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR
from ...core.types import Floats, Readings, Site
from ..filters import HOURS_PER_DAY
from .inputs import BLINDS, WINDOW, repeat_daily_mean, stack_openings

_RECENCY_STEPS = 7 * STEPS_PER_DAY
_PRIOR_STEPS = 2.0
"""The weight of the prior on each hour's transition probabilities."""
_MIN_MILD_CELSIUS = 10
"""Below this outdoor temperature, and in a heated room, a window is soon closed again."""
_NIGHT_HOURS = (np.arange(HOURS_PER_DAY) >= 21) | (np.arange(HOURS_PER_DAY) < 7)
# The prior mean durations, in hours.
_AIRING_HOURS = 0.5
_MILD_AIRING_HOURS = np.where(_NIGHT_HOURS, 24.0, 3.0)
_SHADING_HOURS = 8.0
_NETWORK_PERSISTENCE_STEPS = STEPS_PER_HOUR
"""The time constant with which the network takes the current states to end."""


def predict_openings(
    history: Readings, site: Site, step_count: int, *, is_free_running: bool
) -> Floats:
    """Return (step, opening): the expected use of each, from 0 to 1. Without a sensor it is 0."""
    times = history.end + STEP_SECONDS * np.arange(2 - len(history), step_count + 1)
    hours = compute_hour_of_week(times, site).astype(int) % HOURS_PER_DAY
    past_hours, future_hours = hours[:-step_count], hours[-step_count:]
    recency = np.exp(np.arange(-len(past_hours), 0) / _RECENCY_STEPS)

    def count_by_hour(values: Floats) -> Floats:
        weights = recency * np.nan_to_num(values)
        return np.bincount(past_hours, weights, HOURS_PER_DAY).astype(float)

    is_mild = is_free_running and not history.outdoor_temperature[-1] < _MIN_MILD_CELSIUS
    prior_hours = {WINDOW: _MILD_AIRING_HOURS if is_mild else _AIRING_HOURS, BLINDS: _SHADING_HOURS}
    probabilities = np.zeros((step_count, 2))
    for opening, states in enumerate(stack_openings(history).T):
        if not (states > 0).any():
            continue
        previous, changes = states[:-1], np.diff(states)
        prior_endings = _PRIOR_STEPS / (STEPS_PER_HOUR * prior_hours[opening])
        endings = count_by_hour(np.maximum(-changes, 0)) + prior_endings
        end_rates = endings / (count_by_hour(previous) + _PRIOR_STEPS)
        starts = count_by_hour(np.maximum(changes, 0))
        start_rates = starts / (count_by_hour(1 - previous) + _PRIOR_STEPS)
        probability = np.nan_to_num(states[-1])
        for step, hour in enumerate(future_hours.tolist()):
            probability += start_rates[hour] * (1 - probability) - end_rates[hour] * probability
            probabilities[step, opening] = probability
    # The forecast is a median, so the more probable state gets more than its share.
    return np.asarray(probabilities**2 / (probabilities**2 + (1 - probabilities) ** 2))


def estimate_network_openings(history: Readings, step_count: int) -> Floats:
    """Return (step, opening): the states that the network's forecast implies.

    It repeats the daily cycle of past temperatures, so it implies the daily mean of the states.
    """
    states = stack_openings(history)
    daily_mean = np.transpose([repeat_daily_mean(series, step_count) for series in states.T])
    persistence = np.exp(-np.arange(1, step_count + 1) / _NETWORK_PERSISTENCE_STEPS)[:, None]
    return np.asarray(daily_mean + persistence * (np.nan_to_num(states[-1]) - daily_mean))
