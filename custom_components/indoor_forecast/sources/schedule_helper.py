"""Read the week of a schedule helper."""

from collections.abc import Callable, Iterable
from datetime import time
from math import isfinite
from typing import Any

import numpy as np

from homeassistant.const import WEEKDAYS
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError

from ..model.core.constants import STEPS_PER_HOUR, STEPS_PER_WEEK
from ..model.core.types import Floats

type Block = tuple[float, float, float]
"""The start and the end in hours since Monday 00:00, and a value."""


async def async_fetch_blocks(
    hass: HomeAssistant, entity_id: str, key: str, parse_value: Callable[[Any], float]
) -> tuple[Block, ...]:
    """Return the blocks whose data has a finite value under `key`; none if the helper fails."""
    if hass.states.get(entity_id) is None:
        return ()
    try:
        response: Any = await hass.services.async_call(
            "schedule", "get_schedule", {"entity_id": entity_id}, True, return_response=True
        )
    except HomeAssistantError:
        return ()
    return tuple(
        (_get_hour_of_week(day, block["from"]), _get_hour_of_week(day, block["to"]), value)
        for day, blocks in response.get(entity_id, {}).items()
        for block in blocks
        if isfinite(value := parse_value(block.get("data", {}).get(key)))
    )


def resample_blocks(blocks: Iterable[Block]) -> Floats:
    """Return the value in the middle of each step from Monday 00:00 on; NaN between blocks."""
    hours = (np.arange(STEPS_PER_WEEK) + 0.5) / STEPS_PER_HOUR
    values = np.full(STEPS_PER_WEEK, np.nan)
    for start, end, value in blocks:
        values[(start <= hours) & (hours < end)] = value
    return values


def _get_hour_of_week(day: str, clock: time) -> float:
    return 24 * WEEKDAYS.index(day[:3]) + clock.hour + clock.minute / 60 + clock.second / 3600
