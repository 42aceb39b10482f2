"""Detect a plant that uses much more than the weather and the indoor temperature explain."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..core.types import Floats
from .drift_days import DriftDays
from .drift_load import LoadModel
from .drift_power import compute_power_log_ratio
from .signature import MIN_ACTIVE_SHARE, find_active_days, fit_energy_signature

WINDOW_DAYS = 7
MIN_WINDOW_DAYS = 4
BASELINE_DAYS = 90
MIN_BASELINE_DAYS = 6
"""Also the active days that the baseline needs in a mode before that mode can raise a fault."""
MIN_EXCESS_DAYS = 3
MIN_EXCESS_RATIO = 1.2
SCORE_THRESHOLDS = {True: 3.1, False: 3.3}
"""By `is_metered`: the log-likelihood ratios from `python -m tools.energy_drift_threshold`."""
RECOVERY_DAYS = 3
RECOVERY_RATIO = 1.1
"""A fault ends when the last `RECOVERY_DAYS` days are below this multiple of the expected load."""
MAX_FAULT_DAYS = 42
"""After this long, the higher load is taken to be the plant's normal behaviour."""


@dataclass(frozen=True)
class Drift:
    """The last `WINDOW_DAYS` days' load against that of the days before."""

    ratio: float | None = None
    """Measured over expected load; None with too few days, or too little expected load."""
    fault_day: int | None = None
    """The number of the first day of an ongoing excess."""


@dataclass(frozen=True)
class DriftWindow:
    """The days under test, with what the baseline expects of them."""

    days: DriftDays
    """The baseline, followed by the window."""
    baseline_count: int
    model: LoadModel

    def compute_ratio(self, day_mask: NDArray[np.bool_]) -> Floats:
        """Return measured over expected load on `day_mask`, which has shape (..., window day)."""
        floor = MIN_ACTIVE_SHARE * self.model.signature.load_scale * day_mask.sum(axis=-1)
        expected = np.maximum(day_mask @ self.model.expected_load, floor)
        return np.asarray(day_mask @ self.days.history.load[self.baseline_count :] / expected)

    def has_recovered(self) -> bool:
        """Return whether the last days are near the expected load."""
        is_recent = np.arange(len(self.days) - self.baseline_count)[::-1] < RECOVERY_DAYS
        return bool(self.compute_ratio(is_recent) < RECOVERY_RATIO)

    def has_known_modes(self, day_mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Return, per row of `day_mask`, whether the plant ran, and only in well-known modes."""
        is_active = find_active_days(self.days.history, self.model.signature)
        baseline, window = np.hsplit(is_active, [self.baseline_count])
        is_used = day_mask @ window.T  # (row, mode)
        is_unknown = baseline.sum(axis=1) < MIN_BASELINE_DAYS
        return np.asarray(is_used.any(axis=1) & ~(is_used & is_unknown).any(axis=1))

    def score_loss(self) -> tuple[float, int]:
        """Return the log-likelihood ratio of a lasting loss, and its most likely first day."""
        window = self.days[self.baseline_count :]
        day_numbers = window.history.day_numbers
        # Shape (onset, day).
        is_degraded = day_numbers >= day_numbers[: 1 - MIN_EXCESS_DAYS, None]
        is_candidate = self.compute_ratio(is_degraded) > MIN_EXCESS_RATIO
        is_candidate &= self.has_known_modes(is_degraded)
        if not is_candidate.any() or self.has_recovered():
            return -np.inf, int(day_numbers[0])
        is_degraded = is_degraded[is_candidate]
        scores = self.model.compute_log_ratio(window, is_degraded)
        scores += compute_power_log_ratio(self.days, self.model.signature.load_scale, is_degraded)
        onset_index = np.flatnonzero(is_candidate)[scores.argmax()]
        return float(np.logaddexp.reduce(scores)), int(day_numbers[onset_index])


def build_drift_window(
    days: DriftDays, last_day: int, is_heat_pump: bool | None, fault_day: int | None = None
) -> DriftWindow | None:
    """Predict the window up to `last_day` from the days before it and before `fault_day`."""
    day_numbers, first_day = days.history.day_numbers, last_day - WINDOW_DAYS + 1
    is_baseline = day_numbers < (first_day if fault_day is None else min(first_day, fault_day))
    is_baseline[: max(is_baseline.sum() - BASELINE_DAYS, 0)] = False
    is_window = (first_day <= day_numbers) & (day_numbers <= last_day)
    baseline_count = int(is_baseline.sum())
    if baseline_count < MIN_BASELINE_DAYS or is_window.sum() < MIN_WINDOW_DAYS:
        return None
    signature = fit_energy_signature(days.history[is_baseline], is_heat_pump)
    days = days[is_baseline | is_window]
    return DriftWindow(days, baseline_count, LoadModel.from_days(days, baseline_count, signature))


def assess_drift(
    days: DriftDays,
    last_day: int,
    is_heat_pump: bool | None,
    fault_day: int | None = None,
    thresholds: Mapping[bool, float] = SCORE_THRESHOLDS,
) -> Drift:
    """Assess the days up to `last_day`. `fault_day` is that of the previous result."""
    if fault_day is not None and not 0 <= last_day - fault_day < MAX_FAULT_DAYS:
        fault_day = None
    if (window := build_drift_window(days, last_day, is_heat_pump, fault_day)) is None:
        return Drift(fault_day=fault_day)
    if fault_day is None:
        score, first_day = window.score_loss()
        fault_day = first_day if score > thresholds[days.history.is_metered] else None
    elif window.has_recovered():
        fault_day = None
    expected_load = window.model.expected_load.mean()
    ratio = None
    if expected_load > MIN_ACTIVE_SHARE * window.model.signature.load_scale:
        ratio = float(window.days.history.load[window.baseline_count :].mean() / expected_load)
    return Drift(ratio, fault_day)
