"""A zone's energy and cost over the spans that sensors and responses show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..model.core.forecast import Forecast, Load
from ..model.core.types import Floats, Readings
from ..model.energy.daily import to_date
from ..model.energy.estimate import Z_SCORE_80, Estimate, sum_estimates
from ..model.energy.outlook import OUTLOOK_DAYS, LoadOutlook, Span
from .tariff import Tariff


@dataclass(frozen=True)
class Usage:
    """An amount in kWh or hours, and its cost if the amount is priced."""

    amount: Estimate
    cost: Estimate | None

    def scale(self, factor: float) -> Self:
        """Return the share `factor` of this usage."""
        return type(self)(self.amount.scale(factor), self.cost and self.cost.scale(factor))


@dataclass(frozen=True)
class EnergySummary:
    """The usage over each span. Today and this month include what is already measured."""

    days: Sequence[Usage]
    """`OUTLOOK_DAYS` local days, from today."""
    dates: Sequence[date]
    outdoor: Sequence[float]
    week: Usage
    """The total of `days`."""
    next_week: Usage
    """The next 168 hours."""
    month: Usage

    def scale(self, factor: float) -> Self:
        """Return the share `factor` of each span."""
        return replace(
            self,
            days=[day.scale(factor) for day in self.days],
            week=self.week.scale(factor),
            next_week=self.next_week.scale(factor),
            month=self.month.scale(factor),
        )


def sum_usages(usages: Sequence[Usage]) -> Usage:
    """Add up several zones. The cost is unknown if that of any zone is."""
    costs = [usage.cost for usage in usages if usage.cost]
    amount = sum_estimates([usage.amount for usage in usages])
    return Usage(amount, sum_estimates(costs) if len(costs) == len(usages) else None)


def sum_summaries(summaries: Sequence[EnergySummary]) -> EnergySummary:
    """Add up the usages of each span in one or more `summaries`."""
    return replace(
        summaries[0],
        days=[sum_usages(day) for day in zip(*(each.days for each in summaries), strict=True)],
        week=sum_usages([summary.week for summary in summaries]),
        next_week=sum_usages([summary.next_week for summary in summaries]),
        month=sum_usages([summary.month for summary in summaries]),
    )


def summarize_outlook(outlook: LoadOutlook, tariff: Tariff | None) -> EnergySummary:
    """Total `outlook` over each span; with a `tariff`, at the price of each step."""
    week = range(outlook.today_index, outlook.today_index + OUTLOOK_DAYS)
    day_masks = [outlook.select_days(range(index, index + 1)) for index in week]
    spans = map(outlook.estimate_span, [*day_masks, outlook.select_days(week)])
    *days, total, next_week, month = compute_usages(
        outlook, tariff, [*spans, outlook.next_week, outlook.month]
    )
    return EnergySummary(
        days=days,
        dates=[to_date(outlook.grid.day_numbers[index]) for index in week],
        outdoor=outlook.outdoor[week].tolist(),
        week=total,
        next_week=next_week,
        month=month,
    )


def compute_usages(
    outlook: LoadOutlook, tariff: Tariff | None, spans: Sequence[Span]
) -> list[Usage]:
    """Price each of the `spans` of `outlook`, if `tariff` has a currency."""
    costs = None
    if tariff and tariff.currency:
        is_expected = outlook.is_gap | (outlook.times > outlook.origin)
        power = _split_modes(outlook.load, outlook.is_cooling)
        costs = _StepCosts.from_power(power, outlook.times, is_expected, tariff)
    return [
        Usage(span.amount, costs.estimate_total(span.amount, span.step_mask) if costs else None)
        for span in spans
    ]


def compute_next_day_usage(forecast: Forecast, tariff: Tariff) -> Usage | None:
    """Return the kWh and cost of the forecast's first 24 hours; None if it has no power."""
    if not (power := forecast.power):
        return None
    is_next_day = np.arange(len(power.total)) < STEPS_PER_DAY
    energy = float(power.total[is_next_day].sum() / STEPS_PER_HOUR)
    amount = Estimate(energy, power.day_lower, power.day_upper)
    costs = _StepCosts.from_power(power, forecast.times, is_next_day, tariff)
    return Usage(amount, costs.estimate_total(amount, is_next_day) if costs else None)


def compute_mean_price(readings: Readings, tariff: Tariff) -> float | None:
    """Return the price per kWh of the power in `readings`; None if either is unknown."""
    power = np.nan_to_num(readings.hvac_power)
    is_cooling = readings.cooling > np.nan_to_num(readings.heating)
    cost_rate = tariff.compute_cost_rate(_split_modes(power, is_cooling), readings.times)
    return float(cost_rate.sum() / power.sum()) if cost_rate is not None and power.any() else None


def _split_modes(power: Floats, is_cooling: NDArray[np.bool_]) -> Load:
    return Load(power * ~is_cooling, power * is_cooling, day_lower=np.nan, day_upper=np.nan)


@dataclass(frozen=True)
class _StepCosts:
    """The cost of a load. Arrays have shape (step,)."""

    cost: Floats
    cost_std: Floats
    """From the error of estimated prices, which all steps share."""
    energy: Floats
    is_expected: NDArray[np.bool_]
    """False where the energy was measured."""
    typical_price: float
    """Prices the interval of a span in which no load is expected."""

    @classmethod
    def from_power(
        cls, power: Load, times: NDArray[np.int64], is_expected: NDArray[np.bool_], tariff: Tariff
    ) -> Self | None:
        """Price `power`; None if a fuel in use has no price."""
        if (cost_rate := tariff.compute_cost_rate(power, times)) is None:
            return None
        rates = cost_rate, tariff.compute_cost_rate_std(power, times), power.total
        cost, cost_std, energy = (rate / STEPS_PER_HOUR for rate in rates)
        return cls(cost, cost_std, energy, is_expected, tariff.compute_typical_price(times))

    def estimate_total(self, amount: Estimate, step_mask: NDArray[np.bool_]) -> Estimate:
        """Return the cost of the steps in `step_mask`, whose energy is `amount`."""
        is_uncertain = step_mask & self.is_expected
        expected_costs, expected_kwh = self.cost[is_uncertain], self.energy[is_uncertain].sum()
        # The errors at positive and at negative prices need not cancel, as their costs do.
        price = np.abs(expected_costs).sum() / expected_kwh if expected_kwh else self.typical_price
        widths = price * np.array([amount.value - amount.lower, amount.upper - amount.value])
        if expected_costs.sum() < 0:
            widths = widths[::-1]
        below, above = np.hypot(widths, Z_SCORE_80 * self.cost_std[step_mask].sum()).tolist()
        total = float(self.cost[step_mask].sum())
        lower = total - below if (self.cost < 0).any() else max(total - below, 0)
        return Estimate(total, lower, total + above)
