"""Simulate plans on the thermal model that the network predicted."""

from dataclasses import astuple, dataclass

import numpy as np
from numpy.typing import NDArray

from ..core.types import Floats
from ..forecaster.network import NetworkOutput
from ..forecaster.thermal_model import ThermalModel, Trajectory, scan_numpy, simulate_closed_loop
from .loads import transfer_load

SERIES_FIELDS = ("temperature", "duty", "offset", "max_duty", "full_power", "interval_terms")
"""The fields of `ThermalModel` whose first axis is the step."""
BASELINE_INTERVAL_KELVIN = 0.3
"""A plan that moves the temperature by less than this keeps part of the baseline's interval."""


@dataclass(frozen=True)
class RoomTrajectory:
    """One room's future under one plan."""

    temperature: Floats
    """(step,), in K from the temperature at the origin."""
    lower_width: Floats
    upper_width: Floats
    """(step,): the distance in K from `temperature` to each bound of the 80% interval."""
    run_time: Floats
    """(step, mode), 0 to 1."""
    power: Floats
    """(step, mode), in kW."""


def simulate_plans(output: NetworkOutput, setpoints: Floats) -> Trajectory:
    """Simulate a batch of plans, which may be shorter than the thermal model's horizon.

    `setpoints` is (step, plan, room, mode), in K from the temperature at the origin, NaN for off.
    """
    model: ThermalModel = output.thermal_model
    series = {name: getattr(model, name)[: len(setpoints)] for name in SERIES_FIELDS}
    is_on = ~np.isnan(setpoints)
    targets = np.where(is_on, setpoints, 0).astype(np.float32)
    return simulate_closed_loop(np, scan_numpy, model._replace(**series), targets, is_on)


def simulate_trajectories(output: NetworkOutput, *plans: Floats) -> list[RoomTrajectory]:
    """Simulate one room under (step, mode) setpoints, in K from the temperature at the origin."""
    batch = simulate_plans(output, np.stack(plans, axis=1)[:, :, None])
    series = batch.temperature, batch.half_width, batch.half_width, batch.run_time, batch.power
    return [
        RoomTrajectory(*(values[:, plan_index, 0] for values in series))
        for plan_index in range(len(plans))
    ]


def average_trajectories(trajectories: list[RoomTrajectory]) -> RoomTrajectory:
    """Return the mean of equally likely `trajectories`, with their spread in its interval."""
    temperature, lower_width, upper_width, run_time, power = (
        np.array(series) for series in zip(*map(astuple, trajectories), strict=True)
    )
    mean_temperature = temperature.mean(axis=0)
    return RoomTrajectory(
        mean_temperature,
        np.hypot(lower_width.mean(axis=0), mean_temperature - temperature.min(axis=0)),
        np.hypot(upper_width.mean(axis=0), temperature.max(axis=0) - mean_temperature),
        run_time.mean(axis=0),
        power.mean(axis=0),
    )


def interpolate_trajectories(
    first: RoomTrajectory, second: RoomTrajectory, weights: Floats
) -> RoomTrajectory:
    """Return `first` where the (step,) `weights` are 0, and `second` where they are 1."""
    pairs = zip(astuple(first), astuple(second), strict=True)
    return RoomTrajectory(*(start + (weights * (end - start).T).T for start, end in pairs))


def apply_plan(
    output: NetworkOutput,
    baseline: RoomTrajectory,
    baseline_setpoints: Floats,
    setpoints: Floats,
    is_on: NDArray[np.bool_],
) -> RoomTrajectory:
    """Return the trajectory under `setpoints`, given the one under `baseline_setpoints`.

    The thermal model simulates both. The baseline's residual against its simulation is kept as
    far as the plan leaves the room on the baseline, so equal setpoints give an equal forecast.
    The (step, mode) load is zero where `is_on` is False.
    """
    before, after = simulate_trajectories(output, baseline_setpoints, setpoints)
    residual = baseline.temperature - before.temperature
    change = np.abs(after.temperature - before.temperature)
    residual_weight = np.maximum(1 - change / (np.abs(residual) + 1e-6), 0)
    interval_weight = np.maximum(1 - change / BASELINE_INTERVAL_KELVIN, 0)
    return RoomTrajectory(
        after.temperature + residual_weight * residual,
        after.lower_width + interval_weight * (baseline.lower_width - after.lower_width),
        after.upper_width + interval_weight * (baseline.upper_width - after.upper_width),
        np.minimum(transfer_load(baseline.run_time, before.run_time, after.run_time, is_on), 1),
        transfer_load(baseline.power, before.power, after.power, is_on),
    )
