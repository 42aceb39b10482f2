"""Regression of the room's response to its plant, in the form that `thermal_model.py` simulates.

Heat passes an emitter lag and then a bank of lags with non-negative gains. Two lags in series are
a weighted sum of the two single lags, so one set of regressors serves every candidate emitter.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.types import Floats
from .filters import apply_lag_bank
from .thermal_model import RESPONSE_HOURS, TYPICAL_GAINS

EMITTER_HOURS = (0.06, 0.2, 0.33, 0.5, 0.75, 1.1, 2.0, 4.0)
"""The candidate time constants of a heat emitter. Cooling always has the first."""
EMITTER_PRIOR_WEIGHTS = np.array([3, 2, 2, 2, 2, 1.5, 1, 0.5])
GAIN_PRIOR_RELATIVE_STD = 1.5
_LAG_COUNT = len(RESPONSE_HOURS)
_HEATING_LAG_HOURS = RESPONSE_HOURS + EMITTER_HOURS
_COOLING_LAG_HOURS = RESPONSE_HOURS + EMITTER_HOURS[:1]
_ACTIVE_SET_ITERATIONS = 3


class PlantResponse(NamedTuple):
    """The posterior mean of the plant's parameters."""

    gains: Floats
    """(batch, mode, lag): K at full run time."""
    emitter_hours: Floats
    """(batch, mode)."""
    coefficients: Floats
    """(batch, term): the same response in terms of `build_plant_terms`."""


@cache
def _build_step_weights(time_constants: tuple[float, ...]) -> Floats:
    """Return (lag, step): the weight of each step of an hour in a lag's state at its end."""
    ages = np.arange(STEPS_PER_HOUR)[::-1] / STEPS_PER_HOUR
    weights = np.exp(-ages / np.array(time_constants)[:, None])
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _apply_step_lags(series: Floats, time_constants: tuple[float, ...]) -> Floats:
    """Lag (batch, step), and sample it at the end of each hour as (batch, lag, hour)."""
    steps_by_hour = series.reshape(len(series), -1, STEPS_PER_HOUR).mT
    return apply_lag_bank(_build_step_weights(time_constants) @ steps_by_hour, time_constants)


def build_plant_terms(heating: Floats, cooling: Floats) -> Floats:
    """Build the regressors (batch, term, hour) from run times given as (batch, step)."""
    heating_terms = _apply_step_lags(heating, _HEATING_LAG_HOURS)
    cooling_terms = _apply_step_lags(-cooling, _COOLING_LAG_HOURS)
    return np.concatenate([heating_terms, cooling_terms], axis=1)


@cache
def _build_series_expansion() -> Floats:
    """Return (emitter, term, gain): the partial fractions of each emitter and lag in series."""
    retentions = np.exp(-1 / (STEPS_PER_HOUR * np.array(_HEATING_LAG_HOURS)))
    room, emitter = retentions[:_LAG_COUNT], retentions[_LAG_COUNT:, None]
    room_fractions = room * (1 - emitter) / (room - emitter)

    heating_count, cooling_count = len(_HEATING_LAG_HOURS), len(_COOLING_LAG_HOURS)
    expansion = np.zeros((len(EMITTER_HOURS), heating_count + cooling_count, 2 * _LAG_COUNT))
    heating = expansion[:, :heating_count, :_LAG_COUNT]
    for index, fractions in enumerate(room_fractions):
        heating[index, :_LAG_COUNT] = np.diag(fractions)
        heating[index, _LAG_COUNT + index] = 1 - fractions
    expansion[:, heating_count:, _LAG_COUNT:] = heating[0, :cooling_count]
    return expansion


@cache
def get_impulse_responses() -> Floats:
    """Return (mode, term, horizon hour): the regressors after one hour of full duty."""
    # The pulse comes in the second hour, so that the lags start at zero.
    pulse = np.zeros(HORIZON_STEPS + STEPS_PER_DAY, np.float32)
    pulse[STEPS_PER_HOUR : 2 * STEPS_PER_HOUR] = 1
    idle = np.zeros_like(pulse)
    terms = build_plant_terms(heating=np.array([pulse, idle]), cooling=np.array([idle, pulse]))
    return terms[..., 1 : 1 + HORIZON_STEPS // STEPS_PER_HOUR]


def _solve_non_negative(precision: Floats, information: Floats) -> Floats:
    """Approximate non-negative least squares by pinning negative gains to zero in turn."""
    is_free = np.ones_like(information)
    identity = np.eye(precision.shape[-1])
    for _ in range(_ACTIVE_SET_ITERATIONS):
        gains = np.linalg.solve(precision + 1e9 * (1 - is_free) * identity, information)
        is_free *= gains > 0
    return np.asarray(gains * is_free)


def fit_plant_response(gram: Floats, cross_moments: Floats) -> PlantResponse:
    """Fit the gains for each candidate emitter, and average the fits by posterior probability.

    `gram` (batch, term, term) and `cross_moments` (batch, term, 1) are the normal equations over
    `build_plant_terms`, divided by the noise variance.
    """
    expansion = _build_series_expansion()
    prior_mean = np.tile(TYPICAL_GAINS, 2)
    prior_precision = (GAIN_PRIOR_RELATIVE_STD * prior_mean) ** -2
    precision = expansion.mT @ gram[:, None] @ expansion + np.diag(prior_precision)
    information = expansion.mT @ cross_moments[:, None] + (prior_precision * prior_mean)[:, None]
    gains = _solve_non_negative(precision, information)  # (batch, emitter, gain, 1)

    log_likelihood = (gains * (information - precision @ gains / 2)).sum(axis=(2, 3))
    log_likelihood -= log_likelihood.max(axis=1, keepdims=True)
    # The likelihood is tempered, because residuals are not independent.
    posterior = EMITTER_PRIOR_WEIGHTS * np.exp(log_likelihood / 2)
    posterior /= posterior.sum(axis=1, keepdims=True)

    emitter_hours = np.full((len(gram), 2), EMITTER_HOURS[0], np.float32)
    emitter_hours[:, 0] = np.exp(posterior @ np.log(EMITTER_HOURS))
    return PlantResponse(
        gains=np.vecmat(posterior, gains[..., 0]).reshape(-1, 2, _LAG_COUNT).astype(np.float32),
        emitter_hours=emitter_hours,
        coefficients=np.vecmat(posterior, (expansion @ gains)[..., 0]).astype(np.float32),
    )
