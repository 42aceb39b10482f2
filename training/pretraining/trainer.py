"""The training loop, with weight averaging and checkpoints."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import jax
import numpy as np
import optax
from tqdm import tqdm

from indoor_forecast_model.forecaster.features import Features
from indoor_forecast_model.forecaster.network import run_network
from indoor_forecast_model.forecaster.thermal_model import Tensor

from .dataset import BATCHES_PER_SHARD
from .loss import Losses
from .stages import Stage

type Parameters = dict[str, Tensor]
type TrainState = tuple[Parameters, Any]
"""The trained parameters and the optimizer's state."""

CONSTANT_RATE_FRACTION = 0.3
"""The fraction of a run at the peak rate. In the rest, the rate decays and weights are averaged."""
_WARM_UP_UPDATES = 100
_INIT_SCALE_BY_SUFFIX = {"head": 0.05, "out": 0.3}
_MIN_MUON_WIDTH = 64


def init_parameters(seed: int, example: Features) -> Parameters:
    """Trace the network once, creating random matrices and zeros for all other parameters."""
    rng = np.random.default_rng(seed)
    parameters: Parameters = {}

    def create_parameter(name: str, shape: tuple[int, ...]) -> Tensor:
        std = _INIT_SCALE_BY_SUFFIX.get(name.rpartition(".")[2], 1) / np.sqrt(shape[0])
        values = rng.normal(0, std, shape) if len(shape) == 2 else np.zeros(shape)
        parameters[name] = values.astype(np.float32)
        return parameters[name]

    run_network(np, create_parameter, example)
    return parameters


def _assign_optimizers(parameters: Parameters) -> dict[str, str]:
    """Assign Muon to the hidden matrices, and Adam to all other parameters."""
    hidden = {
        name
        for name, array in parameters.items()
        if array.ndim == 2 and min(array.shape) >= _MIN_MUON_WIDTH and not name.endswith("head")
    }
    return {name: "muon" if name in hidden else "adam" for name in parameters}


def build_optimizer(update_count: int, peak_rate: float) -> Any:
    """Build the optimizer, with a warm-up, a constant phase and a linear decay of its rate."""
    decay_updates = int((1 - CONSTANT_RATE_FRACTION) * update_count)
    schedule = optax.join_schedules(
        [
            optax.linear_schedule(0, peak_rate, _WARM_UP_UPDATES),
            optax.linear_schedule(peak_rate, peak_rate / 100, decay_updates),
        ],
        [int(CONSTANT_RATE_FRACTION * update_count)],
    )
    optimizers = {
        "muon": optax.contrib.muon(schedule, ns_steps=4, weight_decay=0.04, consistent_rms=0.2),
        "adam": optax.adam(lambda update: schedule(update) / 2, b2=0.98),
    }
    return optax.chain(
        optax.clip_by_global_norm(2.0), optax.partition(optimizers, _assign_optimizers)
    )


def _update_state(
    stage: Stage,
    optimizer: Any,
    frozen: Parameters,
    state: TrainState,
    batch: tuple[Features, Any],
) -> tuple[TrainState, Losses]:
    """Take one gradient step, and return the new state and the losses."""

    def compute_total_loss(parameters: Parameters) -> tuple[Tensor, Losses]:
        merged = frozen | parameters
        losses = stage.compute_losses(lambda name, _: merged[name], *batch)
        return sum(stage.loss_weights[name] * loss for name, loss in losses.items()), losses

    parameters, optimizer_state = state
    gradients, losses = jax.grad(compute_total_loss, has_aux=True)(parameters)
    gradients = jax.tree.map(jax.numpy.nan_to_num, gradients)
    updates, optimizer_state = optimizer.update(gradients, optimizer_state, parameters)
    return (optax.apply_updates(parameters, updates), optimizer_state), losses


def _format_mean_losses(history: list[Losses]) -> str:
    means = {name: np.mean([losses[name] for losses in history]) for name in history[0]}
    return ", ".join(f"{name} {mean:.3f}" for name, mean in means.items())


def train_network(
    stage: Stage,
    shard_count: int,
    seed: int,
    peak_rate: float,
    initial_parameters: Parameters,
    checkpoint_path: Path,
    save_weights: Callable[[Parameters], None],
) -> None:
    """Train, resuming from `checkpoint_path`. After each shard, write it and call `save_weights`.

    Parameters missing from `initial_parameters` are random, so a trained network can grow.
    """
    optimizer = build_optimizer(shard_count * BATCHES_PER_SHARD, peak_rate)
    example, _ = next(stage.generate_shard(seed, 0))
    frozen = init_parameters(seed, example) | initial_parameters
    trained_names = [name for name in frozen if name.startswith(stage.trained_prefix)]
    average = {name: frozen.pop(name) for name in trained_names}
    update_state = jax.jit(partial(_update_state, stage, optimizer, frozen))
    state, first_shard = (average, optimizer.init(average)), 0
    if checkpoint_path.exists():
        with np.load(checkpoint_path) as checkpoint:
            *leaves, completed_count = checkpoint.values()
        state, average = jax.tree.unflatten(jax.tree.structure((state, average)), leaves)
        first_shard = int(completed_count)

    progress = tqdm(
        total=shard_count * BATCHES_PER_SHARD,
        initial=first_shard * BATCHES_PER_SHARD,
        mininterval=2,
    )
    with progress, ThreadPoolExecutor(1) as executor:
        # A second thread simulates the next shard during training on the current one.
        generators = map(partial(stage.generate_shard, seed), range(first_shard, shard_count))
        shards: Iterator[list[tuple[Features, Any]]] = executor.map(list, generators, buffersize=1)
        for shard_number, batches in enumerate(shards, first_shard + 1):
            history = []
            for batch in batches:
                state, losses = update_state(state, batch)
                history.append(jax.device_get(losses))
                progress.update()
            progress.write(f"{shard_number}: {_format_mean_losses(history)}")

            averaged_count = max(shard_number - int(CONSTANT_RATE_FRACTION * shard_count), 1)
            average = optax.incremental_update(state[0], average, 1 / averaged_count)
            temporary_path = checkpoint_path.with_suffix(".tmp.npz")
            np.savez(temporary_path, *jax.tree.leaves((state, average)), shard_number)
            temporary_path.replace(checkpoint_path)
            save_weights(frozen | average)
