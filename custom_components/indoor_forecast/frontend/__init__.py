"""Serve the card and its data. The card's source is in `card/` at the top of the repository."""

from homeassistant.core import HomeAssistant

from ..home import IndoorForecastConfigEntry
from . import bundle, renames, updates, websocket


async def async_setup(hass: HomeAssistant) -> None:
    """Serve the bundle, and register the websocket commands."""
    websocket.async_setup(hass)
    renames.async_setup(hass)
    await bundle.async_serve(hass)


async def async_setup_entry(hass: HomeAssistant, entry: IndoorForecastConfigEntry) -> None:
    """Start sending the home to the cards."""
    updates.async_publish_home(hass, entry)
    await bundle.async_register_loader(hass)


async def async_remove_entry(hass: HomeAssistant) -> None:
    """Remove the card's dashboard resource."""
    await bundle.async_remove_loader(hass)
