"""Pretrain the forecaster on simulated homes. A repeated run resumes from its checkpoint."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from .errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `indoor-forecast pretrain`."""
    parser.add_argument("output_directory", type=Path, help="for the checkpoint and weights.npz")
    parser.add_argument(
        "--crowds",
        dest="shard_count",
        type=int,
        default=300,
        help="the number of data shards, of 1,536 homes each (default 300)",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--rate", type=float, default=4e-3, help="the peak learning rate (default 0.004)"
    )
    parser.add_argument("--start", type=Path, help="a weights.npz to initialize from")
    parser.add_argument(
        "--loads",
        action="store_true",
        help="train only the load heads of --start, on meters with hot water and other loads",
    )


def run(arguments: argparse.Namespace) -> None:
    """Train, and write weights.npz in half precision after each shard."""
    if arguments.loads and not arguments.start:
        raise InputError("--loads needs --start: the weights.npz of a pretrained network")
    # JAX is an optional extra, and slow to import.
    from .pretraining.stages import LOAD_STAGE, NETWORK_STAGE
    from .pretraining.trainer import train_network

    def save_weights(parameters: dict[str, Any]) -> None:
        weights: dict[str, Any] = {
            name: np.asarray(array, np.float16) for name, array in parameters.items()
        }
        np.savez_compressed(arguments.output_directory / "weights.npz", **weights)

    stored = np.load(arguments.start) if arguments.start else {}
    arguments.output_directory.mkdir(parents=True, exist_ok=True)
    train_network(
        LOAD_STAGE if arguments.loads else NETWORK_STAGE,
        shard_count=arguments.shard_count,
        seed=arguments.seed,
        peak_rate=arguments.rate,
        initial_parameters={name: array.astype(np.float32) for name, array in stored.items()},
        checkpoint_path=arguments.output_directory / "checkpoint.npz",
        save_weights=save_weights,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_arguments(parser)
    run(parser.parse_args())
