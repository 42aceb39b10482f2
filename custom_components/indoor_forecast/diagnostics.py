"""Diagnostics, without names, entity IDs, the location or anyone's presence."""

from dataclasses import asdict
from typing import Any

import numpy as np

from homeassistant.core import HomeAssistant

from .config.settings import ENTITY_KEYS
from .helpers.clock import get_timestamp
from .home import IndoorForecastConfigEntry
from .runtime.room_data import RoomData
from .sources.roles import get_entity_ids


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: IndoorForecastConfigEntry
) -> dict[str, Any]:
    """Return counts, statuses and errors."""
    home, now = entry.runtime_data, get_timestamp()
    weather = home.shared.weather_forecast
    return {
        "temperature_unit": hass.config.units.temperature_unit,
        "weather": {
            "hourly_points": len(weather.hourly),
            "daily_points": len(weather.extremes),
            "stale": weather.is_stale(now),
            "rough": weather.is_rough(now),
        },
        "home": _describe_zone(home.plant.data),
        "rooms": [_describe_zone(room.data) for room in home.rooms],
    }


def _describe_zone(data: RoomData) -> dict[str, Any]:
    description: dict[str, Any] = {
        "inputs": {key: len(get_entity_ids(data.config.data, key)) for key in ENTITY_KEYS},
        "rated_power": data.config.rated_power_kw,
        "plant": asdict(data.capabilities),
        "history_days": round(data.history_days, 1),
    }
    if data.is_forecast:
        description["status"] = data.status.value
    if prediction := data.prediction:
        description |= {
            "known_rows": {
                name: int(np.isfinite(column).sum())
                for name, column in prediction.readings.columns.items()
            },
            "score": prediction.score and asdict(prediction.score),
            "band_factor": prediction.interval_scale,
        }
    return description
