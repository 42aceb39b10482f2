"""Read a download from Home Assistant's history panel: one row per state change of an entity.

The states pass through the same parsing, resampling and preprocessing as in the integration.
"""

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import HOUR_SECONDS
from indoor_forecast_model.core.time_series import coalesce
from indoor_forecast_model.core.types import Floats, Readings
from indoor_forecast_model.preprocessing.climate import (
    CLIMATE_COLUMNS,
    INACTIVE_MODES,
    REGULATING_MODES,
    ClimateDevice,
    parse_climate_state,
)
from indoor_forecast_model.preprocessing.pipeline import RoomInputs, preprocess_room
from indoor_forecast_model.preprocessing.resampling import (
    StepSeries,
    resample_hourly_means,
    resample_states,
)
from indoor_forecast_model.preprocessing.temperature import OUTDOOR_SPIKE_KELVIN, remove_spikes

from ..errors import InputError
from .csv_table import CsvTable
from .history_entities import MAX_LISTED_ENTITIES, assign_entities, validate_inferred_sensor
from .numbers import MISSING_VALUES, parse_numbers
from .quantities import parse_quantity
from .read_options import THERMOSTAT, ReadOptions
from .timestamps import build_step_index, convert_to_unix_seconds, parse_timestamps

MEASURED_COLUMN_NAMES = {
    "indoor_temperature": "sensor_temperature",
    "indoor_humidity": "sensor_humidity",
    "hvac_power": "power",
}
"""The roles that `preprocess_room` takes under another name."""
NUMERIC_CLIMATE_ATTRIBUTES = (
    "current_temperature",
    "current_humidity",
    "temperature",
    "target_temp_low",
    "target_temp_high",
)


def read_history_panel(table: CsvTable, options: ReadOptions) -> tuple[str, Readings, list[str]]:
    """Return the temperature's entity ID, the readings, and notes on the choice of entities."""
    table.require_columns("entity_id", "state")
    if options.temperature_unit is None:
        raise InputError(f"{table.path} does not name its temperature unit: pass --unit C or F")
    sources = assign_entities(table, options)
    if "hvac_power" in sources and options.power_unit is None:
        raise InputError(f"{table.path} does not name its power unit: pass --power-unit W or kW")
    notes = [f"Read {role} from {entity_id}." for role, entity_id in sources.items()]
    if unused := sorted(set(table.cells["entity_id"]) - set(sources.values())):
        notes.append(f"Ignored {', '.join(unused[:MAX_LISTED_ENTITIES])}.")
    identity = sources.get("indoor_temperature") or sources[THERMOSTAT]
    if identity == sources.get(THERMOSTAT):
        sources.pop("indoor_temperature", None)

    table = table.select_rows(table.cells["entity_id"].isin(sources.values()))
    end, measured = _resample_entities(table, sources, options)
    has_sensor = "indoor_temperature" in sources
    if has_sensor and THERMOSTAT in sources and "indoor_temperature" not in options.sources:
        difference = measured["sensor_temperature"] - measured["thermostat_temperature"]
        validate_inferred_sensor(table, sources, pd.Series(difference))

    missing = np.full_like(next(iter(measured.values())), np.nan)
    outdoor_temperature = measured.pop("outdoor_temperature", missing)
    outdoor = {
        "outdoor_temperature": remove_spikes(outdoor_temperature, OUTDOOR_SPIKE_KELVIN),
        "irradiance": measured.pop("irradiance", missing),
        "outdoor_humidity": measured.pop("outdoor_humidity", missing),
    }
    return identity, preprocess_room(end, RoomInputs(has_sensor), measured, outdoor).readings, notes


def _resample_entities(
    table: CsvTable, sources: dict[str, str], options: ReadOptions
) -> tuple[int, dict[str, Floats]]:
    """Return the Unix time of the last step, and the measured columns of all `sources`."""
    entity_ids = table.cells["entity_id"]
    times = parse_timestamps(table, options, series_keys=entity_ids)
    step_ends = convert_to_unix_seconds(build_step_index(table, times))
    seconds = convert_to_unix_seconds(pd.DatetimeIndex(times))

    measured: dict[str, Floats] = {}
    for role, entity_id in sources.items():
        is_own_row = entity_ids == entity_id
        rows, row_seconds = table.select_rows(is_own_row), seconds[is_own_row.to_numpy()]
        order = np.argsort(row_seconds, kind="stable")
        if role == THERMOSTAT:
            series = StepSeries(row_seconds[order], _parse_climate_rows(rows, options)[order])
            # An entity that is assigned to a role takes precedence over the thermostat.
            measured = resample_states(series, CLIMATE_COLUMNS, step_ends) | measured
        else:
            name = MEASURED_COLUMN_NAMES.get(role, role)
            values = parse_quantity(rows, "state", role, options).to_numpy()
            series = StepSeries(row_seconds[order], values[order, None])
            mean_count = _count_hourly_means(series) if entity_id.startswith("sensor.") else 0
            measured[name] = _resample_sensor(series, mean_count, name, step_ends)
    return int(step_ends[-1]), measured


def _parse_climate_rows(rows: CsvTable, options: ReadOptions) -> Floats:
    """Return the states of one climate entity, with shape (rows, `CLIMATE_COLUMNS`)."""
    modes = rows.cells["state"].str.lower()
    is_valid = modes.isin(REGULATING_MODES | INACTIVE_MODES | MISSING_VALUES)
    rows.reject_cells(~is_valid, "state", "is not a thermostat mode")
    numbers = {name: parse_numbers(rows, name) for name in NUMERIC_CLIMATE_ATTRIBUTES}
    actions = rows.get_column("hvac_action").str.lower()

    # The download omits `hvac_modes`, so they are inferred from the states.
    supported_modes = set(modes)
    if numbers["target_temp_high"].notna().any():
        supported_modes |= {"heat", "cool"}
    device = ClimateDevice.from_capabilities(f"°{options.temperature_unit}", supported_modes)
    states = []
    for mode, action, *values in zip(modes, actions, *numbers.values(), strict=True):
        attributes = dict(zip(numbers, values, strict=True))
        if action not in MISSING_VALUES:
            attributes["hvac_action"] = action
        states.append(parse_climate_state(mode, attributes, device))
    return np.array(states)


def _count_hourly_means(series: StepSeries) -> int:
    """Return how many leading rows are long-term statistics, which are stamped on the hour."""
    count = int(np.logical_and.accumulate(series.times % HOUR_SECONDS == 0).sum())
    # A single such row is the state at the start of the displayed period.
    return count if count > 1 else 0


def _resample_sensor(series: StepSeries, mean_count: int, name: str, step_ends: Floats) -> Floats:
    """Resample a sensor whose first `mean_count` rows are hourly means."""
    states = StepSeries(series.times[mean_count:], series.values[mean_count:])
    column = resample_states(states, [name], step_ends)[name]
    if not mean_count:
        return column
    # The panel stamps a mean with the end of its hour.
    hour_starts = series.times[:mean_count] - HOUR_SECONDS
    means = series.values[:mean_count, 0]
    return coalesce(column, resample_hourly_means(hour_starts, means, name, step_ends))
