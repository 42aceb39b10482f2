"""Record the simulated house as 15-minute columns, which is much faster than the recorder."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import nan

import numpy as np

from indoor_forecast_model.core.constants import STEP_SECONDS, STEPS_PER_DAY
from indoor_forecast_model.core.types import Floats, Readings

from . import house
from .house import SimulatedRoom, SimulatedWeather

_SUBSTEP_COUNT = STEP_SECONDS // house.STEP_SECONDS
_FULL_SUN_IRRADIANCE = 400


@dataclass(frozen=True)
class Recording:
    """The readings of each room. `hvac_power` is the delivered heat or cold in kW."""

    rooms: list[Readings]
    cloud_cover: Floats


def record_house(
    rooms: Sequence[SimulatedRoom],
    weather: SimulatedWeather,
    end: datetime,
    day_count: int,
    before_step: Callable[[datetime], object] = lambda time: None,
) -> Recording:
    """Step `rooms` through the `day_count` days up to `end`, which must be on a quarter-hour."""
    columns: list[dict[str, list[float]]] = [defaultdict(list) for _ in rooms]
    step_count, cloud_cover = day_count * STEPS_PER_DAY, []
    time = end - timedelta(seconds=step_count * STEP_SECONDS)
    for _ in range(step_count):
        run_times, start_kwh = np.zeros(len(rooms)), [room.kwh for room in rooms]
        for _ in range(_SUBSTEP_COUNT):
            time += timedelta(seconds=house.STEP_SECONDS)
            before_step(time)
            run_times += [room.running / _SUBSTEP_COUNT for room in rooms]
            for room in rooms:
                room.step(time, weather)
        cloud_cover.append(weather.get_cloud_cover(time))
        for room, column, run_time, kwh in zip(rooms, columns, run_times, start_kwh, strict=True):
            row = {
                "indoor_temperature": round(room.air, 1),
                "outdoor_temperature": round(weather.get_temperature(time), 1),
                "irradiance": _FULL_SUN_IRRADIANCE * weather.get_sunshine(time),
                "heat_setpoint": room.setpoint if room.mode == "heat" else nan,
                "cool_setpoint": room.setpoint if room.mode == "cool" else nan,
                "heating": min(run_time, 1) * (room.mode == "heat"),
                "cooling": min(run_time, 1) * (room.mode == "cool"),
                "hvac_power": (room.kwh - kwh) * 3600 / STEP_SECONDS,
            }
            for name, value in row.items():
                column[name].append(value)
    timestamp = int(end.timestamp())
    readings = [Readings.from_columns(timestamp, **column) for column in columns]
    return Recording(readings, np.array(cloud_cover))
