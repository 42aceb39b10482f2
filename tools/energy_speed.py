"""Measure the CPU time of the energy actions: `python -m tools.energy_speed`."""

import asyncio
from datetime import timedelta
from typing import Any

import pandas as pd

from .harness.energy import BOILER, add_boiler, set_up_house
from .harness.home import HomeHarness
from .harness.house import SimulatedRoom
from .harness.standalone import create_harness
from .speed import NOW, Figures, create_settled_home, measure_time

_REPEATS = 10
_REFRESH_HOURS = 3
_LONGEST_PLAN = [{"temperature": 12}, {"at": NOW + timedelta(days=13), "temperature": "usual"}]


async def measure_action(
    harness: HomeHarness, figures: Figures, label: str, action: str, **data: Any
) -> None:
    """Add the mean time of `action` to `figures`."""
    with measure_time(figures, f"{action}, {label}", _REPEATS):
        for _ in range(_REPEATS):
            await harness.call_action(action, **data)


async def add_price(harness: HomeHarness) -> None:
    """Give the home a flat price, and wait until it has reloaded."""
    entries, entry = harness.hass.config_entries, harness.entry
    entries.async_update_entry(entry, data={**entry.data, "base_price": 0.3})
    await harness.settle(0)


async def measure_actions() -> Figures:
    """Time the outlook of 10 rooms, and the comparison and the longest plan of one."""
    figures: Figures = {}
    async with create_settled_home(rooms=10, days=35) as harness:
        await add_price(harness)
        await measure_action(harness, figures, "10 rooms", "get_energy_outlook")
    async with create_harness(NOW, include={"domains": ["sun"]}) as harness:
        harness.rooms = [SimulatedRoom(f"Room {number}") for number in range(10)]
        await set_up_house(harness, 35)
        await measure_action(harness, figures, "10 rooms without a meter", "get_energy_outlook")
    async with create_settled_home(rooms=1, days=400) as harness:
        await add_price(harness)
        entity_id = harness.get_entity_id("status")
        periods = {"date": NOW.date() - timedelta(days=200), "days": 200, "entity_id": entity_id}
        await measure_action(harness, figures, "400 days", "compare_periods", **periods)
        await measure_action(harness, figures, "14 days", "simulate", plan=_LONGEST_PLAN)
    return figures


async def measure_refresh(harness: HomeHarness, figures: Figures, label: str) -> None:
    """Add the mean time of a quarter-hour to `figures`, over whole hours."""
    await harness.advance_time(1)
    with measure_time(figures, f"a quarter-hour, {label}", 4 * _REFRESH_HOURS):
        await harness.advance_time(_REFRESH_HOURS)


async def measure_boiler_home(valve_count: int) -> Figures:
    """Time the actions and the refresh of a home whose valves control a metered boiler."""
    figures: Figures = {}
    async with create_harness(NOW, include={"domains": ["sun"]}) as harness:
        harness.rooms = [
            SimulatedRoom(f"Room {number}", loss_kw_per_k=0.02 + 0.03 * number / valve_count)
            for number in range(valve_count)
        ]
        add_boiler(harness)
        await set_up_house(harness, 35, BOILER)
        target = {"entity_id": harness.get_entity_id("status", "home")}
        for label, program in (("usual", harness.room.program), ("turned down", lambda time: 12)):
            for room in harness.rooms:
                room.program = program
            await measure_refresh(harness, figures, label)
            await measure_action(harness, figures, label, "get_energy_outlook")
            await measure_action(harness, figures, label, "simulate", plan=_LONGEST_PLAN, **target)
    return figures


def main() -> None:
    """Print the figures of metered rooms, and those of boiler homes by their number of valves."""
    print(pd.Series(asyncio.run(measure_actions())).round(1).to_string())
    table = {f"{count} valves": asyncio.run(measure_boiler_home(count)) for count in (6, 10, 30)}
    print(pd.DataFrame(table).round(1).to_string())


if __name__ == "__main__":
    main()
