"""Estimate the probability that a room leaves its band while it is occupied.

A forecast gives each step's prediction interval, but a risk over hours also depends on how
errors correlate. So it is counted over a fixed set of sample paths. At each step the paths take
the same evenly spaced quantiles, so a path is stored as ranks, and an event as one bit per path.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.forecast import Forecast
from ..core.types import Floats
from .scale import PREFERENCE, compute_class_probabilities

SAMPLE_PATH_COUNT = 384
"""A multiple of 64, so that the paths' bits fill whole words."""
TAIL_WEIGHT = 0.14
"""Tukey's lambda, negated: real errors have heavier tails than a normal distribution."""

type Ranks = NDArray[np.int16]
type PathBits = NDArray[np.uint64]
"""One bit per sample path, along the last axis."""


@dataclass(frozen=True)
class RiskEstimate:
    """Probabilities of discomfort. A leading axis of 2 is (cold, warm)."""

    step_probability: Floats
    """In either direction, at each step: (steps,)."""
    window_probability: Floats
    """In the look-ahead that ends at each step: (2, steps)."""
    direction_probability: Floats
    """In the first look-ahead: (2,)."""
    look_ahead_probability: float
    """In either direction, in the first look-ahead."""


def compute_error_quantile(level: Floats) -> Floats:
    """Compute the error at each quantile `level`, scaled so that the 80% interval is ±1."""
    scale = 0.1**-TAIL_WEIGHT - 0.9**-TAIL_WEIGHT
    return np.asarray(((1 - level) ** -TAIL_WEIGHT - level**-TAIL_WEIGHT) / scale)


_PATH_LEVELS = (np.arange(SAMPLE_PATH_COUNT) + 0.5) / SAMPLE_PATH_COUNT
_PATH_ERRORS = compute_error_quantile(_PATH_LEVELS)
_VOTE_ERRORS = compute_error_quantile(np.linspace(0.1, 0.9, 5))[:, None]
_MIN_WIDTH_KELVIN = 1e-9


def estimate_risk(
    forecast: Forecast, lower: Floats, upper: Floats, occupancy: Floats, look_ahead_steps: int
) -> RiskEstimate:
    """Estimate the risk under a band and a probability of presence, each shaped (steps,)."""
    step_count = len(lower)
    error_ranks, presence_ranks = (_resize_paths(each, step_count) for each in _sample_path_ranks())
    distance = np.array([lower, upper]) - forecast.temperature  # (2, steps)
    half_width = np.where(distance < 0, *_get_half_widths(forecast))
    edge_errors = distance / np.maximum(half_width, _MIN_WIDTH_KELVIN)

    events = _select_paths(error_ranks, _PATH_ERRORS.searchsorted(edge_errors))
    events[1] = ~events[1]  # The paths that are not below `upper` are warm.
    events &= _select_paths(presence_ranks, np.rint(occupancy * SAMPLE_PATH_COUNT))
    windows = _accumulate_window(events, look_ahead_steps)  # (2, steps, words)
    window_probability = _compute_path_fraction(windows)
    last_step = min(look_ahead_steps, step_count) - 1
    cold_paths, warm_paths = windows[:, last_step]
    return RiskEstimate(
        step_probability=_compute_path_fraction(events[0] | events[1]),
        window_probability=window_probability,
        direction_probability=window_probability[:, last_step],
        look_ahead_probability=float(_compute_path_fraction(cold_paths | warm_paths)),
    )


def predict_votes(forecast: Forecast, lower: Floats, upper: Floats) -> Floats:
    """Predict the vote at each step, averaged over the forecast's error: (steps, 3)."""
    half_width = np.where(_VOTE_ERRORS < 0, *_get_half_widths(forecast))
    samples = forecast.temperature + _VOTE_ERRORS * half_width
    logits = PREFERENCE.compute_logits(samples, lower, upper)
    return np.asarray(compute_class_probabilities(*logits).mean(axis=0))


def _get_half_widths(forecast: Forecast) -> tuple[Floats, Floats]:
    """Return the prediction interval's width below and above the forecast."""
    return forecast.temperature - forecast.lower, forecast.upper - forecast.temperature


def _resize_paths(ranks: Ranks, step_count: int) -> Ranks:
    """Cut the paths to `step_count`, or continue them by running their last day back and forth."""
    if step_count <= len(ranks):
        return ranks[:step_count]
    padding = (0, step_count - len(ranks)), (0, 0)
    continued = np.pad(ranks[-STEPS_PER_DAY:], padding, "reflect")
    return np.concatenate([ranks[:-STEPS_PER_DAY], continued])


@cache
def _sample_path_ranks() -> tuple[Ranks, Ranks]:
    """Sample the ranks of each path's error and presence: (`HORIZON_STEPS`, paths) each."""
    lead_hours = np.arange(1, HORIZON_STEPS + 1) / STEPS_PER_HOUR
    # In real rooms an error persists somewhat longer than a random walk's, and decays in a day.
    error_positions = np.log(lead_hours) / 3 + lead_hours / 24
    return _sample_ranks(error_positions, seed=0), _sample_ranks(lead_hours / 3, seed=1)


def _sample_ranks(positions: Floats, seed: int) -> Ranks:
    """Rank AR(1) paths at each step. Steps one unit apart in `positions` correlate by 1/e."""
    paths = np.random.default_rng(seed).standard_normal((len(positions), SAMPLE_PATH_COUNT))
    for step, correlation in enumerate(np.exp(-np.diff(positions)), 1):
        paths[step] = correlation * paths[step - 1] + np.sqrt(1 - correlation**2) * paths[step]
    return paths.argsort().argsort().astype(np.int16)


def _select_paths(ranks: Ranks, counts: NDArray[np.number]) -> PathBits:
    """Select the `counts` lowest-ranked paths at each step: (..., steps, words)."""
    is_selected = ranks < counts.astype(np.int16)[..., None]
    return np.packbits(is_selected).view(np.uint64).reshape(*counts.shape, -1)


def _accumulate_window(events: PathBits, window_steps: int) -> PathBits:
    """Select the paths with an event in the `window_steps` that end at each step."""
    windows, covered_steps = events.copy(), 1
    while covered_steps < window_steps:
        shift = min(covered_steps, window_steps - covered_steps)
        windows[:, shift:] |= windows[:, :-shift]
        covered_steps += shift
    return windows


def _compute_path_fraction(paths: PathBits) -> Floats:
    """Compute the fraction of the sample paths that are selected."""
    return np.asarray(np.bitwise_count(paths) @ np.ones(paths.shape[-1]) / SAMPLE_PATH_COUNT)
