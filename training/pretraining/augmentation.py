"""Random defects in context windows: short histories, outages and wrong weather forecasts."""

import numpy as np

from indoor_forecast_model.core.constants import STEPS_PER_DAY
from indoor_forecast_model.forecaster.context import (
    CONTEXT_STEPS,
    OPTIONAL_COLUMNS,
    ROOM_COLUMNS,
    WEATHER_COLUMNS,
    ContextWindow,
)

from ..simulator.sampler import Mask, Sampler
from ..simulator.weather import add_forecast_error

_STEPS = np.arange(CONTEXT_STEPS)


def _mask_context(window: ContextWindow, names: tuple[str, ...], is_missing: Mask) -> None:
    for name in names:
        getattr(window, name)[:, :CONTEXT_STEPS][is_missing] = np.nan


def _sample_missing_steps(sampler: Sampler) -> Mask:
    """Sample (batch, step): the time before the installation, and up to three outages."""
    history_kind = sampler.choice({0: 0.62, 1: 0.3, 2: 0.08}).astype(int)
    history_days = np.choose(
        history_kind,
        [sampler.uniform(6, 40), sampler.log_uniform(1, 7), sampler.log_uniform(0.005, 1)],
    )
    is_missing = CONTEXT_STEPS - 1 - STEPS_PER_DAY * history_days[:, None] > _STEPS
    has_outages = sampler.bernoulli(0.3)
    for probability in (0.9, 0.4, 0.3):
        end = CONTEXT_STEPS - 1 - CONTEXT_STEPS * sampler.uniform(0, 1)[:, None] ** 3
        length = sampler.log_uniform(2, 700) * sampler.bernoulli(probability * has_outages)
        is_missing |= (end > _STEPS) & (end - length[:, None] < _STEPS)
    return is_missing


def augment_window(rng: np.random.Generator, window: ContextWindow) -> None:
    """Add defects to `window` in place."""
    sampler = Sampler(rng, len(window.indoor_temperature), 1)
    _mask_context(window, WEATHER_COLUMNS + ROOM_COLUMNS, _sample_missing_steps(sampler))

    # Long-term statistics reach further back than states, but only for temperature sensors.
    retention_days = np.where(sampler.bernoulli(0.12), sampler.log_uniform(0.3, 12), np.inf)
    is_purged = CONTEXT_STEPS - STEPS_PER_DAY * retention_days[:, None] > _STEPS
    _mask_context(window, OPTIONAL_COLUMNS, is_purged)
    for name in WEATHER_COLUMNS:
        _mask_context(window, (name,), is_purged & sampler.bernoulli(0.6)[:, None])

    window.irradiance[sampler.bernoulli(0.04), :CONTEXT_STEPS] = np.nan
    window.irradiance[sampler.bernoulli(0.03), CONTEXT_STEPS:] = np.nan
    error = sampler.log_uniform(0.4, 2.2) * sampler.bernoulli(0.45)
    outdoor = window.outdoor_temperature[:, CONTEXT_STEPS:].T
    irradiance = window.irradiance[:, CONTEXT_STEPS:].T
    outdoor[:], irradiance[:] = add_forecast_error(rng, outdoor, irradiance, error)
