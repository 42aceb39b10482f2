"""Estimate the hours in which a room with its plant off follows 63% of an outdoor change."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.solar import compute_sun_direction
from ..core.types import Readings, Site
from ..forecaster.context import CONTEXT_STEPS, ContextWindow
from ..forecaster.inference import run_inference
from .simulation import simulate_plans

MIN_HISTORY_STEPS = 5 * STEPS_PER_DAY
"""With less history, the network's estimate is mostly its prior."""
PROBE_KELVIN = 5.0
MAX_PASSIVE_LIFT_KELVIN = 8.0
"""A room that stays further above the outdoor temperature than this is being heated."""
SETTLING_STEPS = DECAY_STEPS = 3 * STEPS_PER_HOUR
"""After the plant stops, the air first settles to the walls' temperature, then both decay."""
MIN_DECAY_COUNT = 12


def estimate_time_constant(readings: Readings, site: Site, window: ContextWindow) -> float:
    """Return the time constant, or NaN where `readings` do not identify it.

    `window` holds some recent origins of `readings`.
    """
    history = readings[-CONTEXT_STEPS:]
    lift = history.indoor_temperature - history.outdoor_temperature
    if np.isfinite(lift).sum() < MIN_HISTORY_STEPS:
        return np.nan
    has_load = (history.run_time > 0).any() or (history.hvac_power > 0).any()
    if has_load or np.nanmean(lift) < MAX_PASSIVE_LIFT_KELVIN:
        return _probe_network(window)
    # Heating that is not reported compensates for the weather, and looks like insulation.
    return _fit_night_decay(history, site)


def _probe_network(window: ContextWindow) -> float:
    """Compare the simulated room, with its plant off, after a day of colder weather."""
    is_future = np.arange(CONTEXT_STEPS + HORIZON_STEPS) >= CONTEXT_STEPS
    colder = window.outdoor_temperature - np.float32(PROBE_KELVIN) * is_future
    off = np.full((STEPS_PER_DAY, 1, len(colder), 2), np.nan)
    mild, cold = (
        simulate_plans(run_inference(inputs)[1], off).temperature[-1].mean()
        for inputs in (window, window._replace(outdoor_temperature=colder))
    )
    return float(-24 / np.log1p(-np.clip((mild - cold) / PROBE_KELVIN, 0.02, 0.95)))


def _fit_night_decay(history: Readings, site: Site) -> float:
    """Fit the decay rate of the nights in which the temperature fell hour after hour."""
    indoor = history.indoor_temperature
    _, _, sun_height = compute_sun_direction(history.times, site.latitude, site.longitude)
    is_undisturbed = (sun_height < 0) & ~(history.window_open > 0)
    is_undisturbed &= ~(history.heat_setpoint >= indoor)
    # The axes are (series, window, hour).
    series = np.where(is_undisturbed, [indoor, history.outdoor_temperature], np.nan)
    windows = sliding_window_view(series, SETTLING_STEPS + DECAY_STEPS + 1, axis=1)
    hourly = windows[..., ::STEPS_PER_HOUR]
    is_decay = (np.diff(hourly[0]) < 0).all(axis=1) & np.isfinite(hourly[1]).all(axis=1)
    if is_decay.sum() < MIN_DECAY_COUNT:
        return np.nan
    decay_indoor, decay_outdoor = windows[:, is_decay, SETTLING_STEPS:]
    lift = np.nanmean(decay_indoor - decay_outdoor)
    drop_per_hour = np.mean(decay_indoor[:, 0] - decay_indoor[:, -1]) * STEPS_PER_HOUR / DECAY_STEPS
    return float(lift / drop_per_hour)
