"""Reduce a room's learned physics to a state-space model of one HVAC mode.

Temperatures here are signed: they are negated for cooling, so that a higher value always
demands more of the plant. The state is the emitter's output, then the thermal lags in kelvin.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.constants import STEPS_PER_HOUR
from ...core.time_series import replace_nan
from ...core.types import Floats
from ...forecaster.thermal_model import DUTY_AT_SETPOINT, RESPONSE_HOURS


@dataclass(frozen=True)
class Thermostat:
    """A proportional approximation of a thermostat, in kelvin on the room's sensor."""

    offset: float
    proportional_band: float
    ripple: float
    """The standard deviation of the temperature while the thermostat regulates."""

    def compute_duty[T: (float, Floats)](self, error: T, step_gain: float = 0.0) -> T:
        """Return the unclipped duty for `error`, the setpoint minus the temperature.

        `step_gain` is the part of that error which one step at full duty removes.
        """
        bias = self.offset + DUTY_AT_SETPOINT * self.proportional_band
        return (error + bias) / (self.proportional_band + step_gain)


@dataclass(frozen=True)
class PlantDynamics:
    """The linear response of the temperature to the duty."""

    transition: Floats
    """(state, state): a row vector of states times this matrix is the next step's state."""
    input_gain: Floats
    """(state,): the change of state from one step at full duty."""
    output_gain: Floats
    """(state,): a state times this vector is the temperature."""

    @classmethod
    def from_gains(cls, gains: Floats, emitter_hours: float) -> PlantDynamics:
        """Build an emitter lag in series with a bank of lags; `gains` is in kelvin at full duty."""
        decay = np.exp(-1 / (STEPS_PER_HOUR * np.r_[emitter_hours, RESPONSE_HOURS]))
        emitter_gain = np.r_[1, gains * (1 - decay[1:])]
        transition = np.diag(decay)
        transition[0] = decay[0] * emitter_gain
        return cls(transition, (1 - decay[0]) * emitter_gain, np.r_[0, np.ones(len(gains))])

    @cached_property
    def step_gain(self) -> float:
        """The temperature change at the end of one step at full duty, in kelvin."""
        return float(self.input_gain @ self.output_gain)

    @cached_property
    def steady_gain(self) -> float:
        """The temperature change after an unlimited time at full duty, in kelvin."""
        identity = np.eye(len(self.transition))
        return float(
            self.input_gain @ np.linalg.solve(identity - self.transition, self.output_gain)
        )

    def compute_impulse_response(self, step_count: int) -> Floats:
        """Return the temperature in each of `step_count` steps, after full duty in the first."""
        states = self.input_gain[None]
        power = self.transition
        while len(states) < step_count:
            states = np.concatenate([states, states @ power])
            power = power @ power
        return np.asarray(states[:step_count] @ self.output_gain)

    def compute_response(self, duty: Floats) -> Floats:
        """Return the temperature change that `duty` causes, from a zero state."""
        return np.convolve(duty, self.compute_impulse_response(len(duty)))[: len(duty)]


@dataclass(frozen=True)
class Simulation:
    """The result of running several plans."""

    duty: Floats
    temperature: Floats
    """With `duty`, (step, plan)."""


@dataclass(frozen=True)
class ControlModel:
    """A room and its thermostat over consecutive steps. Every array has the shape (step,)."""

    dynamics: PlantDynamics
    thermostat: Thermostat
    free_temperature: Floats
    """The temperature at the end of each step, with the plant off from the first step on."""
    max_duty: Floats
    full_load: Floats
    """The load of one step at full duty: kWh or, without a meter, hours of run time."""

    def advance_state(
        self, step: int, states: Floats, setpoints: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Run one step from `states` (plan, state), under `setpoints` (plan or 1, choice).

        Return the states with the plant off (plan, state), then the duty and the temperature
        (plan, choice). The next state is the first plus the duty times `dynamics.input_gain`.
        """
        dynamics = self.dynamics
        decayed = states @ dynamics.transition
        coasting = (decayed @ dynamics.output_gain + self.free_temperature[step])[:, None]
        duty = self.thermostat.compute_duty(setpoints - coasting, dynamics.step_gain)
        duty = np.minimum(np.maximum(duty, 0), self.max_duty[step])
        return decayed, duty, coasting + dynamics.step_gain * duty

    def simulate(self, setpoints: Floats, past_duty: Floats | None = None) -> Simulation:
        """Run `setpoints` (step, plan), with NaN for off, after the steps of `past_duty`."""
        past_duty = setpoints[:0] if past_duty is None else past_duty
        setpoints = replace_nan(setpoints, -np.inf)
        duty = np.concatenate([past_duty, np.zeros(setpoints.shape)])
        temperature = np.empty(setpoints.shape)
        # In reverse, so that the last `step` values weight the duties before that step.
        response = self.dynamics.compute_impulse_response(len(duty))[:0:-1].copy()
        step_gain, max_duty = self.dynamics.step_gain, self.max_duty.tolist()
        free_temperature = self.free_temperature.tolist()
        # With so few plans, scalars are several times faster than arrays.
        for plan, plan_duty in enumerate(duty.T):
            for index, setpoint in enumerate(setpoints[:, plan].tolist()):
                step = len(past_duty) + index
                stored_heat = float(response[len(response) - step :].dot(plan_duty[:step]))
                coasting = free_temperature[step] + stored_heat
                demand = self.thermostat.compute_duty(setpoint - coasting, step_gain)
                plan_duty[step] = step_duty = min(max(demand, 0), max_duty[step])
                temperature[index, plan] = coasting + step_gain * step_duty
        return Simulation(duty[len(past_duty) :], temperature)
