"""Estimate unpublished prices from the known ones: as a tariff, a flat rate or a spot price.

Every array has one element per step of a `PriceGrid`, with NaN for an unknown price.
"""

import numpy as np
from numpy.typing import NDArray

from ...model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR, STEPS_PER_WEEK
from ...model.core.types import Floats
from .series import PriceGrid, Prices

type Indices = NDArray[np.intp]

_MONDAY, _SATURDAY, _SUNDAY = 0, 5, 6
_PRICE_DECIMALS = 5
_RECENT_STEPS = 15 * STEPS_PER_DAY
_MAX_TARIFF_LEVELS = 12
_MIN_HOLIDAY_EVIDENCE_STEPS = STEPS_PER_HOUR + 1
"""More than an hour, so that a late sensor or a meter without summer time is no holiday."""

# Chosen on the first half of 2023's Belgian day-ahead prices; see docs/prices.md.
_PROFILE_DECAY_DAYS = 7.0
_OTHER_DAY_TYPE_WEIGHT = 0.1
_ANOMALY_WEIGHT = 0.8
_ANOMALY_DECAY_DAYS = 3.0


def estimate_prices(grid: PriceGrid, known: Floats, currency: str) -> Prices:
    """Return `known` with an estimate in every gap; no prices if nothing is known."""
    known = known.round(_PRICE_DECIMALS)
    indices = np.flatnonzero(np.isfinite(known))
    if not len(indices):
        return Prices()
    recent = known[indices[-_RECENT_STEPS:]]
    run_count = 1 + np.count_nonzero(np.diff(recent))
    level_count = len(np.unique(recent))
    estimated, error_std = np.isnan(known), 0.0

    is_flat_rate = len(recent) >= STEPS_PER_WEEK and np.ptp(recent[-STEPS_PER_WEEK:]) == 0
    has_recurring_rates = 1 < level_count <= _MAX_TARIFF_LEVELS and run_count >= 2 * level_count - 1
    changes_at_most_daily = run_count <= 1 + np.ceil(len(recent) / STEPS_PER_DAY)

    if is_flat_rate:
        estimate = _fill_with_last_price(known, indices)
        estimated[indices[-1] :] = False
    elif has_recurring_rates:
        estimate = _estimate_tariff(known, indices, grid)
    elif changes_at_most_daily:
        estimate = _fill_with_last_price(known, indices)
    else:
        estimate = _estimate_spot_price(known, indices, grid)
        error_std = _compute_daily_mean_std(recent)
    values = np.where(np.isnan(known), estimate, known)
    return Prices(currency, int(grid.start_times[0]), values, estimated, error_std)


def _compute_daily_mean_std(prices: Floats) -> float:
    """Return the standard deviation of the means of whole days; 0 with fewer than two."""
    days = prices[len(prices) % STEPS_PER_DAY :].reshape(-1, STEPS_PER_DAY)
    return float(days.mean(axis=1).std()) if len(days) else 0.0


def _fill_with_last_price(known: Floats, indices: Indices) -> Floats:
    """Return the last known price at each step, and the first known one before it."""
    position = np.searchsorted(indices, np.arange(len(known)), side="right") - 1
    return np.asarray(known[indices[np.maximum(position, 0)]])


def _estimate_tariff(known: Floats, indices: Indices, grid: PriceGrid) -> Floats:
    """Repeat the week, with Sunday's rates on holidays if the known prices show that they apply."""
    current = _apply_rate_changes(known, indices[-1], grid.week_steps)
    week = _build_tariff_week(current, indices, grid.week_steps)
    weekdays, day_steps = np.divmod(grid.week_steps, STEPS_PER_DAY)
    usual, sunday = week[weekdays, day_steps], week[_SUNDAY, day_steps]
    is_informative = np.isfinite(current) & (usual != sunday)
    day_numbers = np.cumsum(np.diff(weekdays, prepend=weekdays[0]) != 0)
    estimate = usual.copy()
    # The last known day can reveal itself as a holiday, also without a calendar.
    for is_candidate in (grid.is_holiday, day_numbers == day_numbers[indices[-1]]):
        is_sunday_rate = (current == sunday)[is_candidate & is_informative]
        if len(is_sunday_rate) >= _MIN_HOLIDAY_EVIDENCE_STEPS and is_sunday_rate.all():
            estimate[is_candidate] = sunday[is_candidate]
    return np.asarray(estimate)


def _build_tariff_week(current: Floats, indices: Indices, week_steps: Indices) -> Floats:
    """Return the latest price of each (weekday, step of the day), else that of a similar day."""
    indices = indices[~_find_holidays(current, indices, week_steps)]
    week = _get_latest_by_key(current[indices], week_steps[indices], STEPS_PER_WEEK)
    week = week.reshape(7, STEPS_PER_DAY)
    day_steps = week_steps[indices] % STEPS_PER_DAY
    is_workday = week_steps[indices] < _SATURDAY * STEPS_PER_DAY
    for days, is_similar in (
        (week[:_SATURDAY], is_workday),
        (week[_SATURDAY:], ~is_workday),
        (week, np.ones_like(is_workday)),
    ):
        day = _get_latest_by_key(current[indices][is_similar], day_steps[is_similar], STEPS_PER_DAY)
        np.copyto(days, day, where=np.isnan(days))
    return np.nan_to_num(week, nan=float(current[indices].mean()))


def _get_latest_by_key(values: Floats, keys: Indices, key_count: int) -> Floats:
    """Return the last of `values` for each key; NaN for a key that does not occur."""
    latest = np.full(key_count, np.nan)
    unique_keys, positions = np.unique(keys[::-1], return_index=True)
    latest[unique_keys] = values[::-1][positions]
    return latest


def _apply_rate_changes(known: Floats, last_index: int, week_steps: Indices) -> Floats:
    """Replace each rate that a new one has superseded during the last week."""
    stop = last_index + 1
    if stop < 2 * STEPS_PER_WEEK:
        return known
    this_week = known[stop - STEPS_PER_WEEK : stop]
    week_before = known[stop - 2 * STEPS_PER_WEEK : stop - STEPS_PER_WEEK]
    # Where the week before is unknown, Tuesday to Friday are compared with the day before.
    weekdays = week_steps[stop - STEPS_PER_WEEK : stop] // STEPS_PER_DAY
    follows_workday = (weekdays > _MONDAY) & (weekdays < _SATURDAY)
    day_before = known[stop - STEPS_PER_WEEK - STEPS_PER_DAY : stop - STEPS_PER_DAY]
    reference = np.where(np.isnan(week_before) & follows_workday, day_before, week_before)
    current = known.copy()
    for rate in np.unique(reference[np.isfinite(reference)]):
        last_use = np.flatnonzero(known == rate)[-1]
        is_later = np.arange(stop - STEPS_PER_WEEK, stop) > last_use
        successors = this_week[is_later & (reference == rate) & np.isfinite(this_week)]
        if len(successors) and successors[-1] not in known[:last_use]:
            current[known == rate] = successors[-1]
    return current


def _find_holidays(known: Floats, indices: Indices, week_steps: Indices) -> NDArray[np.bool_]:
    """Return which of `indices` are on a workday that was billed like a Sunday, as an exception."""
    weekdays, day_steps = np.divmod(week_steps[indices], STEPS_PER_DAY)
    is_sunday = weekdays == _SUNDAY
    sunday = _get_latest_by_key(known[indices][is_sunday], day_steps[is_sunday], STEPS_PER_DAY)
    day_numbers = np.cumsum(np.diff(weekdays, prepend=weekdays[0]) != 0)
    differs_from_sunday = np.bincount(day_numbers, known[indices] != sunday[day_steps]) > 0
    is_candidate = ~differs_from_sunday[day_numbers] & (weekdays < _SATURDAY)
    is_exception = 2 * is_candidate.sum() < (weekdays < _SATURDAY).sum()
    is_holiday: NDArray[np.bool_] = is_candidate & is_exception
    for weekday in np.unique(weekdays[is_candidate]):
        # A weekday that is billed so every week is part of the tariff.
        on_weekday = weekdays == weekday
        if is_candidate[on_weekday].all() and on_weekday.sum() > STEPS_PER_DAY * 1.5:
            is_holiday[on_weekday] = False
    return is_holiday


def _estimate_spot_price(known: Floats, indices: Indices, grid: PriceGrid) -> Floats:
    """Return the mean daily profile by day type, plus the last day's decaying deviation from it."""
    weekdays, day_steps = np.divmod(grid.week_steps, STEPS_PER_DAY)
    is_day_off = (weekdays >= _SATURDAY) | grid.is_holiday
    days_ahead = (np.arange(len(known)) - indices[-1]) / STEPS_PER_DAY
    recency = np.exp(days_ahead[indices] / _PROFILE_DECAY_DAYS)
    mean_price = np.average(known[indices], weights=recency)

    profile = np.empty(len(known))
    for is_day_type in (is_day_off, ~is_day_off):
        weights = recency * np.where(is_day_type[indices], 1.0, _OTHER_DAY_TYPE_WEIGHT)
        totals = np.bincount(day_steps[indices], weights * known[indices], STEPS_PER_DAY)
        weight_sums = np.bincount(day_steps[indices], weights, STEPS_PER_DAY)
        day = np.full(STEPS_PER_DAY, mean_price)
        np.divide(totals, weight_sums, out=day, where=weight_sums > 0)
        profile[is_day_type] = day[day_steps[is_day_type]]

    last_day = indices[days_ahead[indices] > -1]
    deviation = (known - profile)[last_day]
    anomaly = np.nan_to_num(_get_latest_by_key(deviation, day_steps[last_day], STEPS_PER_DAY))
    decay = _ANOMALY_WEIGHT * np.exp(-np.abs(days_ahead) / _ANOMALY_DECAY_DAYS)
    return np.asarray(profile + decay * anomaly[day_steps])
