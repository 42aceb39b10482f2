"""Convert pandas tables to the model's input types."""

from typing import Any
from zoneinfo import ZoneInfo

import pandas as pd

from indoor_forecast_model.core.types import Floats, Readings, Site, Weather


def build_readings(table: pd.DataFrame) -> Readings:
    """Build readings from a table with a 15-minute time index and the columns of an export."""
    numeric_table = table.select_dtypes("number")
    columns = {str(name): column.to_numpy() for name, column in numeric_table.items()}
    return Readings.from_columns(int(table.index[-1].timestamp()), **columns)


def build_weather(table: pd.DataFrame) -> Weather:
    """Build the future weather from the rows that follow the readings."""
    columns = table.reindex(columns=["outdoor_temperature", "irradiance"]).astype(float)
    return Weather(columns["outdoor_temperature"].to_numpy(), columns["irradiance"].to_numpy())


def build_site(site: dict[str, Any]) -> Site:
    """Build a site from an entry of `sites.json`."""
    return Site(site["latitude"], site["longitude"], ZoneInfo(site["time_zone"]))


def convert_to_celsius(fahrenheit: pd.Series[float]) -> pd.Series[float]:
    """Convert temperatures from °F to °C."""
    return (fahrenheit - 32) / 1.8


def convert_from_celsius(celsius: Floats, unit: str) -> Floats:
    """Convert temperatures to `unit`, which is "C" or "F"."""
    return celsius * 1.8 + 32 if unit == "F" else celsius
