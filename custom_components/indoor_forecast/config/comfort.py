"""The Comfort section of a room's form: its fields, their validation and their stored values."""

from collections.abc import Mapping
from typing import Any, Final

import probatio

from homeassistant.const import PERCENTAGE, UnitOfTemperature, UnitOfTime
from homeassistant.data_entry_flow import section
from homeassistant.helpers import selector
from homeassistant.util.unit_conversion import TemperatureConverter

from ..const import CONF_USE
from ..model.comfort import ComfortSettings, Standard, Use
from .selectors import build_number_selector, build_option_selector, make_optional

CONF_COMFORT: Final = "comfort"
CONF_STANDARD: Final = "standard"
CONF_LOWER: Final = "lower"
CONF_UPPER: Final = "upper"
CONF_LOOK_AHEAD: Final = "look_ahead"
CONF_RISK_ON: Final = "risk_on"
CONF_RISK_OFF: Final = "risk_off"
CONF_ASK_FOR_VOTES: Final = "ask_for_votes"

type Options = Mapping[str, Any]

_DEFAULTS = ComfortSettings()
_RISK_OFF_FRACTION = 2 / 3
_MAX_CELSIUS = {CONF_LOWER: 31.0, CONF_UPPER: 40.0}
"""The highest edges. They are stored in °C; a higher value was stored in °F, by version 0.1."""
_FREEZING_FAHRENHEIT = 32.0
_MIN_ROOM_FAHRENHEIT = 50.0
_CELSIUS, _FAHRENHEIT = UnitOfTemperature.CELSIUS, UnitOfTemperature.FAHRENHEIT


def build_comfort_section(unit: str) -> section:
    """Build the section, with its temperatures in `unit`."""
    edge = build_number_selector(unit, 0, 104)
    fields = {
        CONF_STANDARD: build_option_selector(Standard, CONF_STANDARD),
        CONF_LOWER: edge,
        CONF_UPPER: edge,
        CONF_LOOK_AHEAD: build_number_selector(UnitOfTime.HOURS, 0.25, 24),
        CONF_RISK_ON: build_number_selector(PERCENTAGE, 1, 100),
        CONF_RISK_OFF: build_number_selector(PERCENTAGE, 1, 100),
        CONF_ASK_FOR_VOTES: selector.BooleanSelector(),
    }
    # Collapsed after an error too: the frontend keeps its scroll position and shows the error above
    # the section, where an expanded one would push it off a phone's screen.
    return section(probatio.Schema(make_optional(fields)), {"collapsed": True})


def convert_comfort_input(options: Options, unit: str) -> dict[str, Any]:
    """Return the entered `options` with their edges in °C.

    An edge is in `unit`, unless only the other unit makes it a room temperature.
    """
    converted = dict(options)
    threshold = _FREEZING_FAHRENHEIT if unit == _FAHRENHEIT else _MIN_ROOM_FAHRENHEIT
    for key in _MAX_CELSIUS.keys() & options.keys():
        if options[key] >= threshold:
            converted[key] = _convert_to_celsius(options[key])
    return converted


def format_comfort_options(options: Options, unit: str) -> dict[str, Any]:
    """Return the stored `options` with their edges in `unit`."""
    return dict(options) | {
        key: round(TemperatureConverter.convert(celsius, _CELSIUS, unit), 1)
        for key in _MAX_CELSIUS
        if (celsius := _parse_edge(options, key)) is not None
    }


def check_comfort_options(options: Options) -> str | None:
    """Return the error key for options from `convert_comfort_input`, or None if they are valid."""
    if any(options.get(key, 0) > maximum for key, maximum in _MAX_CELSIUS.items()):
        return "edge_out_of_range"
    settings = parse_comfort_settings({CONF_COMFORT: options})
    lower, upper = settings.lower, settings.upper
    if lower is not None and upper is not None and lower >= upper:
        return "empty_band"
    return "risk_order" if settings.risk_off > settings.risk_on else None


def parse_comfort_settings(room: Mapping[str, Any]) -> ComfortSettings:
    """Return the comfort settings in a room's stored configuration."""
    options = room.get(CONF_COMFORT, {})
    risk_on_percent = options.get(CONF_RISK_ON, 100 * _DEFAULTS.risk_on)
    return ComfortSettings(
        use=Use(room.get(CONF_USE, _DEFAULTS.use)),
        standard=Standard(options.get(CONF_STANDARD, _DEFAULTS.standard)),
        lower=_parse_edge(options, CONF_LOWER),
        upper=_parse_edge(options, CONF_UPPER),
        look_ahead_hours=options.get(CONF_LOOK_AHEAD, _DEFAULTS.look_ahead_hours),
        risk_on=risk_on_percent / 100,
        risk_off=options.get(CONF_RISK_OFF, risk_on_percent * _RISK_OFF_FRACTION) / 100,
    )


def _parse_edge(options: Options, key: str) -> float | None:
    """Return a stored edge in °C, independently of the current unit system."""
    edge: float | None = options.get(key)
    return edge if edge is None or edge <= _MAX_CELSIUS[key] else _convert_to_celsius(edge)


def _convert_to_celsius(fahrenheit: float) -> float:
    return round(TemperatureConverter.convert(fahrenheit, _FAHRENHEIT, _CELSIUS), 4)
