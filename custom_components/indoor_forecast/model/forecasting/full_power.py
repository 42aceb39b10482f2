"""Estimate a plant's power at full duty from its meter."""

import numpy as np

from ..core.constants import STEPS_PER_DAY
from ..core.time_series import replace_nan
from ..core.types import Floats, Readings
from ..forecaster.thermal_model import ThermalModel

HISTORY_DAYS = 14
PRIOR_STEPS = 4.0
"""The weight of the network's estimate, in steps at full run time."""
TYPICAL_ANOMALY_KELVIN = 10.0
"""Scales the outdoor temperature, and with it the prior that power does not depend on it."""
MIN_EXPLAINED_VARIANCE = 0.6
"""A meter that follows the run time less closely than this does not show the plant's power."""
MAX_CORRECTION_FACTOR = 2.0


def estimate_full_power(
    model: ThermalModel, readings: Readings, outdoor_temperature: Floats
) -> Floats:
    """Return (step, 1, mode) kW at full duty for one room, under the (step,) outdoor temperature.

    The network's hourly estimate is informed only where the plant usually runs, so its
    duty-weighted mean is the prior. The meter is then regressed on the run time, with a slope in
    the outdoor temperature for the efficiency of a heat pump or an air conditioner.
    """
    duty_weights = model.duty + 1e-3
    prior_kw = (model.full_power * duty_weights).sum(axis=0) / duty_weights.sum(axis=0)
    prior = np.broadcast_to(prior_kw, model.full_power.shape)

    history = readings[-HISTORY_DAYS * STEPS_PER_DAY :]
    is_valid = np.isfinite(history.run_time + history.hvac_power + history.outdoor_temperature)
    if is_valid.sum() < STEPS_PER_DAY:
        return prior
    run_time = replace_nan(np.array([history.heating[is_valid], history.cooling[is_valid]]))
    past_outdoor, power = history.outdoor_temperature[is_valid], history.hvac_power[is_valid]
    mean_outdoor = past_outdoor.mean()
    past_anomaly = (past_outdoor - mean_outdoor) / TYPICAL_ANOMALY_KELVIN

    # The coefficients are by mode: corrections to the prior, then slopes. Centring fits the base.
    design = np.concatenate([run_time, run_time * past_anomaly])  # (coefficient, row)
    design -= design.mean(axis=1, keepdims=True)
    power = power - power.mean()
    targets = power - (prior_kw / model.run_time_gain)[0] @ design[:2]
    coefficients = np.linalg.solve(design @ design.T + PRIOR_STEPS * np.eye(4), design @ targets)
    residuals = targets - coefficients @ design
    if residuals @ residuals >= (1 - MIN_EXPLAINED_VARIANCE) * (power @ power):
        return prior

    anomaly = (outdoor_temperature - mean_outdoor) / TYPICAL_ANOMALY_KELVIN
    correction = model.run_time_gain * (
        coefficients[:2] + coefficients[2:] * anomaly[:, None, None]
    )
    limits = prior / MAX_CORRECTION_FACTOR, prior * MAX_CORRECTION_FACTOR
    return np.asarray(np.clip(prior + correction, *limits), np.float32)
