"""Measure preheat timing in simulated homes that were used for neither training nor tuning."""

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import (
    HORIZON_STEPS,
    STEP_SECONDS,
    STEPS_PER_DAY,
    STEPS_PER_HOUR,
)
from indoor_forecast_model.core.plan import Plan
from indoor_forecast_model.core.types import Floats
from indoor_forecast_model.forecasting.calibration import fit_room_model
from indoor_forecast_model.forecasting.pipeline import ForecastContext
from indoor_forecast_model.forecasting.schedule import find_next_setpoint_step, infer_schedule
from indoor_forecast_model.planning.preheat import TOLERANCE_KELVIN, plan_preheat

from ..simulator import WARM_UP_STEPS, SimulatedHomes, simulate
from .origins import split_at_origin

SEED, HOME_COUNT, DAY_COUNT = 101, 1200, 22
SEARCH_ROW = 13 * STEPS_PER_DAY
"""The row after which a home's next setpoint increase is the target."""


def measure_preheat_timing() -> pd.DataFrame:
    """Request a start 1 to 24 hours ahead, in the homes that need one and can be on time."""
    homes = simulate(np.random.default_rng(SEED), HOME_COUNT, DAY_COUNT)
    table = pd.DataFrame([row for index in range(HOME_COUNT) for row in _evaluate(homes, index)])
    groups = {"all": table, "called reachable": table[table["reachable"] > 0]}
    summary = pd.DataFrame({name: group.mean() for name, group in groups.items()}).T
    return summary.assign(
        ratio=summary["planned, h"] / summary["needed, h"],
        requests=[len(group) for group in groups.values()],
    )


def _evaluate(homes: SimulatedHomes, index: int) -> list[dict[str, float]]:
    """Evaluate one home at four request times, which rotate with `index`."""
    site, readings = homes.get_room(index)
    history = readings[: SEARCH_ROW + 1]
    target = find_next_setpoint_step(infer_schedule(history, site), history.end)
    if not target or target.cooling or target.time - history.end > STEPS_PER_DAY * STEP_SECONDS:
        return []
    target_row = SEARCH_ROW + (target.time - history.end) // STEP_SECONDS
    threshold = target.temperature - TOLERANCE_KELVIN
    if not readings.indoor_temperature[target_row] < threshold:
        return []

    model, results = fit_room_model(readings[: target_row - STEPS_PER_DAY], site), []
    for hours_ahead in range(1 + index % 6, 25, 6):
        step_count = hours_ahead * STEPS_PER_HOUR
        history, weather, _ = split_at_origin(readings, target_row - step_count)
        if np.isnan(history.indoor_temperature[-1]):
            continue
        context = ForecastContext.from_readings(model, history, weather, site)
        assert context.setpoint_forecast
        plan = context.setpoint_forecast.get_plan()
        is_on_time = threshold <= _simulate_leads(
            homes, index, target_row, step_count, plan, target.temperature
        )
        if is_on_time.any() and not is_on_time[0]:
            preheat = plan_preheat(context, plan, target)
            lead_steps = (target.time - preheat.start) // STEP_SECONDS
            results.append(
                {
                    "on time": float(is_on_time[lead_steps]),
                    "reachable": float(preheat.reachable),
                    "needed, h": int(is_on_time.argmax()) / STEPS_PER_HOUR,
                    "planned, h": lead_steps / STEPS_PER_HOUR,
                }
            )
    return results


def _simulate_leads(
    homes: SimulatedHomes, index: int, target_row: int, step_count: int, plan: Plan, setpoint: float
) -> Floats:
    """Return the true temperature at `target_row` for each lead from 0 to `step_count` steps."""
    leads = np.arange(step_count + 1)
    has_started = np.arange(HORIZON_STEPS)[:, None] >= step_count - leads
    heat, cool = (
        np.broadcast_to(column[:, None], has_started.shape)
        for column in (plan.heat_setpoint, plan.cool_setpoint)
    )
    origins = np.full_like(leads, WARM_UP_STEPS + target_row - step_count)
    heat = np.where(has_started, np.fmax(heat, setpoint), heat)
    trajectory = homes.simulate_counterfactual(np.full_like(leads, index), origins, heat, cool)
    return np.asarray(trajectory.temperature[step_count - 1])
