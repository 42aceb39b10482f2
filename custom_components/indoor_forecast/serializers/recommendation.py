"""A recommendation as the attributes and the response that entities, actions and the card show."""

from math import isfinite
from typing import Any

import numpy as np

from ..helpers.units import TemperatureFormatter, format_timestamp
from ..model.core.constants import STEP_SECONDS
from ..model.core.plan import get_step_start_times
from ..model.core.types import Floats
from ..model.planning.optimizer.request import OptimizedSchedule
from ..runtime.recommendation import Recommendation
from ..runtime.room_data import RoomData

MODE_NAMES = ("heat", "cool")
_MIN_PRICE_RISE = 1.15


def format_setpoint(celsius: float | None, formatter: TemperatureFormatter) -> float | None:
    """Convert a setpoint. Off is None."""
    return formatter.to_display(celsius, 1) if celsius is not None and isfinite(celsius) else None


def serialize_current_step(
    recommendation: Recommendation, formatter: TemperatureFormatter
) -> dict[str, Any]:
    """Return the reason for the current setpoint, and the next change."""
    change = recommendation.find_next_change()
    return {
        "mode": MODE_NAMES[recommendation.mode],
        "reason": recommendation.reason.value,
        "next_change": format_timestamp(change[0]) if change else None,
        "next_setpoint": format_setpoint(change[1], formatter) if change else None,
        "followed": recommendation.is_followed,
    }


def serialize_week(week: Floats, formatter: TemperatureFormatter) -> list[list[float | None]]:
    """Return [minutes since Monday 00:00, heat, cool] for the week's start and each change."""
    return [
        [
            int(step) * STEP_SECONDS // 60,
            *(format_setpoint(value, formatter) for value in week[step]),
        ]
        for step in _find_changes(week)
    ]


def serialize_recommendation(
    data: RoomData, formatter: TemperatureFormatter
) -> dict[str, Any] | None:
    """Return the whole recommendation, with the plan step by step; None if there is none."""
    if not (recommendation := data.recommendation):
        return None
    result, manual_until = recommendation.result, recommendation.manual_until
    has_price = recommendation.currency is not None
    return {
        "setpoint": format_setpoint(recommendation.target, formatter),
        **serialize_current_step(recommendation, formatter),
        "optimized": bool(result and result.is_optimized),
        "manual_until": format_timestamp(manual_until) if manual_until else None,
        "currency": recommendation.currency,
        "saving": _round(recommendation.saving, 2),
        "saving_percent": _round(recommendation.saving_percent, 1),
        "total_saving": round(recommendation.total_saving, 2),
        "price_rise": _find_price_rise(result) if result else None,
        "plan": _serialize_plan(result, formatter) if result else [],
        "steps": _serialize_steps(result, formatter, has_price=has_price) if result else [],
    }


def serialize_outcomes(
    recommendation: Recommendation, formatter: TemperatureFormatter
) -> dict[str, dict[str, float]]:
    """Return the plan's totals over 24 hours, and their difference from the schedule's."""
    if not (result := recommendation.result):
        return {"total": {}, "difference": {}}
    totals = []
    for outcome in (result.recommended, result.baseline):
        total = {
            "run_time": outcome.run_time_hours,
            "discomfort": formatter.to_display_difference(outcome.discomfort, 6),
        }
        if recommendation.has_power:
            total["energy"] = outcome.load
        if recommendation.saving is not None:
            total["cost"] = outcome.cost
        totals.append(total)
    planned, baseline = totals
    return {
        "total": {key: round(value, 3) for key, value in planned.items()},
        "difference": {key: round(value - baseline[key], 3) for key, value in planned.items()},
    }


def _round(value: float | None, digits: int) -> float | None:
    return None if value is None else round(value, digits)


def _find_changes(setpoints: Floats) -> list[int]:
    """Return step 0, and each step at which the (step, mode) `setpoints` change."""
    is_same = np.isclose(setpoints[1:], setpoints[:-1], equal_nan=True).all(axis=1)
    return [0, *(np.flatnonzero(~is_same) + 1).tolist()]


def _find_price_rise(result: OptimizedSchedule) -> dict[str, Any] | None:
    """Return the first notable rise above the current price."""
    prices = result.prices
    is_higher = prices >= _MIN_PRICE_RISE * prices[0]
    if prices[0] <= 0 or not is_higher.any():
        return None
    step = int(is_higher.argmax())
    time = format_timestamp(result.origin + step * STEP_SECONDS)
    return {"time": time, "ratio": round(float(prices[step] / prices[0]), 2)}


def _serialize_plan(
    result: OptimizedSchedule, formatter: TemperatureFormatter
) -> list[dict[str, Any]]:
    """Return the entries that `simulate` takes. After the last step all is as usual."""
    setpoints, key = result.recommended.setpoints, MODE_NAMES[result.mode]
    values: dict[int, float | str] = {
        step: format_setpoint(setpoints[step], formatter) or "off"
        for step in _find_changes(setpoints[:, None])
    }
    values[len(setpoints)] = "usual"
    return [
        {"at": format_timestamp(result.origin + step * STEP_SECONDS), key: value}
        for step, value in values.items()
    ]


def _serialize_steps(
    result: OptimizedSchedule, formatter: TemperatureFormatter, *, has_price: bool
) -> list[dict[str, Any]]:
    times = get_step_start_times(result.origin, len(result.prices))
    table: dict[str, list[Any]] = {
        "datetime": list(map(format_timestamp, times)),
        "setpoint": formatter.to_display_list(result.recommended.setpoints),
        "scheduled_setpoint": formatter.to_display_list(result.baseline.setpoints),
        "temperature": formatter.to_display_list(result.recommended.temperature),
        "scheduled_temperature": formatter.to_display_list(result.baseline.temperature),
        "price": result.prices.round(5).tolist() if has_price else [None] * len(times),
        "reason": [reason.value for reason in result.reasons],
    }
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]
