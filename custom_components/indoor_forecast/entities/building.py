"""Sensors of what has been learned about the building."""

from math import isfinite
from typing import Any

from homeassistant.components.sensor import SensorDeviceClass, SensorStateClass
from homeassistant.const import EntityCategory, UnitOfTime

from ..model.energy.estimate import Estimate
from ..runtime.room_data import RoomData
from .sensor import RoomSensorDescription

_WATTS_PER_KW = 1000


def _get_time_constant(data: RoomData) -> int | None:
    hours = float(data.require_prediction().model.time_constant)
    return round(hours) if isfinite(hours) else None


def _estimate_heat_loss(data: RoomData) -> Estimate | None:
    return data.energy.building.estimate_heat_loss() if data.energy.building else None


def _get_heat_loss(data: RoomData) -> int | None:
    estimate = _estimate_heat_loss(data)
    return round(_WATTS_PER_KW * estimate.value) if estimate else None


def _get_heat_loss_attributes(data: RoomData, _: object) -> dict[str, Any]:
    if not (estimate := _estimate_heat_loss(data)):
        return {}
    return {
        "lower": round(_WATTS_PER_KW * estimate.lower),
        "upper": round(_WATTS_PER_KW * estimate.upper),
    }


SENSORS = (
    RoomSensorDescription(
        key="time_constant",
        device_class=SensorDeviceClass.DURATION,
        native_unit_of_measurement=UnitOfTime.HOURS,
        suggested_display_precision=0,
        entity_category=EntityCategory.DIAGNOSTIC,
        state_class=SensorStateClass.MEASUREMENT,
        value_fn=_get_time_constant,
    ),
    RoomSensorDescription(
        key="heat_loss",
        native_unit_of_measurement="W/K",
        entity_category=EntityCategory.DIAGNOSTIC,
        entity_registry_enabled_default=False,
        exists_fn=lambda data: data.capabilities.has_power,
        state_class=SensorStateClass.MEASUREMENT,
        value_fn=_get_heat_loss,
        attributes_fn=_get_heat_loss_attributes,
    ),
)
