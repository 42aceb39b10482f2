"""Describe and plot the comparison of two periods' loads."""

import pandas as pd

from indoor_forecast_model.energy.comparison import Limitation, PeriodComparison
from indoor_forecast_model.energy.daily import to_date

from ..data.conversion import convert_from_celsius
from .report import Report

HOURS_PER_DAY = 24
LIMITATION_TEXTS = {
    Limitation.FEW_DAYS: "A period has few days, which widens the interval.",
    Limitation.LITTLE_OVERLAP: "The periods' weather overlaps little, which widens the interval.",
}


def _get_load_unit(comparison: PeriodComparison) -> str:
    return "kWh" if comparison.before.history.is_metered else "hours of run time"


def summarize_comparison(comparison: PeriodComparison, price: float | None) -> list[str]:
    """Return the result as sentences. `price` is per kWh."""
    change = comparison.change
    annual = change.scale(comparison.annual_load)
    sentences = [
        f"In the same weather, the load changed by {change.value:+.1%}"
        f" (80% interval: {change.lower:+.1%} to {change.upper:+.1%}).",
        f"That is {annual.value:+,.0f} {_get_load_unit(comparison)} a year"
        f" ({annual.lower:+,.0f} to {annual.upper:+,.0f}).",
    ]
    if price is not None:
        cost = annual.scale(price)
        sentences.append(
            f"At {price:g} per kWh, the cost changes by {cost.value:+,.2f} a year"
            f" ({cost.lower:+,.2f} to {cost.upper:+,.2f})."
        )
    if change.lower <= 0 <= change.upper:
        sentences.append("The interval includes zero, so the data shows no clear change.")
    if comparison.indoor_change is not None:
        sentences.append(
            f"The different indoor temperature alone explains {comparison.indoor_change:+z.1%}."
        )
    return sentences + [LIMITATION_TEXTS[limitation] for limitation in comparison.limitations]


def add_period_comparison(
    report: Report, comparison: PeriodComparison, price: float | None, temperature_unit: str
) -> None:
    """Add the energy signatures of both periods, and tables of the change and of the periods."""
    load_unit = _get_load_unit(comparison)
    periods = {"before": comparison.before, "after": comparison.after}
    rows = {}
    with report.add_plot("Daily load against outdoor temperature", height_inches=4.5) as axes:
        for color, (name, period) in zip(("C0", "C1"), periods.items(), strict=True):
            history = period.history
            outdoor = convert_from_celsius(history.conditions.outdoor, temperature_unit)
            line_outdoor = convert_from_celsius(period.line_outdoor, temperature_unit)
            axes.plot(outdoor, HOURS_PER_DAY * history.load, "o", color=color, label=name)
            axes.plot(line_outdoor, HOURS_PER_DAY * period.line_load, color=color)
            rows[name] = {
                "first day": str(to_date(history.day_numbers[0])),
                "last day": str(to_date(history.day_numbers[-1])),
                "complete days": len(history),
                f"mean outdoor °{temperature_unit}": outdoor.mean(),
                f"{load_unit} a day": HOURS_PER_DAY * history.load.mean(),
            }
        axes.set(xlabel=f"daily mean outdoor °{temperature_unit}", ylabel=f"{load_unit} a day")
        axes.legend()

    factors = {
        "%": 100,
        f"{load_unit} a day": HOURS_PER_DAY * comparison.expected_load,
        f"{load_unit} a year": comparison.annual_load,
    }
    if price is not None:
        factors["cost a year"] = price * comparison.annual_load
    changes = [comparison.change.scale(factor) for factor in factors.values()]
    change_rows = [(change.value, change.lower, change.upper) for change in changes]
    report.add_section(
        "Change",
        "The later period's load, minus the load that the earlier period predicts for the same"
        " weather. The bounds are an 80% interval. Annual figures assume a year of usual weather.",
    )
    table = pd.DataFrame(change_rows, list(factors), ["change", "lower", "upper"])
    report.add_table("change", table, decimals=1)
    report.add_section("Periods", "Days with gaps in the load or the weather are omitted.")
    report.add_table("periods", pd.DataFrame.from_dict(rows, orient="index"), decimals=1)
