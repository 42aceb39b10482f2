"""Load a directory of rooms: `sites.json`, and `NAME.csv.gz` for each of its entries."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from indoor_forecast_model.core.types import Readings, Site

from .conversion import build_readings, build_site


@dataclass(frozen=True)
class RecordedRoom:
    """One room of a data set."""

    name: str
    site: Site
    table: pd.DataFrame
    """The file's columns, with a row every 15 minutes."""

    @cached_property
    def readings(self) -> Readings:
        return build_readings(self.table)


def load_rooms(directory: Path) -> Iterator[RecordedRoom]:
    """Yield each room that `sites.json` lists. Missing rows become NaN."""
    sites = json.loads((directory / "sites.json").read_bytes())
    for name, site in sites.items():
        table = pd.read_csv(directory / f"{name}.csv.gz", index_col="time", parse_dates=True)
        yield RecordedRoom(name, build_site(site), table.asfreq("15min"))
