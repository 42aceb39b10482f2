"""Synthetic weather for all climates and seasons, and forecast errors."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from indoor_forecast_model.core.constants import (
    HORIZON_STEPS,
    STEP_SECONDS,
    STEPS_PER_DAY,
    STEPS_PER_HOUR,
)
from indoor_forecast_model.core.solar import compute_clear_sky_irradiance, compute_sun_direction
from indoor_forecast_model.core.types import Floats

from .sampler import Sampler, apply_lag


@dataclass(frozen=True)
class SimulatedWeather:
    """A site per home, with UTC as its clock, and series as (step, home) from a midnight."""

    start: NDArray[np.int64]
    latitude: Floats
    longitude: Floats
    hour_of_week: Floats
    temperature: Floats
    irradiance: Floats
    clear_sky: Floats
    sun_east: Floats
    window_sun: Floats
    """The irradiance on the room's windows and roof, with a maximum of about 1."""
    wind: Floats


def sample_weather(sampler: Sampler) -> SimulatedWeather:
    """Sample each home's site, season and weather."""
    season = sampler.uniform(-1, 1)
    latitude = np.where(sampler.bernoulli(0.8), sampler.uniform(33, 60), sampler.uniform(0, 68))
    middle_day = np.round(172 + np.where(sampler.bernoulli(0.5), 58, -58) * np.arccos(season))
    start = (middle_day.astype(int) - sampler.day_count // 2) * 86_400
    hours = np.arange(sampler.step_count)[:, None] / STEPS_PER_HOUR
    # The clock is up to two hours off the sun, as at the edge of a zone in summer time.
    longitude = sampler.uniform(-30, 10)
    seconds = start + hours[::2] * STEPS_PER_HOUR * STEP_SECONDS
    east, north, up = (
        apply_lag(axis.repeat(2, axis=0), 0.15)
        for axis in compute_sun_direction(seconds.astype(np.float32), latitude, longitude)
    )
    clear_sky = compute_clear_sky_irradiance(up)
    cloud = sampler.normal(0.3 - 0.8 * season, 1.0) + 1.8 * sampler.sample_ar1(
        sampler.log_uniform(8, 40)
    )
    clearness = 0.13 + 0.9 / (
        1 + np.exp(cloud + sampler.uniform(0.3, 1.2) * sampler.sample_ar1(1.2))
    )
    irradiance = clear_sky * clearness

    mean = sampler.normal(12 + 9 * season - (0.35 - 0.15 * season) * (latitude - 45), 3.5)
    trend = sampler.normal(0, 0.1) * (hours.astype(np.float32) / 24 - sampler.day_count / 2)
    fronts = apply_lag(sampler.sample_ar1(sampler.log_uniform(35, 130)), sampler.uniform(2, 9))
    fronts *= np.clip(latitude / 35, 0.25, 1)
    extreme_event = apply_lag(sampler.sample_events(1 / 30, 90), 20) * sampler.normal(5 * season, 7)
    warming = apply_lag(irradiance, sampler.uniform(1.5, 3.5))
    mean_irradiance = clearness * clear_sky.mean(axis=0)
    diurnal_cycle = sampler.log_uniform(0.009, 0.03) * (warming - apply_lag(mean_irradiance, 3))
    temperature = (
        mean + trend + sampler.uniform(1.5, 5 - season) * fronts + extreme_event + diurnal_cycle
    )
    temperature += sampler.uniform(0.2, 0.9) * sampler.sample_ar1(4)

    window_azimuth = sampler.uniform(0, 2 * np.pi)
    beam = np.maximum(clearness - 0.3, 0) * np.clip((up - sampler.uniform(0, 0.25)) * 6, 0, 1)
    on_window = np.maximum(
        east * np.sin(window_azimuth) + north * np.cos(window_azimuth), 0
    ) ** sampler.uniform(1, 3)
    on_south = np.maximum(-north, 0) * sampler.uniform(0, 1) * sampler.bernoulli(0.5)
    return SimulatedWeather(
        start,
        latitude,
        longitude,
        ((hours + start / 3600 + 72) % 168).astype(np.float32),
        temperature,
        irradiance,
        clear_sky,
        east,
        beam * (on_window + on_south) + sampler.uniform(0.2, 1) * irradiance / 1000,
        np.exp(sampler.uniform(0.1, 0.6) * sampler.sample_disturbance(sampler.log_uniform(6, 30))),
    )


def add_forecast_error(
    rng: np.random.Generator, temperature: Floats, irradiance: Floats, error: NDArray[np.floating]
) -> tuple[Floats, Floats]:
    """Perturb a horizon of (step, home), so that its RMS error after a day is `error` K."""
    sampler = Sampler(rng, len(error), HORIZON_STEPS // STEPS_PER_DAY)
    error_std = error * np.sqrt(np.arange(1, HORIZON_STEPS + 1)[:, None] / STEPS_PER_DAY) ** 0.6
    cloud = np.exp(0.25 * error_std * sampler.sample_ar1(8) - (0.25 * error_std) ** 2 / 2)
    return temperature + error_std * sampler.sample_ar1(18), irradiance * cloud
