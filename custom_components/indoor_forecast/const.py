"""Configuration keys and limits."""

import logging
from typing import Final

DOMAIN: Final = "indoor_forecast"
LOGGER = logging.getLogger(__package__)

SUBENTRY_TYPE_ROOM: Final = "room"
HOME_KEY: Final = "home"

CONF_WEATHER: Final = "weather"
CONF_OUTDOOR_TEMPERATURE: Final = "outdoor_temperature"
CONF_IRRADIANCE: Final = "irradiance"
CONF_PRICE: Final = "price"
CONF_BASE_PRICE: Final = "base_price"
CONF_PRICE_FEE: Final = "price_fee"
CONF_PRICE_TAX: Final = "price_tax"

CONF_TEMPERATURE: Final = "temperature"
CONF_HUMIDITY: Final = "humidity"
CONF_OCCUPANCY: Final = "occupancy"
CONF_WINDOWS: Final = "windows"
CONF_BLINDS: Final = "blinds"
CONF_MAX_BOOST: Final = "max_boost"
CONF_SCHEDULE: Final = "schedule"
CONF_USE: Final = "use"

# A room's own plant, or the home's central one.
CONF_THERMOSTATS: Final = "thermostats"
CONF_DEMAND: Final = "demand"
CONF_METER: Final = "meter"
CONF_RATED_POWER: Final = "rated_power"
CONF_HEAT_SOURCE: Final = "heat_source"

MAX_ROOMS: Final = 100
