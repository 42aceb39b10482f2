"""Convert between a form's values, in the user's units, and the stored ones, in °C and kelvin."""

from collections.abc import Mapping
from typing import Any

from homeassistant.const import CONF_NAME, UnitOfTemperature
from homeassistant.core import HomeAssistant
from homeassistant.util.unit_conversion import TemperatureDeltaConverter

from ..const import CONF_MAX_BOOST, CONF_RATED_POWER
from .comfort import CONF_COMFORT, convert_comfort_input, format_comfort_options
from .schemas import CONF_ROOMS

_KELVIN = UnitOfTemperature.KELVIN


def parse_form(hass: HomeAssistant, user_input: Mapping[str, Any]) -> dict[str, Any]:
    """Return the configuration to store for the home's or a room's form, without empty fields."""
    unit = hass.config.units.temperature_unit
    config = {
        key: value
        for key, value in user_input.items()
        if key not in (CONF_NAME, CONF_ROOMS) and value not in (None, "", [], {})
    }
    if not config.get(CONF_RATED_POWER):
        config.pop(CONF_RATED_POWER, None)
    if CONF_MAX_BOOST in config:
        kelvin = TemperatureDeltaConverter.convert(config[CONF_MAX_BOOST], unit, _KELVIN)
        config[CONF_MAX_BOOST] = round(kelvin, 4)
    if CONF_COMFORT in config:
        config[CONF_COMFORT] = convert_comfort_input(config[CONF_COMFORT], unit)
    return config


def format_room_form(hass: HomeAssistant, name: str, config: Mapping[str, Any]) -> dict[str, Any]:
    """Return the form's values for a room's stored `config`."""
    unit = hass.config.units.temperature_unit
    values = {**config, CONF_NAME: name}
    if CONF_MAX_BOOST in config:
        boost = TemperatureDeltaConverter.convert(config[CONF_MAX_BOOST], _KELVIN, unit)
        values[CONF_MAX_BOOST] = round(boost, 2)
    if CONF_COMFORT in config:
        values[CONF_COMFORT] = format_comfort_options(config[CONF_COMFORT], unit)
    return values
