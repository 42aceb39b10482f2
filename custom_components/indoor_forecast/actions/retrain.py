"""`retrain`: refit now, and report whether that helped."""

from typing import Any

from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse, callback

from ..helpers.errors import create_validation_error
from ..helpers.units import TemperatureFormatter
from .targets import Access, Zones, async_register_action

SERVICE_RETRAIN = "retrain"


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the action."""
    async_register_action(
        hass, SERVICE_RETRAIN, _async_retrain, {}, Access.CONTROL, SupportsResponse.OPTIONAL
    )


async def _async_retrain(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    formatter = TemperatureFormatter(call.hass)

    def format_error(kelvin: float | None) -> float | None:
        return None if kelvin is None else formatter.to_display_difference(kelvin, 3)

    response = {}
    for key, zone in zones.items():
        if not zone.is_started:
            raise create_validation_error("no_forecast", room=zone.name)
        result = await zone.async_retrain()
        response[key] = {
            "name": zone.name,
            "kept": bool(result and result.kept),
            "error_before": format_error(result.error_before if result else None),
            "error_after": format_error(result.error_after if result else None),
        }
    return response
