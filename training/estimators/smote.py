"""Balance classes with SMOTE (Chawla et al., 2002).

imbalanced-learn 0.14 has it, but does not support scikit-learn 1.10.
"""

import numpy as np
from numpy.typing import NDArray
from sklearn.neighbors import NearestNeighbors

from indoor_forecast_model.core.types import Floats

NEIGHBOR_COUNT = 5


def resample_with_smote(
    features: Floats, labels: NDArray[np.intp], seed: int
) -> tuple[Floats, NDArray[np.intp]]:
    """Append samples interpolated between neighbors, until all classes have the same size."""
    rng = np.random.default_rng(seed)
    class_sizes = np.bincount(labels)
    deficits = class_sizes.max() - class_sizes
    synthetic_features = []
    for label in np.flatnonzero(deficits):
        members = features[labels == label]
        neighbor_count = min(NEIGHBOR_COUNT, len(members) - 1)
        _, neighbors = NearestNeighbors(n_neighbors=neighbor_count).fit(members).kneighbors()
        starts = rng.integers(len(members), size=deficits[label])
        ends = neighbors[starts, rng.integers(neighbor_count, size=deficits[label])]
        fractions = rng.random((deficits[label], 1))
        synthetic_features.append(members[starts] + fractions * (members[ends] - members[starts]))
    synthetic_labels = np.repeat(np.arange(len(class_sizes)), deficits)
    return np.vstack([features, *synthetic_features]), np.concatenate([labels, synthetic_labels])
