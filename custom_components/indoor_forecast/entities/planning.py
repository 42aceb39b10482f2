"""The sensor of the next preheat start."""

from datetime import datetime
from typing import Any

from homeassistant.components.sensor import SensorDeviceClass
from homeassistant.util import dt as dt_util

from ..helpers.units import TemperatureFormatter, format_timestamp
from ..runtime.room_data import RoomData
from .sensor import RoomSensorDescription


def _get_preheat_start(data: RoomData) -> datetime | None:
    if not data.preheat:
        return None
    _, preheat = data.preheat
    return dt_util.utc_from_timestamp(preheat.start)


def _get_preheat_attributes(data: RoomData, formatter: TemperatureFormatter) -> dict[str, Any]:
    if not data.preheat:
        return {}
    target, preheat = data.preheat
    return {
        "time": format_timestamp(target.time),
        "temperature": formatter.to_display(target.temperature, 1),
        "mode": "cool" if target.cooling else "heat",
        "reachable": preheat.reachable,
    }


SENSORS = (
    RoomSensorDescription(
        key="preheat_start",
        device_class=SensorDeviceClass.TIMESTAMP,
        exists_fn=lambda data: data.capabilities.has_setpoints,
        value_fn=_get_preheat_start,
        attributes_fn=_get_preheat_attributes,
    ),
)
