"""The sensor platform."""

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entities import (
    building,
    comfort,
    energy,
    load,
    optimizer,
    planning,
    savings,
    status,
    temperature,
)
from .entities.base import async_add_room_entities
from .entities.sensor import ForecastSensor, RoomSensor
from .home import IndoorForecastConfigEntry

PARALLEL_UPDATES = 0

_DESCRIPTIONS_BY_CLASS = {
    ForecastSensor: (*temperature.SENSORS, *load.SENSORS),
    comfort.ComfortSensor: comfort.SENSORS,
    RoomSensor: (status.STATUS, *planning.SENSORS, *building.SENSORS, energy.ENERGY_VS_EXPECTED),
    optimizer.RecommendedSetpointSensor: (optimizer.RECOMMENDED_SETPOINT,),
    status.ForecastErrorSensor: (status.FORECAST_ERROR,),
}


async def async_setup_entry(
    hass: HomeAssistant,
    entry: IndoorForecastConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the sensors of each zone."""
    for entity_class, descriptions in _DESCRIPTIONS_BY_CLASS.items():
        await async_add_room_entities(
            entry.runtime_data.zones,
            Platform.SENSOR,
            async_add_entities,
            descriptions,
            entity_class,
        )
    await energy.async_add_usage_sensors(entry.runtime_data, async_add_entities)
    await savings.async_add_saving_sensors(entry.runtime_data, async_add_entities)
