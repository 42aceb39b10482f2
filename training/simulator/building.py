"""Sampling of buildings with their plant and controls, and of their exogenous inputs.

Conductances are multiples of the room's total loss to outdoors, so heat flows are in kelvin of
steady-state warming, and heat capacities are in hours.
"""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from indoor_forecast_model.core.types import Floats

from .household import Household
from .sampler import Sampler, apply_lag
from .weather import SimulatedWeather


class ArrayRecord:
    """Arrays that are indexed together."""

    def __getitem__(self, index: Any) -> Self:
        return type(self)(*(getattr(self, field.name)[index] for field in fields(self)))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Building(ArrayRecord):
    """The parameters, each with a value per home."""

    is_single_zone: NDArray[np.bool_]
    """One plant serves the dwelling. Other rooms have a valve and heated neighbours."""
    has_remote_thermostat: NDArray[np.bool_]
    """The room is one of several, and the thermostat is in the hall."""
    hall_sensor_weight: Floats
    """The weight of the hall's temperature in the thermostat's reading."""
    hall_capacity: Floats
    heating_fraction: Floats
    cooling_fraction: Floats
    """The plant's output to the room, relative to that to the hall."""
    air_capacity: Floats
    surface_capacity: Floats
    structure_capacity: Floats
    air_to_surface: Floats
    surface_to_structure: Floats
    infiltration: Floats
    neighbour_conductance: Floats
    heating_capacity: Floats
    cooling_capacity: Floats
    emitter_hours: Floats
    radiant_fraction: Floats
    """The fraction of the heater's output that goes to surfaces."""
    is_on_off: NDArray[np.bool_]
    """The controller switches with hysteresis. Others are proportional or PI."""
    control_band: Floats
    integral_rate: Floats
    self_heating: Floats
    """The thermostat's bias at full heat, in K."""
    compensation_weight: Floats
    """The weight of weather compensation against the thermostat."""
    sensor_hours: Floats
    sensor_plant_coupling: Floats
    """The room sensor's bias at full heat, in K."""


@dataclass(frozen=True)
class ExogenousInputs(ArrayRecord):
    """The inputs of the heat balance as (step, home), constant during each step."""

    outdoor: Floats
    neighbour_temperature: Floats
    ventilation: Floats
    venting_threshold: Floats
    air_gains: Floats
    surface_gains: Floats
    hall_gains: Floats
    heat_setpoint: Floats
    cool_setpoint: Floats
    thermostat_offset: Floats
    heat_limit: Floats
    compensation_demand: Floats


def sample_building(sampler: Sampler, weather: SimulatedWeather) -> Building:
    """Sample each home's envelope, plant and controls."""
    is_single_zone = sampler.bernoulli(0.6)
    has_remote_thermostat = is_single_zone & sampler.bernoulli(0.42)
    zone_fraction = np.where(
        sampler.bernoulli(0.15), sampler.log_uniform(0.05, 0.6), sampler.log_uniform(0.55, 1.35)
    )
    capacity = sampler.log_uniform(11, 300)
    capacity = capacity * np.where(is_single_zone, 1, sampler.log_uniform(1, 2.5))
    emitter_hours = sampler.choice({0.08: 0.37, 0.45: 0.5, 3.0: 0.13}) * sampler.log_uniform(0.5, 2)
    design_lift = np.maximum(20 - weather.temperature.mean(axis=0), 6) + sampler.uniform(3, 14)
    is_on_off = sampler.bernoulli(0.45)
    # A house's furnace may be oversized, and a radiator in a warm block undersized.
    oversizing = np.where(sampler.bernoulli(0.25), sampler.log_uniform(1, 3.3), 1)
    sizing = np.where(is_single_zone, oversizing, 1 / oversizing)
    air = capacity * sampler.log_uniform(0.015, 0.16)
    surface = capacity * sampler.uniform(0.12, 0.5)
    hall_weight = np.where(sampler.bernoulli(0.25), sampler.uniform(0.4, 0.9), 1)
    return Building(
        is_single_zone=is_single_zone,
        has_remote_thermostat=has_remote_thermostat,
        hall_sensor_weight=has_remote_thermostat * hall_weight,
        hall_capacity=capacity * sampler.log_uniform(0.4, 1.8),
        heating_fraction=np.where(has_remote_thermostat, zone_fraction, 1),
        cooling_fraction=np.where(
            has_remote_thermostat, zone_fraction * sampler.log_uniform(0.5, 1.3), 1
        ),
        air_capacity=np.maximum(air, 0.5),
        surface_capacity=np.maximum(surface, 2.5),
        structure_capacity=capacity - surface,
        air_to_surface=sampler.log_uniform(3, 22),
        surface_to_structure=sampler.log_uniform(1.5, 12),
        infiltration=sampler.uniform(0.2, 0.8),
        neighbour_conductance=np.where(
            is_single_zone & ~has_remote_thermostat,
            sampler.log_uniform(0.02, 0.3),
            sampler.log_uniform(0.2, 4),
        ),
        heating_capacity=design_lift * sampler.log_uniform(0.7, 3.2) * sizing,
        cooling_capacity=sampler.log_uniform(11, 60) * np.sqrt(sizing),
        emitter_hours=emitter_hours,
        radiant_fraction=np.clip(
            0.3 + 0.2 * np.log(emitter_hours / 0.45) + sampler.normal(0, 0.1), 0, 0.9
        ),
        is_on_off=is_on_off,
        control_band=np.where(
            is_on_off, sampler.log_uniform(0.2, 1.3), sampler.log_uniform(0.4, 3.5)
        ),
        integral_rate=sampler.log_uniform(0.1, 1.5) * (sampler.bernoulli(0.5) & ~is_on_off),
        self_heating=sampler.log_uniform(0.3, 4)
        * sampler.bernoulli(np.where(is_single_zone, 0.2, 0.6)),
        compensation_weight=sampler.uniform(0.6, 1) * sampler.bernoulli(0.08),
        sensor_hours=sampler.log_uniform(0.04, 0.7),
        sensor_plant_coupling=sampler.log_uniform(0.1, 1.5) * sampler.bernoulli(0.3),
    )


def _sample_supply(sampler: Sampler, building: Building, weather: SimulatedWeather) -> Floats:
    """Sample the available fraction of the heater's capacity."""
    # An open valve delivers heat only while the shared boiler runs.
    mean_supply = sampler.uniform(0.5, 1.2)
    variation = sampler.sample_disturbance(sampler.log_uniform(1.5, 60))
    supply = np.clip(mean_supply + 0.5 * variation, 0, 1)
    supply *= apply_lag(weather.temperature, sampler.log_uniform(2, 48)) < sampler.normal(15, 3)
    supply = np.where(sampler.bernoulli(np.where(building.is_single_zone, 0.03, 0.3)), supply, 1)
    # A heater's output changes permanently when someone adjusts the boiler or bleeds a radiator.
    log_factor = sampler.bernoulli(0.15) * sampler.sample_jumps(12) / 2
    return np.asarray(supply * np.minimum(np.exp(log_factor), 1))


def sample_inputs(
    sampler: Sampler, building: Building, weather: SimulatedWeather, household: Household
) -> ExogenousInputs:
    """Sample the heat flows and control disturbances that act on each room."""
    shading = np.exp(sampler.uniform(0, 0.35) * sampler.sample_disturbance(12))
    sun = weather.window_sun * sampler.log_uniform(2, 40) * shading
    convective_fraction = sampler.uniform(0.1, 0.6)
    sol_air = apply_lag(weather.temperature + sun, sampler.log_uniform(8, 150))
    neighbour_setpoint = np.fmax(np.nan_to_num(household.heat_setpoint, nan=14), 14)
    neighbour_setpoint = apply_lag(neighbour_setpoint, sampler.log_uniform(1, 40))
    neighbour_setpoint = neighbour_setpoint - sampler.uniform(-1, 3)
    summer_excess = sampler.uniform(0.3, 0.9) * (sol_air - sampler.normal(15, 2))
    neighbour_temperature = neighbour_setpoint + np.maximum(summer_excess, 0)
    neighbour_std = sampler.log_uniform(0.2, 1.2)
    neighbour_temperature += neighbour_std * sampler.sample_disturbance(
        sampler.log_uniform(10, 150)
    )
    # A thermostat in another room, or on a radiator, measures a different temperature.
    has_offset = sampler.bernoulli(np.where(building.is_single_zone, 0.3, 0.75))
    offset = sampler.normal(0, sampler.log_uniform(0.5, 2.2))
    drift_std = sampler.log_uniform(0.15, 1.4)
    offset = offset + drift_std * sampler.sample_disturbance(sampler.log_uniform(3, 100))
    jump_std = sampler.disturbance_scale * sampler.bernoulli(0.25)
    offset += jump_std * sampler.sample_jumps(sampler.log_uniform(0.5, 15))
    offset += sampler.normal(0, 0.04) * (sol_air - sol_air.mean(axis=0))
    local_gains = sun + household.gains - household.gains.mean(axis=0)
    offset -= sampler.uniform(0, 0.08) * apply_lag(local_gains, 2)
    lift = sampler.normal(18, 2) - apply_lag(weather.temperature, 3)
    demand = np.clip(lift / building.heating_capacity, 0, 1)
    flow_limit = np.minimum(demand * sampler.uniform(1.2, 3) + 0.15, 1)
    supply = _sample_supply(sampler, building, weather)
    hall_gains = sampler.uniform(0, 0.8) * household.gains + sampler.log_uniform(1, 4) * (
        1 + sampler.sample_disturbance(8) / 2
    )
    hall_gains += (
        sampler.uniform(0, 0.5) * sun + sampler.log_uniform(1, 14) * weather.irradiance / 1000
    )
    return ExogenousInputs(
        outdoor=weather.temperature + sampler.log_uniform(0.2, 1.2) * sampler.sample_disturbance(5),
        neighbour_temperature=neighbour_temperature,
        ventilation=building.infiltration * weather.wind**0.6
        + household.window * sampler.log_uniform(0.7, 8),
        venting_threshold=np.where(
            np.isnan(household.cool_setpoint), household.venting_threshold, np.float32(99)
        ),
        air_gains=0.7 * household.gains + convective_fraction * sun,
        surface_gains=0.3 * household.gains + (1 - convective_fraction) * sun,
        hall_gains=hall_gains,
        heat_setpoint=household.heat_setpoint,
        cool_setpoint=household.cool_setpoint,
        thermostat_offset=has_offset * offset,
        heat_limit=household.timer * supply * np.where(sampler.bernoulli(0.25), flow_limit, 1),
        compensation_demand=demand,
    )
