"""The simulation's clock, and the physics that the demo adds to the test harness's house."""

import math
import random
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import override

from homeassistant.util import dt as dt_util
from tools.harness.house import STEP_SECONDS, SimulatedRoom, SimulatedWeather, get_hour_of_day

STEP = timedelta(seconds=STEP_SECONDS)

_BLIND_TRANSMITTANCE = 0.25
_BOILER_EFFICIENCY = 0.9
_GAS_KWH_PER_CUBIC_METER = 10.55


@dataclass
class SummerWeather(SimulatedWeather):
    """Warm weather with cool nights, and 15 hours of daylight."""

    mean: float = 21.0

    @override
    def get_temperature(self, time: datetime) -> float:
        extra_swing_kelvin = 2.5 * math.cos(math.pi * (get_hour_of_day(time) - 15) / 12)
        return super().get_temperature(time) + extra_swing_kelvin

    @override
    def get_cloud_cover(self, time: datetime) -> float:
        return super().get_cloud_cover(time) / 2

    @override
    def get_sunshine(self, time: datetime) -> float:
        elevation = (math.cos(math.pi * (get_hour_of_day(time) - 12.5) / 12) + 0.4) / 1.4
        return max(elevation, 0) * (1 - 0.75 * self.get_cloud_cover(time) ** 3)


@dataclass
class FreeRunningRoom(SimulatedRoom):
    """A room without heating or cooling, whose occupants use the window and blind on some days.

    A window or blind that is moved by an action stays until the occupants next move it.
    """

    mode: str = "off"
    air: float = 24.0
    structure: float = 24.0
    unshaded_sun_kw: float = 0.8
    blind_closed: bool = False
    _scheduled: dict[str, bool] = field(default_factory=dict)

    @override
    def step(self, time: datetime, outdoors: SimulatedWeather) -> None:
        self.sun_kw = self.unshaded_sun_kw * (_BLIND_TRANSMITTANCE if self.blind_closed else 1)
        super().step(time, outdoors)
        scheduled = {
            "window_open": self._is_scheduled(time, start_hour=21, duration_hours=10),
            "blind_closed": self._is_scheduled(time, start_hour=10, duration_hours=8),
        }
        for attribute, value in scheduled.items() - self._scheduled.items():
            setattr(self, attribute, value)
        self._scheduled = scheduled

    def _is_scheduled(self, time: datetime, start_hour: int, duration_hours: int) -> bool:
        """Return whether `time` is in a daily period that occurs on 3 days in 10."""
        shifted = time - timedelta(hours=start_hour)
        rng = random.Random(f"{self.name}{shifted.date()}{start_hour}")
        return shifted.hour < duration_hours and rng.random() < 0.3


@dataclass
class Simulation:
    """Rooms under one weather, at the local time `time`."""

    time: datetime
    weather: SimulatedWeather
    rooms: list[SimulatedRoom]

    def advance(self, until: datetime) -> bool:
        """Advance by one step, and return True, unless that would pass `until`."""
        next_time = dt_util.as_utc(self.time) + STEP
        if next_time > until:
            return False
        self.time = dt_util.as_local(next_time)
        for room in self.rooms:
            room.step(self.time, self.weather)
        return True

    @property
    def outdoor_temperature(self) -> float:
        """Return the outdoor temperature in °C."""
        return self.weather.get_temperature(self.time)

    @property
    def is_burner_on(self) -> bool:
        """Return whether any room calls for heat from a central boiler."""
        return any(room.running for room in self.rooms)

    @property
    def gas_cubic_meters(self) -> float:
        """Return the gas that a central boiler has used for all rooms."""
        return sum(room.kwh for room in self.rooms) / _BOILER_EFFICIENCY / _GAS_KWH_PER_CUBIC_METER
