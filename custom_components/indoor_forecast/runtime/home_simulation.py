"""Apply a plan to the zones of a home, and carry the rooms' changes over to the central plant."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..model.core.constants import HORIZON_STEPS
from ..model.core.forecast import Forecast
from ..model.core.plan import Plan
from ..model.energy.plant_load import combine_room_forecasts, derive_plant_forecast
from ..model.forecasting.loads import find_served_modes
from ..model.forecasting.pipeline import ForecastContext
from .home_energy import fit_sharing, select_controlling_rooms
from .plant_baseline import has_significant_setback
from .prediction import Prediction
from .room_data import RoomData


@dataclass(frozen=True)
class Simulation:
    """One zone's forecast under a plan, and its baseline over the same steps."""

    data: RoomData
    baseline: Forecast
    forecast: Forecast


class HomeSimulator:
    """Simulates each zone at most once. Its methods block.

    `plans` are by zone key; a zone without one keeps its baseline plan.
    """

    def __init__(
        self,
        rooms: Sequence[RoomData],
        plans: Mapping[str, Plan | None],
        shift_kelvin: float,
    ) -> None:
        self._rooms, self._plans, self._shift_kelvin = rooms, plans, shift_kelvin
        self._step_count = max([HORIZON_STEPS, *(len(plan) for plan in plans.values() if plan)])
        self._simulations: dict[str, Simulation] = {}

    def simulate(self, data: RoomData) -> Simulation:
        """Return the simulation of a room or of the central plant."""
        if data.config.key not in self._simulations:
            rooms = [] if data.is_room else select_controlling_rooms(data, self._rooms)
            self._simulations[data.config.key] = (
                self._simulate_through_rooms(data, rooms) if rooms else self._simulate_zone(data)
            )
        return self._simulations[data.config.key]

    def _simulate_zone(self, data: RoomData) -> Simulation:
        prediction, baseline = self._extend_baseline(data)
        if self._shift_kelvin:
            outdoor = baseline.outdoor_temperature + self._shift_kelvin
            weather = replace(prediction.weather, outdoor_temperature=outdoor)
            context = ForecastContext.from_readings(
                prediction.model, prediction.readings, weather, prediction.site
            )
            prediction = replace(prediction, context=context.extend(self._step_count))
        plan = self._plans.get(data.config.key, prediction.plan)
        return Simulation(data, baseline, prediction.simulate(plan))

    def _simulate_through_rooms(self, plant: RoomData, rooms: Sequence[RoomData]) -> Simulation:
        _, baseline = self._extend_baseline(plant)
        simulations = [self.simulate(room) for room in rooms]
        room_baselines = [simulation.baseline for simulation in simulations]
        room_forecasts = [simulation.forecast for simulation in simulations]
        sharing = fit_sharing(plant, rooms)
        if has_significant_setback(rooms, sharing):
            baseline = derive_plant_forecast(baseline, sharing, room_baselines)
        forecast = combine_room_forecasts(baseline, sharing.draws, room_baselines, room_forecasts)
        if all(map(_has_unknown_draw, simulations)):
            forecast = replace(forecast, power=None, run_time=None)
        outdoor = baseline.outdoor_temperature + self._shift_kelvin
        return Simulation(plant, baseline, replace(forecast, outdoor_temperature=outdoor))

    def _extend_baseline(self, data: RoomData) -> tuple[Prediction, Forecast]:
        """Return the zone's prediction and baseline forecast over the longest plan."""
        prediction = data.require_prediction()
        if self._step_count == HORIZON_STEPS:
            return prediction, prediction.built_in_forecast
        prediction = replace(prediction, context=prediction.context.extend(self._step_count))
        return prediction, prediction.simulate(prediction.plan)


def _has_unknown_draw(room: Simulation) -> bool:
    """Return whether `room` gets a setpoint, but has been off for too long to show its draw."""
    plan, readings = room.forecast.plan, room.data.require_prediction().context.readings
    has_setpoint = plan and np.isfinite(plan.setpoints).any()
    return bool(has_setpoint and not find_served_modes(readings).any())
