"""Hold what the user states about a file because the file itself does not."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

from indoor_forecast_model.core.types import COLUMNS, Site

THERMOSTAT = "thermostat"
ROLES = (*COLUMNS, THERMOSTAT)
"""The roles of `--use`: the columns of an export, and a climate entity."""

DEFAULT_LATITUDE = 45.0
DEGREES_PER_HOUR = 15


def normalize_name(name: str) -> str:
    """Return a column name or entity ID in snake case: `Temp (°C)` becomes `temp_c`."""
    text = unicodedata.normalize("NFKC", name).lower()
    return re.sub(r"[^\w.]+", "_", text).strip("_")


@dataclass(frozen=True)
class ReadOptions:
    """The command-line options for reading a file. None is not given."""

    latitude: float | None = None
    longitude: float | None = None
    time_zone: ZoneInfo | None = None
    temperature_unit: str | None = None
    """Either "C" or "F"."""
    power_unit: str | None = None
    """Either "W" or "kW"."""
    day_first: bool | None = None
    sources: dict[str, str] = field(default_factory=dict)
    """The normalized column name or entity ID for each role."""

    @property
    def site(self) -> Site:
        """The given site. It defaults to 45° north, on the time zone's meridian."""
        time_zone = self.time_zone or ZoneInfo("UTC")
        offset_hours = int(datetime(2026, 1, 1, tzinfo=time_zone).strftime("%z")[:3])
        return Site(
            DEFAULT_LATITUDE if self.latitude is None else self.latitude,
            float(DEGREES_PER_HOUR * offset_hours) if self.longitude is None else self.longitude,
            time_zone,
        )

    def describe_assumptions(self) -> list[str]:
        """Return a note if any part of `site` is a default."""
        if None not in (self.latitude, self.longitude, self.time_zone):
            return []
        site = self.site
        return [
            f"Assumed latitude {site.latitude:g}, longitude {site.longitude:g} and time zone"
            f" {site.time_zone}. Pass --latitude, --longitude and --time-zone."
        ]
