"""Sensors of the forecast heating and cooling: in kWh where power is known, else in hours."""

from typing import Any

from homeassistant.components.sensor import SensorDeviceClass
from homeassistant.const import UnitOfEnergy, UnitOfPower, UnitOfTime

from ..model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..model.core.forecast import Load
from ..runtime.room_data import RoomData
from .sensor import RoomSensorDescription


def _round_load(amount: float) -> float:
    """Round to about two digits: a day's load is known to a fifth or so."""
    return round(float(amount), 1 if amount < 10 else 0)


def _describe_daily_load(key: str, *, is_heating: bool, is_energy: bool) -> RoomSensorDescription:
    def exists(data: RoomData) -> bool:
        capabilities = data.capabilities
        has_mode = capabilities.heats if is_heating else capabilities.cools
        return has_mode and capabilities.has_power == is_energy

    def get_load(data: RoomData) -> Load | None:
        forecast = data.require_prediction().forecast
        return forecast.power if is_energy else forecast.run_time

    def sum_mode(load: Load) -> float:
        series = load.heating if is_heating else load.cooling
        return float(series[:STEPS_PER_DAY].sum()) / STEPS_PER_HOUR

    def get_value(data: RoomData) -> float | None:
        load = get_load(data)
        return _round_load(sum_mode(load)) if load else None

    def get_attributes(data: RoomData, _: object) -> dict[str, Any]:
        if not (load := get_load(data)):
            return {}
        # The interval covers heating and cooling together; each mode takes its share.
        total = float(load.total[:STEPS_PER_DAY].sum()) / STEPS_PER_HOUR
        share = sum_mode(load) / total if total else 0.0
        return {
            "lower": _round_load(share * load.day_lower),
            "upper": _round_load(share * load.day_upper),
        }

    return RoomSensorDescription(
        key=key,
        device_class=SensorDeviceClass.ENERGY if is_energy else SensorDeviceClass.DURATION,
        native_unit_of_measurement=UnitOfEnergy.KILO_WATT_HOUR if is_energy else UnitOfTime.HOURS,
        suggested_display_precision=1,
        exists_fn=exists,
        value_fn=get_value,
        attributes_fn=get_attributes,
    )


def _get_next_hour_power(data: RoomData) -> float | None:
    power = data.require_prediction().forecast.power
    return round(float(power.total[:STEPS_PER_HOUR].mean()), 2) if power else None


SENSORS = (
    _describe_daily_load("heating_energy_next_24h", is_heating=True, is_energy=True),
    _describe_daily_load("cooling_energy_next_24h", is_heating=False, is_energy=True),
    _describe_daily_load("heating_time_next_24h", is_heating=True, is_energy=False),
    _describe_daily_load("cooling_time_next_24h", is_heating=False, is_energy=False),
    RoomSensorDescription(
        key="power_next_hour",
        device_class=SensorDeviceClass.POWER,
        native_unit_of_measurement=UnitOfPower.KILO_WATT,
        suggested_display_precision=2,
        exists_fn=lambda data: data.capabilities.has_power,
        value_fn=_get_next_hour_power,
    ),
)
