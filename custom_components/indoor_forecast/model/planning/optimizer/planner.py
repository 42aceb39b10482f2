"""Find the setpoints that keep a comfort schedule at the least cost."""

from dataclasses import replace

import numpy as np

from ...core.constants import STEPS_PER_HOUR
from ...core.plan import MODE_SIGNS
from ...core.types import Floats
from .constraints import Constraints, build_constraints, compute_comfort_bound
from .control_model import ControlModel
from .identification import IdentifiedRoom, identify_room
from .reasons import classify_setpoints
from .relaxation import compute_shadow_prices
from .request import PAST_STEPS, PLAN_STEPS, OptimizedSchedule, OptimizerRequest, Outcome
from .search import Objective, search_setpoints

LOOKAHEAD_STEPS = 36 * STEPS_PER_HOUR
MAX_INTERVAL_SCALE = 2.5
"""A model whose recent errors are this many times its expected ones is not planned with."""
VIOLATION_WEIGHT = 0.4
"""Per kelvin, in units of the most expensive step at full duty: no price repays a violation."""
# The other weights are in units of the mean cost of a step at full duty.
RISK_WEIGHT = 0.4
CHANGE_PENALTY = 0.08
SCHEDULE_PENALTY = 0.0005
"""Per kelvin from the schedule: of two setpoints with the same effect, the nearer one wins."""
REVISION_PENALTY = 0.003
"""Per step that differs from the previous plan."""
MIN_STRICTNESS, MAX_STRICTNESS = 0.5, 3.0
STRICTNESS_KELVIN_HOURS = 0.15
"""The schedule's daily discomfort at which the strictness is halfway between its limits."""

_BASELINE, _ACTUAL, _REVERTED = range(3)
"""Indices of the plan axis in a replay. The last returns to the schedule from the actual state."""


def optimize_schedule(request: OptimizerRequest) -> OptimizedSchedule | None:
    """Plan the mode that is expected to run most. Return None if no mode is on."""
    if (mode := _select_mode(request)) is None:
        return None
    sign, room = MODE_SIGNS[mode], identify_room(request, mode)
    past_schedule, schedule = np.split(sign * request.schedule[:, mode], [PAST_STEPS])
    past_prices, prices = np.split(request.prices[:, mode], [PAST_STEPS])

    # Replaying both series through one model cancels its bias: equal setpoints save nothing.
    past = room.replay_model.simulate(np.c_[past_schedule, room.past_setpoints])
    past_costs = (past_prices * room.replay_model.full_load[:PAST_STEPS])[:, None] * past.duty
    scheduled = room.model.simulate(schedule[:LOOKAHEAD_STEPS, None])
    is_optimized = (
        room.has_enough_history
        and not request.has_fault
        and request.interval_scale < MAX_INTERVAL_SCALE
    )
    constraints = build_constraints(
        request, room.model, scheduled.temperature[:, 0], mode, is_optimized=is_optimized
    )
    setpoints = constraints.target[:PLAN_STEPS]
    if is_optimized:
        strictness = _compute_strictness(room.model, past_schedule, past.temperature[:, _BASELINE])
        setpoints = _find_setpoints(request, room, constraints, mode, strictness)

    plans = np.c_[schedule, np.r_[setpoints, schedule[PLAN_STEPS:]], schedule]
    future = room.replay_model.simulate(plans, past.duty[:, [_BASELINE, _ACTUAL, _ACTUAL]])
    temperature = future.temperature[:PLAN_STEPS]
    shortfalls = np.maximum(constraints.lower_bound[:PLAN_STEPS, None] - temperature, 0)
    full_load = room.model.full_load
    run_times = _sum_duty(future.duty, room.run_time_gain / STEPS_PER_HOUR)
    loads, costs = _sum_duty(future.duty, full_load), _sum_duty(future.duty, prices * full_load)
    baseline, recommended = (
        Outcome(
            setpoints=sign * plans[:PLAN_STEPS, index],
            temperature=sign * temperature[:, index],
            run_time_hours=max(run_times[index], 0),
            load=max(loads[index], 0),
            cost=costs[index],
            discomfort=float(shortfalls[:, index].sum() / STEPS_PER_HOUR),
        )
        for index in (_BASELINE, _ACTUAL)
    )
    away_steps = slice(request.fixed_steps, max(request.return_step or 0, 0))
    return OptimizedSchedule(
        origin=request.context.readings.end,
        mode=mode,
        is_optimized=is_optimized,
        recommended=recommended,
        baseline=baseline,
        reasons=classify_setpoints(setpoints, constraints.target, constraints.comfort, away_steps),
        prices=prices[:PLAN_STEPS],
        past_savings=past_costs[:, _BASELINE] - past_costs[:, _ACTUAL],
    )


def _sum_duty(duty: Floats, weights: Floats | float) -> tuple[float, float]:
    """Return a day's weighted `duty` (step, plan) under the schedule, and under the plan.

    The plan is charged with its whole effect until the horizon, against reverting to the schedule
    now. Heat that it leaves in the building is thus credited, and heat stored earlier is not.
    """
    weighted = duty.T * weights
    baseline = float(weighted[_BASELINE, :PLAN_STEPS].sum())
    return baseline, baseline + float((weighted[_ACTUAL] - weighted[_REVERTED]).sum())


def _select_mode(request: OptimizerRequest) -> int | None:
    is_on = np.isfinite(request.schedule[PAST_STEPS : PAST_STEPS + PLAN_STEPS]).any(axis=0)
    expected_duty = request.context.output.thermal_model.duty[:PLAN_STEPS, 0].sum(axis=0)
    return int(np.where(is_on, expected_duty, -np.inf).argmax()) if is_on.any() else None


def _compute_strictness(model: ControlModel, schedule: Floats, temperature: Floats) -> float:
    """Return the factor on the discomfort weights, from the `temperature` under `schedule`.

    A plan may not be less comfortable than the schedule, so a faultless schedule leaves no room.
    """
    shortfall = np.maximum(compute_comfort_bound(model, schedule) - temperature, 0)
    daily_kelvin_hours = 24 * float(np.nan_to_num(shortfall).mean())
    decay = 1 + daily_kelvin_hours / STRICTNESS_KELVIN_HOURS
    return MIN_STRICTNESS + (MAX_STRICTNESS - MIN_STRICTNESS) / decay


def _find_setpoints(
    request: OptimizerRequest,
    room: IdentifiedRoom,
    constraints: Constraints,
    mode: int,
    strictness: float,
) -> Floats:
    """Price stored heat with the linear program, then search the thermostat's setpoints."""
    is_on = np.isfinite(constraints.target)
    model = replace(room.model, max_duty=room.model.max_duty * request.capacity_share * is_on)
    prices = request.prices[PAST_STEPS:, mode][:LOOKAHEAD_STEPS]
    costs = model.full_load[:LOOKAHEAD_STEPS] * (prices if prices.any() else 1)
    mean_cost = float(np.abs(costs).mean())
    objective = Objective(
        lower_bound=constraints.lower_bound,
        violation_weight=strictness * VIOLATION_WEIGHT * float(np.abs(costs).max()),
        risk_weight=strictness * RISK_WEIGHT * mean_cost,
        error_scale=room.error_scale,
        change_penalty=CHANGE_PENALTY * mean_cost,
        levels=constraints.levels,
        level_penalties=mean_cost * _compute_level_penalties(request, constraints, mode),
    )
    margin = max(room.error_scale, model.thermostat.ripple / 2)
    shadow_prices = compute_shadow_prices(
        model,
        costs,
        constraints.lower_bound + margin,
        constraints.upper_bound,
        objective.violation_weight + objective.risk_weight,
    )
    setpoints = search_setpoints(model, objective, shadow_prices, room.current_setpoint)
    return np.where(is_on[:PLAN_STEPS], setpoints, np.nan)


def _compute_level_penalties(
    request: OptimizerRequest, constraints: Constraints, mode: int
) -> Floats:
    """Return (step, level) penalties that keep a plan near the schedule and the previous plan."""
    distance = np.abs(constraints.levels - constraints.target[:PLAN_STEPS, None])
    penalties = SCHEDULE_PENALTY * np.nan_to_num(distance)
    if request.previous_setpoints is not None:
        previous = MODE_SIGNS[mode] * request.previous_setpoints[:PLAN_STEPS, None]
        penalties[: len(previous)] += REVISION_PENALTY * (constraints.levels != previous)
    return np.where(constraints.is_allowed, penalties, np.inf)
