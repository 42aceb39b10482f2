"""Extend a thermal model beyond the network's 48 hours.

The network's last day repeats. The difference between the later weather and that day's passes
through the room's slow thermal lags, and the prediction interval grows with the lead.
"""

import numpy as np

from ..core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.plan import MODE_SIGNS
from ..core.types import Floats
from ..forecaster.thermal_model import LONG_RESPONSE_HOURS, RESPONSE_HOURS, ThermalModel
from .simulation import SERIES_FIELDS

SLOW_LAG_COUNT = 3
"""The number of entries of `LONG_RESPONSE_HOURS` that describe the building's fabric."""
INTERNAL_GAINS_KELVIN = 3.0
"""The warmth above the outdoor temperature that people and appliances typically provide."""
DRIFT_HOURS = 6.0
"""The time constant with which the last day's temperature trend levels off."""
ANOMALY_HOURS = 72.0
"""The time constant with which the last known weather returns to the recent mean."""
INTERVAL_GROWTH_DAYS = 2.0
"""The interval's variance grows by that of the network's last day in this many days."""
WEATHER_ERROR_KELVIN = 3.0
"""The standard deviation of an outdoor temperature that is missing, or over a week ahead."""
Z_80 = 1.28


def repeat_last_day(series: Floats, step_count: int) -> Floats:
    """Extend axis 0 of `series`, which covers whole days, to `step_count`."""
    steps = np.arange(step_count)
    repeated = len(series) - STEPS_PER_DAY + steps % STEPS_PER_DAY
    return np.asarray(series[np.minimum(steps, repeated)])


def apply_lag(series: Floats, time_constant_hours: float) -> Floats:
    """Pass a (step,) series through a first-order lag that starts at zero."""
    decay = np.exp(-1 / (STEPS_PER_HOUR * time_constant_hours))
    growth = decay ** -np.arange(len(series))
    return np.asarray((1 - decay) * np.cumsum(series * growth) / growth)


def fill_outdoor_temperature(history: Floats, forecast: Floats) -> Floats:
    """Fill the gaps of `forecast`, whose first day is known, with the recent daily cycle.

    `history` is the outdoor temperature up to the origin.
    """
    series = np.r_[history[len(history) % STEPS_PER_DAY :], forecast]
    daily_cycle = np.nanmean(series.reshape(-1, STEPS_PER_DAY), axis=0)
    expected = repeat_last_day(daily_cycle, len(forecast))
    last_known = np.flatnonzero(~np.isnan(forecast))[-1]
    anomaly = np.nanmean((forecast - expected)[: last_known + 1][-STEPS_PER_DAY:])
    hours_since = np.maximum(np.arange(len(forecast)) - last_known, 0) / STEPS_PER_HOUR
    expected = expected + anomaly * np.exp(-hours_since / ANOMALY_HOURS)
    return np.where(np.isnan(forecast), expected, forecast)


def compute_interval_growth(step_count: int) -> Floats:
    """Return the (step,) factor on the last day's interval, which is 1 within 48 hours."""
    extra_days = np.maximum(np.arange(step_count) - HORIZON_STEPS, 0) / STEPS_PER_DAY
    return np.asarray(np.sqrt(1 + extra_days / INTERVAL_GROWTH_DAYS))


def add_structure_lag(model: ThermalModel, temperature_lift: Floats) -> ThermalModel:
    """Add the part of the plant's steady-state effect that is too slow to show in 48 hours.

    Over weeks, the plant alone holds the room above the outdoor temperature and internal gains.
    `temperature_lift` is (step,): the current indoor temperature minus the outdoor one.
    """
    lift = (temperature_lift + model.temperature[:, 0]).mean() - INTERNAL_GAINS_KELVIN
    total_gain = MODE_SIGNS * lift / (model.duty.mean(axis=0) + 1e-3)
    slowest_gain = model.gains[..., -1]
    missing_gain = np.clip(total_gain - model.gains.sum(axis=-1), 0, slowest_gain)
    # Over 48 hours, a 120-hour lag of twice the gain nearly equals the 50-hour lag it replaces.
    slow_gains = np.stack([slowest_gain - missing_gain, 2 * missing_gain], axis=-1)
    gains = np.concatenate([model.gains[..., :-1], slow_gains], axis=-1)
    return model._replace(gains=gains.astype(np.float32))


def compute_weather_response(model: ThermalModel, outdoor_temperature: Floats) -> Floats:
    """Return the (step,) change in K that the weather after 48 hours causes at equal duty."""
    repeated = repeat_last_day(outdoor_temperature[:HORIZON_STEPS], len(outdoor_temperature))
    responses = [
        apply_lag(outdoor_temperature - repeated, hours)
        for hours in LONG_RESPONSE_HOURS[-SLOW_LAG_COUNT:]
    ]
    gains = model.gains[0].sum(axis=0)[-SLOW_LAG_COUNT:]
    return np.asarray(np.dot(gains, responses) / gains.sum())


def extend_thermal_model(model: ThermalModel, weather_response: Floats) -> ThermalModel:
    """Extend one room's `model` to the length of `weather_response`."""
    step_count = len(weather_response)
    series = {name: repeat_last_day(getattr(model, name), step_count) for name in SERIES_FIELDS}

    # Repeating a day with a trend makes a sawtooth, which a trend that levels off replaces.
    extra_steps = np.arange(1, step_count - HORIZON_STEPS + 1)
    day_before, last = model.temperature[[-STEPS_PER_DAY - 1, -1], 0]
    sawtooth = (extra_steps - 1) % STEPS_PER_DAY + 1 - STEPS_PER_DAY
    drift_steps = DRIFT_HOURS * STEPS_PER_HOUR
    trend = -drift_steps * np.expm1(-extra_steps / drift_steps)
    slope = (last - day_before) / STEPS_PER_DAY
    series["temperature"][HORIZON_STEPS:, 0] += slope * (trend - sawtooth)
    series["temperature"][:, 0] += weather_response

    # The first two terms are the half widths of a free-running and of a regulated room.
    growth = compute_interval_growth(step_count)
    weather_error = WEATHER_ERROR_KELVIN * np.minimum(extra_steps / (3 * STEPS_PER_DAY), 1)
    weather_width = Z_80 * apply_lag(weather_error, RESPONSE_HOURS[-1])
    terms = series["interval_terms"][:, 0]
    terms[:, :2] *= growth[:, None]
    terms[HORIZON_STEPS:, 0] = np.hypot(terms[HORIZON_STEPS:, 0], weather_width)
    return model._replace(**series)
