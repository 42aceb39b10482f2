"""Read one room's readings from a CSV file of any supported layout."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import STEPS_PER_HOUR
from indoor_forecast_model.core.types import Readings, Weather

from ..errors import InputError
from .conversion import build_weather
from .csv_table import CsvTable
from .history_panel import read_history_panel
from .read_options import ReadOptions
from .wide_table import read_wide_table

MAX_WEATHER_GAP_STEPS = 6 * STEPS_PER_HOUR
"""Some weather providers forecast only four times a day."""


@dataclass(frozen=True)
class RoomFile:
    """The content of a user's file."""

    identity: str
    """The room's ID or its temperature entity; empty if the file has neither."""
    readings: Readings
    """The steps up to the last known indoor temperature."""
    weather: Weather
    """The steps after that."""
    notes: list[str]
    """What was assumed, inferred or ignored, to be shown to the user."""


def read_room_file(path: Path, options: ReadOptions) -> RoomFile:
    """Read an export, a vendor's log, or a download from Home Assistant's history panel."""
    table = CsvTable.read(path)
    is_history_panel = "last_changed" in table.cells
    read_layout = read_history_panel if is_history_panel else read_wide_table
    identity, readings, notes = read_layout(table, options)

    known_steps = np.flatnonzero(np.isfinite(readings.indoor_temperature))
    if len(known_steps) < 2:
        raise InputError(
            f"{path} holds no indoor temperature for two steps of 15 minutes."
            " Its readings must be at most an hour apart"
        )
    history_length = int(known_steps[-1]) + 1
    weather = pd.DataFrame(
        {"outdoor_temperature": readings.outdoor_temperature, "irradiance": readings.irradiance}
    ).interpolate(limit=MAX_WEATHER_GAP_STEPS, limit_area="inside")
    return RoomFile(
        identity,
        readings[:history_length],
        build_weather(weather.iloc[history_length:]),
        options.describe_assumptions() + notes,
    )
