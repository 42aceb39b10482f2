"""Read the comfort votes of an export."""

from pathlib import Path

import pandas as pd

from indoor_forecast_model.comfort import CLASSES, Vote

from .csv_table import CsvTable
from .numbers import parse_numbers
from .quantities import MAX_MEDIAN_CELSIUS
from .read_options import ReadOptions
from .timestamps import convert_to_unix_seconds, parse_timestamps


def read_votes(path: Path, options: ReadOptions) -> list[Vote]:
    """Return the votes in time order. Their temperatures must be in °C."""
    table = CsvTable.read(path)
    table.require_columns("feeling", "temperature")
    class_names = table.cells["feeling"].str.lower()
    table.reject_cells(~class_names.isin(CLASSES), "feeling", f"is none of {', '.join(CLASSES)}")
    temperatures = parse_numbers(table, "temperature")
    is_plausible = temperatures < MAX_MEDIAN_CELSIUS
    table.reject_cells(~is_plausible, "temperature", "is not a room temperature in °C")
    rows = zip(
        convert_to_unix_seconds(pd.DatetimeIndex(parse_timestamps(table, options))),
        table.get_column("person"),
        class_names,
        temperatures,
        parse_numbers(table, "humidity"),
        parse_numbers(table, "outdoor"),
        strict=True,
    )
    votes = [
        Vote(int(time), person, CLASSES.index(class_name), temperature, humidity, outdoor)
        for time, person, class_name, temperature, humidity, outdoor in rows
    ]
    return sorted(votes, key=lambda vote: vote.time)
