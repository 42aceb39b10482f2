"""Measure the CPU time of the model's operations, with short and long histories."""

import time
import timeit

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import DAY_SECONDS, HORIZON_STEPS, STEPS_PER_DAY
from indoor_forecast_model.core.plan import MAX_PLAN_STEPS, Plan
from indoor_forecast_model.core.types import Readings, Site
from indoor_forecast_model.forecasting.calibration import fit_room_model
from indoor_forecast_model.forecasting.pipeline import ForecastContext, forecast_room
from indoor_forecast_model.forecasting.schedule import SetpointStep
from indoor_forecast_model.planning.preheat import plan_preheat

from ..simulator import simulate
from .origins import split_at_origin

REPEAT_COUNT = 25


def measure_cpu_time() -> pd.DataFrame:
    """Return the median milliseconds by operation and days of history."""
    homes = simulate(np.random.default_rng(0), 8, 410)
    heated_steps = np.isfinite(homes.readings["heat_setpoint"][-3 * STEPS_PER_DAY :]).sum(axis=0)
    site, readings = homes.get_room(int(heated_steps.argmax()))
    return pd.DataFrame(
        {f"{days} days": _measure_operations(site, readings, days) for days in (2, 28, 400)}
    )


def _measure_operations(site: Site, readings: Readings, history_days: int) -> dict[str, float]:
    history, weather, _ = split_at_origin(readings, len(readings) - HORIZON_STEPS - 1, history_days)
    model = fit_room_model(history, site)
    context = ForecastContext.from_readings(model, history, weather, site)
    plan, long_plan = (Plan.create_baseline(steps, -1) for steps in (HORIZON_STEPS, MAX_PLAN_STEPS))
    target, late_target = (
        SetpointStep(history.end + days * DAY_SECONDS, 22, cooling=False) for days in (1, 14)
    )
    operations = {
        "forecast": lambda: forecast_room(model, history, weather, site),
        "forecast under a plan": lambda: forecast_room(model, history, weather, site, plan),
        "plan of 14 days": lambda: context.forecast(long_plan),
        "preheat in a day": lambda: plan_preheat(context, None, target),
        "preheat in 14 days": lambda: plan_preheat(context, None, late_target),
        "refit": lambda: fit_room_model(history, site),
    }
    # The operations alternate, so that load on the machine affects them equally.
    seconds = [
        [timeit.timeit(call, timer=time.process_time, number=1) for call in operations.values()]
        for _ in range(REPEAT_COUNT)
    ]
    return dict(zip(operations, 1000 * np.median(seconds, axis=0), strict=True))
