"""Convert energy summaries and period comparisons to responses."""

from typing import Any

import numpy as np

from ..helpers.units import TemperatureFormatter
from ..model.energy.comparison import Period, PeriodComparison
from ..model.energy.daily import to_date
from ..model.energy.estimate import Estimate
from ..runtime.energy_summary import EnergySummary, Usage

_HOURS_PER_DAY = 24


def serialize_energy_summary(
    summary: EnergySummary, amount_key: str, currency: str | None, formatter: TemperatureFormatter
) -> dict[str, Any]:
    """Return the week, its days and the month. `amount_key` is `energy` or `run_time`."""

    def serialize_usage(usage: Usage) -> dict[str, float]:
        cost = _serialize_estimate("cost", usage.cost) if usage.cost else {}
        return _serialize_estimate(amount_key, usage.amount) | cost

    days = [
        {
            "date": date.isoformat(),
            **serialize_usage(usage),
            "outdoor_temperature": formatter.to_display(outdoor, 1),
        }
        for date, usage, outdoor in zip(summary.dates, summary.days, summary.outdoor, strict=True)
    ]
    currency_field = {"currency": currency} if summary.week.cost else {}
    month = serialize_usage(summary.month)
    return {**serialize_usage(summary.week), **currency_field, "days": days, "this_month": month}


def serialize_period_comparison(
    comparison: PeriodComparison,
    price: float | None,
    currency: str | None,
    formatter: TemperatureFormatter,
) -> dict[str, Any]:
    """Return the change and both periods. `price` is per kWh, or None if there is none."""
    change, before, after = comparison.change, comparison.before, comparison.after
    result = "lower" if change.upper < 0 else "higher" if change.lower > 0 else "no_clear_change"
    expected_amount = comparison.expected_load * _HOURS_PER_DAY * len(after.history)
    response: dict[str, Any] = {
        "unit": "kWh" if after.history.is_metered else "h",
        "result": result,
        "change_percent": round(100 * change.value, 1),
        "lower_percent": round(100 * change.lower, 1),
        "upper_percent": round(100 * change.upper, 1),
        "change": round(change.value * expected_amount, 1),
        "annual_change": round(change.value * comparison.annual_load),
        "indoor_temperature_change": None,
        "indoor_temperature_percent": None,
        "weather_overlap": round(100 * comparison.weather_overlap),
        "limitations": [limitation.value for limitation in comparison.limitations],
        "before": _serialize_period(before, formatter),
        "after": _serialize_period(after, formatter),
    }
    if comparison.indoor_change is not None:
        kelvin = after.history.compute_mean_indoor() - before.history.compute_mean_indoor()
        response["indoor_temperature_change"] = formatter.to_display_difference(kelvin, 1)
        response["indoor_temperature_percent"] = round(100 * comparison.indoor_change, 1)
    if price is not None:
        annual_cost = change.scale(comparison.annual_load * price)
        response["annual_cost_change"] = round(annual_cost.value)
        response["annual_cost_lower"] = round(annual_cost.lower)
        response["annual_cost_upper"] = round(annual_cost.upper)
        response["currency"] = currency
    return response


def _serialize_estimate(key: str, estimate: Estimate) -> dict[str, float]:
    return {
        key: round(estimate.value, 2),
        f"{key}_lower": round(estimate.lower, 2),
        f"{key}_upper": round(estimate.upper, 2),
    }


def _serialize_period(period: Period, formatter: TemperatureFormatter) -> dict[str, Any]:
    history, conditions = period.history, period.history.conditions

    def serialize_point(outdoor: float, load: float) -> dict[str, float]:
        return {
            "outdoor_temperature": formatter.to_display(outdoor, 1),
            "load": round(_HOURS_PER_DAY * float(load), 2),
        }

    dates = [to_date(day_number).isoformat() for day_number in history.day_numbers]
    indoor = formatter.to_display(history.compute_mean_indoor(), 1)
    return {
        "start": dates[0],
        "end": dates[-1],
        "day_count": len(history),
        **serialize_point(conditions.outdoor.mean(), history.load.mean()),
        "indoor_temperature": indoor if np.isfinite(conditions.indoor).any() else None,
        "days": [
            {"date": date, **serialize_point(outdoor, load)}
            for date, outdoor, load in zip(dates, conditions.outdoor, history.load, strict=True)
        ],
        "line": list(map(serialize_point, period.line_outdoor, period.line_load, strict=True)),
    }
