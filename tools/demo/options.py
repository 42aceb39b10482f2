"""The demo's options, and the location and units that follow from them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Final
from zoneinfo import ZoneInfo

HOME_NAMES: Final = ("winter", "summer", "boiler")
UNIT_SYSTEMS: Final = {"C": "metric", "F": "us_customary"}
DEFAULT_TIME_ZONE: Final = "Europe/Amsterdam"

_LATITUDE = 48.0
_NORTHERN_SUMMER_MONTHS = range(4, 10)
_SOLAR_NOON_HOUR = 12.5
_DEGREES_PER_HOUR = 15


@dataclass(frozen=True)
class DemoOptions:
    """Which home is simulated, and how Home Assistant shows it."""

    home: str = "winter"
    unit: str = "C"
    hour: int | None = None
    """The local hour at start-up, which selects the time zone."""

    def select_time_zone(self, now: datetime) -> str:
        """Return a time zone in which `now`, in UTC, is within `hour`."""
        if self.hour is None:
            return DEFAULT_TIME_ZONE
        offset_hours = (self.hour - now.hour + 12) % 24 - 12
        # The sign in the names of the Etc zones is inverted.
        return f"Etc/GMT{-offset_hours:+d}"

    def build_core_config(self, now: datetime) -> dict[str, Any]:
        """Build the core configuration, at a location where the real sun matches the simulated."""
        time_zone = self.select_time_zone(now)
        offset_hours = ZoneInfo(time_zone).utcoffset(now).total_seconds() / 3600
        longitude = (offset_hours + 12 - _SOLAR_NOON_HOUR) * _DEGREES_PER_HOUR
        is_northern = (now.month in _NORTHERN_SUMMER_MONTHS) == (self.home == "summer")
        return {
            "location_name": "Demo home",
            "latitude": _LATITUDE if is_northern else -_LATITUDE,
            "longitude": (longitude + 180) % 360 - 180,
            "radius": 100,
            "time_zone": time_zone,
            "country": "NL",
            "currency": "EUR",
            "unit_system_v2": UNIT_SYSTEMS[self.unit],
        }

    def build_energy_preferences(self) -> dict[str, Any]:
        """Build the Energy dashboard's preferences, which list the boiler's gas supply."""
        gas_source = {
            "type": "gas",
            "stat_energy_from": "sensor.gas_meter",
            "stat_cost": None,
            "entity_energy_price": "sensor.gas_price",
            "number_energy_price": None,
        }
        sources = [gas_source] if self.home == "boiler" else []
        return {"energy_sources": sources, "device_consumption": []}
