"""A time-of-use tariff, as a schedule helper whose blocks carry a price."""

from datetime import datetime
from itertools import pairwise

from homeassistant.core import HomeAssistant
from homeassistant.setup import async_setup_component

from .house import build_daily_schedule

TARIFF_ENTITY_ID = "schedule.tariff"
_PRICES_BY_HOUR = ((0, 0.12), (6, 0.24), (16, 0.45), (21, 0.24))
_DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def get_price(time: datetime) -> float:
    """Return the price per kWh at a local `time`."""
    return build_daily_schedule(*_PRICES_BY_HOUR)(time)


def build_week(blocks: list[dict[str, object]]) -> dict[str, object]:
    """Return the configuration of a schedule helper with the same `blocks` on every day."""
    return {"name": "Schedule", **dict.fromkeys(_DAY_NAMES, blocks)}


async def set_up_tariff(hass: HomeAssistant, **other_schedules: object) -> None:
    """Create `TARIFF_ENTITY_ID`, and any `other_schedules` by their object ID."""
    blocks: list[dict[str, object]] = [
        {"from": f"{start:02}:00:00", "to": f"{end:02}:00:00", "data": {"price": price}}
        for (start, price), (end, _) in pairwise([*_PRICES_BY_HOUR, (24, 0.0)])
    ]
    config = {"schedule": {"tariff": build_week(blocks), **other_schedules}}
    assert await async_setup_component(hass, "schedule", config)
