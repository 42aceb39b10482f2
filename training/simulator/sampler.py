"""Random draws for a batch of homes: a value per home, or a series shaped (step, home)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.types import Floats

type Mask = NDArray[np.bool_]
type Number = float | Floats


def apply_lag(series: NDArray[Any], time_constant_hours: Number) -> Floats:
    """Apply a first-order lag, with a time constant per home."""
    rate = 1 - np.exp(-1 / (STEPS_PER_HOUR * np.asarray(time_constant_hours, np.float32)))
    output = series.astype(np.float32)
    for step in range(1, len(output)):
        output[step] = output[step - 1] + rate * (output[step] - output[step - 1])
    return output


def apply_zero_order_hold(series: Floats, is_sampled: Mask) -> Floats:
    """Hold each sampled value until the next one."""
    output = series.copy()
    for step in range(1, len(output)):
        output[step] = np.where(is_sampled[step], output[step], output[step - 1])
    return output


class Sampler:
    """Seeded draws for `home_count` homes over `day_count` days.

    Methods that are named after a distribution return a value per home, as in numpy. The
    `sample_` methods return a series.
    """

    def __init__(self, rng: np.random.Generator, home_count: int, day_count: int) -> None:
        self.rng = rng
        self.home_count = home_count
        self.day_count = day_count
        self.step_count = day_count * STEPS_PER_DAY
        # One factor per home correlates the sizes of all its disturbances.
        self.disturbance_scale = np.minimum(self.log_uniform(0.12, 4), self.uniform(1, 1.5))

    def uniform(self, low: Number, high: Number) -> Floats:
        """Draw uniformly from `low` to `high`."""
        return self.rng.uniform(low, high, self.home_count).astype(np.float32)

    def log_uniform(self, low: Number, high: Number) -> Floats:
        """Draw uniformly in the logarithm from `low` to `high`."""
        return np.exp(self.uniform(np.log(low), np.log(high)))

    def normal(self, mean: Number, std: Number) -> Floats:
        """Draw from a normal distribution."""
        return self.rng.normal(mean, std, self.home_count).astype(np.float32)

    def bernoulli(self, probability: Number) -> Mask:
        """Draw true with `probability`."""
        return self.rng.random(self.home_count) < probability

    def choice(self, probabilities: dict[float, float]) -> Floats:
        """Draw a key of `probabilities`."""
        values, weights = list(probabilities), list(probabilities.values())
        return self.rng.choice(values, self.home_count, p=weights).astype(np.float32)

    def sample_white_noise(self, hold_steps: int = 1) -> Floats:
        """Sample standard normal values, each held for `hold_steps`."""
        shape = (self.step_count // hold_steps, self.home_count)
        return self.rng.standard_normal(shape, np.float32).repeat(hold_steps, axis=0)

    def sample_uniform_noise(self, hold_steps: int = 1) -> Floats:
        """Sample uniform values from 0 to 1, each held for `hold_steps`."""
        shape = (self.step_count // hold_steps, self.home_count)
        return self.rng.random(shape, np.float32).repeat(hold_steps, axis=0)

    def sample_ar1(self, time_constant_hours: Number) -> Floats:
        """Sample an hourly AR(1) process of unit variance, interpolated to steps."""
        autocorrelation = np.exp(-1 / np.asarray(time_constant_hours, np.float32))
        shape = (self.step_count // STEPS_PER_HOUR + 1, self.home_count)
        knots = self.rng.standard_normal(shape, np.float32)
        knots[1:] *= np.sqrt(1 - autocorrelation**2)
        for hour in range(1, len(knots)):
            knots[hour] += autocorrelation * knots[hour - 1]
        fractions = np.arange(STEPS_PER_HOUR, dtype=np.float32)[:, None] / STEPS_PER_HOUR
        series: Floats = knots[:-1, None] + fractions * np.diff(knots, axis=0)[:, None]
        return series.reshape(self.step_count, -1)

    def sample_disturbance(self, time_constant_hours: Number) -> Floats:
        """Sample an AR(1) process with the home's `disturbance_scale`."""
        return np.asarray(self.disturbance_scale * self.sample_ar1(time_constant_hours))

    def sample_events(self, rate_per_day: Number, median_hours: Number) -> Floats:
        """Sample Poisson events of log-normal duration: a level in (0, 1] in each, else 0."""
        start_probability = np.asarray(rate_per_day / STEPS_PER_DAY, np.float32)
        starts, homes = np.nonzero(self.sample_uniform_noise() < start_probability)
        median_steps = STEPS_PER_HOUR * np.broadcast_to(median_hours, self.home_count)[homes]
        lengths = np.ceil(median_steps * self.rng.lognormal(0, 0.6, len(starts))).astype(int)
        levels = 1 - self.rng.random(len(starts))

        events = np.arange(len(starts)).repeat(lengths)
        steps = starts[events] + np.arange(len(events)) - (lengths.cumsum() - lengths)[events]
        # The extra step collects what lies beyond the end.
        series = np.zeros((self.step_count + 1, self.home_count), np.float32)
        series[np.minimum(steps, self.step_count), homes[events]] = levels[events]
        return series[:-1]

    def sample_jumps(self, mean_days: Number) -> Floats:
        """Sample a standard normal level that is redrawn every `mean_days` on average."""
        hourly = slice(None, None, STEPS_PER_HOUR)
        is_redrawn = self.sample_uniform_noise(STEPS_PER_HOUR)[hourly] < 1 / (24 * mean_days)
        levels = apply_zero_order_hold(self.sample_white_noise(STEPS_PER_HOUR)[hourly], is_redrawn)
        return levels.repeat(STEPS_PER_HOUR, axis=0)
