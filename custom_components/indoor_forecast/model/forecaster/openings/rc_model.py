"""A room as two thermal nodes, air and mass, with a window and blinds.

Conductances are relative to the one between air and mass, about 400 W/K in a typical room. Heat
flows are therefore in kelvin, and heat capacities in hours.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ...core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ...core.types import Floats
from .inputs import BLINDS, WINDOW, Drivers

type Values = Any
"""A float, or an array with a batch of parameter sets or of schedules on its last axis."""

_NEIGHBOUR_CELSIUS = 22.0
_STACK_REFERENCE_KELVIN = 5.0
"""The indoor-outdoor difference at which a window has its nominal conductance."""
_MAX_MASS_RATE = 0.15
"""Keeps the cumulative sum in `estimate_mass_temperature` from overflowing in 28 days."""


class _Prior(NamedTuple):
    """A normal prior on the unconstrained values that `constrain` maps to a parameter."""

    mean: list[float]
    std: list[float]
    constrain: Callable[[Floats], Floats]


def _build_positive_prior(*medians: float, log_std: float = 1.0) -> _Prior:
    return _Prior(np.log(medians).tolist(), [log_std] * len(medians), np.exp)


def _build_fraction_prior(logit_std: float = 1.0) -> _Prior:
    return _Prior([0.0], [logit_std], lambda logit: 1 / (1 + np.exp(-logit)))


# Round figures for a room with 2.5 m² of glass, one openable window and a 1.5 kW radiator.
# The order is that of the stored parameter vector.
_PRIORS = {
    "air_capacity": _build_positive_prior(0.4),
    "mass_capacity": _build_positive_prior(8),
    "air_conductance": _build_positive_prior(0.06),
    "wall_conductance": _build_positive_prior(0.06),
    "neighbour_conductance": _build_positive_prior(0.03),
    "window_conductance": _build_positive_prior(0.35, log_std=0.8),
    "stack_fraction": _build_fraction_prior(1.5),
    "shading_fraction": _build_fraction_prior(),
    "convective_fraction": _build_fraction_prior(),
    "roof_gain": _build_positive_prior(0.5, log_std=1.2),
    "solar_gains": _build_positive_prior(1, 1, 1, 0.5, 3.5),
    "plant_gains": _build_positive_prior(4, 4),
    "activity_gains": _Prior([0.4, 0, 0, 0, 0, 0], [1, 0.3, 0.3, 0.2, 0.2, 0.3], np.asarray),
}
PRIOR_MEAN = np.concatenate([prior.mean for prior in _PRIORS.values()])
PRIOR_STD = np.concatenate([prior.std for prior in _PRIORS.values()])
_BOUNDARIES = np.cumsum([len(prior.mean) for prior in _PRIORS.values()])[:-1]


class HeatFlows(NamedTuple):
    """The heat into each node, apart from what depends on the nodes' own temperatures."""

    air: Values
    mass: Values


class RcModel(NamedTuple):
    """The parameters of one room, or a batch of parameter sets on the last axis."""

    air_capacity: Values
    mass_capacity: Values
    air_conductance: Values
    """From the air to outdoors: glazing and infiltration."""
    wall_conductance: Values
    neighbour_conductance: Values
    window_conductance: Values
    stack_fraction: Values
    """The weight of buoyancy, against wind, in the air flow through an open window."""
    shading_fraction: Values
    """The fraction of the sun through the glass that closed blinds keep out."""
    convective_fraction: Values
    """The fraction of the sun through the glass that heats the air, and not the mass."""
    roof_gain: Values
    solar_gains: Values
    """By component of `Drivers.facade_irradiance`."""
    plant_gains: Values
    """By mode, at full duty."""
    activity_gains: Values
    """By term of `Drivers.activity`."""

    @classmethod
    def from_vector(cls, vector: Floats) -> Self:
        """Decode unconstrained values, given as (parameter,) or (parameter, batch)."""
        parts = np.split(vector, _BOUNDARIES)
        values = {
            name: prior.constrain(part if len(part) > 1 else part[0])
            for (name, prior), part in zip(_PRIORS.items(), parts, strict=True)
        }
        return cls(**values)

    def compute_window_conductance(self, temperature_difference: Values) -> Values:
        """Return the conductance of the open window, which buoyancy raises as a square root."""
        buoyancy = abs(temperature_difference) / _STACK_REFERENCE_KELVIN
        return self.window_conductance * (1 + self.stack_fraction * (buoyancy - 1)) ** 0.5

    def split_solar_gain(self, solar_gain: Values) -> HeatFlows:
        """Distribute the sun through the glass to the nodes."""
        air = self.convective_fraction * solar_gain
        return HeatFlows(air, solar_gain - air)

    def advance_state(
        self, air: Values, mass: Values, flows: HeatFlows, window_open: Values, outdoor: Values
    ) -> tuple[Values, Values]:
        """Advance the temperatures of both nodes by one implicit Euler step."""
        window = window_open * self.compute_window_conductance(air - outdoor)
        inertia = STEPS_PER_HOUR * self.air_capacity
        air = inertia * air + mass + flows.air + window * outdoor
        air = air / (inertia + 1 + self.air_conductance + window)
        inertia = STEPS_PER_HOUR * self.mass_capacity
        return air, (inertia * mass + air + flows.mass) / (inertia + self._mass_conductance)

    @property
    def _mass_conductance(self) -> Values:
        return 1 + self.wall_conductance + self.neighbour_conductance

    def estimate_mass_temperature(self, air: Floats, mass_flow: Floats) -> Floats:
        """Filter the measured air temperature into that of the mass, as (step, batch)."""
        conductance = self._mass_conductance
        rate = conductance / (conductance + STEPS_PER_HOUR * self.mass_capacity)
        rate = np.minimum(rate, _MAX_MASS_RATE)
        growth = np.exp(-np.log1p(-rate) * np.arange(1, len(air) + 1)[:, None])
        equilibrium = (air[:, None] + mass_flow) / conductance
        initial = air[:STEPS_PER_DAY].mean()
        return np.asarray((initial + np.cumsum(rate * equilibrium * growth, axis=0)) / growth)


def compute_heat_flows(model: RcModel, drivers: Drivers, blinds_closed: Floats) -> HeatFlows:
    """Return the flows from weather and occupants as (step, batch)."""
    step_count = len(blinds_closed)
    outdoor = drivers.outdoor_temperature[:, None]
    transmission = 1 - model.shading_fraction * blinds_closed[:, None]
    sun = (drivers.facade_irradiance @ model.solar_gains).reshape(step_count, -1)
    solar = model.split_solar_gain(sun * transmission)
    activity = (drivers.activity @ model.activity_gains).reshape(step_count, -1)
    fabric = model.wall_conductance * outdoor + model.roof_gain * drivers.irradiance[:, None]
    return HeatFlows(
        air=solar.air + activity + model.air_conductance * outdoor,
        mass=solar.mass + fabric + model.neighbour_conductance * _NEIGHBOUR_CELSIUS,
    )


def simulate_temperature(
    model: RcModel,
    drivers: Drivers,
    openings: Floats,
    measured: Floats,
    steps: NDArray[np.intp],
    plant_flow: Floats | float = 0.0,
) -> Floats:
    """Simulate the air temperature at `steps` (lead, origin), as (lead, origin, batch).

    Each run starts from the `measured` temperature, which has no gaps, one step before its first.
    """
    flows = compute_heat_flows(model, drivers, openings[:, BLINDS])
    mass_history = model.estimate_mass_temperature(measured, flows.mass[: len(measured)])
    air, mass = measured[steps[0] - 1, None], mass_history[steps[0] - 1]
    series = [
        (flows.air + plant_flow)[steps],
        flows.mass[steps],
        openings[steps, WINDOW, None],
        drivers.outdoor_temperature[steps, None],
    ]
    shape = (len(steps), *mass.shape)
    # Without axes of length 1, a single run steps through scalars, which is ten times faster.
    if mass.size == 1:
        return _integrate(model, air.item(), mass.item(), *map(np.ravel, series)).reshape(shape)
    return _integrate(model, air, mass, *series)


def simulate_effect(
    model: RcModel, drivers: Drivers, temperature: Floats, reference: Floats, openings: Floats
) -> Floats:
    """Return the (step,) change in K from using `openings` in place of the `reference` openings.

    `temperature` is the room's under `reference`, and the plant's output stays the same. This is
    the difference between two runs of the model, so the flows that they share cancel.
    """
    outdoor = drivers.outdoor_temperature - temperature
    window_flow = reference[:, WINDOW] * model.compute_window_conductance(outdoor) * outdoor
    unshaded = model.shading_fraction * (reference[:, BLINDS] - openings[:, BLINDS])
    solar = model.split_solar_gain(unshaded * (drivers.facade_irradiance @ model.solar_gains))
    return _integrate(
        model, 0.0, 0.0, solar.air - window_flow, solar.mass, openings[:, WINDOW], outdoor
    )


def _integrate(model: RcModel, air: Values, mass: Values, *series: Floats) -> Floats:
    """Step through the air flow, mass flow, window state and outdoor temperature in `series`."""
    temperatures = []
    for air_flow, mass_flow, window_open, outdoor in zip(*series, strict=True):
        flows = HeatFlows(air_flow, mass_flow)
        air, mass = model.advance_state(air, mass, flows, window_open, outdoor)
        temperatures.append(air)
    return np.array(temperatures)
