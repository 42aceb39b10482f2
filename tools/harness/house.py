"""A small simulated house. It shares no code with the pretraining simulator."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

STEP_SECONDS = 300
_DAY = 86_400


def _compute_drift(time: datetime, phase: float) -> float:
    """From -1 to 1 over days, without repeating."""
    days = time.timestamp() / _DAY
    return sum(math.sin(2 * math.pi * days / period + phase) for period in (1.7, 4.3, 11.1)) / 3


def get_hour_of_day(time: datetime) -> float:
    return time.hour + time.minute / 60


@dataclass
class SimulatedWeather:
    """Weather as a function of local time."""

    mean: float = 5.0

    def get_temperature(self, time: datetime) -> float:
        swing = 4.5 - 3 * self.get_cloud_cover(time)
        return (
            self.mean
            + 5 * _compute_drift(time, 0)
            + swing * math.cos(math.pi * (get_hour_of_day(time) - 15) / 12)
        )

    def get_cloud_cover(self, time: datetime) -> float:
        return min(max(0.55 + 0.8 * _compute_drift(time, 2), 0), 1)

    def get_sunshine(self, time: datetime) -> float:
        """From 0 to 1."""
        height = math.cos(math.pi * (get_hour_of_day(time) - 12.5) / 12) - 0.3
        return max(height, 0) / 0.7 * (1 - 0.75 * self.get_cloud_cover(time) ** 3)


def build_daily_schedule(*changes: tuple[float, float]) -> Callable[[datetime], float]:
    """A value by the clock, from (hour, value) pairs in order."""
    return lambda time: next(
        (value for hour, value in reversed(changes) if hour <= get_hour_of_day(time)),
        changes[-1][1],
    )


@dataclass
class SimulatedRoom:
    """Air, a heavy structure and a lagging emitter, under an on/off thermostat."""

    name: str = "Living room"
    program: Callable[[datetime], float] = field(default=build_daily_schedule((7, 21), (22, 17)))
    """The thermostat's own schedule. A setpoint set by hand holds until its next change."""
    presence: Callable[[datetime], float] = field(
        default=build_daily_schedule((7, 1), (9, 0), (17, 1), (23, 0))
    )
    mode: str = "heat"
    rated_kw: float = 2.0
    loss_kw_per_k: float = 0.05
    sun_kw: float = 0.5
    lag_hours: float = 0.3
    extra_kw: float = 0.0
    window_open: bool = False
    broken: bool = False

    air: float = 19.0
    structure: float = 18.0
    emitted_kw: float = 0.0
    setpoint: float = 17.0
    running: bool = False
    occupied: bool = False
    kwh: float = 0.0
    _programmed: float | None = None

    def step(self, time: datetime, outdoors: SimulatedWeather) -> None:
        """Advance to `time`, one step after the last."""
        hours, sign = STEP_SECONDS / 3600, -1 if self.mode == "cool" else 1
        drawn = self.rated_kw * (self.running and not self.broken)
        self.kwh += drawn * hours
        self.emitted_kw += (sign * drawn - self.emitted_kw) * -math.expm1(-hours / self.lag_hours)
        activity = random.Random(f"{self.name}{time.timestamp() // 7200}").random()
        gains = self.emitted_kw + self.extra_kw + self.occupied * 0.2 * activity
        sun, outside = self.sun_kw * outdoors.get_sunshine(time), outdoors.get_temperature(time)
        stored = 0.35 * (self.air - self.structure)
        leak = self.loss_kw_per_k * (0.5 + 5 * self.window_open) * (self.air - outside)
        conducted = self.loss_kw_per_k * 0.5 * (self.structure - outside)
        self.air += (gains + sun / 2 - stored - leak) * hours / 0.45
        self.structure += (stored + sun / 2 - conducted) * hours / 2.5

        self.occupied = bool(self.presence(time))
        if (programmed := self.program(time)) != self._programmed:
            self.setpoint = self._programmed = programmed
        self.regulate()

    def regulate(self) -> None:
        short = (self.setpoint - self.air) * (-1 if self.mode == "cool" else 1)
        self.running = self.mode in ("heat", "cool") and short > (-0.15 if self.running else 0.15)

    @property
    def action(self) -> str:
        return f"{self.mode}ing" if self.running else "off" if self.mode == "off" else "idle"
