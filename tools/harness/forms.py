"""Register entities and submit the integration's forms, for tests."""

from typing import Any

from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.indoor_forecast.const import DOMAIN
from homeassistant.components.energy.data import EnergyManager, async_get_manager
from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from .home import WEATHER, HomeHarness


def register_entity(
    hass: HomeAssistant,
    entity_id: str,
    platform: str = "test",
    unique_id: str | None = None,
    **fields: Any,
) -> er.RegistryEntry:
    """Add `entity_id` to the entity registry, under the one config entry of `platform`."""
    if not hass.config_entries.async_entries(platform):
        MockConfigEntry(domain=platform, entry_id=platform).add_to_hass(hass)
    domain, object_id = entity_id.split(".")
    return er.async_get(hass).async_get_or_create(
        domain,
        platform,
        unique_id or object_id,
        suggested_object_id=object_id,
        config_entry=hass.config_entries.async_entries(platform)[0],
        **fields,
    )


def add_to_area(hass: HomeAssistant, area_name: str, *entity_ids: str) -> ar.AreaEntry:
    """Register `entity_ids`, which have no state yet, in the area called `area_name`."""
    area = ar.async_get(hass).async_get_or_create(area_name)
    for entity_id in entity_ids:
        register_entity(hass, entity_id)
        er.async_get(hass).async_update_entity(entity_id, area_id=area.id)
    return area


async def set_up_energy_dashboard(
    hass: HomeAssistant, *supplies: dict[str, Any], devices: tuple[str, ...] = ()
) -> None:
    """Save `supplies` and `devices` in the preferences format of the installed Home Assistant.

    A supply has the type "grid" or "gas", and the other keys of a source.
    """
    device_items = [{"stat_consumption": entity_id} for entity_id in devices]
    preferences: dict[str, Any] = {"energy_sources": supplies, "device_consumption": device_items}
    if "sources" in EnergyManager.default_preferences():
        resources = {"grid": "electricity", "gas": "gas"}
        preferences = {
            "sources": [
                supply | {"resource": resources[supply["type"]], "type": "meter"}
                for supply in supplies
            ],
            "devices": [item | {"resource": "electricity"} for item in device_items],
        }
    hass.config.components.add("energy")
    await (await async_get_manager(hass)).async_update(preferences)


def get_suggested_values(form: dict[str, Any]) -> dict[str, Any]:
    """Return the values with which a form is filled, including those in its sections."""

    def get_values(schema: Any) -> dict[str, Any]:
        return {
            str(key): key.description["suggested_value"]
            if key.description
            else get_values(field.schema)
            for key, field in schema.schema.items()
            if key.description or hasattr(field, "options")
        }

    return get_values(form["data_schema"])


async def open_home_form(hass: HomeAssistant) -> Any:
    """Start the set-up flow."""
    return await hass.config_entries.flow.async_init(DOMAIN, context={"source": "user"})


async def submit_home_form(harness: HomeHarness, **values: Any) -> Any:
    """Reconfigure the home with `values`, and return the flow's result."""
    form = await harness.entry.start_reconfigure_flow(harness.hass)
    flows = harness.hass.config_entries.flow
    result = await flows.async_configure(form["flow_id"], {"weather": WEATHER, **values})
    await harness.settle()
    return result


async def open_room_form(harness: HomeHarness, subentry_id: str | None = None) -> Any:
    """Start the flow that adds a room, or that changes the room with `subentry_id`."""
    context = {"source": "reconfigure" if subentry_id else "user", "subentry_id": subentry_id}
    flows = harness.hass.config_entries.subentries
    return await flows.async_init((harness.entry.entry_id, "room"), context=context)


async def submit_room_form(
    harness: HomeHarness, subentry_id: str | None = None, **values: Any
) -> Any:
    """Add or change a room, and return the flow's result. A value of None is left empty."""
    form = await open_room_form(harness, subentry_id)
    filled = {key: value for key, value in values.items() if value is not None}
    result = await harness.hass.config_entries.subentries.async_configure(form["flow_id"], filled)
    await harness.settle()
    return result
