"""A forecast as the entries and totals that actions and the card return."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from homeassistant.util import dt as dt_util

from ..helpers.units import TemperatureFormatter, format_timestamp
from ..model.comfort import CLASSES, ComfortAssessment
from ..model.core.constants import STEP_SECONDS, STEPS_PER_HOUR
from ..model.core.forecast import Forecast
from ..model.core.types import Floats
from ..runtime.room_data import RoomData

type Table = dict[str, list[Any]]
type Indices = NDArray[np.intp]


def serialize_current_forecast(
    data: RoomData, formatter: TemperatureFormatter, interval_minutes: int
) -> list[dict[str, Any]]:
    """Serialize the forecast that the zone's entities show."""
    assessment = data.comfort.assessment if data.comfort else None
    forecast = data.require_prediction().forecast
    return serialize_forecast(data, forecast, assessment, formatter, interval_minutes)


def serialize_forecast(
    data: RoomData,
    forecast: Forecast,
    assessment: ComfortAssessment | None,
    formatter: TemperatureFormatter,
    interval_minutes: int,
) -> list[dict[str, Any]]:
    """Return an entry every `interval_minutes` on the local clock.

    Temperatures hold at the entry's time. Loads cover the time since the previous entry, or
    since the origin.
    """
    stride = interval_minutes * 60 // STEP_SECONDS
    origin = dt_util.as_local(dt_util.utc_from_timestamp(forecast.origin))
    elapsed_steps = origin.minute * 60 // STEP_SECONDS % stride
    steps = np.arange(stride - 1 - elapsed_steps, len(forecast.times), stride)
    table: Table = {
        "datetime": [format_timestamp(time) for time in forecast.times[steps]],
        "temperature": formatter.to_display_list(forecast.temperature[steps]),
        "lower": formatter.to_display_list(forecast.lower[steps]),
        "upper": formatter.to_display_list(forecast.upper[steps]),
        "outdoor_temperature": formatter.to_display_list(forecast.outdoor_temperature[steps]),
    }
    if assessment:
        # The assessment's first step is the origin.
        table |= _build_comfort_columns(assessment, steps + 1, formatter)
    table |= _build_mode_columns(data, forecast, steps, formatter)
    table |= _build_power_columns(data, forecast, steps)
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def serialize_comparison(data: RoomData, forecast: Forecast, baseline: Forecast) -> dict[str, Any]:
    """Return the totals of `forecast`, and their difference from those of `baseline`."""
    totals, baseline_totals = _compute_totals(data, forecast), _compute_totals(data, baseline)
    totals = {key: total for key, total in totals.items() if key in baseline_totals}
    comparison: dict[str, Any] = {
        "total": {key: round(total, 3) for key, total in totals.items()},
        "difference": {
            key: round(total - baseline_totals[key], 3) for key, total in totals.items()
        },
    }
    if forecast.power and "cost" in totals:
        is_estimated = data.tariff.get_estimated_mask(forecast.power, forecast.times)
        comparison["currency"] = data.tariff.currency
        comparison["priced_hours"] = len(is_estimated) / STEPS_PER_HOUR
        comparison["estimated_hours"] = float(is_estimated.sum() / STEPS_PER_HOUR)
    return comparison


def _compute_totals(data: RoomData, forecast: Forecast) -> dict[str, float]:
    totals = {}
    if forecast.run_time:
        totals["run_time"] = float(forecast.run_time.total.sum() / STEPS_PER_HOUR)
    if forecast.power and data.capabilities.has_power:
        totals["energy"] = float(forecast.power.total.sum() / STEPS_PER_HOUR)
        if (cost_rate := data.tariff.compute_cost_rate(forecast.power, forecast.times)) is not None:
            totals["cost"] = float(cost_rate.sum() / STEPS_PER_HOUR)
    return totals


def _build_comfort_columns(
    assessment: ComfortAssessment, steps: Indices, formatter: TemperatureFormatter
) -> Table:
    def to_percent(shares: Floats) -> list[int]:
        return [round(percent) for percent in (100 * shares[steps]).tolist()]

    classes = assessment.classes
    table: Table = {
        "comfort": [classes[step] for step in steps],
        "comfort_lower": formatter.to_display_list(assessment.lower[steps]),
        "comfort_upper": formatter.to_display_list(assessment.upper[steps]),
        "occupancy": to_percent(assessment.occupancy),
        "discomfort_risk": to_percent(assessment.discomfort_probability),
    }
    for name, probabilities in zip(CLASSES, assessment.probabilities.T, strict=True):
        table[f"{name}_probability"] = to_percent(probabilities)
    return table


def _build_mode_columns(
    data: RoomData, forecast: Forecast, steps: Indices, formatter: TemperatureFormatter
) -> Table:
    """Return the setpoint, run time and energy of each mode that the zone has."""
    capabilities, plan = data.capabilities, forecast.plan
    heat: Table = {}
    cool: Table = {}
    if plan and capabilities.has_setpoints:
        heat["heat_setpoint"] = formatter.to_display_list(plan.heat_setpoint[steps])
        cool["cool_setpoint"] = formatter.to_display_list(plan.cool_setpoint[steps])
    if run_time := forecast.run_time:
        heat["heating_time"] = _round_all(_integrate(run_time.heating, steps))
        cool["cooling_time"] = _round_all(_integrate(run_time.cooling, steps))
    if (power := forecast.power) and capabilities.has_power:
        heat["heating_energy"] = _round_all(_integrate(power.heating, steps))
        cool["cooling_energy"] = _round_all(_integrate(power.cooling, steps))
    return (heat if capabilities.heats else {}) | (cool if capabilities.cools else {})


def _build_power_columns(data: RoomData, forecast: Forecast, steps: Indices) -> Table:
    if not (forecast.power and data.capabilities.has_power):
        return {}
    power, hours = forecast.power.total, np.diff(steps, prepend=-1) / STEPS_PER_HOUR
    table: Table = {"power": _round_all(_integrate(power, steps) / hours)}
    if (cost_rate := data.tariff.compute_cost_rate(forecast.power, forecast.times)) is not None:
        is_estimated = data.tariff.get_estimated_mask(forecast.power, forecast.times)
        table["cost"] = _round_all(_integrate(cost_rate, steps), 4)
        table["price_estimated"] = (_integrate(is_estimated, steps) > 0).tolist()
    return table


def _integrate(rates: NDArray[Any], steps: Indices) -> Floats:
    """Integrate a rate per hour over each period that ends at one of `steps`."""
    sums = np.add.reduceat(rates[: steps[-1] + 1], np.r_[0, steps[:-1] + 1], dtype=float)
    return np.asarray(sums / STEPS_PER_HOUR)


def _round_all(values: Floats, digits: int = 3) -> list[float]:
    return [round(value, digits) for value in values.tolist()]
