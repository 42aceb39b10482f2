"""Predict a room's occupancy from its weekly profile and its latest readings."""

import numpy as np

from ..core.calendar import IS_WEEKEND
from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR, STEPS_PER_WEEK
from ..core.types import Floats
from .settings import Use
from .week import WEEK_SLOTS, Mask, Slots, is_night, is_waking_time

RECENT_STEPS = 2 * STEPS_PER_DAY
"""The steps that correct the profile: one evening out says little, two suggest a holiday."""

_PROFILE_STEPS = 12 * STEPS_PER_WEEK
_PROFILE_HALF_LIFE_STEPS = 4 * STEPS_PER_WEEK
_POOLING_LEVELS = (
    (np.ones((7, 7)), 1),
    (IS_WEEKEND[:, None] == IS_WEEKEND, 2),
    (np.eye(7), 2),
)
"""Which days of the week are pooled, (7, 7), and the weight in days of the level before."""

_MIN_DETECTION_RATIO = 1 / 3
"""A step that is occupied for less than this ratio of the typical fraction counts as empty."""
_MAX_MOTION_FRACTION = 0.75
"""A sensor that is typically on for less of an occupied step detects motion, not presence."""

_ABSENCE_DECAY_HOURS = 24.0
_MIN_ANOMALY = 1 / 3
"""The difference between presence and profile from which a step is an anomaly."""
_ANOMALY_DECAY_RATIO = 2.0
_MAX_ANOMALY_DECAY_HOURS = 3.0
"""An anomaly's time constant is `_ANOMALY_DECAY_RATIO` times its duration so far, up to this."""


def is_asleep(use: Use, slots: Slots) -> Mask:
    """Return the `slots` in which the room's occupants are expected to sleep."""
    return is_night(slots) if use == Use.BEDROOM else np.zeros(len(slots), bool)


def get_occupancy_prior(use: Use) -> Floats:
    """Return the weekly profile of a room with no occupancy entity: (STEPS_PER_WEEK,)."""
    match use:
        case Use.LIVING:
            return is_waking_time(WEEK_SLOTS).astype(float)
        case Use.BEDROOM:
            return is_night(WEEK_SLOTS).astype(float)
    return np.full(STEPS_PER_WEEK, float(use == Use.NURSERY))


def infer_presence(occupied: Floats) -> Floats:
    """Convert the occupied fraction of each step to 1 for present, 0 for absent, or NaN."""
    fractions = np.sort(occupied[occupied > 0])
    if not fractions.size:
        return occupied
    typical_fraction = fractions[len(fractions) // 2]
    presence = np.heaviside(occupied - _MIN_DETECTION_RATIO * typical_fraction, 1)
    if typical_fraction < _MAX_MOTION_FRACTION:
        # People sit still between two detections of motion.
        presence[1:][(presence[1:] == 0) & (presence[:-1] == 1)] = 1
    return np.asarray(presence)


def fit_weekly_profile(presence: Floats, slots: Slots, prior: Floats) -> Floats:
    """Fit the probability of presence in each slot of the week: (STEPS_PER_WEEK,).

    The estimate is pooled over all days, then over weekdays and the weekend, then per day. So a
    few days give a profile, and a few weeks distinguish Tuesday from Friday.
    """
    steps = np.flatnonzero(np.isfinite(presence))[-_PROFILE_STEPS:]
    if not steps.size:
        return prior
    weights = np.exp2((steps - steps[-1]) / _PROFILE_HALF_LIFE_STEPS)
    present_weight = _sum_by_slot(weights * presence[steps], slots[steps])
    total_weight = _sum_by_slot(weights, slots[steps])
    profile = (prior.reshape(7, STEPS_PER_DAY) + present_weight.sum() / total_weight.sum()) / 2
    for pooling, prior_weight in _POOLING_LEVELS:
        pooled_presence = pooling @ present_weight + prior_weight * profile
        profile = pooled_presence / (pooling @ total_weight + prior_weight)
    return np.asarray(profile.ravel())


def predict_occupancy(
    profile: Floats | None, use: Use, presence: Floats, slots: Slots, away_hours: float = 0
) -> Floats:
    """Predict the probability of presence now and at each future step.

    `presence` covers up to `RECENT_STEPS` steps until now; `slots` covers those and the future.
    """
    profile = get_occupancy_prior(use) if profile is None else profile
    future_slots = slots[len(presence) - 1 :]
    if use == Use.NURSERY:
        return np.ones(len(future_slots))
    # Sleepers do not move, so a bedroom's sensors are ignored at night.
    asleep = is_asleep(use, future_slots)
    if np.isnan(presence).all():
        return np.asarray(np.maximum(profile[future_slots], asleep))
    lead_hours = np.arange(len(future_slots)) / STEPS_PER_HOUR
    probability = np.maximum(_correct_profile(profile[slots], presence, lead_hours), asleep)
    if away_hours > 0 and not presence[-1] > 0:
        # The longer everyone has been away, the later they are expected back.
        probability *= -np.expm1(-2 * lead_hours / away_hours)
    return np.asarray(probability)


def _sum_by_slot(values: Floats, slots: Slots) -> Floats:
    """Sum `values` by slot, smoothed over adjacent slots: (7, STEPS_PER_DAY)."""
    sums = np.bincount(slots, values, STEPS_PER_WEEK)
    smoothed: Floats = (np.roll(sums, 1) + 2 * sums + np.roll(sums, -1)) / 4
    return smoothed.reshape(7, STEPS_PER_DAY)


def _correct_profile(baseline: Floats, presence: Floats, lead_hours: Floats) -> Floats:
    """Move the `baseline` from now on towards the recent `presence`."""
    past, future = baseline[: len(presence)], baseline[len(presence) - 1 :]
    is_known = np.isfinite(presence)
    # Less than half the usual presence suggests a holiday. An hour is added to both as a prior.
    ratio = (presence[is_known].sum() + STEPS_PER_HOUR) / (past[is_known].sum() + STEPS_PER_HOUR)
    if ratio < 0.5:
        future = future * (1 - (1 - 2 * ratio) * np.exp(-lead_hours / _ABSENCE_DECAY_HOURS))
    if not is_known[-1]:
        return future
    # Leaving a little late is a short anomaly and ends soon; a day at home is a long one.
    is_anomaly = (presence == presence[-1]) & (np.abs(presence - past) > _MIN_ANOMALY)
    anomaly_steps = len(presence) if is_anomaly.all() else max(int(is_anomaly[::-1].argmin()), 1)
    decay_hours = min(
        _ANOMALY_DECAY_RATIO * anomaly_steps / STEPS_PER_HOUR, _MAX_ANOMALY_DECAY_HOURS
    )
    correction = (presence[-1] - future[0]) * np.exp(-lead_hours / decay_hours)
    return np.asarray((future + correction).clip(0, 1))
