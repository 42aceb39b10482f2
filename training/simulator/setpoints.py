"""Setpoints from schedules, manual overrides and automations."""

import numpy as np

from indoor_forecast_model.core.constants import STEPS_PER_DAY
from indoor_forecast_model.core.types import Floats

from .calendar import Calendar
from .sampler import Mask, Sampler, apply_lag
from .weather import SimulatedWeather


def _sample_demand(
    sampler: Sampler, calendar: Calendar, severity: Floats, awake: Mask, away: Mask
) -> tuple[Mask, Floats]:
    """Sample the comfort periods, and the K of demand beyond the household's base setpoint."""
    is_manual = sampler.bernoulli(0.4 * sampler.disturbance_scale)
    scheduled = calendar.sample_routine(np.zeros(sampler.home_count), np.ones(sampler.home_count))
    # Occasionally a schedule is replaced by a different one.
    is_replaced = sampler.bernoulli(0.15) & (sampler.sample_jumps(20) > 0)
    scheduled = np.where(is_replaced, np.roll(scheduled, 1, axis=1), scheduled)
    is_comfort_period = np.where(is_manual, awake, scheduled)
    night = calendar.sample_period(sampler.normal(22, 1), sampler.uniform(6, 9), 0, 1)
    setback = sampler.log_uniform(0.7, 7) * sampler.bernoulli(0.78)
    setback = setback * (sampler.sample_jumps(40) > np.where(sampler.bernoulli(0.3), -0.8, -9))
    night_factor = np.where(night, sampler.log_uniform(0.5, 1.6), 1)
    active_setback = ~is_comfort_period * setback * night_factor
    preference = sampler.log_uniform(0.3, 1.5) * sampler.bernoulli(0.75 * sampler.disturbance_scale)
    preference = preference * sampler.sample_jumps(sampler.log_uniform(1.5, 25))
    # Some setpoints change several times a day, as with a tariff, and may have no schedule.
    is_volatile = sampler.bernoulli(0.2)
    jumps = sampler.sample_jumps(sampler.log_uniform(0.12, 0.7))
    random_steps = np.tanh(jumps) * sampler.log_uniform(0.8, 2.5)
    preference *= ~(is_volatile & sampler.bernoulli(0.5))
    is_volatile_period = sampler.sample_jumps(sampler.log_uniform(4, 40)) > -0.8
    preference += is_volatile * random_steps * is_volatile_period
    active_setback *= ~(is_volatile & sampler.bernoulli(0.6))
    manual_std = is_manual * is_comfort_period * sampler.uniform(0, 0.8)
    preference += manual_std * sampler.sample_white_noise(STEPS_PER_DAY)
    mean_rate = sampler.log_uniform(0.03, 2) * sampler.bernoulli(0.8) * sampler.disturbance_scale
    override_rate = mean_rate * (awake + np.float32(0.25))
    # Overrides are more frequent when the weather is more severe than in recent days.
    severity_anomaly = np.clip(severity - apply_lag(severity, 100), -6, 6)
    override_rate *= np.exp(sampler.uniform(0, 0.3) * severity_anomaly)
    override = sampler.sample_events(override_rate, sampler.log_uniform(1, 8))
    override_size = (override - sampler.uniform(0.1, 0.5)) * sampler.log_uniform(2, 7)
    absence_rate = sampler.log_uniform(0.2, 1.5) * awake * sampler.bernoulli(0.12)
    short_absences = sampler.sample_events(absence_rate, 1.5) > 0
    jump_scale = sampler.bernoulli(0.2) * sampler.disturbance_scale
    preference += jump_scale * np.tanh(sampler.sample_jumps(sampler.log_uniform(0.3, 2)))
    absence = (away | short_absences) * sampler.uniform(1, 8)
    adjustment = np.where(override > 0, override_size, -active_setback)
    return is_comfort_period, preference + adjustment - absence


def sample_setpoints(
    sampler: Sampler, calendar: Calendar, weather: SimulatedWeather, awake: Mask, away: Mask
) -> tuple[Floats, Floats]:
    """Sample the heating and cooling setpoints, NaN while off."""
    severity = np.abs(weather.temperature - 19)
    is_comfort_period, demand = _sample_demand(sampler, calendar, severity, awake, away)
    season = apply_lag(weather.temperature, sampler.log_uniform(15, 120))
    season = season + 1.5 * sampler.sample_jumps(4)
    pause_rate = sampler.log_uniform(0.02, 0.5) * sampler.bernoulli(0.3)
    paused = sampler.sample_events(pause_rate, sampler.log_uniform(4, 40)) > 0
    off = paused | (away & sampler.bernoulli(0.4)) | (~is_comfort_period & sampler.bernoulli(0.07))
    # Some households switch the plant on only on demand.
    need = np.clip(severity / 12, 0.1, 1.5) * (awake + 0.1)
    is_on_demand = sampler.bernoulli(0.06)
    demand_rate = sampler.log_uniform(1, 6) * need
    off |= is_on_demand & (sampler.sample_events(demand_rate, sampler.log_uniform(1.5, 8)) == 0)
    # A heating or cooling season starts or ends on a random day.
    season_steps = np.arange(sampler.step_count)[:, None] - sampler.uniform(0, sampler.step_count)
    off |= (season_steps * sampler.choice({0: 0.88, 1: 0.08, -1: 0.04})) < 0
    heat = sampler.normal(20.6, 1.4) + demand
    cool = sampler.normal(23.8, 1.6) - demand * sampler.uniform(0.4, 1)
    heat_below = np.where(sampler.bernoulli(0.5), 99, sampler.normal(14, 2.5))
    cool_above = np.where(sampler.bernoulli(0.45), -99, sampler.normal(18, 3))
    is_heating_on = sampler.bernoulli(0.92) & (season < heat_below) & ~off
    has_cooling = sampler.bernoulli(np.where(season.mean(axis=0) > 17, 0.68, 0.33))
    is_cooling_on = has_cooling & (season > cool_above) & ~off
    # An air conditioner is more often switched off than set back.
    is_cooling_on &= (is_comfort_period & ~away) | sampler.bernoulli(0.8)
    heat = np.where(is_cooling_on & (season > 17), np.minimum(heat, cool - 1.5), heat)
    cool = np.where(is_heating_on, np.maximum(cool, heat + 1.5), cool)
    resolution = sampler.choice({0.5: 0.55, 5 / 9: 0.3, 1: 0.15})
    heat = np.where(is_heating_on, np.round(heat / resolution) * resolution, np.nan)
    cool = np.where(is_cooling_on, np.round(cool / resolution) * resolution, np.nan)
    return heat.astype(np.float32), cool.astype(np.float32)
