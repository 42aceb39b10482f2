"""Measure a cold start, an inaccurate weather forecast, colder weather and a first heat wave."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.forecast import Forecast
from indoor_forecast_model.core.solar import (
    apply_cloud_cover,
    compute_clear_sky_irradiance,
    compute_sun_direction,
)
from indoor_forecast_model.core.types import Floats, Readings, Site, Weather
from indoor_forecast_model.forecasting.calibration import fit_room_model
from indoor_forecast_model.forecasting.evaluation import ForecastLog
from indoor_forecast_model.forecasting.pipeline import forecast_room

from ..data.room_directory import load_rooms
from ..simulator import simulate
from ..simulator.weather import add_forecast_error
from .origins import find_usable_origins, select_origins, split_at_origin

type ResultRows = list[dict[str, object]]

WEATHER_ERROR_SCALE = 2.3
"""Gives the outdoor temperature a root-mean-square error of 2 K."""


def _score_first_day(forecast: Forecast, history: Readings, future: Readings) -> dict[str, float]:
    observed = future.indoor_temperature
    series = {
        "error": np.abs(forecast.temperature - observed),
        "persistence": np.abs(history.indoor_temperature[-1] - observed),
        "coverage": (forecast.lower <= observed) & (observed <= forecast.upper),
        "width": forecast.upper - forecast.lower,
    }
    return {name: float(values[:STEPS_PER_DAY].mean()) for name, values in series.items()}


def _aggregate_rooms(results: ResultRows) -> pd.DataFrame:
    """Average by case, with the error as a geometric mean of each room's ratio to persistence."""
    by_room = pd.DataFrame(results).groupby(["case", "room"], sort=False).mean()
    by_room["error"] = np.log(by_room["error"] / by_room.pop("persistence"))
    table = by_room.groupby("case", sort=False).mean()
    return table.assign(error=np.exp(table["error"]))


def measure_cold_start(directory: Path) -> pd.DataFrame:
    """Forecast from at most a day of history."""
    results: ResultRows = []
    for room in load_rooms(directory):
        for row, hours in product(select_origins(room.readings, 30), (0, 3, 12, 24)):
            history, weather, future = split_at_origin(room.readings, row, hours / 24)
            model = fit_room_model(history, room.site)
            score = _score_first_day(
                forecast_room(model, history, weather, room.site), history, future
            )
            results.append({"case": f"{hours} h", "room": room.name, **score})
    return _aggregate_rooms(results)


def measure_weather_error(directory: Path) -> pd.DataFrame:
    """Forecast hourly for up to 30 days with inaccurate weather, and score from the fourth."""
    rng = np.random.default_rng(0)
    results: ResultRows = []
    for room in load_rooms(directory):
        site, log = room.site, ForecastLog()
        origins = find_usable_origins(room.readings)[-30 * STEPS_PER_DAY :: STEPS_PER_HOUR]
        for hour, row in enumerate(origins):
            history, weather, future = split_at_origin(room.readings, row)
            if hour % 48 == 0:
                model = fit_room_model(history, site)
            outdoor, irradiance = add_forecast_error(
                rng,
                weather.outdoor_temperature[:, None],
                weather.irradiance[:, None],
                np.array([WEATHER_ERROR_SCALE]),
            )
            forecast = forecast_room(model, history, Weather(outdoor[:, 0], irradiance[:, 0]), site)
            if hour >= 72 and hour % 5 == 0:
                interval_scale = log.evaluate(history).interval_scale
                cases = {
                    "observed weather": forecast_room(model, history, weather, site),
                    "inaccurate, unscaled interval": forecast,
                    "inaccurate, published interval": forecast.scale_interval(interval_scale),
                }
                for case, case_forecast in cases.items():
                    score = _score_first_day(case_forecast, history, future)
                    results.append({"case": case, "room": room.name, **score})
            log = log.add_forecast(forecast)
    return _aggregate_rooms(results)


def measure_colder_weather(home_count: int = 600) -> pd.DataFrame:
    """Return the ratio of the day's heating with and without 2 K colder weather."""
    homes, ratios = simulate(np.random.default_rng(3), home_count, 21), []
    for site, readings in map(homes.get_room, range(home_count)):
        history, weather, _ = split_at_origin(readings, 14 * STEPS_PER_DAY)
        colder = replace(weather, outdoor_temperature=weather.outdoor_temperature - 2)
        model = fit_room_model(history, site)
        mild, cold = (forecast_room(model, history, inputs, site) for inputs in (weather, colder))
        for before, after in ((mild.run_time, cold.run_time), (mild.power, cold.power)):
            if before and after and (total := before.heating[:STEPS_PER_DAY].sum()):
                ratios.append(after.heating[:STEPS_PER_DAY].sum() / total)
    series = pd.Series(ratios)
    return series.agg(["count", "min", "median"]).to_frame().T.assign(lower=(series < 0.99).sum())


def _simulate_top_floor_flats(site: Site, end: int) -> Iterator[Readings]:
    """Yield ten mild days and six hot ones, from a model unrelated to the training simulator."""
    rng, day = np.random.default_rng(0), np.arange(21 * STEPS_PER_DAY) / STEPS_PER_DAY
    times = end - STEP_SECONDS * np.arange(len(day))[::-1]
    east, north, up = compute_sun_direction(times, site.latitude, site.longitude)
    clear_sky = compute_clear_sky_irradiance(up)
    heat_wave = np.clip((day - 15) / 1.5, 0, 1)
    daily_cycle = np.sin(2 * np.pi * (day - 0.37))

    def sample_daily(low: float, high: float) -> Floats:
        return np.interp(day, np.arange(22), rng.uniform(low, high, 22))

    for mass_hours, facing, roof_fraction in product(
        (35, 70, 120), (east, -east, -north), (0.2, 0.4)
    ):
        irradiance = apply_cloud_cover(clear_sky, sample_daily(0.2, 1) * (1 - 0.7 * heat_wave))
        outdoor = sample_daily(15, 19) + 10 * heat_wave + (4 + heat_wave) * daily_cycle
        solar_gains = 0.014 * irradiance * (0.25 + np.maximum(facing, 0))
        gains_kelvin = 1.5 + solar_gains + 2 * (day % 1 > 0.7)
        air = mass = roof = 22.0
        indoor = []
        for step in range(len(day)):
            roof += (outdoor[step] + 0.025 * irradiance[step] - 2 - roof) / (5 * STEPS_PER_HOUR)
            envelope = roof_fraction * roof + (1 - roof_fraction) * outdoor[step]
            floor_below = 21 + 0.3 * (mass - 21)
            equilibrium = (envelope + gains_kelvin[step] + 6 * mass + 0.3 * floor_below) / 7.3
            air += (equilibrium - air) / 2
            mass += 6 * (air - mass) / (mass_hours * STEPS_PER_HOUR)
            indoor.append(round(air + rng.normal(0, 0.04), 1))
        readings = Readings.from_columns(
            end, indoor_temperature=indoor, outdoor_temperature=outdoor, irradiance=irradiance
        )
        # The first five days are the warm-up.
        yield readings[5 * STEPS_PER_DAY :]


def measure_heat_wave() -> pd.DataFrame:
    """Forecast the night from 22:00 to 06:00, at noon on each day of a heat wave."""
    site, results = Site(51.0, 0.0, UTC), []
    night = slice(10 * STEPS_PER_HOUR, 18 * STEPS_PER_HOUR)
    end = int(datetime(2026, 7, 20, tzinfo=UTC).timestamp())
    for readings, day in product(_simulate_top_floor_flats(site, end), range(5)):
        noon_row = (10 + day) * STEPS_PER_DAY + STEPS_PER_DAY // 2
        history, weather, future = split_at_origin(readings, noon_row)
        forecast = forecast_room(fit_room_model(history, site), history, weather, site)
        observed = future.indoor_temperature[night]
        is_covered = (forecast.lower[night] <= observed) & (observed <= forecast.upper[night])
        results.append(
            {
                "day": day + 1,
                "night, °C": observed.mean(),
                "bias, K": (forecast.temperature[night] - observed).mean(),
                "coverage": is_covered.mean(),
            }
        )
    table = pd.DataFrame(results).groupby("day").mean()
    return pd.concat([table, table.agg(["mean"])])
