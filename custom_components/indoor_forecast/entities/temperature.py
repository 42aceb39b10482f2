"""Sensors of the forecast temperature."""

from collections.abc import Callable
from typing import Any

from homeassistant.components.sensor import SensorDeviceClass
from homeassistant.const import UnitOfTemperature

from ..helpers.units import TemperatureFormatter, format_timestamp
from ..model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..model.core.types import Floats
from ..runtime.room_data import RoomData
from .sensor import RoomSensorDescription


def _describe_temperature(
    key: str, select_step: Callable[[Floats], Any], *, has_time: bool = False, enabled: bool = True
) -> RoomSensorDescription:
    """Describe the temperature at the index that `select_step` picks from the first day."""

    def get_value(data: RoomData) -> float:
        temperature = data.require_prediction().forecast.temperature[:STEPS_PER_DAY]
        return round(float(temperature[select_step(temperature)]), 1)

    def get_attributes(data: RoomData, formatter: TemperatureFormatter) -> dict[str, Any]:
        forecast = data.require_prediction().forecast
        step = select_step(forecast.temperature[:STEPS_PER_DAY])
        interval = {
            "lower": formatter.to_display(forecast.lower[step], 1),
            "upper": formatter.to_display(forecast.upper[step], 1),
        }
        return (
            {**interval, "time": format_timestamp(forecast.times[step])} if has_time else interval
        )

    return RoomSensorDescription(
        key=key,
        device_class=SensorDeviceClass.TEMPERATURE,
        native_unit_of_measurement=UnitOfTemperature.CELSIUS,
        suggested_display_precision=1,
        entity_registry_enabled_default=enabled,
        value_fn=get_value,
        attributes_fn=get_attributes,
    )


SENSORS = (
    _describe_temperature("temperature_1h", lambda _: STEPS_PER_HOUR - 1),
    _describe_temperature("temperature_2h", lambda _: 2 * STEPS_PER_HOUR - 1, enabled=False),
    _describe_temperature("temperature_3h", lambda _: 3 * STEPS_PER_HOUR - 1),
    _describe_temperature("temperature_low", lambda day: day.argmin(), has_time=True),
    _describe_temperature("temperature_high", lambda day: day.argmax(), has_time=True),
)
