"""The flows that set up the home, and add or change a room."""

from collections.abc import Mapping
from typing import Any, override

from homeassistant.config_entries import (
    SOURCE_RECONFIGURE,
    ConfigEntry,
    ConfigFlow,
    ConfigFlowResult,
    ConfigSubentryData,
    ConfigSubentryFlow,
    SubentryFlowResult,
)
from homeassistant.const import CONF_NAME
from homeassistant.core import callback

from . import const
from .config.form_data import format_room_form, parse_form
from .config.home_suggestions import async_suggest_home
from .config.room_suggestions import SuggestedRoom, async_suggest_rooms
from .config.schemas import CONF_ROOMS, build_home_schema, build_room_schema
from .config.validation import async_validate_home, async_validate_room, validate_room_selection

type FormValues = dict[str, Any]

_LIMIT_PLACEHOLDERS = {"limit": str(const.MAX_ROOMS)}


class HomeFlow(ConfigFlow, domain=const.DOMAIN):
    """Creates and reconfigures the home's config entry."""

    VERSION = 1

    def __init__(self) -> None:
        self._suggested_rooms: dict[str, SuggestedRoom] = {}
        self._home: dict[str, Any] = {}

    @classmethod
    @callback
    @override
    def async_get_supported_subentry_types(
        cls, config_entry: ConfigEntry
    ) -> dict[str, type[ConfigSubentryFlow]]:
        """Return the flow for rooms."""
        return {const.SUBENTRY_TYPE_ROOM: RoomFlow}

    @override
    async def async_step_user(self, user_input: FormValues | None = None) -> ConfigFlowResult:
        """Ask for the home's inputs and its rooms, with suggestions for both."""
        errors = {}
        if user_input is None:
            self._suggested_rooms = await async_suggest_rooms(self.hass)
            selected = {
                key: room for key, room in self._suggested_rooms.items() if room.is_selected
            }
            user_input = await async_suggest_home(self.hass, selected.values())
            user_input[CONF_ROOMS] = list(selected)
        else:
            self._home = parse_form(self.hass, user_input)
            chosen = (self._suggested_rooms[key] for key in user_input.get(CONF_ROOMS, []))
            rooms = {room.name: room.config for room in chosen}
            errors = await async_validate_home(self.hass, self._home, rooms.values())
            errors |= validate_room_selection(rooms.values())
            if not errors:
                return self._create_home(rooms) if rooms else await self.async_step_room()
        labels = {key: room.label for key, room in self._suggested_rooms.items()}
        schema = build_home_schema(self.hass, labels)
        return self.async_show_form(
            step_id="user",
            data_schema=self.add_suggested_values_to_schema(schema, user_input),
            errors=errors,
            description_placeholders=_LIMIT_PLACEHOLDERS,
        )

    async def async_step_room(self, user_input: FormValues | None = None) -> ConfigFlowResult:
        """Ask for the first room, if none of the suggested ones was selected."""
        errors = {}
        if user_input is not None:
            name, config = user_input[CONF_NAME].strip(), parse_form(self.hass, user_input)
            errors = await async_validate_room(self.hass, name, config, self._home, {})
            if not errors:
                return self._create_home({name: config})
        schema = self.add_suggested_values_to_schema(build_room_schema(self.hass), user_input)
        return self.async_show_form(step_id="room", data_schema=schema, errors=errors)

    async def async_step_reconfigure(
        self, user_input: FormValues | None = None
    ) -> ConfigFlowResult:
        """Change the home's inputs."""
        entry = self._get_reconfigure_entry()
        errors = {}
        if user_input is not None:
            config = parse_form(self.hass, user_input)
            rooms = [room.data for room in entry.subentries.values()]
            errors = await async_validate_home(self.hass, config, rooms)
            if not errors:
                return self.async_update_and_abort(entry, data=config)
        schema = build_home_schema(self.hass)
        return self.async_show_form(
            step_id="reconfigure",
            data_schema=self.add_suggested_values_to_schema(schema, user_input or entry.data),
            errors=errors,
        )

    def _create_home(self, rooms: Mapping[str, Mapping[str, Any]]) -> ConfigFlowResult:
        """Create the entry, with a subentry for each of `rooms` by name."""
        subentries = [
            ConfigSubentryData(
                data=config, subentry_type=const.SUBENTRY_TYPE_ROOM, title=name, unique_id=None
            )
            for name, config in rooms.items()
        ]
        title = self.hass.config.location_name
        return self.async_create_entry(title=title, data=self._home, subentries=subentries)


class RoomFlow(ConfigSubentryFlow):
    """Creates and reconfigures a room's subentry."""

    async def async_step_user(self, user_input: FormValues | None = None) -> SubentryFlowResult:
        """Add a room."""
        if len(self._get_entry().subentries) >= const.MAX_ROOMS:
            return self.async_abort(
                reason="too_many_rooms", description_placeholders=_LIMIT_PLACEHOLDERS
            )
        return await self._async_handle_form(user_input)

    async def async_step_reconfigure(
        self, user_input: FormValues | None = None
    ) -> SubentryFlowResult:
        """Change a room."""
        return await self._async_handle_form(user_input)

    async def _async_handle_form(self, user_input: FormValues | None) -> SubentryFlowResult:
        entry = self._get_entry()
        room = self._get_reconfigure_subentry() if self.source == SOURCE_RECONFIGURE else None
        errors = {}
        if user_input is not None:
            name, config = user_input[CONF_NAME].strip(), parse_form(self.hass, user_input)
            other_rooms = {
                other.title: other.data for other in entry.subentries.values() if other is not room
            }
            errors = await async_validate_room(self.hass, name, config, entry.data, other_rooms)
            if not errors and room:
                return self.async_update_and_abort(entry, room, title=name, data=config)
            if not errors:
                return self.async_create_entry(title=name, data=config)
        elif room:
            user_input = format_room_form(self.hass, room.title, room.data)
        schema = self.add_suggested_values_to_schema(build_room_schema(self.hass), user_input)
        return self.async_show_form(step_id=self.source, data_schema=schema, errors=errors)
