"""The `discomfort_expected` and `vote_wanted` conditions."""

from typing import Final, Unpack, override

from homeassistant.const import STATE_ON
from homeassistant.core import HomeAssistant
from homeassistant.helpers.condition import Condition, ConditionCheckParams, ConditionConfig
from homeassistant.helpers.typing import ConfigType

from .entities.discomfort_matcher import DISCOMFORT_EXPECTED, DISCOMFORT_SCHEMA, DiscomfortMatcher
from .helpers.room_targets import TARGET_SCHEMA, resolve_room_sensors, validate_room_target

VOTE_WANTED: Final = "vote_wanted"


class DiscomfortCondition(Condition):
    """Passes if discomfort is expected in any targeted room."""

    @classmethod
    @override
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        return validate_room_target(hass, DISCOMFORT_SCHEMA(config), DISCOMFORT_EXPECTED)

    def __init__(self, hass: HomeAssistant, config: ConditionConfig) -> None:
        super().__init__(hass, config)
        self._matcher = DiscomfortMatcher(hass, config.target, config.options)

    @override
    def _async_check(self, **kwargs: Unpack[ConditionCheckParams]) -> bool:
        candidates = self._matcher.iter_candidates()
        return any(self._matcher.matches(state, direction) for state, direction in candidates)


class VoteRequestCondition(Condition):
    """Passes if the `vote_wanted` sensor of any targeted room is on."""

    @classmethod
    @override
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        return validate_room_target(hass, TARGET_SCHEMA(config), VOTE_WANTED)

    def __init__(self, hass: HomeAssistant, config: ConditionConfig) -> None:
        super().__init__(hass, config)
        self._target = config.target or {}

    @override
    def _async_check(self, **kwargs: Unpack[ConditionCheckParams]) -> bool:
        entity_ids = resolve_room_sensors(self._hass, self._target, VOTE_WANTED)
        return any(self._hass.states.is_state(entity_id, STATE_ON) for entity_id in entity_ids)


async def async_get_conditions(hass: HomeAssistant) -> dict[str, type[Condition]]:
    return {DISCOMFORT_EXPECTED: DiscomfortCondition, VOTE_WANTED: VoteRequestCondition}
