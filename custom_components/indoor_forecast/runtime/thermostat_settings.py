"""Read the setpoints that a thermostat shows, and those that it accepts."""

from collections.abc import Sequence
from math import inf, isfinite

import numpy as np

from homeassistant.const import UnitOfTemperature
from homeassistant.core import HomeAssistant, State

from ..const import CONF_THERMOSTATS
from ..helpers.units import TemperatureFormatter
from ..model.core.types import Floats
from ..model.planning.optimizer.request import SetpointLimits
from ..model.preprocessing.climate import parse_climate_state
from ..sources.parsers import parse_float, parse_temperature
from ..sources.roles import Source


def read_setpoints(hass: HomeAssistant, state: State | None) -> Floats | None:
    """Return the (mode,) setpoints in °C, with NaN for off; None if the state is unavailable."""
    if state is None:
        return None
    device = Source(CONF_THERMOSTATS, state.entity_id).get_device(hass)
    values = parse_climate_state(state.state, state.attributes, device)
    if not isfinite(values.regulates):
        return None
    return np.array([values.heat_setpoint, values.cool_setpoint])


def read_target_offset(hass: HomeAssistant, entity_ids: Sequence[str], mode: int) -> float:
    """Return the kelvin from a mode's setpoint to the target that the thermostat is sent.

    That is 0, except on a device that both heats and cools around a single target.
    """
    for state in filter(None, map(hass.states.get, entity_ids)):
        unit = hass.config.units.temperature_unit
        target = parse_temperature(state.attributes.get("temperature"), unit)
        setpoints = read_setpoints(hass, state)
        if setpoints is not None and isfinite(offset := target - setpoints[mode]):
            return round(float(offset), 2)
    return 0.0


def read_limits(hass: HomeAssistant, entity_ids: Sequence[str]) -> SetpointLimits:
    """Return the coarsest step and the narrowest range of the thermostats."""
    formatter = TemperatureFormatter(hass)
    default_step = 1.0 if formatter.unit == UnitOfTemperature.FAHRENHEIT else 0.5
    steps, minimum, maximum = [], -inf, inf
    for entity_id in entity_ids:
        state = hass.states.get(entity_id)
        step = parse_float(state and state.attributes.get("target_temp_step"), 0.01, 5)
        steps.append(step if isfinite(step) else default_step)
        low, high = Source(CONF_THERMOSTATS, entity_id).get_device(hass).setpoint_range
        minimum, maximum = float(np.fmax(minimum, low)), float(np.fmin(maximum, high))
    return SetpointLimits(formatter.to_kelvin(max(steps)), minimum, maximum)
