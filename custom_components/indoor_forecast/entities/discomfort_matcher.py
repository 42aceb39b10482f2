"""The options and the matching logic of the `discomfort_expected` trigger and condition."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Final

import probatio

from homeassistant.const import CONF_OPTIONS, CONF_TARGET, STATE_ON
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util

from ..helpers.room_targets import resolve_room_sensors

DISCOMFORT_EXPECTED: Final = "discomfort_expected"
ATTR_DIRECTION: Final = "direction"
CONF_LEAD_TIME: Final = "lead_time"
DIRECTIONS: Final = ("cold", "warm")

DISCOMFORT_SCHEMA = probatio.Schema(
    {
        probatio.Required(CONF_TARGET): cv.TARGET_FIELDS,
        probatio.Required(CONF_OPTIONS, default={}): {
            probatio.Required(ATTR_DIRECTION, default="any"): probatio.In(("any", *DIRECTIONS)),
            probatio.Optional(CONF_LEAD_TIME): probatio.All(
                cv.positive_time_period,
                probatio.Range(max=timedelta(hours=48), msg="lead_time must be at most 48 hours"),
            ),
        },
    }
)


def get_discomfort_start(state: State, direction: str) -> datetime | None:
    """Return when discomfort in `direction` is next expected to start."""
    return dt_util.parse_datetime(state.attributes.get(f"{direction}_from") or "")


class DiscomfortMatcher:
    """Matches the targeted rooms' `discomfort_expected` sensors by direction and lead time."""

    def __init__(
        self, hass: HomeAssistant, target: ConfigType | None, options: ConfigType | None
    ) -> None:
        options = options or {}
        self._hass = hass
        self._target = target or {}
        self._lead_time: timedelta | None = options.get(CONF_LEAD_TIME)
        direction = options[ATTR_DIRECTION]
        self._directions = DIRECTIONS if direction == "any" else (direction,)

    def iter_candidates(self) -> Iterator[tuple[State, str]]:
        """Yield (sensor state, direction) for each targeted room that has a forecast."""
        for entity_id in sorted(
            resolve_room_sensors(self._hass, self._target, DISCOMFORT_EXPECTED)
        ):
            state = self._hass.states.get(entity_id)
            if state and ATTR_DIRECTION in state.attributes:
                yield from ((state, direction) for direction in self._directions)

    def matches(self, state: State, direction: str, tolerance: timedelta = timedelta()) -> bool:
        """Return whether discomfort starts within the lead time plus `tolerance`.

        Without a lead time, the sensor's state decides, and so the room's own look-ahead.
        """
        if self._lead_time is None:
            return state.state == STATE_ON and state.attributes[ATTR_DIRECTION] == direction
        start = get_discomfort_start(state, direction)
        return start is not None and start <= dt_util.utcnow() + self._lead_time + tolerance
