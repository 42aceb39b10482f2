"""The `discomfort_expected` and `problem_detected` triggers."""

from collections.abc import Callable
from datetime import timedelta
from typing import ClassVar, override

import probatio

from homeassistant.const import ATTR_ENTITY_ID, STATE_ON
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.target import (
    TargetStateChangedData,
    async_track_target_selector_state_change_event,
)
from homeassistant.helpers.trigger import (
    Trigger,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
)
from homeassistant.helpers.typing import ConfigType

from .entities.discomfort_matcher import (
    ATTR_DIRECTION,
    DISCOMFORT_EXPECTED,
    DISCOMFORT_SCHEMA,
    DiscomfortMatcher,
    get_discomfort_start,
)
from .helpers.room_targets import TARGET_SCHEMA, resolve_room_sensors, validate_room_target

_START_TOLERANCE = timedelta(hours=2)
"""A start that moves this far past the lead time still belongs to the announced episode."""


class RoomTrigger(Trigger):
    """A trigger on one binary sensor of each targeted room."""

    _schema: ClassVar[probatio.Schema] = TARGET_SCHEMA
    _sensor_key: ClassVar[str]

    @classmethod
    @override
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        return validate_room_target(hass, cls._schema(config), cls._sensor_key)

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        super().__init__(hass, config)
        self._target = config.target or {}
        self._options = config.options

    async def _async_track_sensors(
        self, listener: Callable[[TargetStateChangedData], None]
    ) -> CALLBACK_TYPE:
        """Call `listener` when the sensor of a targeted room changes."""
        return await async_track_target_selector_state_change_event(
            self._hass,
            self._target,
            listener,
            entity_filter=lambda _: resolve_room_sensors(
                self._hass, self._target, self._sensor_key
            ),
        )


class DiscomfortTrigger(RoomTrigger):
    """Fires once per episode of discomfort, except for one that is already due at start-up."""

    _schema = DISCOMFORT_SCHEMA
    _sensor_key = DISCOMFORT_EXPECTED

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        matcher = DiscomfortMatcher(self._hass, self._target, self._options)
        last_matches: dict[tuple[str, str], bool] = {}

        @callback
        def check_rooms(_: object = None) -> None:
            for state, direction in matcher.iter_candidates():
                key = state.entity_id, direction
                matched_before = last_matches.get(key)
                tolerance = _START_TOLERANCE if matched_before else timedelta()
                last_matches[key] = matcher.matches(state, direction, tolerance)
                # matched_before is None at a room's first check.
                if last_matches[key] and matched_before is False:
                    variables = {
                        ATTR_ENTITY_ID: state.entity_id,
                        ATTR_DIRECTION: direction,
                        "start": get_discomfort_start(state, direction),
                    }
                    run_action(variables, f"{direction} expected by {state.entity_id}")

        check_rooms()
        unsubscribe_states = await self._async_track_sensors(check_rooms)
        # A start can come within the lead time without any state change.
        unsubscribe_timer = async_track_time_interval(
            self._hass, check_rooms, timedelta(minutes=1), cancel_on_shutdown=True
        )

        @callback
        def unsubscribe() -> None:
            unsubscribe_states()
            unsubscribe_timer()

        return unsubscribe


class ProblemTrigger(RoomTrigger):
    """Fires when a room's `problem` sensor turns on, also from unavailable."""

    _sensor_key = "problem"

    @override
    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        @callback
        def handle_state_change(change: TargetStateChangedData) -> None:
            data = change.state_change_event.data
            was_on, is_on = (
                state is not None and state.state == STATE_ON
                for state in (data["old_state"], data["new_state"])
            )
            if is_on and not was_on:
                entity_id = data["entity_id"]
                run_action({ATTR_ENTITY_ID: entity_id}, f"problem detected by {entity_id}")

        return await self._async_track_sensors(handle_state_change)


async def async_get_triggers(hass: HomeAssistant) -> dict[str, type[Trigger]]:
    return {DISCOMFORT_EXPECTED: DiscomfortTrigger, "problem_detected": ProblemTrigger}
