"""Derive what a plan must keep and what it may do. Temperatures are signed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...core.constants import HORIZON_STEPS
from ...core.plan import MODE_SIGNS
from ...core.types import Floats
from .away import AWAY_SETPOINTS_CELSIUS, apply_absence, compute_arrival_margin
from .control_model import ControlModel
from .request import PAST_STEPS, PLAN_STEPS, OptimizerRequest

TOLERANCE_KELVIN = 0.5
"""How far the room may fall short of the schedule; about a thermostat's own ripple."""
OFFSET_DEADBAND_KELVIN = 0.3
"""A larger offset of the room from its setpoint is one that the household has adjusted for."""
MAX_COAST_KELVIN = 1.0
"""How far a setpoint may be below the schedule's lowest one."""
MIN_LEVEL_SPACING_KELVIN = 0.5
MODE_GAP_KELVIN = 2.0
"""A boost stays this far from the other mode's setpoint."""
EPSILON_KELVIN = 0.06
"""Covers the rounding of setpoints that were converted from °F."""


@dataclass(frozen=True, kw_only=True)
class Constraints:
    """The limits of one mode's plan."""

    target: Floats
    """(`HORIZON_STEPS`,): the comfort schedule, lowered during an absence. NaN is off."""
    comfort: float
    """The schedule's most demanding setpoint."""
    lower_bound: Floats
    upper_bound: Floats
    """With `lower_bound`, (step,): the temperatures between which the room should stay."""
    levels: Floats
    """(level,): the setpoints that the plan chooses from."""
    is_allowed: NDArray[np.bool_]
    """(`PLAN_STEPS`, level)."""


def build_constraints(
    request: OptimizerRequest,
    model: ControlModel,
    baseline: Floats,
    mode: int,
    *,
    is_optimized: bool,
) -> Constraints:
    """Build the constraints for the steps of `baseline`, the temperature under the schedule."""
    sign, limits, steps = MODE_SIGNS[mode], request.limits, slice(len(baseline))
    lowest, highest = sorted([sign * limits.minimum, sign * limits.maximum])
    target = schedule = sign * request.schedule[PAST_STEPS:, mode]
    # A person's change is no reason to boost further, unless it stands for the whole horizon.
    scheduled = schedule[request.fixed_steps :]
    comfort = np.nanmax(scheduled if np.isfinite(scheduled).any() else schedule)
    floor = max(np.nanmin(schedule) - MAX_COAST_KELVIN, lowest)
    if request.return_step is not None:
        away_setpoint = max(sign * AWAY_SETPOINTS_CELSIUS[mode], lowest)
        target = apply_absence(
            model, schedule, comfort, away_setpoint, request.return_step, is_optimized=is_optimized
        )
        step_counts = np.floor((comfort - target + EPSILON_KELVIN) / limits.step_kelvin)
        target = np.where(target == schedule, schedule, comfort - limits.step_kelvin * step_counts)
        target[: request.fixed_steps] = schedule[: request.fixed_steps]
        floor = np.nanmin(target)

    boost = np.broadcast_to(request.max_boost, HORIZON_STEPS)
    other_setpoints = sign * request.schedule[PAST_STEPS:, 1 - mode]
    ceiling = np.fmin(np.minimum(comfort + boost, highest), other_setpoints - MODE_GAP_KELVIN)
    ceiling = np.fmax(ceiling, target)

    levels = _build_levels(target[:PLAN_STEPS], comfort, floor, ceiling.max(), limits.step_kelvin)
    is_allowed = levels <= ceiling[:PLAN_STEPS, None] + EPSILON_KELVIN
    # With no return in sight the setback is set at once, although the room takes hours to reach it.
    fixed_steps = max(request.fixed_steps, (request.return_step or 0) - len(baseline))
    fixed = target[: min(fixed_steps, PLAN_STEPS), None]
    is_allowed[: len(fixed)] = (levels == fixed) | np.isnan(fixed)
    is_allowed[:, 0] |= np.isnan(target[:PLAN_STEPS])
    lower_bound = _compute_lower_bound(model, target, baseline)
    if request.return_step is not None:
        lower_bound += compute_arrival_margin(request.return_step, len(lower_bound))
    return Constraints(
        target=target,
        comfort=float(comfort),
        lower_bound=lower_bound,
        # Sun and cooking warm a room past the ceiling whatever the plan.
        upper_bound=np.maximum(ceiling[steps] + model.thermostat.offset, baseline + boost[steps]),
        levels=levels,
        is_allowed=is_allowed,
    )


def compute_comfort_bound(model: ControlModel, setpoints: Floats) -> Floats:
    """Return the lowest temperature on the room's sensor that satisfies `setpoints`."""
    offset = model.thermostat.offset
    calibration = offset - np.clip(offset, -OFFSET_DEADBAND_KELVIN, OFFSET_DEADBAND_KELVIN)
    return np.asarray(setpoints + calibration - TOLERANCE_KELVIN)


def _build_levels(
    target: Floats, comfort: float, floor: float, ceiling: float, step_kelvin: float
) -> Floats:
    """Return the setpoints of `target`, and a grid of thermostat steps through `comfort`."""
    spacing = step_kelvin * np.ceil(MIN_LEVEL_SPACING_KELVIN / step_kelvin - 1e-6)
    first = np.ceil((floor - comfort - EPSILON_KELVIN) / spacing)
    grid = comfort + spacing * np.arange(first, (ceiling - comfort + EPSILON_KELVIN) / spacing)
    scheduled = np.unique(target[np.isfinite(target)])
    is_new = np.abs(grid[:, None] - scheduled).min(axis=1) > 2 * EPSILON_KELVIN
    return np.sort(np.r_[scheduled, grid[is_new]])


def _compute_lower_bound(model: ControlModel, target: Floats, baseline: Floats) -> Floats:
    """Return the lowest comfortable temperature at the end of each step of `baseline`."""
    # The end of a step is also the start of the next one.
    bound = compute_comfort_bound(model, np.fmax(target[:-1], target[1:])[: len(baseline)])
    if not np.isnan(target).any():
        return np.asarray(bound)
    # No preheat is possible while the plant is off, so expect no more than the schedule gives.
    unbounded = model.free_temperature[: len(baseline)] - TOLERANCE_KELVIN
    return np.asarray(np.where(np.isnan(bound), unbounded, np.minimum(bound, baseline)))
