"""Daily and weekly routines of households."""

import numpy as np

from indoor_forecast_model.core.constants import STEPS_PER_DAY
from indoor_forecast_model.core.types import Floats

from .sampler import Mask, Number, Sampler


class Calendar:
    """A sampler of recurring periods of the day, with jitter. Daily values are (day, home)."""

    def __init__(self, sampler: Sampler, hour_of_week: Floats) -> None:
        self._sampler = sampler
        self._hour = (hour_of_week % 24).reshape(sampler.day_count, STEPS_PER_DAY, -1)
        self._weekday = (hour_of_week[::STEPS_PER_DAY] // 24).astype(int)
        extra_day_off = sampler.rng.integers(16, size=sampler.home_count)
        self._is_day_off = (self._weekday >= 5) | (self._weekday == extra_day_off)
        self._is_day_off &= sampler.bernoulli(0.7)
        self._is_workplace = sampler.bernoulli(0.1)
        # Some households move between three sets of habits.
        is_change = sampler.rng.random(self._weekday.shape) < sampler.bernoulli(0.4) / 25
        self._regime = is_change.cumsum(axis=0) % 3

    def _sample_daily_noise(self, std: Number) -> Floats:
        return std * self._sampler.rng.standard_normal(self._weekday.shape, np.float32)

    def sample_period(
        self, start: Floats, hours: Floats, jitter_hours: Number, probability: Number
    ) -> Mask:
        """Sample about `hours` from `start`, which occur on each day with `probability`."""
        sampler, homes = self._sampler, np.arange(self._sampler.home_count)
        weekday_shifts = self._sample_daily_noise(0.8)[:7] * sampler.bernoulli(0.2)
        regime_shifts = self._sample_daily_noise(1.0)
        shift = regime_shifts[self._regime, homes] + weekday_shifts[self._weekday, homes]
        day_off_delay = self._is_day_off * sampler.uniform(0, 2) * (start < 11)
        starts = start + shift + day_off_delay + self._sample_daily_noise(jitter_hours)
        duration_jitter = self._sample_daily_noise(jitter_hours * np.minimum(hours / 3, 1.3))
        durations = hours - shift / 2 + duration_jitter

        draws = sampler.rng.random(durations.shape)
        is_weekly = sampler.bernoulli(0.2) & (sampler.rng.random(durations.shape) < 0.85)
        occurs = np.where(is_weekly, draws[self._weekday, homes], draws) < probability
        durations = (durations * occurs)[:, None]
        elapsed = self._hour - starts[:, None].astype(np.float32)
        is_active = ((elapsed >= 0) & (elapsed < durations)) | (elapsed + 24 < durations)
        return np.asarray(is_active).reshape(sampler.step_count, -1)

    def sample_routine(self, jitter_hours: Floats, probability: Floats) -> Mask:
        """Sample occupied hours: morning and evening, the whole day, or working hours."""
        sampler = self._sampler

        def sample_hours(start: Floats, hours: Floats, factor: Number | Mask) -> Mask:
            return self.sample_period(start, hours, jitter_hours, probability * factor)

        shift = np.where(sampler.bernoulli(0.15), sampler.uniform(0, 12), 0)
        wake_hour = sampler.normal(6.5, 1)
        return_hour = sampler.normal(16.5, 1.8)
        bed_hour = sampler.normal(22.3, 1)
        morning = sample_hours(wake_hour + shift, sampler.uniform(1, 3.5), sampler.bernoulli(0.85))
        evening = sample_hours((return_hour + shift) % 24, np.maximum(bed_hour - return_hour, 1), 1)
        day_off_factor = sampler.uniform(0.5, 1.5)
        workday_factor = sampler.choice({0: 0.4, 0.4: 0.15, 1: 0.45})
        daytime_factor = np.where(self._is_day_off, day_off_factor, workday_factor)
        daytime = sample_hours(wake_hour + shift, bed_hour - wake_hour, daytime_factor)
        work = sample_hours(wake_hour + 0.5, sampler.uniform(7, 13), ~self._is_day_off)
        return np.where(self._is_workplace, work, morning | evening | daytime)
