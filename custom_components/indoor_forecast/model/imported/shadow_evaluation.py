"""Out-of-sample comparison of an imported model with the built-in one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np

from ..comfort import Vote
from ..core.constants import HOUR_SECONDS, STEP_SECONDS, STEPS_PER_HOUR
from ..core.types import Floats, Readings
from .model import Target
from .targets import compute_targets, compute_vote_losses

KEPT_HOURS = 28 * 24
MIN_SAMPLES = {Target.TEMPERATURE: 24, Target.LOAD: 24, Target.COMFORT: 10}
"""The scored hours, or votes, that an imported model needs before it may serve."""


@dataclass(frozen=True)
class EvaluationResult:
    """Mean absolute errors in kelvin or kW, or the log-loss on votes. None before any outcome."""

    scored: int = 0
    built_in_error: float | None = None
    imported_error: float | None = None
    serving: bool = False


@dataclass(frozen=True)
class ShadowEvaluation:
    """A log of both models' predictions, one per hour, as (origin, output)."""

    origins: Floats
    built_in: Floats
    imported: Floats

    @classmethod
    def create_empty(cls) -> Self:
        """Create an empty log."""
        return cls(*np.empty((3, 0)))

    def add_predictions(self, origin: int, built_in: Floats, imported: Floats) -> Self:
        """Append the predictions, unless the log has some within an hour of `origin`."""
        if (np.abs(self.origins - origin) < HOUR_SECONDS).any():
            return self
        is_earlier = self.origins < origin
        return type(self)(
            np.append(self.origins[is_earlier], origin)[-KEPT_HOURS:],
            np.array([*self.built_in[is_earlier], built_in])[-KEPT_HOURS:],
            np.array([*self.imported[is_earlier], imported])[-KEPT_HOURS:],
        )

    def evaluate(
        self, target: Target, readings: Readings, votes: Sequence[Vote]
    ) -> EvaluationResult:
        """Score both models on the outcomes that are known, and decide which one serves."""
        if not self.origins.size:
            return EvaluationResult()
        if target == Target.COMFORT:
            errors = self._score_votes(votes)
        else:
            errors = self._score_readings(target, readings)
        errors = errors[:, np.isfinite(errors).all(0)]
        if not (scored := errors.shape[1]):
            return EvaluationResult()
        built_in, imported = errors.mean(1).tolist()
        is_better = scored >= MIN_SAMPLES[target] and imported < built_in
        return EvaluationResult(scored, built_in, imported, is_better)

    def _score_readings(self, target: Target, readings: Readings) -> Floats:
        """Return the absolute errors as (built-in | imported, origin)."""
        recent = readings[-KEPT_HOURS * STEPS_PER_HOUR :]
        _, indices, steps = np.intersect1d(self.origins, recent.times, return_indices=True)
        predictions = np.array([self.built_in, self.imported])[:, indices]
        return np.asarray(np.abs(predictions - compute_targets(target, recent)[steps]).mean(-1))

    def _score_votes(self, votes: Sequence[Vote]) -> Floats:
        """Return the log-losses as (built-in | imported, vote), from bands before its step."""
        times = np.array([vote.time for vote in votes])
        indices = np.searchsorted(self.origins, times - STEP_SECONDS) - 1
        is_recent = (indices >= 0) & (times - self.origins[indices] <= 2 * HOUR_SECONDS)
        scored = list(compress(votes, is_recent))
        logs = (self.built_in, self.imported)
        return np.array([compute_vote_losses(bands[indices[is_recent]], scored) for bands in logs])
