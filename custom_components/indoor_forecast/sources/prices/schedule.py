"""Read a time-of-use tariff from a schedule helper whose blocks carry `price`."""

from functools import partial

from homeassistant.core import HomeAssistant

from ...model.core.types import Floats
from ..parsers import parse_float
from ..price_units import MAX_PRICE
from ..schedule_helper import async_fetch_blocks, resample_blocks


async def async_read_weekly_values(hass: HomeAssistant, entity_id: str, key: str) -> Floats:
    """Return the blocks' number `key` at each step from Monday 00:00 on; NaN where none has it."""
    parse_price = partial(parse_float, low=-MAX_PRICE, high=MAX_PRICE)
    return resample_blocks(await async_fetch_blocks(hass, entity_id, key, parse_price))
