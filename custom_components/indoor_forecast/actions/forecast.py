"""`get_forecast`: the next 48 hours of each room."""

from typing import Any

import probatio

from homeassistant.core import HomeAssistant, ServiceCall, callback

from ..helpers.units import TemperatureFormatter
from ..serializers.advice import serialize_advice
from ..serializers.forecast import serialize_current_forecast
from .targets import Zones, async_register_action, select_room_data

SERVICE_GET_FORECAST = "get_forecast"
ATTR_INTERVAL = "interval"

INTERVAL_FIELD = {
    probatio.Optional(ATTR_INTERVAL, default=60): probatio.All(
        probatio.Coerce(int), probatio.In([15, 60])
    )
}


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the action."""
    async_register_action(hass, SERVICE_GET_FORECAST, _async_get_forecast, INTERVAL_FIELD)


async def _async_get_forecast(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    formatter, selected = TemperatureFormatter(call.hass), select_room_data(call, zones)

    def serialize() -> dict[str, Any]:
        return {
            key: {
                "name": data.name,
                **serialize_advice(data, formatter),
                "forecast": serialize_current_forecast(data, formatter, call.data[ATTR_INTERVAL]),
            }
            for key, data in selected.items()
        }

    return await call.hass.async_add_executor_job(serialize)
