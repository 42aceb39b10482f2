"""Entities that tell whether the forecast and the plant can be trusted."""

from typing import Any, override

from homeassistant.components.binary_sensor import (  # type: ignore[attr-defined]
    BinarySensorDeviceClass,
)
from homeassistant.components.sensor import SensorDeviceClass
from homeassistant.const import EntityCategory

from ..helpers.units import TemperatureFormatter, format_timestamp
from ..model.imported.model import Target
from ..runtime.energy_tracker import REASON_HIGH_ENERGY_USE
from ..runtime.imported_models import Candidate
from ..runtime.room_data import LEARNING_DAYS, RoomData, Status
from .binary_sensor import RoomBinarySensorDescription
from .sensor import RoomSensor, RoomSensorDescription

BUILT_IN = "built_in"


def _get_status_attributes(data: RoomData, formatter: TemperatureFormatter) -> dict[str, Any]:
    serving = {target.value: BUILT_IN for target in Target}
    imported = {}
    for target, candidate in data.candidates.items():
        imported[target.value] = _serialize_candidate(candidate, formatter)
        if candidate.result.serving:
            serving[target.value] = candidate.model.name
    attributes = {
        "history_days": round(data.history_days, 1 if data.history_days < LEARNING_DAYS else None),
        "trained": data.trained_at and format_timestamp(data.trained_at),
        "serving": serving,
    }
    return {**attributes, "imported": imported} if imported else attributes


def _serialize_candidate(candidate: Candidate, formatter: TemperatureFormatter) -> dict[str, Any]:
    def format_error(error: float | None) -> float | None:
        if error and candidate.model.target == Target.TEMPERATURE:
            return formatter.to_display_difference(error, 3)
        return error and round(error, 3)

    return {
        "model": candidate.model.name,
        "scored": candidate.result.scored,
        "error": format_error(candidate.result.imported_error),
        "built_in_error": format_error(candidate.result.built_in_error),
    }


def _get_forecast_error(data: RoomData) -> float | None:
    score = data.require_prediction().score
    return score.error if score else None


def _get_error_attributes(data: RoomData, formatter: TemperatureFormatter) -> dict[str, Any]:
    if not (score := data.require_prediction().score):
        return {}
    return {
        "no_change_error": formatter.to_display_difference(score.no_change_error),
        "within_band": round(100 * score.coverage),
        "forecasts": score.forecasts,
        "source": "replay" if score.replayed else "live",
    }


def _get_fault_attributes(data: RoomData, formatter: TemperatureFormatter) -> dict[str, Any]:
    if not data.fault:
        since = data.energy.fault_since
        return {"reason": REASON_HIGH_ENERGY_USE, "since": format_timestamp(since)} if since else {}
    return {
        "reason": data.fault.reason,
        "since": format_timestamp(data.fault.since),
        "expected_temperature": formatter.to_display(data.fault.expected, 1),
    }


STATUS = RoomSensorDescription(
    key="status",
    device_class=SensorDeviceClass.ENUM,
    options=[status.value for status in Status],
    entity_category=EntityCategory.DIAGNOSTIC,
    exists_fn=lambda data: data.is_forecast,
    available_fn=lambda _: True,
    value_fn=lambda data: data.status.value,
    attributes_fn=_get_status_attributes,
)

FORECAST_ERROR = RoomSensorDescription(
    key="forecast_error",
    suggested_display_precision=2,
    entity_category=EntityCategory.DIAGNOSTIC,
    value_fn=_get_forecast_error,
    attributes_fn=_get_error_attributes,
)

PROBLEM = RoomBinarySensorDescription(
    key="problem",
    device_class=BinarySensorDeviceClass.PROBLEM,
    exists_fn=lambda data: data.is_forecast,
    is_on_fn=lambda data: data.fault is not None or data.energy.fault_since is not None,
    attributes_fn=_get_fault_attributes,
)


class ForecastErrorSensor(RoomSensor):
    """Converts kelvin to the system's unit, which Home Assistant does not do for a difference."""

    _unrecorded_attributes = frozenset({"forecasts"})

    @property
    @override
    def native_unit_of_measurement(self) -> str:
        return self.hass.config.units.temperature_unit

    @property
    @override
    def native_value(self) -> float | None:
        kelvin = super().native_value
        if not isinstance(kelvin, float):
            return None
        return TemperatureFormatter(self.hass).to_display_difference(kelvin)
