"""`optimize_schedule`: the cheapest setpoints that keep the comfort schedule."""

from typing import Any

from homeassistant.core import HomeAssistant, ServiceCall, callback

from ..helpers.units import TemperatureFormatter
from ..runtime.recommendation import Recommendation
from ..runtime.room_data import RoomData
from ..serializers.forecast import serialize_forecast
from ..serializers.recommendation import serialize_outcomes, serialize_recommendation
from .forecast import ATTR_INTERVAL, INTERVAL_FIELD
from .targets import Zones, async_register_action, select_room_data

SERVICE_OPTIMIZE_SCHEDULE = "optimize_schedule"


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the action."""
    async_register_action(hass, SERVICE_OPTIMIZE_SCHEDULE, _async_optimize_schedule, INTERVAL_FIELD)


async def _async_optimize_schedule(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    formatter, interval_minutes = TemperatureFormatter(call.hass), call.data[ATTR_INTERVAL]
    selected = select_room_data(
        call, zones, lambda data: data.capabilities.has_setpoints, "no_setpoint"
    )
    return {
        key: await call.hass.async_add_executor_job(
            _serialize_zone, data, data.recommendation, formatter, interval_minutes
        )
        for key, data in selected.items()
        if data.recommendation
    }


def _serialize_zone(
    data: RoomData,
    recommendation: Recommendation,
    formatter: TemperatureFormatter,
    interval_minutes: int,
) -> dict[str, Any]:
    prediction = data.require_prediction()
    forecast = prediction.simulate(recommendation.plan)
    assessment = data.comfort.assess(prediction, forecast) if data.comfort else None
    return {
        "name": data.name,
        **(serialize_recommendation(data, formatter) or {}),
        **serialize_outcomes(recommendation, formatter),
        "forecast": serialize_forecast(data, forecast, assessment, formatter, interval_minutes),
    }
