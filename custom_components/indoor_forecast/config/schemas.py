"""The fields of the home's form and of a room's form."""

from collections.abc import Mapping
from typing import Any, Final

import probatio

from homeassistant.const import CONF_NAME, PERCENTAGE, UnitOfPower
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector

from .. import const
from ..helpers.units import TemperatureFormatter
from ..model.comfort import Use
from ..sources.prices import HeatSource
from .comfort import CONF_COMFORT, build_comfort_section
from .selectors import (
    Fields,
    build_entity_selector,
    build_number_selector,
    build_option_selector,
    make_optional,
)

CONF_ROOMS: Final = "rooms"

_MAX_BOOST_KELVIN = 5.0
_NUMBER_DOMAINS = ("sensor", "number", "input_number")
_SWITCH_DOMAINS = ("binary_sensor", "switch", "input_boolean")
_PRESENCE_DOMAINS = ("person", "device_tracker", "zone", "group", "schedule")

_TEMPERATURE_SENSOR = build_entity_selector("sensor", device_classes=["temperature"])
_PLANT_FIELDS: dict[str, Any] = {
    const.CONF_THERMOSTATS: build_entity_selector("climate", multiple=True),
    const.CONF_DEMAND: build_entity_selector(*_SWITCH_DOMAINS, "valve", *_NUMBER_DOMAINS),
    const.CONF_METER: build_entity_selector("sensor", device_classes=["energy", "power", "gas"]),
    const.CONF_RATED_POWER: build_number_selector(UnitOfPower.KILO_WATT, 0),
    const.CONF_HEAT_SOURCE: build_option_selector(HeatSource, const.CONF_HEAT_SOURCE),
}


def build_home_schema(
    hass: HomeAssistant, room_labels: Mapping[str, str] | None = None
) -> probatio.Schema:
    """Build the home's form. `room_labels`, by area ID, adds a list of rooms to choose from."""
    price_unit = f"{hass.config.currency}/kWh"
    fields: dict[str, Any] = {
        **({CONF_ROOMS: _build_room_selector(room_labels)} if room_labels else {}),
        **_PLANT_FIELDS,
        const.CONF_OUTDOOR_TEMPERATURE: _TEMPERATURE_SENSOR,
        const.CONF_IRRADIANCE: build_entity_selector("sensor", device_classes=["irradiance"]),
        const.CONF_PRICE: build_entity_selector(*_NUMBER_DOMAINS, "schedule"),
        const.CONF_BASE_PRICE: build_number_selector(price_unit, 0),
        const.CONF_PRICE_FEE: build_number_selector(price_unit),
        const.CONF_PRICE_TAX: build_number_selector(PERCENTAGE, 0, 100),
    }
    required: Fields = {probatio.Required(const.CONF_WEATHER): build_entity_selector("weather")}
    return probatio.Schema(required | make_optional(fields))


def build_room_schema(hass: HomeAssistant) -> probatio.Schema:
    """Build a room's form, with temperatures in the system's unit."""
    formatter = TemperatureFormatter(hass)
    max_boost = formatter.to_display_difference(_MAX_BOOST_KELVIN)
    fields = {
        const.CONF_TEMPERATURE: _TEMPERATURE_SENSOR,
        **_PLANT_FIELDS,
        const.CONF_HUMIDITY: build_entity_selector("sensor", device_classes=["humidity"]),
        const.CONF_OCCUPANCY: build_entity_selector(
            *_SWITCH_DOMAINS, *_PRESENCE_DOMAINS, multiple=True
        ),
        const.CONF_WINDOWS: build_entity_selector(
            "binary_sensor", "cover", "input_boolean", multiple=True
        ),
        const.CONF_BLINDS: build_entity_selector("cover", multiple=True),
        const.CONF_SCHEDULE: build_entity_selector("schedule"),
        const.CONF_USE: build_option_selector(Use, const.CONF_USE),
        const.CONF_MAX_BOOST: build_number_selector(formatter.unit, 0, max_boost),
        CONF_COMFORT: build_comfort_section(formatter.unit),
    }
    required: Fields = {probatio.Required(CONF_NAME): selector.TextSelector()}
    return probatio.Schema(required | make_optional(fields))


def _build_room_selector(labels: Mapping[str, str]) -> selector.SelectSelector:
    options = [selector.SelectOptionDict(value=key, label=label) for key, label in labels.items()]
    return selector.SelectSelector(
        selector.SelectSelectorConfig(
            options=options, multiple=True, mode=selector.SelectSelectorMode.LIST
        )
    )
