"""Request a preheat at every hour of the day, in randomly sized rooms of the simulated house."""

from copy import copy
from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd

from custom_components.indoor_forecast.model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from custom_components.indoor_forecast.model.core.types import Readings, Site, Weather
from custom_components.indoor_forecast.model.forecasting.calibration import fit_room_model
from custom_components.indoor_forecast.model.forecasting.pipeline import ForecastContext
from custom_components.indoor_forecast.model.forecasting.schedule import SetpointStep
from custom_components.indoor_forecast.model.planning.preheat import TOLERANCE_KELVIN, plan_preheat

from .harness.house import STEP_SECONDS, SimulatedRoom, SimulatedWeather, build_daily_schedule

SEED, ROOM_COUNT = 101, 40
SITE = Site(52, 0, UTC)
ROW_INTERVAL = timedelta(minutes=15)
SUBSTEP_COUNT = ROW_INTERVAL.seconds // STEP_SECONDS
MAX_LEAD_STEPS = 12 * STEPS_PER_HOUR


def advance_row(room: SimulatedRoom, weather: SimulatedWeather, start: datetime) -> float:
    """Advance `room` by one row of readings, and return its run time."""
    running_count = 0
    for substep in range(1, SUBSTEP_COUNT + 1):
        running_count += room.running
        room.step(start + timedelta(seconds=substep * STEP_SECONDS), weather)
    return running_count / SUBSTEP_COUNT


def record_room(
    room: SimulatedRoom, weather: SimulatedWeather, times: list[datetime]
) -> tuple[Readings, list[SimulatedRoom]]:
    """Return the readings at `times`, and a copy of the room at each."""
    run_times, states = [], []
    for time in times:
        run_times.append(advance_row(room, weather, time - ROW_INTERVAL))
        states.append(copy(room))
    readings = Readings.from_columns(
        int(times[-1].timestamp()),
        indoor_temperature=[round(state.air, 1) for state in states],
        outdoor_temperature=[weather.get_temperature(time) for time in times],
        heat_setpoint=[state.setpoint for state in states],
        heating=run_times,
    )
    return readings, states


def evaluate_room(rng: np.random.Generator) -> list[dict[str, float]]:
    """Sample a room, and return one result for each hour at which a start can be on time."""
    target_hour, setpoint = rng.choice([6, 6.5, 7, 17]), float(rng.choice([20, 21, 22]))
    weather = SimulatedWeather(mean=rng.uniform(-2, 9))
    room = SimulatedRoom(
        program=build_daily_schedule((target_hour, setpoint), (22, rng.choice([15, 17, 18]))),
        rated_kw=rng.uniform(1.5, 3),
        loss_kw_per_k=rng.uniform(0.035, 0.06),
        lag_hours=rng.choice([0.15, 0.3, 0.8, 1.5]),
    )
    start = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(days=int(rng.integers(50)))
    target_row = int(rng.integers(5, 15) * STEPS_PER_DAY + target_hour * STEPS_PER_HOUR)
    times = [start + row * ROW_INTERVAL for row in range(target_row + 2 * STEPS_PER_DAY)]
    readings, states = record_room(room, weather, times)

    def is_on_time(lead_steps: int) -> bool:
        preheated = copy(states[target_row - lead_steps])
        for time in times[target_row - lead_steps : target_row]:
            preheated.setpoint = setpoint
            preheated.regulate()
            advance_row(preheated, weather, time)
        return preheated.air >= setpoint - TOLERANCE_KELVIN

    needed_steps = next(filter(is_on_time, range(MAX_LEAD_STEPS)), None)
    if not needed_steps:
        return []
    model = fit_room_model(readings[: target_row - STEPS_PER_DAY], SITE)
    target = SetpointStep(int(times[target_row].timestamp()), setpoint, cooling=False)
    results = []
    for row in range(target_row - STEPS_PER_DAY, target_row - needed_steps + 1, STEPS_PER_HOUR):
        future = readings[row + 1 :]
        forecast_weather = Weather(future.outdoor_temperature, future.irradiance)
        context = ForecastContext.from_readings(model, readings[: row + 1], forecast_weather, SITE)
        lead_steps = (
            target.time - plan_preheat(context, None, target).start
        ) // ROW_INTERVAL.seconds
        results.append(
            {
                "on time": float(is_on_time(lead_steps)),
                "needed, h": needed_steps / STEPS_PER_HOUR,
                "planned, h": lead_steps / STEPS_PER_HOUR,
            }
        )
    return results


if __name__ == "__main__":
    generator = np.random.default_rng(SEED)
    table = pd.DataFrame([row for _ in range(ROOM_COUNT) for row in evaluate_room(generator)])
    means = table.mean()
    print(means.round(3).to_string())
    print(f"{len(table)} requests, lead ratio {means['planned, h'] / means['needed, h']:.2f}")
