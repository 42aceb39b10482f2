"""Slicing and concatenation of the network's inputs and outputs along their batch axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .context import ContextWindow
from .features import Features
from .network import NetworkOutput
from .thermal_model import ThermalModel

_TIME_FIRST_FIELDS: dict[type, set[str]] = {
    ContextWindow: set(),
    Features: {
        "past_tokens",
        "future_tokens",
        "temperature_baselines",
        "load_baselines",
        "setpoint_baselines",
        "unmet_setpoint_rate",
    },
    NetworkOutput: set(NetworkOutput._fields) - {"daily_load_interval"},
    ThermalModel: {"temperature", "duty", "offset", "max_duty", "full_power", "interval_terms"},
}
"""The fields whose batch axis is 1. That of all others is 0."""


def slice_batch[T: (ContextWindow, Features, NetworkOutput, ThermalModel)](
    batch: T, items: slice
) -> T:
    """Return a view of `items` in a batch."""
    fields: dict[str, Any] = batch._asdict()
    for name, value in fields.items():
        if isinstance(value, ThermalModel):
            fields[name] = slice_batch(value, items)
        elif name in _TIME_FIRST_FIELDS[type(batch)]:
            fields[name] = value[:, items]
        else:
            fields[name] = value[items]
    return type(batch)(**fields)


def concatenate_batches[T: (ContextWindow, Features, NetworkOutput, ThermalModel)](
    batches: Sequence[T],
) -> T:
    """Join batches of one type."""
    first = batches[0]
    if len(batches) == 1:
        return first
    fields: dict[str, Any] = {}
    for name, values in zip(first._fields, zip(*batches, strict=True), strict=True):
        if isinstance(values[0], ThermalModel):
            fields[name] = concatenate_batches(values)
        else:
            fields[name] = np.concatenate(values, axis=int(name in _TIME_FIRST_FIELDS[type(first)]))
    return type(first)(**fields)
