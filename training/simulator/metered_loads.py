"""What real meters add to a plant's load: hot water, compressor cycles and other zones."""

from typing import NamedTuple

import numpy as np

from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.types import Floats

from . import SimulatedHomes
from .calendar import Calendar
from .sampler import Mask, Sampler, apply_lag

_HOURS_PER_WEEK = 168


class MeteredLoads(NamedTuple):
    """The loads of a batch of homes."""

    run_time: Floats
    """(step, home, mode)."""
    power: Floats
    """(step, home), in kW."""


def _run_buffer(demand: Floats, output: Floats, threshold: Floats, can_start: Mask) -> Floats:
    """Serve `demand` from a buffer that is refilled at `output` once it lacks `threshold`.

    `threshold` is per home, and the others are (step, home).
    """
    delivered = np.zeros_like(demand)
    deficit, is_running = np.zeros_like(threshold), np.zeros(len(threshold), bool)
    for step in range(len(demand)):
        deficit += demand[step]
        is_running |= can_start[step] & (deficit > threshold)
        delivered[step] = is_running * np.minimum(output[step], deficit)
        deficit -= delivered[step]
        is_running &= deficit > 1e-6
    return delivered


def _sample_cycling(sampler: Sampler, duty: Floats) -> Floats:
    """Turn a `duty` below the plant's minimum modulation into on-off cycles."""
    min_duty = sampler.uniform(0.15, 0.7)
    threshold = min_duty * sampler.log_uniform(1, 14) * sampler.bernoulli(0.35)
    output = np.minimum(np.maximum(1.1 * duty, min_duty), 1)
    return _run_buffer(duty, output, threshold, np.ones(duty.shape, bool))


def _sample_water_demand(sampler: Sampler, calendar: Calendar) -> Floats:
    """Sample the draws and the standing loss of a tank, in units of a mean day's demand."""
    jitter_hours = sampler.log_uniform(0.3, 3)
    draws = sampler.sample_events(sampler.log_uniform(0.3, 5), 0.3)
    for start in (sampler.normal(7.5, 1.2), sampler.normal(20, 1.8), sampler.uniform(9, 22)):
        hours, probability = sampler.log_uniform(0.3, 1.5), sampler.uniform(0.1, 1.1)
        is_drawn = calendar.sample_period(start, hours, jitter_hours, probability)
        draws += is_drawn * sampler.log_uniform(0.1, 1.5) * sampler.sample_uniform_noise(8)
    draws *= sampler.sample_events(sampler.bernoulli(0.6) / 20, 60) == 0
    standing_loss = sampler.uniform(0.1, 0.7)
    shares = standing_loss + (1 - standing_loss) * draws / (draws.mean(axis=0) + 1e-6)
    return np.asarray(shares / STEPS_PER_DAY, np.float32)


def _sample_hot_water(sampler: Sampler, calendar: Calendar, homes: SimulatedHomes) -> Floats:
    """Sample the duty of a tank's heater, which may follow a timer or the sun, and disinfect."""
    demand = _sample_water_demand(sampler, calendar)
    hours = np.where(sampler.bernoulli(0.5), 1, sampler.uniform(2, 14))
    hour_of_week = homes.weather.hour_of_week
    timer = (hour_of_week - np.round(sampler.uniform(0, 24))) % 24 < hours
    second_timer = (hour_of_week - np.round(sampler.uniform(0, 24))) % 24 < hours
    timer |= second_timer & sampler.bernoulli(0.35)
    timer |= sampler.bernoulli(0.25) & (sampler.sample_jumps(30) > 0.5)
    is_sunny = homes.weather.irradiance > sampler.uniform(0.3, 2) * homes.weather.clear_sky.mean(0)
    is_timed = sampler.bernoulli(0.55)
    can_start = np.where(sampler.bernoulli(0.06), is_sunny, timer | ~is_timed)
    threshold = np.where(is_timed, sampler.log_uniform(0.1, 1), sampler.log_uniform(0.25, 1.6))
    output = 1 / (STEPS_PER_HOUR * sampler.log_uniform(0.6, 3))
    duty = _run_buffer(demand, np.broadcast_to(output, demand.shape), threshold, can_start) / output

    period_hours = sampler.choice({_HOURS_PER_WEEK: 0.7, 24: 0.3})
    elapsed = (hour_of_week - np.round(sampler.uniform(0, _HOURS_PER_WEEK))) % period_hours
    is_disinfecting = (elapsed < sampler.uniform(0.5, 2.5)) & sampler.bernoulli(0.65)
    return np.where(is_disinfecting, sampler.uniform(1, 2), duty)


def _sample_other_zones(sampler: Sampler, calendar: Calendar, outdoor: Floats) -> Floats:
    """Sample the duty of zones that share the meter and have their own thermostat."""
    lift = sampler.normal(14, 2.5) - apply_lag(outdoor, sampler.log_uniform(2, 30))
    is_comfort_period = calendar.sample_routine(np.zeros_like(lift[0]), np.ones_like(lift[0]))
    setback = sampler.uniform(0, 1) * ~is_comfort_period
    return np.asarray(np.maximum(lift + sampler.sample_disturbance(6), 0) / 20 * (1 - setback))


def sample_metered_loads(sampler: Sampler, homes: SimulatedHomes) -> MeteredLoads:
    """Sample the loads that the meters of `homes` report. They do not act on the rooms."""
    meter, trajectory, outdoor = homes.meter, homes.trajectory, homes.weather.temperature
    calendar = Calendar(sampler, homes.weather.hour_of_week)
    rated_power = meter.heating_power.mean(axis=0)
    heating = _sample_cycling(sampler, trajectory.heating)

    zone_share = sampler.log_uniform(0.1, 1) * sampler.bernoulli(0.15)
    heating_power = meter.compute_heating_power(heating)
    heating_power += zone_share * rated_power * _sample_other_zones(sampler, calendar, outdoor)
    water_share = sampler.log_uniform(0.25, 2.5) * sampler.bernoulli(0.45)
    water_power = water_share * np.sqrt(rated_power * meter.heating_power)
    base_power = meter.base_power + water_power * _sample_hot_water(sampler, calendar, homes)
    power = heating_power + trajectory.cooling * meter.cooling_power + base_power
    power *= np.exp(sampler.log_uniform(0.01, 0.25) * sampler.sample_white_noise())
    run_time = np.stack([meter.compute_run_time(heating), trajectory.cooling], axis=-1)
    return MeteredLoads(run_time.astype(np.float32), power.astype(np.float32))
