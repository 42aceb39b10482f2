"""The actions, one module per topic."""

from homeassistant.core import HomeAssistant, callback

from . import (
    compare_periods,
    design_load,
    energy_outlook,
    export,
    forecast,
    imported,
    optimize,
    preheat,
    retrain,
    simulate,
    steady_load,
    votes,
)

_MODULES = (
    compare_periods,
    design_load,
    energy_outlook,
    export,
    forecast,
    imported,
    optimize,
    preheat,
    retrain,
    simulate,
    steady_load,
    votes,
)


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register all actions."""
    for module in _MODULES:
        module.async_setup(hass)
