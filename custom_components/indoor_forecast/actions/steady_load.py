"""`get_steady_load`: the mean load that holds a room's temperature at an outdoor temperature."""

from math import isnan
from typing import Any

import numpy as np
import probatio

from homeassistant.core import HomeAssistant, ServiceCall, callback

from ..helpers.errors import create_validation_error
from ..helpers.units import TemperatureFormatter
from ..model.core.constants import STEPS_PER_DAY
from ..model.core.plan import COOL, HEAT
from ..model.energy.steady_state import MIN_DAYS
from ..runtime.room_data import RoomData
from ..sources import parsers
from .plan import SETPOINT_RANGE, format_setpoint_limits
from .targets import Zones, async_register_action, has_target, select_room_data

SERVICE_GET_STEADY_LOAD = "get_steady_load"
ATTR_OUTDOOR_TEMPERATURE = "outdoor_temperature"
ATTR_INDOOR_TEMPERATURE = "indoor_temperature"

_DEFAULT_INDOOR_STEPS = 7 * STEPS_PER_DAY
_COOLING_MARGIN_KELVIN = 3
"""Internal gains make a room need cooling from this far below its own temperature."""
_FIELDS = {
    probatio.Required(ATTR_OUTDOOR_TEMPERATURE): probatio.Coerce(float),
    probatio.Optional(ATTR_INDOOR_TEMPERATURE): probatio.Coerce(float),
}


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the action."""
    async_register_action(hass, SERVICE_GET_STEADY_LOAD, _async_get_steady_load, _FIELDS)


async def _async_get_steady_load(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    formatter, indoor = TemperatureFormatter(call.hass), None
    given_outdoor = call.data[ATTR_OUTDOOR_TEMPERATURE]
    if isnan(outdoor := parsers.parse_temperature(given_outdoor, formatter.unit)):
        raise create_validation_error(
            "not_outdoor_temperature", value=f"{given_outdoor:g} {formatter.unit}"
        )
    if (given_indoor := call.data.get(ATTR_INDOOR_TEMPERATURE)) is not None:
        indoor = parsers.parse_temperature(given_indoor, formatter.unit, SETPOINT_RANGE)
        if isnan(indoor):
            limits = format_setpoint_limits(formatter)
            raise create_validation_error("not_room_temperature", **limits)
    selected = select_room_data(
        call, zones, lambda data: data.capabilities.heats or data.capabilities.cools, "no_plant"
    )
    response = {}
    for key, data in selected.items():
        if entry := _build_entry(data, indoor, outdoor, formatter):
            response[key] = entry
        elif has_target(call):
            raise create_validation_error("too_few_working_days", room=data.name, days=MIN_DAYS)
    return response


def _build_entry(
    data: RoomData, indoor: float | None, outdoor: float, formatter: TemperatureFormatter
) -> dict[str, Any] | None:
    """Return one zone's part of the response, or None if it has too few active days."""
    if indoor is None:
        recent_indoor = data.require_prediction().readings.indoor_temperature
        indoor = float(np.nanmean(recent_indoor[-_DEFAULT_INDOOR_STEPS:]))
    is_cooling = data.capabilities.cools and outdoor > indoor - _COOLING_MARGIN_KELVIN
    mode, building = COOL if is_cooling else HEAT, data.energy.building
    if not (building and (load := building.estimate_steady_load(indoor, outdoor, mode))):
        return None
    load = load if building.is_metered else load.scale(100)
    return {
        "name": data.name,
        "mode": "cool" if is_cooling else "heat",
        "indoor_temperature": formatter.to_display(indoor, 1),
        "load": round(load.value, 2),
        "lower": round(load.lower, 2),
        "upper": round(load.upper, 2),
        "unit": "kW" if building.is_metered else "%",
        "days": building.active_day_counts[mode],
    }
