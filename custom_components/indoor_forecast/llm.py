"""Tools for a conversation agent: forecasts, plans and votes of exposed rooms, and absences."""

from typing import Any, override

import probatio

from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.components.llm import LLMTools
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers.llm import (
    LLM_API_ASSIST,
    LLMContext,
    Tool,
    ToolAnnotations,
    ToolInput,
    ToolResult,
)
from homeassistant.util import dt as dt_util

from .actions.plan import parse_time
from .actions.targets import get_loaded_home
from .const import DOMAIN
from .coordinator import ZoneCoordinator
from .helpers.units import format_timestamp
from .registry import get_room_area_id, get_room_entities, get_room_name
from .runtime.vote_log import VOTE_OPTIONS
from .serializers.advice import describe_advice

_COLUMNS = (
    "temperature",
    "lower",
    "upper",
    "comfort",
    "heating_energy",
    "cooling_energy",
    "cost",
)
"""Occupancy is left out: exposing a room's forecast does not expose when people are in."""
_TIME_KEYS = ("at", "datetime", "manual_until", "next_change", "time", "until")
_READ_ONLY = ToolAnnotations(read_only=True, destructive=False, idempotent=True, open_world=False)


class _RoomTool(Tool):
    """Calls the action of the same name for one room."""

    integration = DOMAIN
    action: str
    fields: probatio.Schema = probatio.Schema({})

    def __init__(self, rooms: dict[str, ZoneCoordinator]) -> None:
        self.name, self._rooms = f"{DOMAIN}__{self.action}", rooms
        room = probatio.Optional("room", description="Leave out for the room the speaker is in.")
        self.parameters = self.fields.extend({room: probatio.In(list(rooms))})

    @override
    async def async_call(
        self, hass: HomeAssistant, tool_input: ToolInput, llm_context: LLMContext
    ) -> ToolResult:
        data = self.parameters(tool_input.tool_args)
        if not (name := data.pop("room", None) or self._find_speaker_room(hass, llm_context)):
            error = f"Ask which room is meant: {', '.join(self._rooms)}."
            return ToolResult({"error": error}, error=True)
        entity_id = get_room_entities(self._rooms[name])[0].entity_id
        response: Any = await hass.services.async_call(
            DOMAIN,
            self.action,
            {**data, "entity_id": entity_id},
            blocking=True,
            context=llm_context.context,
            return_response=self.annotations.read_only,
        )
        return ToolResult(
            self._format_response(hass, response[entity_id]) if response else {"recorded_for": name}
        )

    def _format_response(self, hass: HomeAssistant, response: dict[str, Any]) -> dict[str, Any]:
        return _format_for_agent(hass, response)

    def _find_speaker_room(self, hass: HomeAssistant, llm_context: LLMContext) -> str | None:
        device = dr.async_get(hass).async_get(llm_context.device_id or "")
        area = device and dr.async_get_effective_area_id(hass, device)
        names = [
            name for name, room in self._rooms.items() if area and get_room_area_id(room) == area
        ]
        return names[0] if len(names) == 1 else None


class _ForecastTool(_RoomTool):
    action, title, annotations = "get_forecast", "Get a room's forecast", _READ_ONLY
    description = (
        "A room's indoor temperature, comfort and heating or cooling energy for each of the next "
        "48 hours. The temperature is between lower and upper 8 times in 10. Also says when to "
        "open its windows or close its blinds to keep it cool."
    )


class _SimulateTool(_RoomTool):
    action, title, annotations = "simulate", "Try out a heating plan", _READ_ONLY
    description = (
        "What a room would do under a plan for its thermostat, windows or blinds, with the "
        "difference from the usual in run time (hours), energy (kWh) and cost. Changes nothing."
    )
    fields = probatio.Schema(
        {
            probatio.Required("plan", description="In order. Each step holds until the next."): [
                {
                    probatio.Optional(
                        "at", description="Local HH:MM or YYYY-MM-DD HH:MM. Leave out for now."
                    ): str,
                    probatio.Optional(
                        "temperature", description="A setpoint, 'off' or 'usual'."
                    ): probatio.All(probatio.Coerce(str), str),
                    probatio.Optional(
                        "offset", description="Degrees from the usual setpoint, such as -1."
                    ): probatio.Coerce(float),
                    probatio.Optional("window"): probatio.In(["open", "closed", "usual"]),
                    probatio.Optional("blinds"): probatio.In(["open", "closed", "usual"]),
                }
            ]
        }
    )


class _OptimizeTool(_RoomTool):
    action, title, annotations = "optimize_schedule", "Get the cheapest schedule", _READ_ONLY
    description = (
        "The cheapest thermostat setpoints that keep a room comfortable for 24 hours, the reason "
        "for the current one, and the money saved against the usual schedule. Changes nothing."
    )

    @override
    def _format_response(self, hass: HomeAssistant, response: dict[str, Any]) -> dict[str, Any]:
        summary = {key: response[key] for key in response.keys() - {"steps", "forecast"}}
        unit = hass.config.units.temperature_unit
        return {**_localize_times(summary), "temperature_unit": unit}


class _EnergyOutlookTool(_RoomTool):
    action, title, annotations = "get_energy_outlook", "Get the week's energy and cost", _READ_ONLY
    description = (
        "The expected heating and cooling energy (kWh) or run time (hours) and the cost of a room "
        "or the home, for today, each of the next 6 days and this whole month, with 80% ranges."
    )

    @override
    def _format_response(self, hass: HomeAssistant, response: dict[str, Any]) -> dict[str, Any]:
        return response | {"temperature_unit": hass.config.units.temperature_unit}


class _AwayTool(Tool):
    """Reads and sets the entity `away_until`."""

    integration = DOMAIN
    name, title = f"{DOMAIN}__away_until", "Get or set the return from an absence"
    annotations = ToolAnnotations(destructive=False, idempotent=True, open_world=False)
    description = (
        "When the household is back from a trip. Until then the recommended setpoints are set "
        "back, and each room is comfortable again on return. Returns null if they are at home."
    )
    parameters = probatio.Schema(
        {
            probatio.Optional(
                "until", description="Local YYYY-MM-DD HH:MM, or 'now' to end it. Leave out to ask."
            ): str
        }
    )

    def __init__(self, entity_id: str) -> None:
        self._entity_id = entity_id

    @override
    async def async_call(
        self, hass: HomeAssistant, tool_input: ToolInput, llm_context: LLMContext
    ) -> ToolResult:
        if text := self.parameters(tool_input.tool_args).get("until"):
            now = dt_util.utcnow()
            if (time := now if text == "now" else parse_time(text, now)) is None or time < now:
                return ToolResult({"error": f"'{text}' is not a time in the future."}, error=True)
            data = {"entity_id": self._entity_id, "datetime": time}
            await hass.services.async_call("datetime", "set_value", data, True, llm_context.context)
        until = get_loaded_home(hass).shared.absence.until
        return ToolResult(_localize_times({"until": until and format_timestamp(until)}))


class _VoteTool(_RoomTool):
    action, title = "record_vote", "Record how a room feels"
    annotations = ToolAnnotations(destructive=False, idempotent=True, open_world=False)
    description = (
        "Call this when someone says how a room feels now, such as 'I'm cold', so that their "
        "comfort is learned. It does not change the thermostat."
    )
    fields = probatio.Schema({probatio.Required("vote"): probatio.In(VOTE_OPTIONS)})


def _localize_times(value: Any, key: str = "") -> Any:
    """Return `value` with the ISO times under `_TIME_KEYS` on the local clock."""
    if isinstance(value, dict):
        return {name: _localize_times(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_localize_times(item) for item in value]
    if key in _TIME_KEYS and value:
        return (
            f"{dt_util.as_local(dt_util.parse_datetime(value, raise_on_error=True)):%Y-%m-%d %H:%M}"
        )
    return value


def _format_for_agent(hass: HomeAssistant, response: dict[str, Any]) -> dict[str, Any]:
    """Return a table in local time, which takes fewer tokens and is not misread as UTC is."""
    entries = response["forecast"]
    columns = [name for name in _COLUMNS if name in entries[0]]

    def format_row(entry: dict[str, Any]) -> list[Any]:
        return [_localize_times(entry["datetime"], "datetime"), *(entry[name] for name in columns)]

    unit = hass.config.units.temperature_unit
    if "advice" in response:
        response = response | {"advice": describe_advice(response["advice"], unit)}
    return response | {
        "temperature_unit": unit,
        "columns": ["local_time", *columns],
        "forecast": list(map(format_row, entries)),
    }


@callback
def async_get_tools(hass: HomeAssistant, llm_context: LLMContext, api_id: str) -> LLMTools | None:
    """Return the tools for the rooms that have an exposed entity."""
    if api_id != LLM_API_ASSIST or not hass.config_entries.async_loaded_entries(DOMAIN):
        return None
    rooms = {
        get_room_name(room): room
        for room in get_loaded_home(hass).forecast_zones
        if any(
            async_should_expose(hass, llm_context.assistant, entity.entity_id)
            for entity in get_room_entities(room)
        )
    }
    room_tools = (_ForecastTool, _SimulateTool, _VoteTool, _OptimizeTool, _EnergyOutlookTool)
    tools: list[Tool] = [tool(rooms) for tool in room_tools if rooms]
    tools += [
        _AwayTool(entity.entity_id)
        for entity in get_room_entities(get_loaded_home(hass).plant)
        if entity.translation_key == "away_until"
        and async_should_expose(hass, llm_context.assistant, entity.entity_id)
    ]
    return LLMTools(tools) if tools else None
