"""Replay a table of real readings into Home Assistant, and compare with the offline forecast.

The table has a `time` column every 15 minutes and the columns of an export. Its rows are written
to a real recorder as the states of a home's entities, which are then set up in the config flow.
"""

import argparse
import asyncio
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import batched
from operator import itemgetter
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from custom_components.indoor_forecast.const import DOMAIN
from custom_components.indoor_forecast.model.core.constants import (
    STEP_SECONDS,
    STEPS_PER_DAY,
    STEPS_PER_HOUR,
)
from custom_components.indoor_forecast.model.core.types import (
    COLUMNS,
    Floats,
    Readings,
    Site,
    Weather,
)
from custom_components.indoor_forecast.model.forecasting.calibration import fit_room_model
from custom_components.indoor_forecast.model.forecasting.pipeline import forecast_room
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from .harness.home import WEATHER, HomeHarness
from .harness.standalone import create_harness

type StateChange = tuple[float, str, Any, dict[str, Any]]
"""Unix time, entity ID, state and attributes."""

THERMOSTAT, IRRADIANCE = "climate.room", "sensor.irradiance"
METER, PRESENCE = "sensor.power", "binary_sensor.presence"
MEASURED_TEMPERATURES = ["indoor_temperature", "outdoor_temperature"]
TEMPERATURES = [*MEASURED_TEMPERATURES, "heat_setpoint", "cool_setpoint"]
RUN_TIMES = ["heating", "cooling"]
FULL_HOURS = slice(STEPS_PER_HOUR - 1, None, STEPS_PER_HOUR)
"""The steps after an origin that end on a full hour."""

MIN_HISTORY_STEPS = 7 * STEPS_PER_DAY
RECORDER_BATCH_SIZE = 150
EPSILON_SECONDS = 0.01
"""It orders the states that belong to one step boundary."""


@dataclass(frozen=True)
class ReplayedHome:
    """Convert a table to a thermostat, a weather entity and the sensors that its columns need."""

    table: pd.DataFrame
    uses_fahrenheit: bool

    def has_column(self, name: str) -> bool:
        """Return whether the table has any value in the column `name`."""
        return bool(self.table[name].notna().any())

    def to_display(self, celsius: Any) -> Any:
        """Convert and round a temperature as Home Assistant does for a climate entity."""
        return np.round(celsius * 1.8 + 32) if self.uses_fahrenheit else np.round(celsius, 1)

    def to_celsius(self, displayed: Any) -> Any:
        """Convert a temperature from the display unit."""
        return (displayed - 32) / 1.8 if self.uses_fahrenheit else displayed

    def format_temperature(self, celsius: float) -> float | None:
        """Return a temperature as an attribute's value."""
        return _to_optional(self.to_display(celsius))

    def round_table(self) -> pd.DataFrame:
        """Return the table with the temperatures that remain after display rounding."""
        return self.table.assign(**self.to_celsius(self.to_display(self.table[TEMPERATURES])))

    def generate_states(self, rows: pd.DataFrame) -> Iterator[StateChange]:
        """Yield the state changes that reproduce `rows`."""
        unit = "°F" if self.uses_fahrenheit else "°C"
        has_irradiance = self.has_column("irradiance")
        previous_row = None
        for row in rows.itertuples():
            end = row.Index.timestamp()
            if previous_row:
                yield from self._generate_step_states(previous_row, row)
            yield end, THERMOSTAT, *self._build_thermostat_state(row, None)
            weather = {
                "temperature": self.format_temperature(row.outdoor_temperature),
                "temperature_unit": unit,
                "supported_features": 2,
            }
            yield end, WEATHER, "unknown", weather
            if has_irradiance:
                attributes = {"device_class": "irradiance", "unit_of_measurement": "W/m²"}
                yield end, IRRADIANCE, row.irradiance, attributes
            previous_row = row

    def _generate_step_states(self, previous_row: Any, row: Any) -> Iterator[StateChange]:
        """Yield the states within one step. A fraction of it is a run that ends with the step."""
        end = row.Index.timestamp()
        start = end - STEP_SECONDS + EPSILON_SECONDS
        if np.isfinite([row.heating, row.cooling]).any():
            run_time = np.nansum([row.heating, row.cooling])
            if run_time < 1:
                yield start, THERMOSTAT, *self._build_thermostat_state(previous_row, "idle")
            if run_time > 0:
                action = "cooling" if row.cooling > 0 else "heating"
                run_start = max(end - run_time * STEP_SECONDS, start + EPSILON_SECONDS)
                yield run_start, THERMOSTAT, *self._build_thermostat_state(previous_row, action)
        attributes = {"device_class": "power", "unit_of_measurement": "kW"}
        yield start, METER, row.hvac_power, attributes
        presence = "on" if row.occupied >= 1 else "off"
        yield start, PRESENCE, "unavailable" if np.isnan(row.occupied) else presence, {}
        if 0 < row.occupied < 1:
            yield end - row.occupied * STEP_SECONDS, PRESENCE, "on", {}

    def _build_thermostat_state(self, row: Any, action: str | None) -> tuple[str, dict[str, Any]]:
        low = self.format_temperature(row.heat_setpoint)
        high = self.format_temperature(row.cool_setpoint)
        attributes: dict[str, Any] = {
            "hvac_modes": ["off", "heat", "cool"],
            "current_temperature": self.format_temperature(row.indoor_temperature),
            "current_humidity": _to_optional(row.indoor_humidity),
            "hvac_action": action,
        }
        if low and high:
            return "heat_cool", attributes | {"target_temp_low": low, "target_temp_high": high}
        if low or high:
            return "heat" if low else "cool", attributes | {"temperature": low or high}
        # A table can have run time without a setpoint, which a thermostat that is off cannot.
        return "off" if action in (None, "idle") else "auto", attributes


def _to_optional(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


def select_origins(table: pd.DataFrame, count: int) -> list[int]:
    """Return evenly spread rows on full hours, with a week of data and a known day on each side."""
    is_known = table[MEASURED_TEMPERATURES].notna().all(axis=1).to_numpy()
    candidates = [
        row
        for row in np.flatnonzero(table.index.minute == 0)
        if row + STEPS_PER_DAY < len(table)
        and is_known[:row].sum() >= MIN_HISTORY_STEPS
        and is_known[row - STEPS_PER_DAY : row + STEPS_PER_DAY + 1].all()
    ]
    return [candidates[int(index)] for index in np.linspace(0, len(candidates) - 1, count)]


async def _record_states(harness: HomeHarness, home: ReplayedHome, rows: pd.DataFrame) -> None:
    changes = sorted(home.generate_states(rows), key=itemgetter(0))
    for batch in batched(changes, RECORDER_BATCH_SIZE, strict=False):
        for timestamp, entity_id, state, attributes in batch:
            harness.hass.states.async_set(entity_id, str(state), attributes, timestamp=timestamp)
        await harness.flush_recorder()


async def _run_config_flow(harness: HomeHarness, home: ReplayedHome) -> None:
    home_input = {"weather": WEATHER}
    room_input = {"name": "Room", "thermostats": [THERMOSTAT]}
    if home.has_column("irradiance"):
        home_input["irradiance"] = IRRADIANCE
    if home.has_column("hvac_power"):
        room_input["meter"] = METER
    if home.has_column("occupied"):
        room_input["occupancy"] = [PRESENCE]
    flow = harness.hass.config_entries.flow
    form = await flow.async_init(DOMAIN, context={"source": "user"})
    await flow.async_configure(form["flow_id"], home_input)
    result = await flow.async_configure(form["flow_id"], room_input)
    if result["type"] != "create_entry":
        raise SystemExit(f"The config flow refused the room: {result['errors']}")
    harness.entry = result["result"]


def _forecast_offline(readings: Readings, weather: Weather, site: Site) -> Floats:
    """Fit and forecast the next day's temperature without Home Assistant."""
    model = fit_room_model(readings, site)
    return forecast_room(model, readings, weather, site).temperature[:STEPS_PER_DAY]


async def replay_origin(
    home: ReplayedHome, origin: int, day_count: int, site: Site
) -> dict[str, float]:
    """Install the integration at the row `origin`, with `day_count` days in the recorder."""
    table = home.round_table()
    past = table.iloc[max(origin + 1 - day_count * STEPS_PER_DAY, 0) : origin + 1]
    future = table.iloc[origin + 1 : origin + 1 + STEPS_PER_DAY]
    async with create_harness(past.index[-1].to_pydatetime() + timedelta(seconds=1)) as harness:
        await harness.hass.config.async_update(
            latitude=site.latitude, longitude=site.longitude, time_zone=str(site.time_zone)
        )
        if home.uses_fahrenheit:
            harness.hass.config.units = US_CUSTOMARY_SYSTEM
        await _record_states(harness, home, past)
        harness.forecasts = lambda _: [
            {"datetime": start.isoformat(), "temperature": home.format_temperature(temperature)}
            for start, temperature in future["outdoor_temperature"].iloc[FULL_HOURS].items()
        ]

        cpu_start = time.process_time()
        await _run_config_flow(harness, home)
        update_seconds: list[float] = []
        harness.coordinator.async_add_listener(
            lambda: update_seconds.append(time.process_time() - cpu_start)
        )
        await harness.settle(0)
        trained_seconds = time.process_time() - cpu_start

        response = await harness.call_action("get_forecast", interval=15)
        entries = response["room"]["forecast"][:STEPS_PER_DAY]
        assert dt_util.parse_datetime(entries[0]["datetime"]) == future.index[0]
        live = home.to_celsius(np.array([entry["temperature"] for entry in entries]))
        stored = await harness.coordinator.async_load_readings()
        live_weather = harness.coordinator.data.prediction.weather

    table_readings = Readings.from_columns(stored.end, **past)
    table_weather = Weather(
        future["outdoor_temperature"].to_numpy(), future["irradiance"].to_numpy()
    )
    offline = _forecast_offline(table_readings, table_weather, site)
    actual = home.table["indoor_temperature"].loc[future.index].to_numpy()
    stored_table = pd.DataFrame(stored.columns, pd.to_datetime(stored.times, unit="s", utc=True))
    return {
        **_compare_readings(stored_table.reindex(past.index).iloc[1:], past.iloc[1:]),
        "same_input_difference_k": np.abs(
            live - _forecast_offline(stored, live_weather, site)
        ).max(),
        "first_forecast_s": update_seconds[0],
        "trained_s": trained_seconds,
        "error_k": np.abs(live - actual)[FULL_HOURS].mean(),
        "offline_error_k": np.abs(offline - actual)[FULL_HOURS].mean(),
    }


def _compare_readings(stored: pd.DataFrame, table: pd.DataFrame) -> dict[str, float]:
    """Return how far the integration's readings are from the table that was replayed."""
    stored_daily = stored[RUN_TIMES].where(table[RUN_TIMES].notna()).sum(axis=1).resample("D").sum()
    table_daily = table[RUN_TIMES].sum(axis=1).resample("D").sum()
    run_time_error = (stored_daily - table_daily).abs() / table_daily.clip(lower=0.01)
    is_lost = stored[TEMPERATURES].isna() & table[TEMPERATURES].notna()
    return {
        "reading_error_k": (stored[TEMPERATURES] - table[TEMPERATURES]).abs().max().max(),
        "lost_reading_count": is_lost.to_numpy().sum(),
        "run_time_error_percent": 100 * run_time_error.max(),
    }


def main() -> None:
    """Print the results at each origin, and then their maxima and the mean errors."""
    parser = argparse.ArgumentParser("python -m tools.replay", description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--latitude", type=float, required=True)
    parser.add_argument("--longitude", type=float, required=True)
    parser.add_argument("--time-zone", type=ZoneInfo, required=True)
    parser.add_argument("--fahrenheit", action="store_true", help="as a home that shows °F")
    parser.add_argument("--origins", type=int, default=10)
    parser.add_argument("--days", type=int, default=28, help="of history in the recorder")
    options = parser.parse_args()
    table = pd.read_csv(options.table, index_col="time", parse_dates=True)
    home = ReplayedHome(table.reindex(columns=COLUMNS), options.fahrenheit)
    site = Site(options.latitude, options.longitude, options.time_zone)
    results = pd.DataFrame(
        asyncio.run(replay_origin(home, origin, options.days, site))
        for origin in select_origins(table, options.origins)
    )
    print(results.round(3).to_string())
    errors = results[["error_k", "offline_error_k"]].mean()
    summary = {**results.max(), **errors, "error_ratio": errors.iloc[0] / errors.iloc[1]}
    print(json.dumps({name: round(float(value), 3) for name, value in summary.items()}))


if __name__ == "__main__":
    main()
