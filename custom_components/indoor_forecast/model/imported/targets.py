"""For each target: its observed values, and conversions between predictions and forecasts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..comfort import ComfortModel, Vote
from ..comfort.household import adapt_band
from ..comfort.scale import PREFERENCE, compute_class_probabilities
from ..core.constants import STEPS_PER_HOUR
from ..core.forecast import Forecast, Load
from ..core.types import Floats, Readings
from .model import Target
from .row_features import LEAD_HOURS, LEAD_STEPS, compute_hour_mean, shift_series

CORRECTION_END_HOURS = 6
"""The lead at which an imported temperature model's correction has decayed to zero."""


def compute_targets(target: Target, readings: Readings) -> Floats:
    """Return (step, output): the temperature change at each lead, or the next hour's power."""
    if target == Target.LOAD:
        return compute_hour_mean(readings.hvac_power, 1)[:, None]
    indoor = readings.indoor_temperature
    return np.column_stack(
        [shift_series(indoor, lead * STEPS_PER_HOUR) - indoor for lead in LEAD_HOURS]
    )


def extract_prediction(target: Target, forecast: Forecast, latest_temperature: float) -> Floats:
    """Convert a forecast to the outputs of `compute_targets`."""
    if target != Target.LOAD:
        return (
            forecast.temperature[STEPS_PER_HOUR - 1 : LEAD_STEPS : STEPS_PER_HOUR]
            - latest_temperature
        )
    power = forecast.power
    metered = power.total + forecast.base_power if power else np.full(1, np.nan)
    return np.array([metered[:STEPS_PER_HOUR].mean()])


def is_off(forecast: Forecast) -> bool:
    """Return whether no heating or cooling is expected in the next hour."""
    power = forecast.power
    return not (power and power.total[:STEPS_PER_HOUR].any())


def apply_prediction(
    target: Target, forecast: Forecast, latest_temperature: float, prediction: Floats
) -> Forecast:
    """Shift the forecast so that it agrees with `prediction`."""
    difference = prediction - extract_prediction(target, forecast, latest_temperature)
    if target == Target.LOAD:
        return replace(
            forecast,
            power=forecast.power and _add_first_hour_power(forecast.power, float(difference[0])),
        )
    hours = np.arange(1, len(forecast.temperature) + 1) / STEPS_PER_HOUR
    correction = np.interp(hours, [0, *LEAD_HOURS, CORRECTION_END_HOURS], [0, *difference, 0])
    corrected = {
        name: getattr(forecast, name) + correction for name in ("temperature", "lower", "upper")
    }
    return replace(forecast, **corrected)


def _add_first_hour_power(power: Load, extra_kw: float) -> Load:
    """Add `extra_kw` to the first hour, keeping the ratio of heating to cooling."""
    original_kw = float(power.total[:STEPS_PER_HOUR].mean())
    added_kw = max(extra_kw, -original_kw) if original_kw else 0
    factor = np.where(
        np.arange(len(power.heating)) < STEPS_PER_HOUR, 1 + added_kw / (original_kw or 1), 1
    )
    lower, upper = max(power.day_lower + added_kw, 0), power.day_upper + added_kw
    return Load(power.heating * factor, power.cooling * factor, lower, upper)


def get_comfort_band(household: ComfortModel, humidity: float, outdoor: float) -> Floats:
    """Return the built-in comfort band for occupants who are awake."""
    edges = household.get_unadapted_band(
        np.array(False), PREFERENCE.compute_shift(outdoor, humidity)
    )
    return np.array(adapt_band(*edges, household.offsets))


def apply_comfort_band(
    household: ComfortModel, band: Floats, humidity: float, outdoor: float
) -> ComfortModel:
    """Replace the daytime band. Night limits and configured edges still apply."""
    lower, upper = (band - PREFERENCE.compute_shift(outdoor, humidity)).tolist()
    return replace(household, day_band=(lower, upper), posteriors={})


def compute_vote_losses(bands: Floats, votes: Sequence[Vote]) -> Floats:
    """Return the log-loss of each vote under its band."""
    probabilities = compute_class_probabilities(
        *PREFERENCE.compute_logits([vote.temperature for vote in votes], *bands.T)
    )
    likelihoods = probabilities[np.arange(len(votes)), [vote.feeling for vote in votes]]
    # The floor keeps one mistaken vote from deciding the evaluation.
    return np.asarray(-np.log(np.maximum(likelihoods, 0.01)))
