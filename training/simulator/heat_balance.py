"""The heat balance of a three-node room (air, surfaces, structure) beside a two-node hall.

The air nodes are fast, so their steps are implicit.
"""

from dataclasses import dataclass

import numpy as np

from indoor_forecast_model.core.constants import STEPS_PER_HOUR
from indoor_forecast_model.core.types import Floats

from .building import Building, ExogenousInputs

SUBSTEP_COUNT = 3
SUBSTEP_HOURS = 1 / (STEPS_PER_HOUR * SUBSTEP_COUNT)


@dataclass(frozen=True)
class ThermalTrajectory:
    """The true series as (step, home), and the full `states` as (step, state, home)."""

    temperature: Floats
    heating: Floats
    cooling: Floats
    states: Floats


@dataclass
class _State:
    """The temperatures in °C, and the plant's state from 0 to 1, each as (home,)."""

    air: Floats
    surface: Floats
    structure: Floats
    sensor: Floats
    hall: Floats
    hall_mass: Floats
    emitter: Floats
    heat_demand: Floats
    cool_demand: Floats
    heat_integral: Floats
    cool_integral: Floats


def build_initial_state(temperature: Floats) -> Floats:
    """Return (state, home) for a room at a uniform `temperature`, with its plant idle."""
    return np.stack([temperature] * 6 + [np.zeros_like(temperature)] * 5)


def _run_controller(
    building: Building, error_kelvin: Floats, previous_output: Floats, integral: Floats
) -> tuple[Floats, Floats]:
    """Return the output of an on-off or PI controller, and its integral."""
    error = error_kelvin / building.control_band
    integral = integral + building.integral_rate * SUBSTEP_HOURS * error
    integral = np.minimum(np.maximum(integral, -0.5), 0.5)
    modulated = np.minimum(np.maximum(error + 0.5 + integral, 0), 1)
    return np.where(building.is_on_off, error + previous_output > 0.5, modulated), integral


def _advance_plant(building: Building, inputs: ExogenousInputs, state: _State) -> Floats:
    """Advance the thermostat and the emitter, and return the heating duty."""
    heat_setpoint = np.fmax(inputs.heat_setpoint, -99)
    cool_setpoint = np.fmin(inputs.cool_setpoint, 99)
    measured = (state.air + state.sensor) / 2
    measured += building.hall_sensor_weight * (state.hall - measured) + inputs.thermostat_offset
    measured += building.self_heating * state.emitter
    state.heat_demand, state.heat_integral = _run_controller(
        building, heat_setpoint - measured, state.heat_demand, state.heat_integral
    )
    state.cool_demand, state.cool_integral = _run_controller(
        building, measured - cool_setpoint, state.cool_demand, state.cool_integral
    )

    weight = building.compensation_weight
    curve_shift = np.minimum(np.maximum(1 + (heat_setpoint - 20.5) / 7, 0), 2)
    demand = state.heat_demand * (1 - weight) + weight * inputs.compensation_demand * curve_shift
    duty: Floats = np.minimum(demand, 1) * inputs.heat_limit
    emitter_rate = 1 - np.exp(-SUBSTEP_HOURS / building.emitter_hours)
    state.emitter = state.emitter + emitter_rate * (duty - state.emitter)
    return duty


def _compute_plant_flows(building: Building, state: _State) -> tuple[Floats, Floats, Floats]:
    """Return the radiant heating, the convective heating and the cooling."""
    heating = building.heating_capacity * state.emitter
    radiant = heating * building.radiant_fraction
    return radiant, heating - radiant, building.cooling_capacity * state.cool_demand


def _advance_hall(building: Building, inputs: ExogenousInputs, state: _State) -> None:
    radiant, convective, cooling = _compute_plant_flows(building, state)
    inertia = building.air_capacity / SUBSTEP_HOURS
    coupling = building.air_to_surface * np.float32(0.7)
    inflow = building.infiltration * inputs.outdoor + inputs.hall_gains / 2
    air_heat = inertia * state.hall + coupling * state.hall_mass + inflow + convective - cooling
    state.hall = air_heat / (inertia + coupling + building.infiltration)

    wall_loss = (1 - building.infiltration) * (state.hall_mass - inputs.outdoor)
    mass_flow = coupling * (state.hall - state.hall_mass) - wall_loss
    mass_flow += radiant + inputs.hall_gains / 2
    mass_inertia = building.hall_capacity / SUBSTEP_HOURS + coupling
    state.hall_mass = state.hall_mass + mass_flow / mass_inertia


def _advance_room(
    building: Building,
    inputs: ExogenousInputs,
    state: _State,
    ventilation: Floats,
    adjacent_temperature: Floats,
) -> None:
    radiant, convective, cooling = _compute_plant_flows(building, state)
    inertia = building.air_capacity / SUBSTEP_HOURS
    # Half of the conductance to adjacent rooms is at the air, and half at the structure.
    adjacent_conductance = building.neighbour_conductance / 2
    inflow = ventilation * inputs.outdoor + adjacent_conductance * adjacent_temperature
    inflow += inputs.air_gains
    plant_flow = convective * building.heating_fraction - cooling * building.cooling_fraction
    air_heat = inertia * state.air + building.air_to_surface * state.surface + inflow + plant_flow
    state.air = air_heat / (inertia + building.air_to_surface + ventilation + adjacent_conductance)

    convection = building.air_to_surface * (state.air - state.surface)
    conduction = building.surface_to_structure * (state.surface - state.structure)
    surface_flow = convection + radiant * building.heating_fraction + inputs.surface_gains
    surface_flow -= conduction
    state.surface = state.surface + SUBSTEP_HOURS * surface_flow / building.surface_capacity

    loss = (1 - building.infiltration) * (state.structure - inputs.outdoor)
    loss += adjacent_conductance * (state.structure - adjacent_temperature)
    structure_change = SUBSTEP_HOURS * (conduction - loss) / building.structure_capacity
    state.structure = state.structure + structure_change

    sensor_bias = building.sensor_plant_coupling * (state.emitter - state.cool_demand)
    sensor_rate = 1 - np.exp(-SUBSTEP_HOURS / building.sensor_hours)
    state.sensor = state.sensor + sensor_rate * (state.air + sensor_bias - state.sensor)


def integrate_heat_balance(
    building: Building, inputs: ExogenousInputs, initial_state: Floats
) -> ThermalTrajectory:
    """Integrate every home from `initial_state` (state, home)."""
    state = _State(*initial_state)
    states = np.empty((len(inputs.outdoor), *initial_state.shape), np.float32)
    temperature, heating, cooling = np.zeros((3, *inputs.outdoor.shape), np.float32)
    for step in range(len(states)):
        current = inputs[step]
        excess = state.air - np.maximum(current.venting_threshold, current.outdoor)
        ventilation = current.ventilation + 2 * np.minimum(np.maximum(excess, 0), 2)
        adjacent = np.where(
            building.has_remote_thermostat, state.hall, current.neighbour_temperature
        )
        for _ in range(SUBSTEP_COUNT):
            heating[step] += _advance_plant(building, current, state)
            cooling[step] += state.cool_demand
            _advance_hall(building, current, state)
            _advance_room(building, current, state, ventilation, adjacent)
        temperature[step] = state.sensor
        states[step] = tuple(vars(state).values())
    return ThermalTrajectory(temperature, heating / SUBSTEP_COUNT, cooling / SUBSTEP_COUNT, states)
