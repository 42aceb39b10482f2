"""Threshold policies for windows and blinds, simulated as one batch.

A policy uses an opening whenever that cools the room and the room is above a threshold. A low
threshold stores cold for later, and an infinite one never uses the opening. Each policy
uses one opening only, so that neither advice relies on the other being followed.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..core.constants import STEPS_PER_HOUR
from ..core.types import Floats
from ..forecaster.openings.inputs import BLINDS, WINDOW
from ..forecaster.openings.rc_model import RcModel

MIN_ACTIVE_STEPS = STEPS_PER_HOUR
MIN_INACTIVE_STEPS = 2 * STEPS_PER_HOUR

_LEVELS_KELVIN = [np.inf, 5.0, 3.5, 2.0, 0.5]
_NEVER = [np.inf] * len(_LEVELS_KELVIN)
_THRESHOLDS_KELVIN = np.array([_LEVELS_KELVIN + _NEVER, _NEVER + _LEVELS_KELVIN])
"""(opening, policy): above the lower limit. The window's policies precede those of the blinds."""
_HYSTERESIS_KELVIN = np.array([[1.5], [0.5]])
"""(opening, 1): how far above its threshold the room must be for a period to start."""
_MIN_COLD_MARGIN_KELVIN = 0.3
_START_DIFFERENCE_KELVIN = 0.5
"""How much cooler than the room the outdoor air must be for ventilation to start."""

# The objective is in kelvin-hours above the target.
_OVERHEATING_WEIGHT = 4.0
"""On top, for each kelvin-hour above the comfort band."""
_COLD_WEIGHT = 20.0
_COLD_MARGIN_KELVIN = 0.5
_HOURLY_COST = np.array([[0.02], [0.04]])
"""(opening, 1): noise and lost daylight."""
_START_COST = 0.3


@dataclass(frozen=True, kw_only=True)
class PolicyProblem:
    """The room's future with its windows closed and its blinds open. Series are (step,)."""

    model: RcModel
    current_temperature: float
    temperature: Floats
    outdoor_temperature: Floats
    blocked_solar_gain: Floats
    """The heat flow that closed blinds keep out."""
    lower_limit: Floats
    upper_limit: Floats
    target: Floats
    """The °C below `upper_limit` from which cooling is worth some effort."""
    is_allowed: NDArray[np.bool_]
    """(step, opening)."""
    is_active: NDArray[np.bool_]
    """(opening,): the current advice."""
    age_steps: Floats
    """(opening,): the time since that advice last changed."""


def _simulate_policies(problem: PolicyProblem) -> tuple[NDArray[np.bool_], Floats]:
    """Return the schedules as (step, opening, policy), and the temperatures as (step, policy)."""
    model, policy_count = problem.model, _THRESHOLDS_KELVIN.shape[1]
    is_active = problem.is_active[:, None].repeat(policy_count, axis=1)
    age = problem.age_steps[:, None].repeat(policy_count, axis=1)
    # The nodes hold the change against `problem.temperature`.
    air = mass = np.zeros(policy_count)
    temperature = air + problem.current_temperature
    schedules, temperatures = [], []
    for step, outdoor in enumerate(problem.outdoor_temperature):
        headroom = temperature - problem.lower_limit[step]
        is_useful = headroom > _THRESHOLDS_KELVIN + _HYSTERESIS_KELVIN * ~is_active
        is_useful[WINDOW] &= temperature - outdoor > _START_DIFFERENCE_KELVIN * ~is_active[WINDOW]
        is_held = age < np.where(is_active, MIN_ACTIVE_STEPS, MIN_INACTIVE_STEPS)
        is_permitted = problem.is_allowed[step, :, None] & (headroom > _MIN_COLD_MARGIN_KELVIN)
        is_next_active = np.where(is_held, is_active, is_useful) & is_permitted
        age = age * (is_next_active == is_active) + 1
        is_active = is_next_active

        flows = model.split_solar_gain(-problem.blocked_solar_gain[step] * is_active[BLINDS])
        outdoor_difference = outdoor - problem.temperature[step]
        air, mass = model.advance_state(air, mass, flows, is_active[WINDOW], outdoor_difference)
        temperature = problem.temperature[step] + air
        schedules.append(is_active)
        temperatures.append(temperature)
    return np.array(schedules), np.array(temperatures)


def select_schedule(problem: PolicyProblem) -> NDArray[np.bool_]:
    """Return (step, opening): each schedule with the least discomfort and effort."""
    schedules, temperatures = _simulate_policies(problem)
    excess = np.maximum(temperatures - problem.target[:, None], 0)
    excess += _OVERHEATING_WEIGHT * np.maximum(temperatures - problem.upper_limit[:, None], 0)
    shortfall = np.maximum(problem.lower_limit[:, None] + _COLD_MARGIN_KELVIN - temperatures, 0)
    hourly_costs = excess + _COLD_WEIGHT * shortfall + (_HOURLY_COST * schedules).sum(axis=1)
    previous = np.roll(schedules, 1, axis=0)
    previous[0] = problem.is_active[:, None]
    start_counts = (schedules & ~previous).sum(axis=(0, 1))
    costs = hourly_costs.sum(axis=0) / STEPS_PER_HOUR + _START_COST * start_counts
    best_levels = costs.reshape(2, -1).argmin(axis=1)
    by_level = schedules.reshape(len(schedules), 2, 2, -1)
    return np.column_stack(
        [by_level[:, opening, opening, level] for opening, level in enumerate(best_levels)]
    )
