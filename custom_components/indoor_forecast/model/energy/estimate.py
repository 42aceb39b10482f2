"""A value with its 80% interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

Z_SCORE_80 = 1.2816
"""The half-width of a normal distribution's central 80% interval, in standard deviations."""


@dataclass(frozen=True)
class Estimate:
    """A value with its 80% interval."""

    value: float
    lower: float
    upper: float

    @classmethod
    def from_std(cls, value: float, std: float) -> Self:
        """Build the normal interval of an amount that does not change its sign."""
        lower, upper = value - Z_SCORE_80 * std, value + Z_SCORE_80 * std
        return cls(float(value), float(max(lower, 0) if value >= 0 else lower), float(upper))

    def scale(self, factor: float) -> Self:
        """Multiply the value and the interval by `factor`."""
        lower, upper = sorted((factor * self.lower, factor * self.upper))
        return type(self)(factor * self.value, lower, upper)

    def shift(self, amount: float) -> Self:
        """Add the exact `amount` to the value and the interval."""
        return type(self)(self.value + amount, self.lower + amount, self.upper + amount)


def sum_estimates(estimates: Sequence[Estimate]) -> Estimate:
    """Add up the values and the bounds, since the zones of one home err together."""
    return Estimate(
        sum(estimate.value for estimate in estimates),
        sum(estimate.lower for estimate in estimates),
        sum(estimate.upper for estimate in estimates),
    )
