"""Split row indices into training, validation and test sets."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from indoor_forecast_model.imported.row_features import LEAD_STEPS

type Indices = NDArray[np.intp]

DEFAULT_BOUNDARIES = (0.7, 0.85)


@dataclass(frozen=True)
class Split:
    """Three disjoint sets of row indices."""

    train: Indices
    validation: Indices
    test: Indices

    @classmethod
    def from_boundaries(
        cls, indices: Indices, boundaries: tuple[float, float] = DEFAULT_BOUNDARIES
    ) -> Self:
        """Cut `indices` at the fractions where the training and validation sets end."""
        return cls(*np.split(indices, [int(fraction * len(indices)) for fraction in boundaries]))

    @property
    def train_and_validation(self) -> Indices:
        return np.concatenate([self.train, self.validation])


def split_randomly(origins: Indices, seed: int) -> Split:
    """Shuffle `origins` and split them 70/15/15."""
    split = Split.from_boundaries(np.random.default_rng(seed).permutation(origins))
    return Split(split.train, split.validation, np.sort(split.test))


def split_chronologically(origins: Indices) -> Split:
    """Split `origins` 70/15/15 in time order, dropping those whose targets lie in the next set."""
    split = Split.from_boundaries(origins)
    return Split(
        split.train[split.train + LEAD_STEPS <= split.validation[0]],
        split.validation[split.validation + LEAD_STEPS <= split.test[0]],
        split.test,
    )
