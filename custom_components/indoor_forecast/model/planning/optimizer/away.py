"""Lower the comfort schedule during an absence, by no more than the plant can recover."""

import numpy as np

from ...core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ...core.types import Floats
from .control_model import ControlModel

AWAY_SETPOINTS_CELSIUS = (13.0, 29.0)
"""By mode: safe for pipes, plants and pets, and against condensation."""
RECOVERY_STEPS = STEPS_PER_DAY
"""The setback is limited to what the plant recovers in this time, which the plan can see."""
SPARE_CAPACITY_FACTOR = 0.7
"""The part of the plant's spare output that is counted on, since the weather may turn."""
MIN_LEAD_STEPS = STEPS_PER_HOUR
OPTIMIZED_LEAD_FACTOR = 0.3
"""The room is planned to be ready earlier by this part of its recovery time, for model error."""
FALLBACK_LEAD_FACTOR = 2.0
"""The same where no optimized preheat comes before it."""
ARRIVAL_STEPS = 2 * STEPS_PER_HOUR
"""The comfort setpoint applies this long after the return, even in a scheduled setback."""
ARRIVAL_MARGIN_KELVIN = 0.4
"""Keeps the low point of a thermostat's cycle within the tolerance around the return."""


def compute_arrival_margin(return_step: int, step_count: int) -> Floats:
    """Return the kelvin by which the lower bound of each step is raised."""
    is_near = np.abs(np.arange(step_count) - return_step) < MIN_LEAD_STEPS
    return np.where(is_near, ARRIVAL_MARGIN_KELVIN, 0.0)


def apply_absence(
    model: ControlModel,
    schedule: Floats,
    comfort: float,
    away_setpoint: float,
    return_step: int,
    *,
    is_optimized: bool,
) -> Floats:
    """Return the signed `schedule` (step,), with a setback until shortly before `return_step`."""
    dynamics = model.dynamics
    step_response = dynamics.compute_impulse_response(RECOVERY_STEPS).cumsum()
    # The duty that holds `comfort` on the last day, once the start of the run has faded.
    full_output = dynamics.compute_response(model.max_duty)[-STEPS_PER_DAY:].mean()
    deficit = comfort - model.free_temperature[-STEPS_PER_DAY:].mean()
    spare_share = float(np.clip(1 - deficit / max(full_output, 1e-6), 0, 1))
    recovery = SPARE_CAPACITY_FACTOR * spare_share * model.max_duty.max() * step_response
    # A colder room loses less heat, which leaves more output to warm it.
    recovery /= 1 - np.minimum(step_response / dynamics.steady_gain, 0.9)

    setback = min(max(away_setpoint, comfort - recovery[-1]), np.nanmin(schedule))
    recovery_steps = np.searchsorted(recovery, comfort - setback)
    lead_factor = OPTIMIZED_LEAD_FACTOR if is_optimized else FALLBACK_LEAD_FACTOR
    ready_step = return_step - MIN_LEAD_STEPS - lead_factor * recovery_steps
    steps = np.arange(len(schedule))
    target = np.select(
        [steps < ready_step, steps < return_step + ARRIVAL_STEPS], [setback, comfort], schedule
    )
    return np.where(np.isnan(schedule), np.nan, target)
