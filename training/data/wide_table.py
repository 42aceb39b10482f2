"""Read a table with a row per time and a column per quantity: an export or a vendor's log."""

import pandas as pd

from indoor_forecast_model.core.types import COLUMNS, Readings
from indoor_forecast_model.preprocessing.temperature import (
    INDOOR_SPIKE_KELVIN,
    OUTDOOR_SPIKE_KELVIN,
    remove_spikes,
)

from ..errors import InputError
from .conversion import build_readings
from .csv_table import CsvTable
from .quantities import FRACTION_ROLES, RUN_TIME_INFERRED, SETPOINT_STATE, parse_quantity
from .read_options import THERMOSTAT, ReadOptions
from .roles import infer_role
from .timestamps import STEP, Timestamps, build_step_index, find_time_columns, parse_timestamps

MAX_GAP = pd.Timedelta(minutes=65)
"""One hour, with a margin for the jitter of an hourly logger."""
AVERAGED_ROLES = (*FRACTION_ROLES, "hvac_power")
FLAG_ROLES = (SETPOINT_STATE, RUN_TIME_INFERRED)
HELD_ROLES = ("heat_setpoint", "cool_setpoint", *FLAG_ROLES)
SPIKE_THRESHOLDS_KELVIN = {
    "indoor_temperature": INDOOR_SPIKE_KELVIN,
    "outdoor_temperature": OUTDOOR_SPIKE_KELVIN,
}


def read_wide_table(table: CsvTable, options: ReadOptions) -> tuple[str, Readings, list[str]]:
    """Return the room's ID, the readings of all steps, and notes on the choice of columns."""
    time_columns = find_time_columns(table)
    value_columns = [name for name in table.cells if name not in ("", "room", *time_columns)]
    sources = _assign_columns(table, list(map(str, value_columns)), options)
    room_id = _get_room_id(table)
    values = pd.DataFrame(
        {role: parse_quantity(table, column, role, options) for role, column in sources.items()}
    )
    # A spreadsheet's times may be off by a fraction of a second.
    times = parse_timestamps(table, options).dt.round("s")
    steps = build_step_index(table, times)
    samples = _merge_simultaneous_rows(table, time_columns[0], values, times)

    columns = {}
    for role in sources:
        column = samples[role]
        if role in SPIKE_THRESHOLDS_KELVIN:
            # Interpolation would spread a spike over its neighbors, so it is removed first.
            cleaned = remove_spikes(column.to_numpy(), SPIKE_THRESHOLDS_KELVIN[role])
            column = pd.Series(cleaned, column.index)
        columns[role] = _resample_column(role, column, steps)

    notes = [f"Read {role} from {name!r}." for role, name in sources.items() if name != role]
    if unused := [repr(name) for name in value_columns if name not in sources.values()]:
        notes.append(f"Ignored the columns {', '.join(unused)}.")
    return room_id, build_readings(pd.DataFrame(columns)), notes


def _assign_columns(table: CsvTable, names: list[str], options: ReadOptions) -> dict[str, str]:
    """Return the column for each role: from `--use`, else by its exact name, else if unique."""
    if THERMOSTAT in options.sources:
        raise InputError(f"{table.path} has no entities: --use {THERMOSTAT} needs a history panel")
    table.require_columns(*options.sources.values(), advice=". Name one with --use ROLE=COLUMN")
    sources = {role: role for role in (*COLUMNS, *FLAG_ROLES) if role in names}
    sources |= options.sources
    candidates: dict[str, list[str]] = {}
    for name in names:
        if name not in (*COLUMNS, *sources.values()) and (role := infer_role(name)):
            candidates.setdefault(role, []).append(name)
    sources = {role: found[0] for role, found in candidates.items() if len(found) == 1} | sources
    if "indoor_temperature" not in sources:
        advice = ". Name the room's temperature with --use indoor_temperature=COLUMN"
        table.require_columns("indoor_temperature", advice=advice)
    return sources


def _get_room_id(table: CsvTable) -> str:
    room_ids = table.get_column("room")
    room_ids = room_ids[room_ids != ""]
    if room_ids.empty:
        return ""
    table.reject_cells(room_ids != room_ids.iloc[0], "room", "is a second room; a file holds one")
    return room_ids.iloc[0]


def _merge_simultaneous_rows(
    table: CsvTable, time_column: str, values: pd.DataFrame, times: Timestamps
) -> pd.DataFrame:
    """Return `values` with a sorted, unique time index. Rows with one time must not conflict."""
    groups = values.groupby(times)
    is_conflicting = (values.notna() & (values != groups.transform("first"))).any(axis=1)
    table.reject_cells(is_conflicting, time_column, "occurs twice, with different values")
    return groups.first()


def _resample_column(
    role: str, samples: pd.Series[float], steps: pd.DatetimeIndex
) -> pd.Series[float]:
    """Resample one column to `steps`. A gap of more than `MAX_GAP` stays NaN."""
    times = pd.DatetimeIndex(samples.index)
    if role in HELD_ROLES:
        # An empty setpoint means off, so it is held like any other value.
        column = samples.reindex(steps, method="ffill")
    elif role in AVERAGED_ROLES:
        means = samples.groupby(times.ceil(STEP)).mean().reindex(steps)
        column = means.fillna(samples.reindex(steps, method="bfill"))
    else:
        # Some loggers write each quantity in a row of its own, so empty cells are skipped.
        column = samples.reindex(times.union(steps)).interpolate("time").reindex(steps)
        column = column.mask(samples.isna().reindex(steps, fill_value=False))
        times = times[samples.notna().to_numpy()]
    previous_times = times.to_series().reindex(steps, method="ffill")
    next_times = times.to_series().reindex(steps, method="bfill")
    return column.where(next_times - previous_times <= MAX_GAP)
