"""Check that an entity suits the field in which it was entered. A check returns an error key."""

import re
from dataclasses import dataclass
from math import isnan

import numpy as np

from homeassistant.const import (
    ATTR_DEVICE_CLASS,
    ATTR_UNIT_OF_MEASUREMENT,
    PERCENTAGE,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
    UnitOfIrradiance,
    UnitOfTemperature,
)
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from .. import const
from ..helpers.clock import get_timestamp
from ..model.core.constants import DAY_SECONDS, HOUR_SECONDS
from ..model.core.types import Floats
from ..model.preprocessing.meter import is_rolling_total
from ..sources import recorder
from ..sources.roles import Source


@dataclass(frozen=True)
class _Requirement:
    """What an entity must be to fill a field."""

    error: str
    rejected_classes: frozenset[str] = frozenset()
    """Device classes of another quantity, for entities other than sensors and numbers."""
    numeric_classes: tuple[str, ...] = ()
    """The device classes that a sensor or number may have, besides none."""
    units: tuple[str | None, ...] | None = None
    """The units that it may have; None leaves that to the field's parser."""
    rejected_names: str | None = None
    """A pattern in the IDs of numeric entities that measure another quantity in the same unit."""


_NUMERIC_DOMAINS = ("sensor", "number", "input_number")
_STATUS_CLASSES = frozenset(
    {"battery", "battery_charging", "carbon_monoxide", "moisture", "problem", "smoke", "tamper"}
    | {"safety", "update"}
)
_PRESENCE_CLASSES = frozenset({"motion", "occupancy", "presence"})
_PLANT_CLASSES = frozenset({"heat", "cold"})
_OPENING_CLASSES = frozenset({"window", "door", "garage_door"})
_PERCENT = (PERCENTAGE, None)
_TEMPERATURE_UNITS = tuple(UnitOfTemperature)

_REQUIREMENTS = {
    const.CONF_TEMPERATURE: _Requirement(
        "not_room_temperature", numeric_classes=("temperature",), units=_TEMPERATURE_UNITS
    ),
    const.CONF_OUTDOOR_TEMPERATURE: _Requirement(
        "not_outdoor_temperature", numeric_classes=("temperature",), units=_TEMPERATURE_UNITS
    ),
    const.CONF_HUMIDITY: _Requirement(
        "not_humidity",
        numeric_classes=("humidity",),
        units=_PERCENT,
        rejected_names=r"_(battery|battery_level|valve|position|demand)$",
    ),
    const.CONF_IRRADIANCE: _Requirement(
        "not_irradiance", numeric_classes=("irradiance",), units=(*UnitOfIrradiance, "W/m2")
    ),
    const.CONF_DEMAND: _Requirement(
        "not_demand",
        _STATUS_CLASSES | _PRESENCE_CLASSES | _OPENING_CLASSES | {"connectivity", "lock"},
        # Some integrations give a valve's position the class of another percentage.
        numeric_classes=("power_factor", "enum"),
        units=_PERCENT,
        rejected_names=r"[._](humidity|battery|battery_level|linkquality)$",
    ),
    const.CONF_METER: _Requirement("not_meter", numeric_classes=("energy", "power", "gas")),
    const.CONF_OCCUPANCY: _Requirement(
        "not_occupancy", _STATUS_CLASSES | _PLANT_CLASSES | {"window"}
    ),
    const.CONF_WINDOWS: _Requirement(
        "not_window",
        _STATUS_CLASSES | _PRESENCE_CLASSES | _PLANT_CLASSES | {"connectivity", "running"},
    ),
    const.CONF_BLINDS: _Requirement("not_blind", frozenset({"damper", "door", "garage", "gate"})),
}

_DAILY_METER_NAME = re.compile("yesterday|previous")
_METER_HISTORY_DAYS = 4
_COMPARISON_HOURS = 48
_MIN_COMPARISON_HOURS = 12
_MAX_OUTDOOR_BIAS_KELVIN = 8.0
_MAX_OUTDOOR_ERROR_KELVIN = 12.0
"""For a few readings, which direct sun on a real outdoor sensor may raise."""


def check_entity(hass: HomeAssistant, key: str, entity_id: str) -> str | None:
    """Check an entity's origin, device class, unit and current state against the field `key`."""
    entry, state = er.async_get(hass).async_get(entity_id), hass.states.get(entity_id)
    if entry and entry.platform == const.DOMAIN:
        return "own_entity"
    if state is None:
        return "unknown_entity"
    if (requirement := _REQUIREMENTS.get(key)) is None:
        return None
    if state.domain not in _NUMERIC_DOMAINS:
        is_rejected = state.attributes.get(ATTR_DEVICE_CLASS) in requirement.rejected_classes
        return requirement.error if is_rejected else None
    return None if _is_valid_number(hass, key, state, requirement) else requirement.error


def has_value(state: State) -> bool:
    """Return whether the state is a reading."""
    return state.state not in (STATE_UNKNOWN, STATE_UNAVAILABLE)


def has_thermometer(hass: HomeAssistant, thermostat: State) -> bool:
    """Return whether a thermostat reports an air temperature."""
    source = Source(const.CONF_THERMOSTATS, thermostat.entity_id)
    return not isnan(_parse_state(hass, source, thermostat)[0])


async def async_check_meter(hass: HomeAssistant, entity_id: str) -> str | None:
    """Check that a meter counts consumption, and reports more often than once a day."""
    if _DAILY_METER_NAME.search(entity_id):
        return "daily_meter"
    start = get_timestamp() - _METER_HISTORY_DAYS * DAY_SECONDS
    series = await recorder.async_read_states(hass, Source(const.CONF_METER, entity_id), start)
    is_known = np.isfinite(series.values[:, 0])
    times, totals = series.times[is_known], series.values[is_known, 0]
    if is_rolling_total(totals):
        return "rolling_meter"
    change_times = times[1:][np.diff(totals) != 0]
    is_daily = len(change_times) >= 3 and np.diff(change_times).min() > 0.8 * DAY_SECONDS
    return "daily_meter" if is_daily else None


async def async_check_outdoor_sensor(
    hass: HomeAssistant, entity_id: str, weather_entity_id: str
) -> str | None:
    """Check that a sensor roughly agrees with the weather entity, as one indoors does not."""
    sensor = await async_read_hourly(hass, Source(const.CONF_OUTDOOR_TEMPERATURE, entity_id))
    weather = await async_read_hourly(hass, Source(const.CONF_WEATHER, weather_entity_id))
    errors = np.abs(sensor - weather)
    errors = errors[np.isfinite(errors)]
    has_history = len(errors) >= _MIN_COMPARISON_HOURS
    limit = _MAX_OUTDOOR_BIAS_KELVIN if has_history else _MAX_OUTDOOR_ERROR_KELVIN
    return "disagrees_with_weather" if len(errors) and np.median(errors) > limit else None


async def async_read_hourly(hass: HomeAssistant, source: Source) -> Floats:
    """Return a source's first channel at each of the last 48 hours, ending with its state now."""
    times = get_timestamp() - HOUR_SECONDS * np.arange(_COMPARISON_HOURS - 1.0, 0, -1)
    recorded = (await recorder.async_read_states(hass, source, times[0])).sample(times)[:, 0]
    state = hass.states.get(source.entity_id)
    return np.append(recorded, _parse_state(hass, source, state)[0] if state else np.nan)


def _is_valid_number(hass: HomeAssistant, key: str, state: State, rule: _Requirement) -> bool:
    if state.attributes.get(ATTR_DEVICE_CLASS) not in (None, *rule.numeric_classes):
        return False
    if rule.rejected_names and re.search(rule.rejected_names, state.entity_id):
        return False
    unit = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or None
    # An entity that is not loaded may lack its unit.
    if rule.units and unit not in rule.units and (unit or has_value(state)):
        return False
    values = _parse_state(hass, Source(key, state.entity_id), state)
    return not (has_value(state) and all(map(isnan, values)))


def _parse_state(hass: HomeAssistant, source: Source, state: State) -> tuple[float, ...]:
    return source.parse(state.state, state.attributes, source.get_device(hass))
