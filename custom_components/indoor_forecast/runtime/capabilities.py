"""What a zone's inputs can tell about its heating and cooling."""

from dataclasses import dataclass

from homeassistant.const import STATE_UNAVAILABLE
from homeassistant.core import HomeAssistant

from ..config.settings import ZoneConfig
from ..const import CONF_THERMOSTATS
from ..sources.roles import Source
from .input_checks import InputChecks


@dataclass(frozen=True, kw_only=True)
class HvacCapabilities:
    """Decides which entities, response fields and plans a zone has."""

    heats: bool
    cools: bool
    has_setpoints: bool
    has_power: bool
    is_confirmed: bool
    """False while the history or a thermostat is missing, so that the others may still change."""


def detect_capabilities(
    hass: HomeAssistant, config: ZoneConfig, checks: InputChecks | None = None
) -> HvacCapabilities:
    """Combine what the thermostats declare with what `checks` found in the history."""
    devices = [
        Source(CONF_THERMOSTATS, entity_id).get_device(hass) for entity_id in config.thermostats
    ]
    states = map(hass.states.get, config.thermostats)
    are_available = all(state and state.state != STATE_UNAVAILABLE for state in states)
    heats = any(device.heats for device in devices) if devices else config.has_plant
    cools = any(device.cools for device in devices)
    if checks:
        is_cooler = checks.is_demand_cooling
        heats = heats and not (checks.is_heating_unserved or is_cooler)
        cools = (cools or is_cooler) and not checks.is_cooling_unserved
    return HvacCapabilities(
        heats=heats,
        cools=cools,
        has_setpoints=bool(devices) and (not checks or checks.has_room_setpoints),
        has_power=bool(config.meter or config.rated_power_kw),
        is_confirmed=not (devices or config.demand) or (are_available and checks is not None),
    )
