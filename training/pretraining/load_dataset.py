"""Training examples for the load heads: homes with realistic meters, and their next loads."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from indoor_forecast_model.core.constants import HORIZON_STEPS
from indoor_forecast_model.core.types import Floats
from indoor_forecast_model.forecaster.context import ContextWindow
from indoor_forecast_model.forecaster.features import Features, build_features
from indoor_forecast_model.forecaster.filters import HOURS_PER_DAY, resample_hourly
from indoor_forecast_model.forecaster.thermal_model import Tensor

from ..simulator import WARM_UP_STEPS, SimulatedHomes, simulate
from ..simulator.metered_loads import MeteredLoads, sample_metered_loads
from ..simulator.sampler import Sampler
from .augmentation import augment_window
from .dataset import (
    BATCH_SIZE,
    BATCHES_PER_SHARD,
    DAY_COUNT,
    HOMES_PER_SHARD,
    build_sliding_windows,
    sample_origins,
)


class LoadTargets(NamedTuple):
    """The loads after each origin. A load kind is run time or power."""

    run_time: Tensor
    """(hour, batch, mode)."""
    power: Tensor
    """(hour, batch)."""
    hourly_scale: Tensor
    daily_scale: Tensor
    """(batch, load kind): the errors of the seasonal-naive forecast."""
    has_load: Tensor
    """(batch, load kind)."""


def _replace_meters(sampler: Sampler, homes: SimulatedHomes, loads: MeteredLoads) -> SimulatedHomes:
    """Let each home report `loads`: its run time, its power, or both."""
    readings = dict(homes.readings)
    has_run_time = ~np.isnan(readings["heating"][0]) & sampler.bernoulli(0.8)
    has_power = ~has_run_time | sampler.bernoulli(0.4)
    readings["heating"] = np.where(has_run_time, loads.run_time[..., 0], np.nan)
    readings["cooling"] = np.where(has_run_time, readings["cooling"], np.nan)

    # An energy counter with a coarse resolution reports in bursts.
    resolution = loads.power.max(axis=0) * np.where(
        sampler.bernoulli(0.15), sampler.log_uniform(0.03, 1), 1e-3
    ) + np.float32(1e-6)
    counts = np.floor(loads.power.cumsum(axis=0) / resolution)
    power = np.diff(counts, axis=0, prepend=0) * resolution
    is_online = sampler.sample_events(sampler.bernoulli(0.2) / 8, sampler.log_uniform(1, 40)) == 0
    readings["hvac_power"] = np.where(has_power & is_online, power, np.nan)
    return replace(homes, readings=readings)


def _compute_naive_errors(loads: MeteredLoads, homes: SimulatedHomes) -> tuple[Floats, Floats]:
    """Return `LoadTargets.hourly_scale` and `LoadTargets.daily_scale` for each home."""
    totals = np.stack([loads.run_time.sum(axis=-1).T, loads.power.T], axis=1)
    hourly = resample_hourly(totals[..., WARM_UP_STEPS:])  # (home, load kind, hour)
    changes = hourly[..., HOURS_PER_DAY:] - hourly[..., :-HOURS_PER_DAY]
    daily_changes = changes.reshape(*changes.shape[:2], -1, HOURS_PER_DAY).mean(axis=-1)
    rated_power = homes.meter.heating_power.mean(axis=0)
    full_output = np.stack([np.ones_like(rated_power), rated_power], axis=1)
    return (
        np.hypot(changes.std(axis=-1), 0.05 * full_output),
        np.hypot(np.abs(daily_changes).mean(axis=-1), 0.02 * full_output),
    )


def generate_load_shard(seed: int, shard_index: int) -> Iterator[tuple[Features, LoadTargets]]:
    """Simulate one set of homes, and yield its batches. Equal arguments give equal batches."""
    rng = np.random.default_rng([seed, shard_index])
    homes = simulate(rng, HOMES_PER_SHARD, DAY_COUNT)
    sampler = Sampler(rng, HOMES_PER_SHARD, DAY_COUNT)
    loads = sample_metered_loads(sampler, homes)
    homes = _replace_meters(sampler, homes, loads)
    hourly_scale, daily_scale = _compute_naive_errors(loads, homes)
    columns = [build_sliding_windows(homes, name) for name in ContextWindow._fields]
    is_reported = [np.isfinite(homes.readings[name]) for name in ("heating", "hvac_power")]
    has_load = np.stack([mask.any(axis=0) for mask in is_reported], axis=1)

    for _ in range(BATCHES_PER_SHARD):
        indices, origins = sample_origins(rng, BATCH_SIZE)
        window = ContextWindow(*(column[indices, origins + 1] for column in columns))
        augment_window(rng, window)
        horizon = origins + np.arange(1, HORIZON_STEPS + 1)[:, None], indices
        run_time, power = (resample_hourly(load[horizon].T).T for load in loads)
        yield (
            build_features(window),
            LoadTargets(
                run_time, power, hourly_scale[indices], daily_scale[indices], has_load[indices]
            ),
        )
