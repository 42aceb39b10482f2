"""The network's inputs, relative to the latest reading and scaled by the room's own statistics.

The shipped weights depend on every feature, its scale and its position. A change needs pretraining.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.constants import STEPS_PER_HOUR
from ..core.types import Floats
from .baselines import (
    TIME_VARYING_BASELINES,
    build_load_baselines,
    build_setpoint_baselines,
    build_temperature_baselines,
    compute_fitted_changes,
)
from .context import CONTEXT_DAYS, ContextWindow
from .filters import (
    HOURS_PER_DAY,
    apply_first_order_lag,
    compute_weighted_mean,
    fill_nan,
    resample_hourly,
)
from .regression import RegressionResult, fit_regressions
from .signals import (
    CONTEXT_HOURS,
    FORTNIGHT_WEIGHTS,
    INTERNAL_GAINS_KELVIN,
    POWER,
    RUN_TIMES,
    WEEK_WEIGHTS,
    CalendarSignals,
    HvacSignals,
    IndoorSignals,
    OutdoorSignals,
    Profile,
    WindowSignals,
    build_recency_weights,
)
from .thermal_model import MODE_SIGNS, Tensor

ENCODER_DAYS = 14
"""The days that the encoder reads. Older days reach the network through baselines and fits."""
HOURS_PER_TOKEN = 2

_ENCODER_HOURS = slice(CONTEXT_HOURS - HOURS_PER_DAY * ENCODER_DAYS, CONTEXT_HOURS)
_BALANCE_WEIGHTS = np.array([build_recency_weights(14 / 8), FORTNIGHT_WEIGHTS])
_SOLAR_GAIN_BY_MODE = np.array([[0], [15]], np.float32)
"""K per kW/m², counted towards the cooling need only."""

type Channels = list[NDArray[Any]]
"""Series, each as (batch, hour) or (batch, channel, hour)."""


class Features(NamedTuple):
    """A batch of network inputs. Time is the first axis, so that time mixing is one product."""

    past_tokens: Tensor
    """(token, batch, feature)."""
    future_tokens: Tensor
    """(token, batch, feature)."""
    static: Tensor
    """(batch, feature)."""
    temperature_baselines: Tensor
    """(hour, batch, baseline), in units of `scale`."""
    load_baselines: Tensor
    """(hour, batch, load, baseline), in units of `load_scale`."""
    load_history: Tensor
    """(batch, load, context hour), in units of `load_scale`. NaN is unknown."""
    setpoint_baselines: Tensor
    """(step, batch, mode, baseline), in K from the latest temperature."""
    scale: Tensor
    """(batch,): the typical temperature change, in K."""
    level: Tensor
    """(batch,): the mean temperature of about the last week, in K from the latest."""
    load_scale: Tensor
    """(batch, load)."""
    fitted_gains: Tensor
    """(batch, mode, lag). This and the next three are from `RegressionResult`."""
    fitted_emitter_hours: Tensor
    """(batch, mode)."""
    impulse_response: Tensor
    """(batch, mode, hour)."""
    plant_off_forecast: Tensor
    """(batch, hour)."""
    unmet_setpoint_rate: Tensor
    """(hour, batch, mode): the fraction of past days with a control error above 1 K."""
    max_run_time: Tensor
    """(batch, mode)."""


class _Signals(NamedTuple):
    """Everything that is derived from one context window."""

    indoor: IndoorSignals
    outdoor: OutdoorSignals
    calendar: CalendarSignals
    hvac: HvacSignals
    regression: RegressionResult


def compress_range(values: Tensor) -> Tensor:
    """Compress outliers: linear near zero, and a square root far from it."""
    return values / (1 + abs(values) / 2) ** 0.5


def _stack_channels(channels: Channels, hours: slice = slice(None)) -> Floats:
    """Return (batch, channel, hour)."""
    groups = [each.reshape(len(each), -1, each.shape[-1])[..., hours] for each in channels]
    return np.concatenate(groups, axis=1, dtype=np.float32)


def _tokenize(channels: Floats) -> Floats:
    """Patch (batch, channel, hour) into (token, batch, hour of token x channel)."""
    batch_size, channel_count, _ = channels.shape
    compressed: Floats = compress_range(channels)
    patches = compressed.reshape(batch_size, channel_count, -1, HOURS_PER_TOKEN)
    return patches.transpose(2, 0, 3, 1).reshape(-1, batch_size, HOURS_PER_TOKEN * channel_count)


def _build_covariates(signals: _Signals, fitted_changes: Floats) -> Floats:
    """Stack the channels that are known in both the context and the horizon."""
    indoor, outdoor, calendar, hvac, regression = signals
    return _stack_channels(
        [
            outdoor.temperature / 10,
            (outdoor.temperature - outdoor.recent_mean) / 4,
            (apply_first_order_lag(outdoor.temperature, 8) - outdoor.recent_mean) / 4,
            3 * outdoor.irradiance,
            3 * apply_first_order_lag(outdoor.irradiance, 5),
            2 * outdoor.clear_sky,
            outdoor.irradiance_mask,
            calendar.harmonics[:, :2],
            calendar.is_weekend,
            fitted_changes / indoor.scale[..., None],
            hvac.meter_sign * regression.load_fit,
        ]
    )


def _build_past_channels(signals: _Signals) -> Channels:
    """List the channels that are known in the context only."""
    indoor, outdoor, _, hvac, _ = signals
    temperature = indoor.filled / indoor.scale
    by_day = temperature.reshape(-1, CONTEXT_DAYS, HOURS_PER_DAY)
    day_starts = np.concatenate([temperature[:, :1], by_day[:, :-1, -1]], axis=1)
    change_since_day_start = (by_day - day_starts[..., None]).reshape(temperature.shape)
    step_changes = np.diff(indoor.by_step, prepend=indoor.by_step[:, :1])
    volatility = fill_nan(resample_hourly(np.abs(step_changes)))
    thermostat = [
        fill_nan(hvac.setpoints) / 2,
        np.clip(fill_nan(hvac.control_error, -4), -4, 4) / 2 + 2,
        ~np.isnan(hvac.setpoints),
    ]
    return [
        temperature,
        change_since_day_start,
        3 * np.diff(temperature, prepend=temperature[:, :1]) * indoor.observed_mask,
        6 * volatility / indoor.scale,
        indoor.observed_mask,
        outdoor.observed_mask,
        indoor.window_open,
        fill_nan(hvac.scaled_loads),
        hvac.duty.sum(axis=1),
        fill_nan(indoor.occupied - 0.5),
        np.stack(thermostat, axis=2),
    ]


def _build_future_channels(
    signals: _Signals, temperatures: Floats, loads: Floats, setpoints: Floats
) -> Channels:
    """List the channels that exist in the horizon only, given the three sets of baselines."""
    _, outdoor, calendar, hvac, regression = signals
    load_profiles = [Profile.RECENT_DAYS, Profile.RECENT_WEEKS, Profile.SAME_WEEKDAY]
    setpoint_profiles = [Profile.LAST_DAY, Profile.RECENT_DAYS, Profile.SAME_WEEKDAY]
    drivers = [regression.load_fit, outdoor.temperature / 3, 4 * outdoor.irradiance]
    is_on = (~np.isnan(hvac.setpoints)).astype(np.float32)
    thermostat = [
        resample_hourly(setpoints[:, :, setpoint_profiles]) / 2,
        calendar.compute_profile(is_on, Profile.LAST_DAY)[:, :, None],
        calendar.compute_profile(is_on, Profile.RECENT_DAYS)[:, :, None],
    ]
    return [
        temperatures[:, TIME_VARYING_BASELINES],
        loads[:, :, load_profiles],
        calendar.compute_anomaly(np.stack(drivers, axis=1)),
        regression.plant_off_forecast / 3,
        np.concatenate(thermostat, axis=2),
    ]


def _estimate_log_capacity(signals: _Signals) -> Floats:
    """Estimate the plant's size from its duty and the need, as (batch, mode, time scale, 1).

    Over days, the plant's output equals the envelope's loss.
    """
    indoor, outdoor, _, hvac, _ = signals
    lift = fill_nan(indoor.filled - outdoor.measured[:, :CONTEXT_HOURS], -outdoor.recent_mean)
    solar_gain = _SOLAR_GAIN_BY_MODE * outdoor.irradiance[:, None, :CONTEXT_HOURS]
    need = MODE_SIGNS[:, None] * (lift[:, None] - INTERNAL_GAINS_KELVIN - solar_gain)
    weights = _BALANCE_WEIGHTS * indoor.observed_mask[:, None, None]
    mean_need = np.maximum(compute_weighted_mean(need[:, :, None], weights), 0)
    mean_duty = compute_weighted_mean(hvac.duty[:, :, None], weights)
    return np.asarray(np.log((mean_need + 2) / (mean_duty + 0.04) / 40))


def _build_static_features(last_day: dict[str, Floats], signals: _Signals) -> Floats:
    """Return (batch, feature): the fits, the scales, the sensors present and the latest steps."""
    indoor, outdoor, _, hvac, regression = signals
    last_two_hours = slice(-2 * STEPS_PER_HOUR, None)
    latest_setpoints = hvac.setpoints_by_step[..., -3:]
    power_scale = hvac.load_scales[:, POWER]
    features: list[Tensor] = [
        regression.statistics,
        2 * fill_nan(indoor.by_step[:, -3 * STEPS_PER_HOUR : -1]) / indoor.scale,
        np.log(indoor.scale),
        (indoor.latest_celsius - 21) / 3,
        outdoor.recent_mean / 10,
        hvac.meter_sign,
        np.log(indoor.observed_mask.sum(axis=1) / 100) / 2,
        np.log(5 * hvac.load_scales[:, RUN_TIMES]),
        np.log(8 * hvac.power_floor / power_scale),
        ~np.isnan(list(last_day.values())).all(axis=2).T,
        2 * fill_nan(last_day["heating"][:, last_two_hours]),
        2 * fill_nan(last_day["cooling"][:, last_two_hours]),
        fill_nan(last_day["hvac_power"][:, last_two_hours]) / power_scale,
        fill_nan(last_day["window_open"][:, -2:]),
        _estimate_log_capacity(signals),
        np.stack([fill_nan(latest_setpoints), ~np.isnan(latest_setpoints)], axis=2),
    ]
    flattened = [feature.reshape(len(feature), -1) for feature in features]
    return np.asarray(compress_range(np.concatenate(flattened, axis=1, dtype=np.float32)))


def build_features(window: ContextWindow) -> Features:
    """Build the network's inputs. The latest indoor temperature must be known."""
    return derive_features(WindowSignals.from_window(window))


def derive_features(window_signals: WindowSignals) -> Features:
    """Fit the regressions, and assemble the network's inputs."""
    indoor, outdoor, calendar, hvac, last_day = window_signals
    regression = fit_regressions(indoor, outdoor, calendar, hvac)
    signals = _Signals(indoor, outdoor, calendar, hvac, regression)

    fitted_changes = compute_fitted_changes(regression)
    temperatures = build_temperature_baselines(indoor, calendar, regression, fitted_changes)
    loads = build_load_baselines(hvac, calendar, regression)
    setpoints = build_setpoint_baselines(hvac, calendar)

    covariates = _build_covariates(signals, fitted_changes)
    past = _stack_channels([covariates, *_build_past_channels(signals)], _ENCODER_HOURS)
    future_channels = _build_future_channels(signals, temperatures, loads, setpoints)
    future = _stack_channels([covariates[..., CONTEXT_HOURS:], *future_channels])
    is_unmet = (hvac.control_error > 1).astype(np.float32)
    unmet_rate = calendar.compute_profile(is_unmet, Profile.RECENT_WEEKS)
    return Features(
        past_tokens=_tokenize(past),
        future_tokens=_tokenize(future),
        static=_build_static_features(last_day, signals),
        temperature_baselines=np.clip(temperatures, -15, 15).transpose(2, 0, 1),
        load_baselines=np.clip(loads, -30, 30).transpose(3, 0, 1, 2),
        load_history=hvac.scaled_loads,
        setpoint_baselines=setpoints.transpose(3, 0, 1, 2),
        scale=indoor.scale[:, 0],
        level=compute_weighted_mean(indoor.measured, WEEK_WEIGHTS)[:, 0],
        load_scale=hvac.load_scales[..., 0],
        fitted_gains=np.minimum(regression.plant.gains, 150),
        fitted_emitter_hours=regression.plant.emitter_hours,
        impulse_response=regression.impulse_response,
        plant_off_forecast=np.clip(regression.plant_off_forecast, -40, 40),
        unmet_setpoint_rate=unmet_rate.transpose(2, 0, 1),
        max_run_time=hvac.max_run_time,
    )
