"""Follow the input entities: through renames, and to a repair issue if one is removed."""

from collections.abc import Sequence
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import (
    async_track_entity_registry_updated_event,
    async_track_state_change_event,
)
from homeassistant.helpers.start import async_at_started

from .config.settings import ZoneConfig
from .helpers import repairs


@callback
def async_track_sources(
    hass: HomeAssistant, entry: ConfigEntry, configs: Sequence[ZoneConfig]
) -> None:
    """Track the input entities of `configs` until `entry` unloads."""

    @callback
    def report_missing(_: object = None) -> None:
        if hass.is_running:
            for config in configs:
                _report_missing_entities(hass, config)

    @callback
    def handle_registry_update(event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        if event.data["action"] == "update" and "old_entity_id" in event.data:
            _rename_entity(hass, entry, event.data["old_entity_id"], event.data["entity_id"])
        else:
            report_missing()

    @callback
    def handle_state_change(event: Event[EventStateChangedData]) -> None:
        if event.data["old_state"] is None or event.data["new_state"] is None:
            report_missing()

    entity_ids = {entity_id for config in configs for entity_id in config.entity_ids}
    for unsubscribe in (
        async_track_entity_registry_updated_event(hass, entity_ids, handle_registry_update),
        async_track_state_change_event(hass, entity_ids, handle_state_change),
        async_at_started(hass, report_missing),
    ):
        entry.async_on_unload(unsubscribe)


def _rename_entity(hass: HomeAssistant, entry: ConfigEntry, old_id: str, new_id: str) -> None:
    def rename(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: rename(item) for key, item in value.items()}
        if isinstance(value, list):
            return [rename(item) for item in value]
        return new_id if value == old_id else value

    hass.config_entries.async_update_entry(entry, data=rename(dict(entry.data)))
    for subentry in entry.subentries.values():
        hass.config_entries.async_update_subentry(entry, subentry, data=rename(dict(subentry.data)))


def _report_missing_entities(hass: HomeAssistant, config: ZoneConfig) -> None:
    def is_missing(entity_id: str) -> bool:
        entry = er.async_get(hass).async_get(entity_id)
        return hass.states.get(entity_id) is None and (entry is None or entry.disabled)

    missing = ", ".join(filter(is_missing, config.entity_ids))
    repairs.async_set_issue(
        hass, "missing_entity", config.key, bool(missing), room=config.name, entities=missing
    )
