"""Create an automation from one of the bundled blueprints."""

from typing import Any

from custom_components.indoor_forecast.blueprints import install_blueprints
from custom_components.indoor_forecast.const import DOMAIN
from homeassistant.components.automation.helpers import async_get_blueprints
from homeassistant.core import HomeAssistant
from homeassistant.setup import async_setup_component

AUTOMATION = "automation.under_test"


async def install_automation(hass: HomeAssistant, name: str, **inputs: Any) -> None:
    """Set up the automation `AUTOMATION` from the blueprint `name` with `inputs`."""
    directory = async_get_blueprints(hass).blueprint_folder / DOMAIN
    await hass.async_add_executor_job(install_blueprints, directory)
    blueprint = {"path": f"{DOMAIN}/{name}.yaml", "input": inputs}
    config = {"alias": "Under test", "use_blueprint": blueprint}
    assert await async_setup_component(hass, "automation", {"automation": config})
    await hass.async_block_till_done()
    assert hass.states.is_state(AUTOMATION, "on")
