"""Parse a column for a role, in the model's units.

A unit in a cell takes precedence over one in the column's name, and that over the command line.
"""

import re

import pandas as pd

from indoor_forecast_model.core.types import SetpointState
from indoor_forecast_model.preprocessing.values import INDOOR_RANGE, OUTDOOR_RANGE

from ..errors import InputError
from .conversion import convert_to_celsius
from .csv_table import CsvTable
from .numbers import MISSING_VALUES, parse_numbers
from .read_options import ReadOptions

TEMPERATURE_ROLES = ("indoor_temperature", "outdoor_temperature", "heat_setpoint", "cool_setpoint")
FRACTION_ROLES = ("heating", "cooling", "occupied", "window_open", "blinds_closed", "automated")
HUMIDITY_ROLES = ("indoor_humidity", "outdoor_humidity")
SETPOINT_STATE = "setpoint_state"
RUN_TIME_INFERRED = "run_time_inferred"
HUMIDITY_RANGE = (1, 100)
MAX_MEDIAN_CELSIUS = 50
"""A column with a higher median is in °F."""

_NAME_UNITS = {
    "C": r"(?:deg(?:rees)?)?c|celsius",
    "F": r"(?:deg(?:rees)?)?f|fahrenheit",
    "W": r"w|watts?",
    "kW": r"kw",
}
_CELL_UNIT = "°?[cf]|°"
_SETPOINT_STATES = {
    state.name.lower(): float(state) for state in SetpointState if state != SetpointState.BASELINE
}


def parse_quantity(
    table: CsvTable, column: str, role: str, options: ReadOptions
) -> pd.Series[float]:
    """Return `column` in °C, kW, % or as a fraction. A physically impossible reading is NaN."""
    if role in TEMPERATURE_ROLES:
        celsius = parse_temperatures(table, column, options)
        _validate_temperature_unit(table, role, celsius, options)
        limits = OUTDOOR_RANGE if role == "outdoor_temperature" else INDOOR_RANGE
        return celsius.where(celsius.between(*limits))
    if role == SETPOINT_STATE:
        return _parse_setpoint_states(table, column)
    if role in HUMIDITY_ROLES:
        humidity = parse_numbers(table, column, "%")
        return humidity.where(humidity.between(*HUMIDITY_RANGE))
    values = parse_numbers(table, column)
    if role in (*FRACTION_ROLES, RUN_TIME_INFERRED):
        table.reject_cells((values < 0) | (values > 1), column, "is not from 0 to 1")
    if role == "hvac_power" and (_find_unit(column, "W", "kW") or options.power_unit) == "W":
        return values / 1000
    return values


def parse_temperatures(table: CsvTable, column: str, options: ReadOptions) -> pd.Series[float]:
    """Return `column` in °C, without checking its range."""
    values = parse_numbers(table, column, _CELL_UNIT)
    cell_units = table.cells[column].str.normalize("NFKC").str[-1:].str.upper()
    column_unit = _find_unit(column, "C", "F") or options.temperature_unit or "C"
    units = cell_units.where(cell_units.isin(["C", "F"]), column_unit)
    return values.mask(units == "F", convert_to_celsius(values))


def _parse_setpoint_states(table: CsvTable, column: str) -> pd.Series[float]:
    """Return a `SetpointState` per row. NaN leaves it to be inferred from the setpoints."""
    text = table.get_column(column).str.lower()
    is_valid = text.isin(MISSING_VALUES | _SETPOINT_STATES.keys())
    table.reject_cells(~is_valid, column, f"is not one of {', '.join(_SETPOINT_STATES)}")
    return text.map(_SETPOINT_STATES).astype(float)


def _find_unit(column: str, *units: str) -> str | None:
    """Return the one of `units` that is the last unit word in the normalized name `column`."""
    for word in reversed(column.split("_")):
        for unit in units:
            if re.fullmatch(_NAME_UNITS[unit], word):
                return unit
    return None


def _validate_temperature_unit(
    table: CsvTable, role: str, celsius: pd.Series[float], options: ReadOptions
) -> None:
    if (known := celsius.dropna()).empty:
        return
    if known.median() > MAX_MEDIAN_CELSIUS:
        raise InputError(
            f"{table.path}: the median of {role} is {known.median():.0f} °C. For °F, pass --unit F"
        )
    if role == "indoor_temperature" and options.temperature_unit == "F" and known.max() < 0:
        raise InputError(f"{table.path}: in °F, the room is always below freezing. Try --unit C")
