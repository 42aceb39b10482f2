"""Simple forecasts of temperature, load and setpoints, which the network's heads combine."""

import numpy as np

from ..core.constants import HORIZON_STEPS, STEPS_PER_HOUR
from ..core.types import Floats
from .filters import (
    HOURS_PER_DAY,
    apply_first_order_lag,
    compute_daily_profile,
    compute_mean,
    fill_gaps,
)
from .regression import RESIDUAL_HOURS, RegressionResult
from .signals import (
    CONTEXT_HOURS,
    HORIZON_HOURS,
    CalendarSignals,
    HvacSignals,
    IndoorSignals,
    Profile,
)

# Ranges on the `baseline` axis of `build_temperature_baselines`.
CHANGE_BASELINES = slice(len(Profile), None)
"""All but the levels of past days."""
TIME_VARYING_BASELINES = slice(-3)
"""All but the recent means."""

_ORIGIN = slice(CONTEXT_HOURS - 1, CONTEXT_HOURS)
_REVERSION = 1 - np.exp(-np.arange(1, HORIZON_HOURS + 1, dtype=np.float32) / RESIDUAL_HOURS)


def compute_fitted_changes(regression: RegressionResult) -> Floats:
    """Return (batch, 3, hour): the weather fit and both parts of the joint fit, from the origin."""
    fits = [regression.weather_fit, regression.free_running, regression.plant_effect]
    stacked = np.stack(fits, axis=1)
    return stacked - stacked[..., _ORIGIN]


def build_temperature_baselines(
    indoor: IndoorSignals,
    calendar: CalendarSignals,
    regression: RegressionResult,
    fitted_changes: Floats,
) -> Floats:
    """Forecast the temperature change as (batch, baseline, hour), in units of `indoor.scale`."""
    levels = compute_daily_profile(indoor.measured, calendar.day_weights)
    detrended = indoor.measured - apply_first_order_lag(indoor.filled, HOURS_PER_DAY)
    cycles = compute_daily_profile(detrended, calendar.day_weights)
    # A day after the origin, a cycle has the value that it had at the origin.
    cycles -= cycles[..., HOURS_PER_DAY - 1, None]

    changes_and_anomalies = np.stack(
        [fitted_changes[..., CONTEXT_HOURS:], calendar.compute_anomaly(fitted_changes)], axis=2
    ).reshape(len(levels), -1, HORIZON_HOURS)
    joint_fit = regression.free_running[:, _ORIGIN] + regression.plant_effect[:, _ORIGIN]
    reversions = _REVERSION * np.stack([regression.weather_fit[:, _ORIGIN], joint_fit], axis=1)

    previous_step = indoor.by_step[:, -2:-1]
    last_hour = indoor.by_step[:, -STEPS_PER_HOUR - 1 :]
    last_six_hours = indoor.filled[:, -6:]
    means = [compute_mean(span) for span in (previous_step, last_hour, last_six_hours)]
    recent_means = np.stack(means, axis=1).repeat(HORIZON_HOURS, axis=2)

    baselines = [levels, cycles, changes_and_anomalies, reversions, recent_means]
    return np.asarray(np.concatenate(baselines, axis=1) / indoor.scale[..., None])


def build_load_baselines(
    hvac: HvacSignals, calendar: CalendarSignals, regression: RegressionResult
) -> Floats:
    """Forecast scaled loads as (batch, load, baseline, hour): each `Profile`, then the load fit."""
    mean_loads = compute_mean(hvac.scaled_loads)[..., None]
    profiles = compute_daily_profile(hvac.scaled_loads, calendar.day_weights[:, None], mean_loads)
    load_fit = regression.load_fit[:, None]
    fitted = np.concatenate(
        [load_fit[..., CONTEXT_HOURS:], calendar.compute_anomaly(load_fit)], axis=1
    )
    fitted_by_load = np.stack([fitted, -fitted, hvac.meter_sign[..., None] * fitted], axis=1)
    return np.concatenate([profiles, fitted_by_load], axis=2)


def build_setpoint_baselines(hvac: HvacSignals, calendar: CalendarSignals) -> Floats:
    """Forecast setpoints as (batch, mode, baseline, step): each `Profile`, then the latest."""
    latest = fill_gaps(hvac.setpoints)[..., -1:, None]
    profiles = compute_daily_profile(hvac.setpoints_by_step, calendar.day_weights[:, None], latest)
    return np.concatenate([profiles, latest.repeat(HORIZON_STEPS, axis=3)], axis=2)
