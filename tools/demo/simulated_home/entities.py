"""Home Assistant entities that read and control the simulation."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from homeassistant.components.binary_sensor import BinarySensorEntity
from homeassistant.components.climate import ClimateEntity, ClimateEntityFeature, HVACMode
from homeassistant.components.cover import CoverEntity, CoverEntityFeature
from homeassistant.components.sensor import SensorDeviceClass, SensorEntity, SensorStateClass
from homeassistant.components.weather import Forecast, WeatherEntity, WeatherEntityFeature
from homeassistant.helpers.entity import Entity
from homeassistant.util import dt as dt_util
from tools.harness.house import SimulatedRoom, build_daily_schedule

from .simulation import Simulation

_TARIFF = build_daily_schedule((0, 0.14), (6, 0.24), (17, 0.48), (20, 0.24))
"""EUR/kWh by local time."""
_FORECAST_HOURS = 7 * 24
_METER_CLASSES = ("energy", "gas")


class SimulatedEntity(Entity):
    """An entity of the platform `platform_domain`, in the area `area_name`."""

    _attr_should_poll = False
    platform_domain: str

    def __init__(self, name: str, area_name: str | None) -> None:
        self._attr_name = self._attr_unique_id = name
        self.area_name = area_name


class Sensor(SimulatedEntity, SensorEntity):
    """A measurement or a meter."""

    platform_domain = "sensor"

    def __init__(
        self,
        area_name: str,
        device_class: str | None,
        unit: str,
        read_value: Callable[[], float],
        name: str | None = None,
    ) -> None:
        super().__init__(name or f"{area_name} {device_class}", area_name)
        self._attr_device_class = SensorDeviceClass(device_class) if device_class else None
        self._attr_native_unit_of_measurement = unit
        self._read_value = read_value
        if device_class in _METER_CLASSES:
            self._attr_state_class = SensorStateClass.TOTAL_INCREASING

    @property
    def native_value(self) -> float:
        """Return the value at a real sensor's resolution."""
        return round(self._read_value(), 2 if self.device_class in _METER_CLASSES else 1)


class PriceSensor(SimulatedEntity, SensorEntity):
    """A time-of-use price, with the attributes of the Nord Pool integration from HACS."""

    platform_domain = "sensor"
    _attr_native_unit_of_measurement = "EUR/kWh"

    def __init__(self, simulation: Simulation) -> None:
        super().__init__("Electricity price", None)
        self._simulation = simulation

    @property
    def native_value(self) -> float:
        """Return the current price."""
        return _TARIFF(self._simulation.time)

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        """Return the hourly prices of today and tomorrow."""
        midnight = dt_util.start_of_local_day(self._simulation.time)
        starts = [midnight + timedelta(hours=hour) for hour in range(48)]
        prices = [
            {"start": start, "end": start + timedelta(hours=1), "value": _TARIFF(start)}
            for start in starts
        ]
        return {"raw_today": prices[:24], "raw_tomorrow": prices[24:]}


class BinarySensor(SimulatedEntity, BinarySensorEntity):
    """An occupancy, window or flame sensor."""

    platform_domain = "binary_sensor"

    def __init__(
        self,
        area_name: str,
        device_class: str,
        read_value: Callable[[], bool],
        name: str | None = None,
    ) -> None:
        super().__init__(name or f"{area_name} {device_class}", area_name)
        self._attr_device_class = device_class
        self._read_value = read_value

    @property
    def is_on(self) -> bool:
        """Return the current value."""
        return self._read_value()


class Cover(SimulatedEntity, CoverEntity):
    """A motorized window or blind, whose state is the boolean `attribute` of a room."""

    platform_domain = "cover"
    _attr_supported_features = CoverEntityFeature.OPEN | CoverEntityFeature.CLOSE

    def __init__(
        self, room: SimulatedRoom, device_class: str, attribute: str, *, value_when_closed: bool
    ) -> None:
        super().__init__(f"{room.name} {device_class}", room.name)
        self._attr_device_class = device_class
        self._room = room
        self._attribute = attribute
        self._value_when_closed = value_when_closed

    @property
    def is_closed(self) -> bool:
        """Return whether the cover is closed."""
        return getattr(self._room, self._attribute) == self._value_when_closed

    async def async_open_cover(self, **kwargs: Any) -> None:
        """Open the cover."""
        setattr(self._room, self._attribute, not self._value_when_closed)
        self.async_write_ha_state()

    async def async_close_cover(self, **kwargs: Any) -> None:
        """Close the cover."""
        setattr(self._room, self._attribute, self._value_when_closed)
        self.async_write_ha_state()


class Thermostat(SimulatedEntity, ClimateEntity):
    """A room's heating thermostat or radiator valve."""

    platform_domain = "climate"
    _attr_temperature_unit = "°C"
    _attr_supported_features = (
        ClimateEntityFeature.TARGET_TEMPERATURE
        | ClimateEntityFeature.TURN_ON
        | ClimateEntityFeature.TURN_OFF
    )

    def __init__(self, room: SimulatedRoom) -> None:
        super().__init__(room.name, room.name)
        self._attr_hvac_modes = [HVACMode.OFF, HVACMode.HEAT]
        self._room = room

    current_temperature = property(lambda self: self._room.air)
    target_temperature = property(lambda self: self._room.setpoint)
    hvac_mode = property(lambda self: self._room.mode)
    hvac_action = property(lambda self: self._room.action)

    async def async_set_temperature(self, **kwargs: Any) -> None:
        """Set the setpoint until the program's next change."""
        self._room.setpoint = kwargs["temperature"]
        await self.async_set_hvac_mode(kwargs.get("hvac_mode", self._room.mode))

    async def async_set_hvac_mode(self, hvac_mode: str) -> None:
        """Set the mode."""
        self._room.mode = str(hvac_mode)
        self._room.regulate()
        self.async_write_ha_state()


class Weather(SimulatedEntity, WeatherEntity):
    """The simulated weather, with a perfect hourly forecast."""

    platform_domain = "weather"
    _attr_native_temperature_unit = "°C"
    _attr_supported_features = WeatherEntityFeature.FORECAST_HOURLY

    def __init__(self, simulation: Simulation) -> None:
        super().__init__("Home", None)
        self._simulation = simulation

    _current = property(lambda self: self._build_forecast(self._simulation.time))
    condition = property(lambda self: self._current["condition"])
    cloud_coverage = property(lambda self: self._current["cloud_coverage"])
    native_temperature = property(lambda self: self._current["native_temperature"])

    async def async_forecast_hourly(self) -> list[Forecast]:
        """Return the forecast from the next whole hour."""
        origin = self._simulation.time.replace(minute=0)
        leads = range(1, _FORECAST_HOURS + 1)
        return [self._build_forecast(origin + timedelta(hours=lead)) for lead in leads]

    def _build_forecast(self, time: datetime) -> Forecast:
        weather = self._simulation.weather
        cloud_fraction = weather.get_cloud_cover(time)
        if cloud_fraction > 0.3:
            condition = "cloudy" if cloud_fraction > 0.7 else "partlycloudy"
        else:
            condition = "sunny" if weather.get_sunshine(time) else "clear-night"
        return Forecast(
            datetime=time.isoformat(),
            condition=condition,
            native_temperature=round(weather.get_temperature(time), 1),
            cloud_coverage=round(10 * cloud_fraction) * 10,
        )
