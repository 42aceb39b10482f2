"""Adapt the optimizer to the closed-loop control benchmark."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import DAY_SECONDS, STEP_SECONDS, STEPS_PER_DAY
from indoor_forecast_model.core.plan import COOL, HEAT, stack_setpoints
from indoor_forecast_model.core.types import Floats, Readings
from indoor_forecast_model.forecasting.calibration import fit_room_model
from indoor_forecast_model.forecasting.pipeline import ForecastContext
from indoor_forecast_model.planning.optimizer.planner import optimize_schedule
from indoor_forecast_model.planning.optimizer.request import (
    PAST_STEPS,
    OptimizerRequest,
    SetpointLimits,
)

from ..data.conversion import build_readings, build_site, build_weather


def plan_setpoints(
    history: pd.DataFrame, future: pd.DataFrame, site: dict[str, Any], state: dict[str, Any]
) -> pd.Series:
    """Return the recommended setpoints on the index of `future`.

    `state` keeps what the integration stores: the model, which is refitted daily, the past schedule
    and prices, the last plan, and `total_saving`.
    """
    readings, location = build_readings(history), build_site(site)
    is_automated = readings.times >= state.setdefault("first_origin", readings.end)
    readings = replace(readings, automated=is_automated.astype(float))
    if readings.end >= state.get("next_fit", 0):
        state["model"] = fit_room_model(readings, location)
        state["next_fit"] = readings.end + DAY_SECONDS

    mode = COOL if site["mode"] == "cool" else HEAT
    previous = state.get("result")
    elapsed_steps = (readings.end - previous.origin) // STEP_SECONDS if previous else 0
    _advance_inputs(state, readings, future, mode, elapsed_steps)
    schedule = np.full((len(state["schedule"]), 2), np.nan)
    schedule[:, mode] = state["schedule"]
    weather = build_weather(future)
    request = OptimizerRequest(
        context=ForecastContext.from_readings(state["model"], readings, weather, location),
        schedule=schedule,
        prices=np.c_[state["prices"], state["prices"]],
        limits=SetpointLimits(minimum=site["min_setpoint"], maximum=site["max_setpoint"]),
        previous_setpoints=previous and previous.advance_to(readings.end).recommended.setpoints,
    )
    setpoints = future["scheduled_setpoint"].copy()
    if result := optimize_schedule(request):
        new_saving = result.past_savings[PAST_STEPS - elapsed_steps :].sum()
        state["result"], state["total_saving"] = result, state.get("total_saving", 0) + new_saving
        setpoints.iloc[: len(result.recommended.setpoints)] = result.recommended.setpoints
    return setpoints


def _advance_inputs(
    state: dict[str, Any], readings: Readings, future: pd.DataFrame, mode: int, elapsed_steps: int
) -> None:
    """Move the schedule and the prices in `state` on by `elapsed_steps`, and append `future`."""
    if "schedule" not in state:
        state["schedule"] = stack_setpoints(readings)[-PAST_STEPS - 1 : -1, mode]
        state["prices"] = np.full(PAST_STEPS, future["price"].mean())
    past = slice(elapsed_steps, elapsed_steps + PAST_STEPS)
    state["schedule"] = np.r_[state["schedule"][past], future["scheduled_setpoint"]]
    state["prices"] = _repeat_previous_day(np.r_[state["prices"][past], future["price"]])


def _repeat_previous_day(prices: Floats) -> Floats:
    """Fill the prices that are not published yet."""
    days = pd.DataFrame(prices.reshape(-1, STEPS_PER_DAY))
    return np.asarray(days.ffill()).ravel()
