"""A simulator of diverse homes, whose output pretrains the forecaster."""

from dataclasses import dataclass, replace
from datetime import UTC

import numpy as np
from numpy.typing import NDArray

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEP_SECONDS, STEPS_PER_DAY
from indoor_forecast_model.core.types import Floats, Readings, Site

from .building import Building, ExogenousInputs, sample_building, sample_inputs
from .heat_balance import ThermalTrajectory, build_initial_state, integrate_heat_balance
from .household import sample_household
from .sampler import Sampler
from .sensors import Meter, sample_meter, sample_readings
from .weather import SimulatedWeather, sample_weather

WARM_UP_STEPS = 5 * STEPS_PER_DAY
"""The steps in which the effect of the initial state decays."""


@dataclass(frozen=True)
class SimulatedHomes:
    """A batch of simulated homes. Series are (step, home)."""

    weather: SimulatedWeather
    building: Building
    inputs: ExogenousInputs
    trajectory: ThermalTrajectory
    meter: Meter
    readings: dict[str, Floats]

    def get_room(self, index: int) -> tuple[Site, Readings]:
        """Return one home as the integration would observe it."""
        weather = self.weather
        end = int(weather.start[index]) + STEP_SECONDS * (len(weather.temperature) - 1)
        columns = {name: column[WARM_UP_STEPS:, index] for name, column in self.readings.items()}
        site = Site(float(weather.latitude[index]), float(weather.longitude[index]), UTC)
        return site, Readings.from_columns(end, **columns)

    def simulate_counterfactual(
        self,
        indices: NDArray[np.int64],
        origins: NDArray[np.int64],
        heat_setpoint: Floats,
        cool_setpoint: Floats,
    ) -> ThermalTrajectory:
        """Simulate the horizon after each origin under other setpoints."""
        inputs = self.inputs[origins + np.arange(1, HORIZON_STEPS + 1)[:, None], indices]
        inputs = replace(inputs, heat_setpoint=heat_setpoint, cool_setpoint=cool_setpoint)
        state = self.trajectory.states[origins, :, indices].T
        return integrate_heat_balance(self.building[indices], inputs, state)


def simulate(rng: np.random.Generator, home_count: int, day_count: int) -> SimulatedHomes:
    """Sample homes with their weather and households, and simulate them."""
    sampler = Sampler(rng, home_count, day_count)
    weather = sample_weather(sampler)
    household = sample_household(sampler, weather)
    building = sample_building(sampler, weather)
    inputs = sample_inputs(sampler, building, weather, household)
    initial_temperature = np.clip(weather.temperature[:WARM_UP_STEPS].mean(axis=0) + 5, 18.5, 27)
    trajectory = integrate_heat_balance(building, inputs, build_initial_state(initial_temperature))
    meter = sample_meter(sampler, weather, household, building)
    readings = sample_readings(sampler, weather, household, building, meter, trajectory)
    return SimulatedHomes(weather, building, inputs, trajectory, meter, readings)
