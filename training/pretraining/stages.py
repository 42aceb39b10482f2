"""The two stages of pretraining: the whole network, then its load heads alone."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from indoor_forecast_model.forecaster.features import Features
from indoor_forecast_model.forecaster.layers import ParameterGetter

from .dataset import generate_shard
from .load_dataset import generate_load_shard
from .load_loss import LOAD_LOSS_WEIGHTS, compute_load_losses
from .loss import LOSS_WEIGHTS, Losses, compute_losses


class Stage(NamedTuple):
    """The data, the objective and the trained parameters of one run."""

    generate_shard: Callable[[int, int], Iterator[tuple[Features, Any]]]
    compute_losses: Callable[[ParameterGetter, Features, Any], Losses]
    loss_weights: dict[str, float]
    trained_prefix: str
    """Parameters whose names start otherwise are frozen."""


NETWORK_STAGE = Stage(generate_shard, compute_losses, LOSS_WEIGHTS, "")
LOAD_STAGE = Stage(generate_load_shard, compute_load_losses, LOAD_LOSS_WEIGHTS, "load")
