"""The keys `window` and `blinds` of a plan's entries."""

from collections.abc import Mapping, Sequence
from math import nan
from typing import Any

import numpy as np

from ..helpers.errors import create_validation_error
from ..model.core.types import Floats

ATTR_WINDOW = "window"
ATTR_BLINDS = "blinds"
_STATES = {
    ATTR_WINDOW: {"open": 1.0, "closed": 0.0, "usual": nan},
    ATTR_BLINDS: {"open": 0.0, "closed": 1.0, "usual": nan},
}


def parse_opening(
    key: str, entries: Sequence[Mapping[str, Any]], start_steps: Sequence[int], step_count: int
) -> Floats:
    """Return the (step,) column of `Plan` for `key`. Each entry holds until a later one."""
    column = np.full(step_count, nan)
    for number, (entry, start) in enumerate(zip(entries, start_steps, strict=True), 1):
        if key not in entry:
            continue
        if (state := _STATES[key].get(str(entry[key]).strip().lower())) is None:
            raise create_validation_error("plan_opening", entry=number, name=key, value=entry[key])
        column[start:] = state
    return column
