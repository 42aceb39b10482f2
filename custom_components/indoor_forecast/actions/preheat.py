"""`plan_preheat`: the latest start that reaches a temperature in time."""

from math import isclose, isnan
from typing import Any

import probatio

from homeassistant.const import ATTR_MODE, ATTR_TEMPERATURE, ATTR_TIME
from homeassistant.core import HomeAssistant, ServiceCall, callback
from homeassistant.util import dt as dt_util

from ..helpers.errors import create_validation_error
from ..helpers.units import TemperatureFormatter, format_timestamp
from ..model.core.constants import STEP_SECONDS
from ..model.core.plan import MAX_PLAN_STEPS
from ..model.forecasting.schedule import SetpointStep
from ..model.planning.preheat import Preheat
from ..runtime.room_data import RoomData
from ..sources import parsers
from .plan import (
    MODES,
    SETPOINT_RANGE,
    format_setpoint_limits,
    is_cooling,
    parse_time,
    supports_mode,
)
from .targets import Zones, async_register_action, select_room_data

SERVICE_PLAN_PREHEAT = "plan_preheat"

_DISPLAY_ROUNDING_KELVIN = 0.06
_FIELDS = {
    probatio.Required(ATTR_TEMPERATURE): probatio.Coerce(float),
    probatio.Required(ATTR_TIME): object,
    probatio.Optional(ATTR_MODE): probatio.In(list(MODES)),
}


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the action."""
    async_register_action(hass, SERVICE_PLAN_PREHEAT, _async_plan_preheat, _FIELDS)


async def _async_plan_preheat(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    formatter, now = TemperatureFormatter(call.hass), dt_util.utcnow()
    celsius = parsers.parse_temperature(call.data[ATTR_TEMPERATURE], formatter.unit, SETPOINT_RANGE)
    if isnan(celsius):
        raise create_validation_error("not_room_temperature", **format_setpoint_limits(formatter))
    time = parse_time(call.data[ATTR_TIME], now)
    if time is None or not 0 < (time - now).total_seconds() <= MAX_PLAN_STEPS * STEP_SECONDS:
        raise create_validation_error("preheat_time", value=call.data[ATTR_TIME])

    response = {}
    selected = select_room_data(
        call, zones, lambda data: data.capabilities.has_setpoints, "no_setpoint"
    )
    for key, data in selected.items():
        mode = call.data.get(ATTR_MODE) or ("cool" if is_cooling(data) else "heat")
        if not supports_mode(data, mode):
            raise create_validation_error("no_such_mode", room=data.name, mode=mode)
        target = SetpointStep(int(time.timestamp()), celsius, cooling=mode == "cool")
        preheat = _get_scheduled_preheat(data, target) or await call.hass.async_add_executor_job(
            data.require_prediction().plan_preheat, target
        )
        response[key] = {
            "name": data.name,
            "start": format_timestamp(min(max(preheat.start, int(now.timestamp())), target.time)),
            "time": format_timestamp(target.time),
            "mode": mode,
            "reachable": preheat.reachable,
            "temperature": formatter.to_display(preheat.temperature),
            "lower": formatter.to_display(preheat.lower),
            "upper": formatter.to_display(preheat.upper),
        }
    return response


def _get_scheduled_preheat(data: RoomData, target: SetpointStep) -> Preheat | None:
    """Return the `preheat_start` sensor's pending plan if it has the same target."""
    if data.preheat is None:
        return None
    scheduled, preheat = data.preheat
    is_same_target = (scheduled.time, scheduled.cooling) == (target.time, target.cooling) and (
        isclose(scheduled.temperature, target.temperature, abs_tol=_DISPLAY_ROUNDING_KELVIN)
    )
    return preheat if is_same_target and preheat.start > dt_util.utcnow().timestamp() else None
