"""Search for the setpoints with the least expected cost, one step at a time."""

from dataclasses import dataclass

import numpy as np

from ...core.time_series import Indices
from ...core.types import Floats
from .control_model import ControlModel
from .relaxation import ShadowPrices

BEAM_WIDTH = 28
TEMPERATURE_BIN_KELVIN = 0.15
"""Partial plans with the same setpoint and a temperature this close compete for one beam entry."""
RIPPLE_SCALE = 0.45
"""The scale of a logistic distribution with the tails of a thermostat's ripple, per unit of std."""
VIOLATION_SLACK_KELVIN = 0.05
"""Lets a thermostat that holds its setpoint exactly be set to the lower bound itself."""


@dataclass(frozen=True)
class Objective:
    """The terms that are added to the cost of energy, in the same unit."""

    lower_bound: Floats
    """(step,): the temperature below which the room is uncomfortable."""
    violation_weight: float
    """Per kelvin and step by which the planned temperature is below `lower_bound`."""
    risk_weight: float
    """Per kelvin and step by which the real temperature is expected to be below `lower_bound`."""
    error_scale: float
    """The logistic scale of the model's short-lead error while the thermostat does not regulate."""
    change_penalty: float
    levels: Floats
    """(level,): the setpoints to choose from."""
    level_penalties: Floats
    """(step, level): added for each step at a level; infinite where it is not allowed."""


def search_setpoints(
    model: ControlModel, objective: Objective, prices: ShadowPrices, current_setpoint: float
) -> Floats:
    """Return a setpoint for each step of `objective.level_penalties`, by beam search.

    Up to a constant, a plan's cost is a sum over its steps of the shadow prices times its duty and
    temperature. That sum credits stored heat at once, so partial plans are comparable.
    """
    levels = objective.levels
    level_count, level_indices = len(levels), np.arange(len(levels))
    change_penalties = objective.change_penalty * (1 - np.eye(level_count))
    # Below, arrays are (beam entry, ...) and candidates are (beam entry, level).
    penalties = objective.change_penalty * ~np.isclose(levels, current_setpoint, atol=0.05)[None]
    states = np.zeros((1, len(model.dynamics.transition)))
    scores = np.zeros(1)
    backpointers = []
    for step, level_penalties in enumerate(objective.level_penalties):
        decayed, duty, temperature = model.advance_state(step, states, levels)
        candidates = scores[:, None] + penalties + level_penalties
        candidates += prices.duty[step] * duty + prices.temperature[step] * temperature
        candidates += _compute_discomfort_cost(model, objective, step, temperature)

        bins = (temperature / TEMPERATURE_BIN_KELVIN).astype(int) * level_count + level_indices
        survivors = _rank_bin_minima(candidates.ravel(), bins.ravel())[:BEAM_WIDTH]

        parents, choices = np.divmod(survivors, level_count)
        backpointers.append((parents, choices))
        states = (
            decayed.take(parents, axis=0)
            + duty.take(survivors)[:, None] * model.dynamics.input_gain
        )
        scores, penalties = candidates.take(survivors), change_penalties.take(choices, axis=0)

    path, entry = [], 0
    for parents, choices in reversed(backpointers):
        path.append(choices[entry])
        entry = parents[entry]
    return np.asarray(levels[path[::-1]])


def _rank_bin_minima(costs: Floats, bins: Indices) -> Indices:
    """Return the index of the lowest of `costs` in each of their `bins`, by ascending cost."""
    ranking = costs.argsort()
    ranked_bins = bins[ranking]
    # A negative bin counts from the end. Of several assignments to one bin, the last one stands.
    best_indices = np.empty(2 * np.abs(bins).max() + 1, np.intp)
    best_indices[ranked_bins[::-1]] = ranking[::-1]
    return np.asarray(ranking[best_indices[ranked_bins] == ranking])


def _compute_discomfort_cost(
    model: ControlModel, objective: Objective, step: int, temperature: Floats
) -> Floats:
    """Return the penalty for `temperature` (beam entry, level), which has a logistic error.

    Near its setpoint the thermostat corrects the model's error, and only its ripple remains.
    """
    thermostat = model.thermostat
    distance = np.minimum(np.abs(temperature - (objective.levels + thermostat.offset)), 1)
    ripple_scale = RIPPLE_SCALE * thermostat.ripple
    scale = ripple_scale + max(objective.error_scale - ripple_scale, 0) * distance
    shortfall = objective.lower_bound[step] - temperature
    risk = scale * np.logaddexp(shortfall / scale, 0)
    violation = np.maximum(shortfall - VIOLATION_SLACK_KELVIN, 0)
    return np.asarray(objective.risk_weight * risk + objective.violation_weight * violation)
