"""Interpolate a provider's hourly and daily weather forecast to steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isfinite, nan
from typing import NamedTuple

import numpy as np

from ..core.constants import HOUR_SECONDS, STEP_SECONDS
from ..core.types import Floats

_STALE_SECONDS = 3 * HOUR_SECONDS
_MIN_HOURLY_COVERAGE_SECONDS = 22 * HOUR_SECONDS
_MIN_EXTREME_LEAD_SECONDS = 2 * HOUR_SECONDS
"""A daily extreme is used only if it lies at least this long after the last hourly point."""
_MAX_GAP_SECONDS = 16 * HOUR_SECONDS


class WeatherValues[T](NamedTuple):
    """Hold the weather at one time, or at each of several. NaN is unknown."""

    temperature: T
    cloud_cover: T
    """From 0 to 1."""
    humidity: T
    """Relative, in percent."""
    precipitation: T
    """In mm/h."""


@dataclass(frozen=True)
class WeatherForecast:
    """Hold the provider's forecast by Unix time. The default instance has no points."""

    fetched_at: float = 0
    hourly: Mapping[float, WeatherValues[float]] = field(default_factory=dict)
    extremes: Mapping[float, WeatherValues[float]] = field(default_factory=dict)
    """Daily highs and lows, which serve where the hourly points end."""
    is_cloud_cover_inferred: bool = False
    """Whether the hourly cloud cover comes from conditions such as "cloudy"."""

    def is_stale(self, now: float) -> bool:
        """Return whether the provider has not responded for hours."""
        return now - self.fetched_at > _STALE_SECONDS

    def has_run_out(self, now: float) -> bool:
        """Return whether no point lies after `now`."""
        return max([0, *self.hourly, *self.extremes]) <= now

    def is_rough(self, now: float) -> bool:
        """Return whether the next day's forecast is less exact than a fresh hourly one."""
        is_short = max(self.hourly, default=0) < now + _MIN_HOURLY_COVERAGE_SECONDS
        return is_short or self.is_cloud_cover_inferred or self.is_stale(now)

    def interpolate(self, times: Floats, current_temperature: float) -> WeatherValues[Floats]:
        """Return the weather at `times`, the steps after the one with `current_temperature`."""
        origin = times[0] - STEP_SECONDS
        if self.has_run_out(origin):
            return WeatherValues(*np.full((len(WeatherValues._fields), len(times)), nan))
        last_hourly_time = max(self.hourly, default=0)
        points = {
            time: values
            for time, values in self.extremes.items()
            if time > last_hourly_time + _MIN_EXTREME_LEAD_SECONDS
        } | dict(self.hourly)
        point_times = np.array(sorted(points))
        temperature, *others = np.array([points[time] for time in point_times]).T
        cloud_cover, humidity, precipitation = (
            np.interp(times, point_times, values, right=nan) for values in others
        )
        if isfinite(current_temperature):
            is_future = point_times > origin
            point_times = np.append(origin, point_times[is_future])
            temperature = np.append(current_temperature, temperature[is_future])
        temperature = _interpolate_temperature(times, point_times, temperature, last_hourly_time)
        return WeatherValues(temperature, cloud_cover, humidity, precipitation)


def _interpolate_temperature(
    times: Floats, point_times: Floats, temperatures: Floats, last_hourly_time: float
) -> Floats:
    """Interpolate linearly up to `last_hourly_time`, and then by half a cosine between extremes."""
    point_indices = np.arange(len(point_times))
    position = np.interp(times, point_times, point_indices, right=nan)
    fraction = position % 1
    eased_position = position - fraction + (1 - np.cos(np.pi * fraction)) / 2
    position = np.where(times > last_hourly_time, eased_position, position)
    gaps = np.diff(point_times, prepend=times[0], append=np.inf)
    is_covered = gaps[np.searchsorted(point_times, times)] <= _MAX_GAP_SECONDS
    return np.where(is_covered, np.interp(position, point_indices, temperatures), nan)
