"""Closed-loop simulation of a thermostat, an emitter and a bank of thermal lags.

The room is linear, so its temperature is a reference trajectory plus the response to the duty
beyond the reference duty. Pretraining differentiates through this code.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..core.constants import STEPS_PER_HOUR

type Tensor = Any
"""A numpy array in inference, and a JAX array in training."""

RESPONSE_HOURS = (0.15, 0.6, 2.5, 10.0, 50.0)
"""The time constants of the lag bank."""
TYPICAL_GAINS = np.array([0.5, 1.2, 2, 4, 14], np.float32)
"""The prior of `ThermalModel.gains`."""
LONG_RESPONSE_HOURS = (*RESPONSE_HOURS, 120.0)
"""With one more lag, which a model has only for a simulation beyond the network's horizon."""
LAG_RATES = (1 - np.exp(-1 / (STEPS_PER_HOUR * np.array(LONG_RESPONSE_HOURS)))).astype(np.float32)
"""The fraction of the distance to its input that each lag covers in a step."""
MODE_SIGNS = np.array([1, -1], np.float32)
"""The sign of the effect of heating and of cooling."""
DUTY_AT_SETPOINT = 0.3


class ThermalModel(NamedTuple):
    """A room, its plant and its thermostat over the horizon."""

    temperature: Tensor
    """(step, batch): the reference trajectory, in K from the latest reading."""
    duty: Tensor
    """(step, batch, mode): the duty that produces the reference trajectory."""
    gains: Tensor
    """(batch, mode, lag): K at full duty through each of `RESPONSE_HOURS`."""
    emitter_hours: Tensor
    """(batch, mode): the emitter's time constant."""
    proportional_band: Tensor
    """(batch, mode): the control error that changes the duty by 1, in K."""
    run_time_gain: Tensor
    """(batch, mode): the reported run time per unit of duty."""
    offset: Tensor
    """(step, batch, mode): how far past its setpoint the thermostat regulates the sensor, in K."""
    max_duty: Tensor
    """(step, batch, mode)."""
    full_power: Tensor
    """(step, batch, mode): kW at full duty."""
    interval_terms: Tensor
    """(step, batch, term): the coefficients of `_compute_half_width`."""


class Trajectory(NamedTuple):
    """The result of simulating plans."""

    temperature: Tensor
    """(step, plan, batch), in K from the latest reading."""
    half_width: Tensor
    """(step, plan, batch): of the 80% prediction interval."""
    duty: Tensor
    """(step, plan, batch, mode)."""
    run_time: Tensor
    """(step, plan, batch, mode)."""
    power: Tensor
    """(step, plan, batch, mode), in kW."""


def scan_numpy(step: Callable[..., Any], state: Any, series: tuple[Any, ...]) -> tuple[Any, Any]:
    """Implement `jax.lax.scan` for numpy."""
    outputs = []
    for inputs in zip(*series, strict=True):
        state, output = step(state, inputs)
        outputs.append(output)
    return state, tuple(map(np.array, zip(*outputs, strict=True)))


def convolve_response(xp: Any, impulse_response: Tensor, run_time: Tensor) -> Tensor:
    """Convolve two arrays of (batch, mode, hour), and sum the modes to (batch, hour)."""
    hours = np.arange(impulse_response.shape[-1])
    delays = hours[:, None] - hours
    toeplitz = xp.take(impulse_response, np.abs(delays), axis=-1) * (delays >= 0)
    return (toeplitz @ run_time[..., None]).sum(axis=(1, 3))


def compute_reference_setpoints(model: ThermalModel) -> Tensor:
    """Return (step, batch, mode): the setpoints that reproduce the reference trajectory."""
    control_error = (model.duty - DUTY_AT_SETPOINT) * model.proportional_band - model.offset
    return model.temperature[..., None] + MODE_SIGNS * control_error


def _integrate_loop(
    xp: Any, scan: Callable[..., Any], model: ThermalModel, demand: Tensor, max_duty: Tensor
) -> tuple[Tensor, Tensor]:
    """Return the deviation from the reference trajectory in K, and the duty.

    `demand` (step, plan, batch, mode) is the duty that the thermostat requests on the reference
    trajectory, times the proportional band. The step is implicit: the thermostat acts on the
    temperature at the end of the step, so it holds a setpoint without oscillating, as a real one
    with a short cycle does.
    """
    emitter_rate = 1 - xp.exp(-1 / (STEPS_PER_HOUR * model.emitter_hours))
    lag_rates = LAG_RATES[: model.gains.shape[-1]]
    # The K by which a unit of emitter output changes the temperature within the step.
    direct_gain = MODE_SIGNS * (model.gains * lag_rates).sum(axis=-1)
    # The loop works in increments of the emitter's output: duty times `emitter_rate`.
    reference_increments = emitter_rate * model.duty[:, None]
    reference_effect = (direct_gain * reference_increments).sum(axis=-1, keepdims=True)
    loop_gain = emitter_rate / (model.proportional_band + emitter_rate * xp.abs(direct_gain))
    requested_increments = loop_gain * (demand + MODE_SIGNS * reference_effect)

    # The K that a unit of output carries into the next step: through the emitter, then each lag.
    emitter_carry = (direct_gain * (1 - emitter_rate))[..., None]
    lag_carry = MODE_SIGNS[:, None] * model.gains * lag_rates * (1 - lag_rates)
    carry_gains = xp.concatenate([emitter_carry, lag_carry], axis=-1)

    # The constants are broadcast once, because numpy is twice as fast on equal shapes.
    initial_output = xp.zeros_like(demand[0])  # (plan, batch, mode)
    initial_carry = initial_output[..., None] * carry_gains  # (plan, batch, mode, 1 + lag)
    feedback_gain = initial_output + MODE_SIGNS * loop_gain
    emitter_retention = initial_output + 1 - emitter_rate
    carry_retention = initial_carry + np.r_[np.float32(0), 1 - lag_rates]

    def advance_step(state: Any, inputs: Any) -> tuple[Any, Any]:
        output, carry = state
        requested, maximum, reference = inputs
        carried = carry.sum(axis=(2, 3))[..., None]
        increment = xp.minimum(xp.maximum(requested - feedback_gain * carried, 0), maximum)
        output = emitter_retention * output + increment - reference
        carry = carry_retention * carry + carry_gains * output[..., None]
        return (output, carry), (carried, increment)

    inputs = (requested_increments, emitter_rate * max_duty, reference_increments + 0 * max_duty)
    _, (carried, increments) = scan(advance_step, (initial_output, initial_carry), inputs)
    direct_effect = (direct_gain * (increments - reference_increments)).sum(axis=-1)
    return carried[..., 0] + direct_effect, increments / emitter_rate


def _compute_half_width(
    xp: Any, model: ThermalModel, setpoints: Tensor, is_on: Tensor, temperature: Tensor
) -> Tensor:
    """Return the interval's half width: narrow at a setpoint, wide far from the reference."""
    control_error = setpoints + model.offset[:, None] * MODE_SIGNS - temperature[..., None]
    relative_error = control_error / (model.proportional_band + 0.7)
    regulation = (is_on / (1 + xp.square(xp.square(relative_error)))).max(axis=-1)
    slope = xp.abs(xp.diff(temperature, axis=0, prepend=0 * temperature[:1]))
    deviation = xp.abs(temperature - model.temperature[:, None])
    terms = model.interval_terms[:, None].transpose(3, 0, 1, 2)
    free_width, regulated_width, free_deviation_gain, slope_gain, deviation_gain = terms
    return (
        (1 - regulation) * (free_width + free_deviation_gain * deviation)
        + regulation * regulated_width
        + 2 * slope_gain * slope
        + 0.2 * deviation_gain * deviation
    )


def simulate_closed_loop(
    xp: Any, scan: Callable[..., Any], model: ThermalModel, setpoints: Tensor, is_on: Tensor
) -> Trajectory:
    """Simulate `setpoints` (step, plan, batch, mode), in K from the latest reading."""
    reference = model.temperature[:, None]
    control_error = MODE_SIGNS * (setpoints - reference[..., None]) + model.offset[:, None]
    demand = control_error + DUTY_AT_SETPOINT * model.proportional_band
    deviation, duty = _integrate_loop(xp, scan, model, demand, model.max_duty[:, None] * is_on)
    temperature = reference + deviation
    return Trajectory(
        temperature=temperature,
        half_width=_compute_half_width(xp, model, setpoints, is_on, temperature),
        duty=duty,
        run_time=xp.minimum(duty * model.run_time_gain, 1),
        power=duty * model.full_power[:, None],
    )
