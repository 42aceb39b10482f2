"""Typed views of the stored configuration of the home and of a room."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .. import const
from ..model.comfort import ComfortSettings, Use
from ..sources.roles import ROLES, get_entity_ids
from .comfort import CONF_ASK_FOR_VOTES, CONF_COMFORT, parse_comfort_settings

ENTITY_KEYS = (*ROLES, const.CONF_SCHEDULE)
"""The configuration keys whose values are entity IDs."""


@dataclass(frozen=True)
class ZoneConfig:
    """The settings that a room and the home's central plant have in common."""

    key: str
    """Names the store directory, the device and the entities' unique IDs."""
    name: str
    data: Mapping[str, Any]
    """The configuration as stored."""

    @property
    def entity_ids(self) -> list[str]:
        """All input entities."""
        return [entity_id for key in ENTITY_KEYS for entity_id in get_entity_ids(self.data, key)]

    @property
    def temperature_sensor(self) -> str | None:
        return self.data.get(const.CONF_TEMPERATURE)

    @property
    def thermostats(self) -> list[str]:
        return get_entity_ids(self.data, const.CONF_THERMOSTATS)

    @property
    def schedule(self) -> str | None:
        return self.data.get(const.CONF_SCHEDULE)

    @property
    def demand(self) -> str | None:
        return self.data.get(const.CONF_DEMAND)

    @property
    def meter(self) -> str | None:
        return self.data.get(const.CONF_METER)

    @property
    def rated_power_kw(self) -> float | None:
        return self.data.get(const.CONF_RATED_POWER)

    @property
    def has_plant(self) -> bool:
        """Whether any input reports on heating or cooling."""
        return bool(self.thermostats or self.demand or self.meter)


@dataclass(frozen=True)
class HomeConfig(ZoneConfig):
    """The config entry: the weather, the prices and the central plant."""

    @property
    def weather(self) -> str:
        return str(self.data[const.CONF_WEATHER])


@dataclass(frozen=True)
class RoomConfig(ZoneConfig):
    """A config subentry."""

    @cached_property
    def comfort(self) -> ComfortSettings:
        return replace(parse_comfort_settings(self.data), ask_for_votes=self.asks_for_votes)

    @property
    def asks_for_votes(self) -> bool:
        return bool(self.data.get(CONF_COMFORT, {}).get(CONF_ASK_FOR_VOTES))

    @property
    def is_occupiable(self) -> bool:
        """Whether anyone can be in the room, and therefore be uncomfortable."""
        return self.comfort.use != Use.UNOCCUPIED or bool(self.data.get(const.CONF_OCCUPANCY))
