"""Detect when a thermostat is set by an automation that acts on this integration's output.

Other automations, such as a heating schedule, count as the household's own behaviour.
"""

import re
from collections import deque
from collections.abc import Callable
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_ENTITY_ID, EVENT_CALL_SERVICE
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids

from ..const import DOMAIN

_EVENT_AUTOMATION_TRIGGERED = "automation_triggered"
_MAX_TRACKED_RUNS = 200


@callback
def async_track_automation_calls(
    hass: HomeAssistant, entry: ConfigEntry, on_call: Callable[[str, str], None]
) -> None:
    """Call `on_call` with the thermostat's entity ID and the action's name.

    The service call is tracked, because a cloud thermostat's state arrives without its context.
    """
    context_ids: deque[str] = deque(maxlen=_MAX_TRACKED_RUNS)

    @callback
    def handle_trigger(event: Event[Any]) -> None:
        is_nested_run = event.context.parent_id in context_ids
        if is_nested_run or _uses_integration(hass, entry, event.data[ATTR_ENTITY_ID]):
            context_ids.append(event.context.id)

    @callback
    def handle_service_call(event: Event[Any]) -> None:
        if event.data["domain"] == "climate" and event.context.id in context_ids:
            target = TargetSelection(event.data["service_data"])
            selected = async_extract_referenced_entity_ids(hass, target)
            for entity_id in selected.referenced | selected.indirectly_referenced:
                on_call(entity_id, event.data["service"])

    entry.async_on_unload(hass.bus.async_listen(_EVENT_AUTOMATION_TRIGGERED, handle_trigger))
    entry.async_on_unload(hass.bus.async_listen(EVENT_CALL_SERVICE, handle_service_call))


def _uses_integration(hass: HomeAssistant, entry: ConfigEntry, automation_id: str) -> bool:
    """Search the tokens of the raw configuration, so that templates and blueprints count too."""
    automations = hass.data.get("automation")
    config = getattr(automations and automations.get_entity(automation_id), "raw_config", None)
    tokens = set(re.findall(r"\w+(?:\.\w+)?", str(config)))
    entities = er.async_entries_for_config_entry(er.async_get(hass), entry.entry_id)
    return any(token.partition(".")[0] == DOMAIN for token in tokens) or any(
        tokens & {entity.entity_id, entity.id, entity.device_id} for entity in entities
    )
