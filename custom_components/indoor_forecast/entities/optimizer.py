"""The sensor of the recommended setpoint."""

from collections.abc import Mapping
from typing import Any, override

from homeassistant.components.sensor import SensorDeviceClass
from homeassistant.const import Platform
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..helpers.units import TemperatureFormatter, format_timestamp
from ..model.core.types import Floats
from ..runtime.room_data import RoomData
from ..serializers.recommendation import format_setpoint, serialize_current_step, serialize_week
from .sensor import RoomSensor, RoomSensorDescription


class RecommendedSetpointSensor(RoomSensor):
    """Also carries what an automation needs in order to return to the schedule."""

    _unrecorded_attributes = frozenset(
        {"thermostats", "schedule", "manual_until", "next_change", "next_setpoint", "program_step"}
    )
    _week_key: tuple[int, str] | None = None
    _week_entries: list[list[float | None]]

    @property
    @override
    def native_unit_of_measurement(self) -> str:
        """Return the thermostats' unit, in which a setpoint is a round number."""
        return self.coordinator.hass.config.units.temperature_unit

    @property
    @override
    def native_value(self) -> float | None:
        celsius = self.entity_description.value_fn(self.coordinator.data)
        formatter = TemperatureFormatter(self.coordinator.hass)
        return format_setpoint(celsius, formatter) if isinstance(celsius, float) else None

    @property
    @override
    def capability_attributes(self) -> dict[str, Any]:
        """Return attributes that outlive the sensor's availability, in the entity registry."""
        data = self.coordinator.data
        attributes = {**self._get_stored_capabilities(), "thermostats": data.config.thermostats}
        if recommendation := data.recommendation:
            attributes["schedule"] = self._serialize_week(recommendation.week)
            attributes["manual_until"] = _format_time(recommendation.manual_until)
        return attributes

    @property
    @override
    def extra_state_attributes(self) -> dict[str, Any]:
        """Add both setpoints in the unit of the thermostats, whatever that of the sensor."""
        attributes = super().extra_state_attributes
        if recommendation := self.coordinator.data.recommendation:
            formatter = TemperatureFormatter(self.hass)
            heat, cool = (format_setpoint(value, formatter) for value in recommendation.setpoints)
            attributes |= {"heat_setpoint": heat, "cool_setpoint": cool}
            attributes["program_step"] = _format_time(recommendation.program_step_time)
        return attributes

    @override
    def _build_snapshot(self) -> object:
        return super()._build_snapshot(), self.capability_attributes

    def _serialize_week(self, week: Floats) -> list[list[float | None]]:
        """Serialize `week` again only if it or the unit has changed."""
        key = hash(week.tobytes()), self.native_unit_of_measurement
        if key != self._week_key:
            formatter = TemperatureFormatter(self.coordinator.hass)
            self._week_key, self._week_entries = key, serialize_week(week, formatter)
        return self._week_entries

    def _get_stored_capabilities(self) -> Mapping[str, Any]:
        registry = er.async_get(self.coordinator.hass)
        entity_id = registry.async_get_entity_id(Platform.SENSOR, DOMAIN, str(self.unique_id))
        entry = registry.async_get(entity_id) if entity_id else None
        return (entry and entry.capabilities) or {}


def _get_step_attributes(data: RoomData, formatter: TemperatureFormatter) -> dict[str, Any]:
    return serialize_current_step(data.recommendation, formatter) if data.recommendation else {}


def _format_time(timestamp: int | None) -> str | None:
    return format_timestamp(timestamp) if timestamp else None


RECOMMENDED_SETPOINT = RoomSensorDescription(
    key="recommended_setpoint",
    device_class=SensorDeviceClass.TEMPERATURE,
    suggested_display_precision=1,
    exists_fn=lambda data: data.capabilities.has_setpoints,
    available_fn=lambda data: data.recommendation is not None,
    value_fn=lambda data: data.recommendation.target if data.recommendation else None,
    attributes_fn=_get_step_attributes,
)
