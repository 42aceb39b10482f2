"""Inference with the shipped weights."""

from functools import cache
from pathlib import Path

import numpy as np

from ..core.types import Floats
from .batching import concatenate_batches
from .context import ContextWindow
from .features import Features, build_features
from .network import NetworkOutput, run_network

ROOM_BATCH_SIZE = 5
"""The rooms per forward pass in a refresh. Each takes 0.5 MB while the pass runs."""
MAX_BATCH_SIZE = 32
"""The origins per forward pass in a refit. Larger batches are no faster."""


@cache
def _load_weights() -> dict[str, Floats]:
    with np.load(Path(__file__).with_name("weights.npz")) as stored:
        return {name: array.astype(np.float32) for name, array in stored.items()}


def run_forward_pass(features: Features) -> NetworkOutput:
    """Run the network on one batch. The first call reads the weights from disk."""
    weights = _load_weights()
    return run_network(np, lambda name, _: weights[name], features)


def run_inference(window: ContextWindow) -> tuple[Features, NetworkOutput]:
    """Build the features and run the network, for any number of origins."""
    features = [
        build_features(window.select(slice(start, start + MAX_BATCH_SIZE)))
        for start in range(0, len(window.indoor_temperature), MAX_BATCH_SIZE)
    ]
    outputs = [run_forward_pass(chunk) for chunk in features]
    return concatenate_batches(features), concatenate_batches(outputs)
