"""Test rooms: a sample from the pretraining simulator, and a two-node room with known physics."""

from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
import pytest

from indoor_forecast_model.core.constants import (
    HORIZON_STEPS,
    STEP_SECONDS,
    STEPS_PER_DAY,
    STEPS_PER_HOUR,
)
from indoor_forecast_model.core.types import Readings, Site, Weather
from training.simulator import simulate

START_TIME = int(datetime(2027, 1, 4, tzinfo=UTC).timestamp())


class RoomSample(NamedTuple):
    """Readings up to an origin, and the weather and the readings that followed."""

    site: Site
    past: Readings
    weather: Weather
    future: Readings


def split_readings(site, readings, future_steps=HORIZON_STEPS):
    future = readings[-future_steps:]
    weather = Weather(future.outdoor_temperature, future.irradiance)
    return RoomSample(site, readings[:-future_steps], weather, future)


@pytest.fixture(scope="session")
def simulated_rooms():
    """Return 60 simulated homes with 14 days of history each."""
    homes = simulate(np.random.default_rng(2027), 60, 21)
    return [split_readings(*homes.get_room(index)) for index in range(60)]


def build_plain_room(
    days=14, hour=0, failed_hours=0, outdoor=3.0, sign=1, future_steps=HORIZON_STEPS, holds=()
):
    """Simulate a 4 kW plant and a loss of 100 W/K, at 21 °C from 06:00 to 22:00, else 4 K less.

    `sign` is -1 for cooling. The plant delivers nothing in the `failed_hours` before the origin.
    Each of `holds` is a setpoint, NaN for off, with its start and end in hours from the origin.
    """
    history_steps = days * STEPS_PER_DAY + hour * STEPS_PER_HOUR + 1
    steps = np.arange(history_steps + future_steps)
    day = steps / STEPS_PER_DAY
    outdoor_temperature = outdoor + 3 * np.sin(2 * np.pi * (day - 0.37)) + 3 * np.sin(day * 0.9)
    is_night = (steps // STEPS_PER_HOUR + 2) % 24 < 8
    setpoints = 21 - sign * 4.0 * is_night
    hours_from_origin = (steps - history_steps + 1) / STEPS_PER_HOUR
    for setpoint, start_hour, end_hour in holds:
        setpoints[(start_hour <= hours_from_origin) & (hours_from_origin < end_hour)] = setpoint
    is_failed = (steps >= history_steps - failed_hours * STEPS_PER_HOUR) & (steps <= history_steps)
    is_failed &= failed_hours > 0

    air = walls = 20.0
    indoor, duty = np.zeros((2, len(steps)))
    for step in steps:
        if not (is_failed[step] or np.isnan(setpoints[step])):
            duty[step] = min(max(2 * sign * (setpoints[step] - air) + 0.5, 0), 1)
        # Heat flows are in units of 100 W, and capacities in units of 100 Wh/K.
        flow_to_walls = 8 * (air - walls)
        net_flow = sign * 40 * duty[step] + 3 + outdoor_temperature[step] - air - flow_to_walls
        air += net_flow / (10 * STEPS_PER_HOUR)
        walls += flow_to_walls / (60 * STEPS_PER_HOUR)
        indoor[step] = round(air, 1)

    mode = "heat" if sign > 0 else "cool"
    readings = Readings.from_columns(
        START_TIME + STEP_SECONDS * (len(steps) - 1),
        indoor_temperature=indoor,
        outdoor_temperature=outdoor_temperature,
        irradiance=np.zeros(len(steps)),
        hvac_power=4 * duty,
        **{"heating": np.zeros(len(steps)), f"{mode}_setpoint": setpoints, f"{mode}ing": duty},
    )
    return split_readings(Site(52, 0, UTC), readings, future_steps)


@pytest.fixture(scope="session")
def plain_room():
    return build_plain_room
