"""Occupancy, internal gains and window opening."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indoor_forecast_model.core.constants import STEPS_PER_DAY
from indoor_forecast_model.core.types import Floats

from .calendar import Calendar
from .sampler import Mask, Sampler, apply_lag
from .setpoints import sample_setpoints
from .weather import SimulatedWeather


@dataclass(frozen=True)
class Household:
    """Series as (step, home). Gains are in kelvin of steady-state warming."""

    occupied: Floats
    heat_setpoint: Floats
    cool_setpoint: Floats
    timer: Mask
    """Whether the boiler's own timer and switch enable it."""
    gains: Floats
    window: Floats
    venting_threshold: Floats
    """The °C above which occupants ventilate, if it is cooler outside."""
    sensor_spikes: Floats
    """K that a shower, a kettle or a lamp adds near the sensor, and not to the room."""


class _Presence(NamedTuple):
    """Where the occupants are, as (step, home)."""

    away: Mask
    awake: Mask
    """At home and awake."""
    asleep: Mask
    occupied: Floats
    """In this room."""


def _sample_gains(
    sampler: Sampler, calendar: Calendar, jitter_hours: Floats, presence: _Presence
) -> Floats:
    """Sample the heat of occupants and appliances."""
    log_uniform, bernoulli = sampler.log_uniform, sampler.bernoulli
    activity = np.exp(sampler.uniform(0.1, 0.6) * sampler.sample_disturbance(log_uniform(2, 20)))
    gains = log_uniform(0.5, 4) + log_uniform(0.4, 6) * presence.occupied * activity
    for start in (sampler.normal(7.5, 1.5), sampler.normal(18.5, 2), sampler.uniform(8, 22)):
        hours, probability = log_uniform(0.3, 2.5), sampler.uniform(0.3, 1.1)
        is_used = calendar.sample_period(start, hours, jitter_hours, probability) & ~presence.away
        mean_power = is_used * log_uniform(1, 25) * bernoulli(0.45)
        gains += mean_power * 2 * sampler.sample_uniform_noise(STEPS_PER_DAY // 4)

    burst_rate = log_uniform(0.1, 3) * sampler.disturbance_scale * presence.awake
    bursts = sampler.sample_events(burst_rate, log_uniform(0.3, 3))
    gains += bursts**2 * log_uniform(3, 45) * bernoulli(0.75)
    gains += log_uniform(0.2, 2) * sampler.sample_disturbance(log_uniform(8, 150))
    fast_noise = log_uniform(0.2, 2) * sampler.sample_disturbance(log_uniform(0.7, 5))
    gains += fast_noise * (0.4 + presence.occupied)

    # Other daily cycles: appliances on timers, pipes in the wall, the flat below.
    one_day = sampler.sample_ar1(log_uniform(1.5, 8))[:STEPS_PER_DAY]
    cycle = np.tile(one_day, (sampler.day_count, 1))
    cycle *= 1 + sampler.uniform(0.1, 0.7) * sampler.sample_disturbance(log_uniform(15, 200))
    gains += log_uniform(0.3, 4) * bernoulli(0.4) * apply_lag(cycle, 0.4)
    variability = np.where(bernoulli(0.15), log_uniform(0.1, 0.7), 1)
    return np.asarray(2 + (gains - 2) * variability, np.float32)


def _sample_window(
    sampler: Sampler, calendar: Calendar, jitter_hours: Floats, presence: _Presence, outdoor: Floats
) -> Floats:
    """Sample how far the window is open: at random, as a daily habit, and on hot nights."""
    propensity = sampler.disturbance_scale * np.clip((outdoor - 8) / 10, 0.1, 1.2)
    rate = sampler.log_uniform(0.05, 2) * sampler.bernoulli(0.6) * presence.awake * propensity
    random_opening = sampler.sample_events(rate, sampler.log_uniform(0.3, 5))
    start, hours = sampler.normal(8, 2), sampler.log_uniform(0.2, 1.5)
    is_daily = calendar.sample_period(start, hours, jitter_hours, sampler.uniform(0.3, 1))
    is_hot = apply_lag(outdoor, 24) > sampler.normal(18, 2)
    is_nightly = presence.asleep & is_hot & sampler.bernoulli(0.3)
    is_nightly &= sampler.sample_uniform_noise(STEPS_PER_DAY) < 0.8
    is_daily &= sampler.bernoulli(0.25) & ~presence.away
    return np.asarray(np.maximum(random_opening, 0.6 * (is_daily | is_nightly)), np.float32)


def _sample_presence(sampler: Sampler, calendar: Calendar, jitter_hours: Floats) -> _Presence:
    trip_rate = sampler.log_uniform(0.01, 0.1) * sampler.bernoulli(0.6)
    away = sampler.sample_events(trip_rate, sampler.log_uniform(20, 90)) > 0
    away |= sampler.sample_events(sampler.bernoulli(0.3) / 35, sampler.log_uniform(90, 250)) > 0
    awake = calendar.sample_routine(jitter_hours, sampler.uniform(0.7, 1.1)) & ~away
    bed_hour, sleep_hours = sampler.normal(22.5, 1), sampler.uniform(7, 9)
    asleep = calendar.sample_period(bed_hour, sleep_hours, jitter_hours / 2, 0.97) & ~away
    is_bedroom = sampler.bernoulli(0.2)
    return _Presence(away, awake, asleep, np.where(is_bedroom, asleep, awake).astype(np.float32))


def sample_household(sampler: Sampler, weather: SimulatedWeather) -> Household:
    """Sample each household's behaviour."""
    calendar = Calendar(sampler, weather.hour_of_week)
    jitter_hours = sampler.log_uniform(0.2, 2) * sampler.disturbance_scale
    presence = _sample_presence(sampler, calendar, jitter_hours)
    gains = _sample_gains(sampler, calendar, jitter_hours, presence)
    window = _sample_window(sampler, calendar, jitter_hours, presence, weather.temperature)

    timer = calendar.sample_routine(np.zeros(sampler.home_count), np.ones(sampler.home_count))
    timer |= sampler.bernoulli(0.85)
    timer &= ~(presence.away & sampler.bernoulli(0.08))
    threshold = sampler.normal(24, 1.5) + sampler.sample_disturbance(10)
    never_vents = ~presence.awake | sampler.bernoulli(0.6)
    spike_rate = sampler.log_uniform(0.3, 6) * (presence.awake + 0.1)
    spikes = sampler.sample_events(spike_rate, sampler.log_uniform(0.15, 1)) ** 3
    heat, cool = sample_setpoints(sampler, calendar, weather, presence.awake, presence.away)
    spikes = spikes * sampler.disturbance_scale * sampler.log_uniform(0.3, 4)
    return Household(
        occupied=presence.occupied,
        heat_setpoint=heat,
        cool_setpoint=cool,
        timer=timer,
        gains=gains,
        window=window,
        venting_threshold=(threshold + 99 * never_vents).astype(np.float32),
        sensor_spikes=spikes * sampler.bernoulli(0.4),
    )
