"""Training examples: context windows of simulated homes, with the outcomes of two plans."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.types import Floats
from indoor_forecast_model.forecaster.context import (
    CONTEXT_STEPS,
    DETERMINISTIC_COLUMNS,
    ROOM_COLUMNS,
    ContextWindow,
)
from indoor_forecast_model.forecaster.features import Features, build_features
from indoor_forecast_model.forecaster.filters import resample_hourly
from indoor_forecast_model.forecaster.thermal_model import MODE_SIGNS, Tensor

from ..simulator import WARM_UP_STEPS, SimulatedHomes, simulate
from ..simulator.sampler import Sampler
from .augmentation import augment_window

HOMES_PER_SHARD = 1536
DAY_COUNT = 42
BATCH_SIZE = 128
BATCHES_PER_SHARD = 125
_STEPS_PER_WEEK = 7 * STEPS_PER_DAY

# Indices on the `plan` axis.
ACTUAL_PLAN, RANDOM_PLAN = 0, 1


class Targets(NamedTuple):
    """What follows each origin. Temperatures are in K from the latest reading."""

    temperature: Tensor
    """(step, plan, batch)."""
    setpoints: Tensor
    """(step, plan, batch, mode), as are the next four."""
    is_on: Tensor
    duty: Tensor
    run_time: Tensor
    power: Tensor
    base_power: Tensor
    """(step, batch)."""
    scale: Tensor
    """(batch,): the error of the persistence forecast."""
    load_scale: Tensor
    """(batch, run time | power): the hourly error of the seasonal-naive forecast."""
    has_load: Tensor
    """(batch, run time | power)."""
    has_thermostat: Tensor
    """(batch,)."""

    def select(self, batch: slice) -> Targets:
        """Return a view of part of the batch."""
        return Targets(
            temperature=self.temperature[:, :, batch],
            setpoints=self.setpoints[:, :, batch],
            is_on=self.is_on[:, :, batch],
            duty=self.duty[:, :, batch],
            run_time=self.run_time[:, :, batch],
            power=self.power[:, :, batch],
            base_power=self.base_power[:, batch],
            scale=self.scale[batch],
            load_scale=self.load_scale[batch],
            has_load=self.has_load[batch],
            has_thermostat=self.has_thermostat[batch],
        )


def _sample_random_plan(rng: np.random.Generator, actual: Floats, latest: Floats) -> Floats:
    """Perturb `actual` (step, batch, mode) with setbacks, boosts, holds and switch-offs."""
    sampler = Sampler(rng, len(latest), HORIZON_STEPS // STEPS_PER_DAY)
    steps, plan = np.arange(HORIZON_STEPS)[:, None], actual.copy()
    starts_heating = np.isnan(actual).all(axis=(0, 2)) & sampler.bernoulli(0.5) & (latest < 22)
    new_setpoint = np.round(latest + sampler.uniform(-1, 3))
    plan[..., 0] = np.where(starts_heating, new_setpoint, plan[..., 0])
    plan = np.where(sampler.bernoulli(0.15)[:, None], plan[:1], plan)
    for immediate_probability in (0.6, 0, 0):
        is_immediate = sampler.bernoulli(immediate_probability)
        start = np.where(is_immediate, 0, sampler.uniform(0, HORIZON_STEPS * 0.8))
        end = start + STEPS_PER_HOUR * sampler.log_uniform(2, 30)
        is_active = (steps >= start) & (steps < end) & sampler.bernoulli(0.75)
        change = np.where(sampler.bernoulli(0.25), np.nan, sampler.uniform(-5, 3.5))
        plan += np.where(is_active, change, 0)[..., None] * MODE_SIGNS
    return np.where(sampler.bernoulli(0.12)[:, None], np.nan, plan).astype(np.float32)


def _compute_changes(series: Floats, hours: int) -> Floats:
    """Return (home, hour): the change of the hourly mean of (step, home) over `hours`."""
    hourly = resample_hourly(series[WARM_UP_STEPS:].T)
    return np.asarray(hourly[:, hours:] - hourly[:, :-hours])


def _compute_naive_errors(homes: SimulatedHomes) -> tuple[Floats, Floats]:
    """Return `Targets.scale` and `Targets.load_scale` for each home."""
    temperature, meter, actual = homes.readings["indoor_temperature"], homes.meter, homes.trajectory
    errors = [np.abs(_compute_changes(temperature, hours)).mean(axis=1) for hours in (4, 12, 20)]
    run_time = meter.compute_run_time(actual.heating) + actual.cooling
    run_time_std = _compute_changes(run_time, 24).std(axis=1)
    power_std = _compute_changes(meter.compute_power(actual), 24).std(axis=1)
    load_errors = [np.hypot(run_time_std, 0.04), np.hypot(power_std, 0.04 * meter.heating_power[0])]
    return np.maximum(np.mean(errors, axis=0), 0.15), np.stack(load_errors, axis=1)


def _build_targets(
    rng: np.random.Generator,
    homes: SimulatedHomes,
    indices: NDArray[np.int64],
    origins: NDArray[np.int64],
) -> Targets:
    """Build the targets of the homes at `indices`, each from its origin."""
    horizon = origins + np.arange(1, HORIZON_STEPS + 1)[:, None], indices
    readings, actual, inputs = homes.readings, homes.trajectory, homes.inputs
    measured = readings["indoor_temperature"][horizon]
    latest = readings["indoor_temperature"][origins, indices]
    actual_plan = np.stack([inputs.heat_setpoint[horizon], inputs.cool_setpoint[horizon]], axis=-1)
    random_plan = _sample_random_plan(rng, actual_plan, latest)
    counterfactual = homes.simulate_counterfactual(
        indices, origins, random_plan[..., 0], random_plan[..., 1]
    )

    sensor_error = measured - actual.temperature[horizon]
    setpoints = np.stack([actual_plan, random_plan], axis=1) - latest[:, None]
    heating = np.stack([actual.heating[horizon], counterfactual.heating], axis=1)
    cooling = np.stack([actual.cooling[horizon], counterfactual.cooling], axis=1)
    meter = homes.meter[horizon][:, None]
    scale, load_scale = _compute_naive_errors(homes)
    has_load = [~np.isnan(readings[name][0]) for name in ("heating", "hvac_power")]
    has_setpoint = ~np.isnan(readings["heat_setpoint"]) | ~np.isnan(readings["cool_setpoint"])
    return Targets(
        temperature=np.stack([measured, counterfactual.temperature + sensor_error], 1) - latest,
        setpoints=np.nan_to_num(setpoints),
        is_on=~np.isnan(setpoints),
        duty=np.stack([heating, cooling], axis=-1),
        run_time=np.stack([meter.compute_run_time(heating), cooling], axis=-1),
        power=np.stack([meter.compute_heating_power(heating), cooling * meter.cooling_power], -1),
        base_power=meter.base_power[:, 0],
        scale=scale[indices],
        load_scale=load_scale[indices],
        has_load=np.stack(has_load, axis=1)[indices],
        has_thermostat=has_setpoint.any(axis=0)[indices],
    )


def build_sliding_windows(homes: SimulatedHomes, name: str) -> Floats:
    """Return a view (home, origin + 1, step) of the `ContextWindow` column `name`."""
    if name in DETERMINISTIC_COLUMNS:
        series = getattr(homes.weather, name)[WARM_UP_STEPS:].T
        # The sun and the clock are known before the readings start: repeat their first week.
        steps = np.arange(-CONTEXT_STEPS - WARM_UP_STEPS, 0)
        padding = series[:, steps % _STEPS_PER_WEEK]
    else:
        series = homes.readings[name][WARM_UP_STEPS:].T
        padding = np.full((len(series), CONTEXT_STEPS + WARM_UP_STEPS), np.nan)
    length = CONTEXT_STEPS + (0 if name in ROOM_COLUMNS else HORIZON_STEPS)
    padded = np.concatenate([padding, series], axis=1, dtype=np.float32)
    return sliding_window_view(padded, length, axis=1)


def sample_origins(
    rng: np.random.Generator, count: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return `count` home indices, and for each an origin with a week of history and a horizon."""
    indices = rng.integers(HOMES_PER_SHARD, size=count)
    stop = DAY_COUNT * STEPS_PER_DAY - HORIZON_STEPS
    return indices, rng.integers(WARM_UP_STEPS + _STEPS_PER_WEEK, stop, size=count)


def generate_shard(seed: int, shard_index: int) -> Iterator[tuple[Features, Targets]]:
    """Simulate one set of homes, and yield its batches. Equal arguments give equal batches."""
    rng = np.random.default_rng([seed, shard_index])
    homes = simulate(rng, HOMES_PER_SHARD, DAY_COUNT)
    example_count = BATCH_SIZE * BATCHES_PER_SHARD
    indices, origins = sample_origins(rng, example_count)
    targets = _build_targets(rng, homes, indices, origins)
    columns = [build_sliding_windows(homes, name) for name in ContextWindow._fields]

    for start in range(0, example_count, BATCH_SIZE):
        batch = slice(start, start + BATCH_SIZE)
        window = ContextWindow(*(column[indices[batch], origins[batch] + 1] for column in columns))
        augment_window(rng, window)
        yield build_features(window), targets.select(batch)
