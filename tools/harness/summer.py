"""A room that overheats in July, with a window sensor and a blind."""

from datetime import datetime
from typing import Any

from homeassistant.util import dt as dt_util

from .home import HomeHarness

BLIND = "cover.blind"


async def set_up_summer(harness: HomeHarness, hour: int, **inputs: Any) -> None:
    """Set up a room without a plant, after two warm days, at `hour` on the local clock."""
    harness.freezer.move_to(datetime(2027, 7, 12, hour, tzinfo=dt_util.get_default_time_zone()))
    harness.outdoors.mean = 19
    room = harness.room
    room.mode, room.extra_kw, room.sun_kw = "off", 0.25, 1.0
    room.air = room.structure = 29
    harness.hass.states.async_set(BLIND, "open", {"device_class": "blind"})
    await harness.populate_history(days=2)
    defaults = {"thermostats": None, "windows": ["binary_sensor.{}_window"], "blinds": [BLIND]}
    await harness.set_up(**defaults | inputs)
