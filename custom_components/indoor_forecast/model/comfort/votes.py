"""Infer one person's comfort band from their votes, and choose when to ask for the next."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.types import Floats
from .scale import CLASSES, compute_class_probabilities
from .week import Mask

SHIFT_STD = 0.6
WIDTH_STD = 0.4
"""With `SHIFT_STD`, how much the position and half-width of people's bands differ, in logits."""
LAPSE_RATE = 0.03
"""The fraction of votes that are random input errors."""
MIN_INFORMATION_RATIO = 0.95
"""A vote is requested if it is worth this much of the coming day's most informative one."""

# The posterior is computed on a grid of shifts and half-widths: (grid,).
_GRID_SHIFTS, _GRID_WIDTHS = (
    axis.ravel() for axis in np.meshgrid(np.linspace(-3, 3, 21), np.linspace(-1.2, 1.8, 11))
)
_LOG_PRIOR = -((_GRID_SHIFTS / SHIFT_STD) ** 2 + (_GRID_WIDTHS / WIDTH_STD) ** 2) / 2
_LOWER_OFFSETS = _GRID_SHIFTS - _GRID_WIDTHS
_UPPER_OFFSETS = _GRID_SHIFTS + _GRID_WIDTHS


@dataclass(frozen=True)
class Vote:
    """One person's vote and its conditions, in °C and %. NaN is unknown."""

    time: int
    person: str | None
    feeling: int
    """An index into `CLASSES`."""
    temperature: float
    humidity: float
    outdoor: float
    """The running mean outdoor temperature."""


@dataclass(frozen=True)
class PreferencePosterior:
    """The posterior over the shift and width of one person's band.

    Conditions are given as the log-odds of cold and of warm under the unadapted band.
    """

    log_weights: Floats
    """Unnormalized: (grid,)."""

    @classmethod
    def from_prior(cls) -> Self:
        return cls(_LOG_PRIOR)

    def update(self, cold_logit: Floats, warm_logit: Floats, feelings: NDArray[np.int64]) -> Self:
        """Return the posterior after more votes. Each argument is (votes,)."""
        likelihoods = _compute_likelihoods(cold_logit, warm_logit)
        observed = likelihoods[np.arange(len(feelings)), :, feelings]  # (votes, grid)
        return type(self)(self.log_weights + np.log(observed).sum(axis=0))

    @cached_property
    def weights(self) -> Floats:
        """The probability of each grid point: (grid,)."""
        weights = np.exp(self.log_weights - self.log_weights.max())
        return np.asarray(weights / weights.sum())

    @property
    def offsets(self) -> Floats:
        """How far the lower and the upper edge lie above the unadapted ones, in logits: (2,)."""
        weight_change = self.weights - self.from_prior().weights
        return np.array([weight_change @ _LOWER_OFFSETS, weight_change @ _UPPER_OFFSETS])

    def predict(self, cold_logit: ArrayLike, warm_logit: ArrayLike) -> Floats:
        """Predict the probability of each of `CLASSES`: (..., 3)."""
        return self.weights @ _compute_likelihoods(cold_logit, warm_logit)

    def compute_information_gain(self, cold_logit: Floats, warm_logit: Floats) -> Floats:
        """Compute each occasion's mean mutual information with all of them, in nats.

        Choosing the least certain occasion did worse: it selects extremes that seldom recur.
        """
        occasion_count = len(cold_logit)
        by_grid_point = _compute_likelihoods(cold_logit, warm_logit).swapaxes(0, 1)
        likelihoods = by_grid_point.reshape(len(self.weights), -1)  # (grid, occasions * 3)
        marginal = self.weights @ likelihoods
        joint = (likelihoods.T * self.weights) @ likelihoods
        information = joint * np.log(joint / np.outer(marginal, marginal))
        return np.asarray(information.reshape(occasion_count, -1).sum(axis=1) / occasion_count)


def is_best_time_to_ask(
    posteriors: Collection[PreferencePosterior],
    cold_logit: Floats,
    warm_logit: Floats,
    can_ask: Mask,
) -> bool:
    """Return whether a vote at step 0 is about as informative as at any hour of the coming day."""
    if not can_ask[0]:
        return False
    hourly_steps = np.arange(0, min(STEPS_PER_DAY, len(can_ask)), STEPS_PER_HOUR)
    steps = hourly_steps[can_ask[hourly_steps]]
    gains = np.zeros(len(steps))
    for posterior in posteriors or [PreferencePosterior.from_prior()]:
        gains += posterior.compute_information_gain(cold_logit[steps], warm_logit[steps])
    return bool(gains[0] >= MIN_INFORMATION_RATIO * gains.max())


def _compute_likelihoods(cold_logit: ArrayLike, warm_logit: ArrayLike) -> Floats:
    """Compute the probability of each of `CLASSES` at each grid point: (..., grid, 3)."""
    probabilities = compute_class_probabilities(
        np.expand_dims(cold_logit, -1) + _LOWER_OFFSETS,
        np.expand_dims(warm_logit, -1) - _UPPER_OFFSETS,
    )
    return (1 - LAPSE_RATE) * probabilities + LAPSE_RATE / len(CLASSES)
