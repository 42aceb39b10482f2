"""The compression of a column in memory."""

import numpy as np
import pytest

from custom_components.indoor_forecast.storage.columns import compress_column


@pytest.mark.parametrize("distinct_count", [1, 2, 256, 257, 1344])
def test_a_compressed_column_reads_back_equal(distinct_count):
    values = np.append(np.nan, np.arange(distinct_count - 1) / 10).astype(np.float32)
    column = np.random.default_rng(0).permutation(np.resize(values, 1344))
    compressed = compress_column(column)
    for rows in (slice(None), slice(100, 116)):
        np.testing.assert_array_equal(compressed[rows], column[rows], strict=True)
