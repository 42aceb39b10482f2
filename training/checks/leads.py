"""Measure the error by lead over 48 hours, and the coverage of the daily load's interval."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.forecast import Forecast
from indoor_forecast_model.core.types import Floats, Readings, Site
from indoor_forecast_model.forecasting.calibration import RoomModel, fit_room_model
from indoor_forecast_model.forecasting.pipeline import forecast_room

from ..data.room_directory import load_rooms
from .origins import select_origins, split_at_origin

ORIGIN_COUNT = 30
PERSISTENCE, YESTERDAY, PRODUCT = "nothing changes", "same as yesterday", "Indoor Forecast"
LEAD_RANGES = pd.IntervalIndex.from_breaks([0, 3, 24, 48], name="hours")


def measure_leads(directory: Path, plot_path: Path | None = None) -> list[pd.DataFrame]:
    """Return the errors relative to persistence by lead, and the daily load by room."""
    error_tables, load_rows = [], []
    for room in load_rooms(directory):
        for row in select_origins(room.readings, ORIGIN_COUNT):
            errors, loads = _evaluate_origin(room.site, room.readings, row)
            error_tables.append(errors.assign(room=room.name))
            load_rows.append({"room": room.name, **loads})
    errors = pd.concat(error_tables).reset_index()
    if plot_path:
        _plot_errors(errors.groupby(["lead", "room"]).mean().groupby("lead").mean(), plot_path)

    errors["lead"] = pd.cut(errors["lead"], LEAD_RANGES)
    by_room = errors.groupby(["lead", "room"], observed=True).mean()
    ratios = by_room.drop(columns="coverage").div(by_room[PERSISTENCE], axis=0)
    by_lead = ratios.apply(np.log).groupby("lead", observed=True).mean().apply(np.exp)
    by_lead["coverage"] = by_room["coverage"].groupby("lead", observed=True).mean()

    load_table = pd.DataFrame(load_rows).dropna().groupby("room").mean()
    observed = load_table.pop("observed")
    for name in ("predicted", "yesterday"):
        load_table[f"{name} / observed"] = load_table.pop(name) / observed
    return [by_lead.T, pd.concat([load_table, load_table.agg(["mean", "median"])])]


def _evaluate_origin(
    site: Site, readings: Readings, row: int
) -> tuple[pd.DataFrame, dict[str, float]]:
    history, weather, future = split_at_origin(readings, row)
    forecast = forecast_room(fit_room_model(history, site), history, weather, site)
    predictions = {
        PERSISTENCE: history.indoor_temperature[-1],
        YESTERDAY: np.tile(history.indoor_temperature[-STEPS_PER_DAY:], 2),
        "network alone": forecast_room(RoomModel(), history, weather, site).temperature,
        PRODUCT: forecast.temperature,
    }
    observed = future.indoor_temperature
    errors = pd.DataFrame({name: np.abs(values - observed) for name, values in predictions.items()})
    errors["coverage"] = (forecast.lower <= observed) & (observed <= forecast.upper)
    hourly = errors[STEPS_PER_HOUR - 1 :: STEPS_PER_HOUR]
    hourly.index = pd.RangeIndex(1, len(hourly) + 1, name="lead")
    return hourly, _evaluate_daily_load(forecast, history, future)


def _evaluate_daily_load(
    forecast: Forecast, history: Readings, future: Readings
) -> dict[str, float]:
    """Compare the first day's energy or, without a meter, its run time."""
    if not (load := forecast.power or forecast.run_time):
        return {}

    def sum_day(series: Floats) -> float:
        return float(series[:STEPS_PER_DAY].sum()) / STEPS_PER_HOUR

    observed, yesterday = (
        sum_day(readings.hvac_power if forecast.power else readings.run_time)
        for readings in (future, history[-STEPS_PER_DAY:])
    )
    base_kwh = sum_day(np.broadcast_to(forecast.base_power, HORIZON_STEPS))
    return {
        "observed": observed,
        "predicted": sum_day(load.total) + base_kwh,
        "yesterday": yesterday,
        "coverage": float(load.day_lower <= max(observed - base_kwh, 0) <= load.day_upper),
    }


def _plot_errors(by_lead: pd.DataFrame, path: Path) -> None:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, style in {PERSISTENCE: "C7:", YESTERDAY: "C7--", PRODUCT: "C0-"}.items():
        axes.plot(by_lead[name], style, label=name, linewidth=2)
    axes.set(xlabel="Hours ahead", ylabel="Mean absolute error, K", ylim=0, xlim=(0, 48))
    axes.set_xticks(range(0, 49, 6))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, ncols=3, loc="lower right")
    figure.savefig(path, dpi=110)
