"""Validate the home's and a room's configuration. Errors map a field to a translation key."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from homeassistant.const import CONF_NAME, STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant
from homeassistant.util import slugify

from .. import const
from ..model.preprocessing.meter import MAX_KW
from ..sources.prices import HeatSource
from ..sources.prices.dashboard import Fuel, async_read_dashboard
from ..sources.prices.heat_source import get_fuel, get_meter_fuel
from ..sources.prices.schedule import async_read_weekly_values
from ..sources.roles import get_entity_ids
from ..sources.weather import get_supported_features
from .comfort import CONF_COMFORT, check_comfort_options
from .entity_checks import (
    async_check_meter,
    async_check_outdoor_sensor,
    check_entity,
    has_thermometer,
)
from .price_checks import async_check_prices
from .schemas import CONF_ROOMS
from .settings import ENTITY_KEYS

type Config = Mapping[str, Any]
type Errors = dict[str, str]


async def async_validate_home(
    hass: HomeAssistant, config: Config, rooms: Collection[Config]
) -> Errors:
    """Validate the home's `config`, also against those of its `rooms`."""
    errors = await async_check_prices(hass, config)
    errors |= await _async_check_plant(hass, config, rooms)
    weather = hass.states.get(config[const.CONF_WEATHER])
    if weather and weather.state != STATE_UNAVAILABLE and not get_supported_features(weather):
        errors[const.CONF_WEATHER] = "no_forecast"
    if outdoor := config.get(const.CONF_OUTDOOR_TEMPERATURE):
        if _is_used(outdoor, const.CONF_TEMPERATURE, rooms):
            errors[const.CONF_OUTDOOR_TEMPERATURE] = "room_sensor_outdoors"
        elif error := await async_check_outdoor_sensor(hass, outdoor, config[const.CONF_WEATHER]):
            errors[const.CONF_OUTDOOR_TEMPERATURE] = error
    return errors | _check_entities(hass, config)


def validate_room_selection(rooms: Collection[Config]) -> Errors:
    """Validate the suggested rooms that were selected in the first form."""
    if len(rooms) > const.MAX_ROOMS:
        return {CONF_ROOMS: "too_many_rooms"}
    if len(set(map(_get_temperature_sources, rooms))) < len(rooms):
        return {CONF_ROOMS: "shared_sensor"}
    return {}


async def async_validate_room(
    hass: HomeAssistant, name: str, config: Config, home: Config, other_rooms: Mapping[str, Config]
) -> Errors:
    """Validate a room's `name` and `config`, also against the `home` and `other_rooms` by name."""
    errors = await _async_check_plant(hass, config, [home, *other_rooms.values()])
    if not is_name_available(name, other_rooms):
        errors[CONF_NAME] = "name_taken"
    if error := _check_temperature(hass, config, home, other_rooms.values()):
        errors[const.CONF_TEMPERATURE] = error
    if await _async_is_tariff(hass, config.get(const.CONF_SCHEDULE)):
        errors[const.CONF_SCHEDULE] = "tariff_as_schedule"
    windows = set(get_entity_ids(config, const.CONF_WINDOWS))
    for key in (const.CONF_DEMAND, const.CONF_OCCUPANCY):
        if windows.intersection(get_entity_ids(config, key)):
            errors[key] = "also_window"
    if error := check_comfort_options(config.get(CONF_COMFORT, {})):
        # The frontend shows no error inside a section: put it above the form and the section.
        errors["base"] = errors[CONF_COMFORT] = error
    return errors | _check_entities(hass, config)


def is_name_available(name: str, other_names: Iterable[str]) -> bool:
    """Return whether a room called `name` gets a key of its own in action responses."""
    return bool(name) and slugify(name) not in {const.HOME_KEY, *map(slugify, other_names)}


def _check_entities(hass: HomeAssistant, config: Config) -> Errors:
    return {
        key: error
        for key in ENTITY_KEYS
        for entity_id in get_entity_ids(config, key)
        if (error := check_entity(hass, key, entity_id))
    }


async def _async_check_plant(
    hass: HomeAssistant, config: Config, others: Iterable[Config]
) -> Errors:
    """Check the meter, the heat source and the rated power of the home or of a room."""
    errors = {}
    if meter := config.get(const.CONF_METER):
        if _is_used(meter, const.CONF_METER, others):
            errors[const.CONF_METER] = "shared_meter"
        elif error := await async_check_meter(hass, meter):
            errors[const.CONF_METER] = error
        if heat_source := config.get(const.CONF_HEAT_SOURCE):
            meter_fuel = get_meter_fuel(hass, await async_read_dashboard(hass), meter)
            if meter_fuel is Fuel.GAS and get_fuel(HeatSource(heat_source)) is Fuel.ELECTRICITY:
                errors[const.CONF_HEAT_SOURCE] = "gas_meter"
    if rated_power := config.get(const.CONF_RATED_POWER):
        if rated_power > MAX_KW:
            errors[const.CONF_RATED_POWER] = "not_kilowatts"
        elif not (config.get(const.CONF_THERMOSTATS) or config.get(const.CONF_DEMAND)):
            errors[const.CONF_RATED_POWER] = "no_run_time"
    return errors


def _check_temperature(
    hass: HomeAssistant, config: Config, home: Config, other_rooms: Iterable[Config]
) -> str | None:
    """Check that a room has a temperature, and one that is its own."""
    sources = _get_temperature_sources(config)
    if not sources:
        return "no_temperature"
    if home.get(const.CONF_OUTDOOR_TEMPERATURE) in sources:
        return "outdoor_sensor_indoors"
    if any(sources == _get_temperature_sources(other) for other in other_rooms):
        return "shared_sensor"
    if const.CONF_TEMPERATURE not in config and all(
        state and state.state != STATE_UNAVAILABLE and not has_thermometer(hass, state)
        for state in map(hass.states.get, sources)
    ):
        return "no_thermometer"
    return None


def _get_temperature_sources(room: Config) -> frozenset[str]:
    """Return a room's temperature sensor, or its thermostats if it has none."""
    sensors = get_entity_ids(room, const.CONF_TEMPERATURE)
    return frozenset(sensors or get_entity_ids(room, const.CONF_THERMOSTATS))


async def _async_is_tariff(hass: HomeAssistant, schedule: str | None) -> bool:
    """Return whether a schedule helper's blocks carry prices and no temperatures."""
    if schedule is None:
        return False
    prices = await async_read_weekly_values(hass, schedule, const.CONF_PRICE)
    temperatures = await async_read_weekly_values(hass, schedule, const.CONF_TEMPERATURE)
    return bool(np.isfinite(prices).any() and np.isnan(temperatures).all())


def _is_used(entity_id: str, key: str, configs: Iterable[Config]) -> bool:
    return any(config.get(key) == entity_id for config in configs)
