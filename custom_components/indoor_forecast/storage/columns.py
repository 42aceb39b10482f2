"""Hold a column that no longer changes in less memory, without loss."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..model.core.types import Floats


@dataclass(frozen=True, slots=True)
class DictionaryColumn:
    """A column as indices into its distinct values, of which a sensor reports few."""

    values: Floats
    indices: NDArray[np.unsignedinteger]

    def __getitem__(self, rows: slice) -> Floats:
        return self.values.take(self.indices[rows])


type StoredColumn = Floats | DictionaryColumn
"""Slice it to read it. The result must not be written to."""


def compress_column(column: Floats) -> StoredColumn:
    """Return the smallest form of `column`."""
    values = np.unique(column)
    if len(values) == 1:
        return np.broadcast_to(values, column.shape)
    indices = values.searchsorted(column).astype(np.min_scalar_type(len(values) - 1))
    is_smaller = values.nbytes + indices.nbytes < column.nbytes
    return DictionaryColumn(values, indices) if is_smaller else column
