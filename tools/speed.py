"""Measure time and memory through Home Assistant's own calls. Times are CPU time."""

import argparse
import asyncio
import gc
import sqlite3
import time
import tracemalloc
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from pytest_homeassistant_custom_component.common import MockUser

from custom_components.indoor_forecast.helpers.clock import floor_to_step, get_timestamp
from custom_components.indoor_forecast.model.core.constants import STEPS_PER_DAY
from custom_components.indoor_forecast.serializers import card
from custom_components.indoor_forecast.storage.array_store import ArrayStore

from .harness.home import HomeHarness
from .harness.house import SimulatedRoom
from .harness.standalone import create_harness

NOW = datetime(2027, 1, 12, 11, tzinfo=UTC)
INPUTS = {
    "meter": "sensor.{}_energy",
    "windows": ["binary_sensor.{}_window"],
    "occupancy": ["binary_sensor.{}_presence"],
}
ACTIONS = {
    "get_forecast": {},
    "simulate": {"plan": [{"temperature": "off"}, {"at": "20:00", "temperature": 21}]},
    "plan_preheat": {"temperature": 21, "time": "07:00"},
    "get_steady_load": {"outdoor_temperature": -10},
    "retrain": {},
}

type Figures = dict[str, float]


@contextmanager
def measure_time(figures: Figures, name: str, repeats: int = 1) -> Iterator[None]:
    started = time.process_time()
    yield
    figures[f"{name}, ms"] = 1000 * (time.process_time() - started) / repeats


@contextmanager
def measure_loop_blocking(figures: Figures) -> Iterator[None]:
    run, durations = asyncio.Handle._run, [0.0]

    def run_timed(handle: asyncio.Handle) -> None:
        started = time.thread_time()
        run(handle)
        durations.append(time.thread_time() - started)

    with patch.object(asyncio.Handle, "_run", run_timed):
        yield
    figures["longest hold of the event loop, ms"] = 1000 * max(durations)


@asynccontextmanager
async def create_settled_home(rooms: int, days: int) -> AsyncIterator[HomeHarness]:
    """Create rooms whose stores repeat a simulated week, and record only their entities."""
    async with create_harness(NOW) as harness:
        await harness.populate_history(days=7)
        await harness.set_up(**INPUTS)
        room, end = harness.room, floor_to_step(NOW.timestamp())
        weeks = [
            each.store.history.read_window(end, 7 * STEPS_PER_DAY)
            for each in (harness.entry.runtime_data.plant, harness.coordinator)
        ]
    sources = ["climate.*", "weather.*", "*_energy", "*_temperature", "*_presence", "*_window"]
    globs = [glob if "." in glob else f"*.{glob}" for glob in sources]
    async with create_harness(NOW, exclude={"entity_globs": globs}) as harness:
        harness.rooms = [
            SimulatedRoom(
                **{**vars(room), "name": f"Room {number}", "air": room.air + number / 500}
            )
            for number in range(rooms)
        ]
        harness.publish()
        home = (await harness.set_up(**INPUTS)).runtime_data
        for each in (home.plant, *home.rooms):
            week = weeks[each is not home.plant]
            tiled = {
                name: np.resize(rows[::-1], days * STEPS_PER_DAY)[::-1]
                for name, rows in week.items()
            }
            each.store.history.put(end, tiled)
        for each in home.rooms:
            await each.model_manager.async_train_from_scratch()
        yield harness


async def measure_calls(rooms: int, days: int) -> Figures:
    figures: Figures = {}
    async with create_settled_home(rooms, days) as harness:
        entries, entry_id = harness.hass.config_entries, harness.entry.entry_id
        await entries.async_unload(entry_id)
        await harness.flush_recorder()
        with measure_loop_blocking(figures):
            with measure_time(figures, "start, until every room has a forecast"):
                with measure_time(figures, "added to the start"):
                    await entries.async_setup(entry_id)
                await harness.settle(0)
            await harness.advance_time(hours=0.25)
            with measure_time(figures, "refresh of all rooms", repeats=2):
                await harness.advance_time(hours=0.5)
            for action, data in ACTIONS.items():
                data = {**data, "entity_id": harness.get_entity_id("status")}
                with measure_time(figures, f"{action}, one room", repeats=3):
                    for _ in range(3):
                        await harness.call_action(action, **data)
            with measure_time(figures, "get_forecast, all rooms"):
                await harness.call_action("get_forecast")
            with measure_time(figures, "the card's data, one room"):
                card.serialize_detail(harness.coordinator, MockUser(is_owner=True))
            with measure_time(figures, "the card's data, all rooms"):
                list(map(card.serialize_summary, harness.entry.runtime_data.rooms))

        await entries.async_unload(entry_id)
        tracemalloc.start()
        await entries.async_setup(entry_id)
        await harness.settle(0)
        figures["memory, MB"] = tracemalloc.get_traced_memory()[0] / 1e6
        tracemalloc.stop()
    return figures


async def measure_disk_writes(rooms: int = 10) -> Figures:
    """Measure what a day writes."""
    written, write = [], ArrayStore.write

    def write_counted(store: ArrayStore, name: str, arrays: dict) -> None:
        write(store, name, arrays)
        written.append((store.path / f"{name}.npz").stat().st_size)

    async with create_settled_home(rooms, 400) as harness:

        async def count_recorded_bytes() -> int:
            await harness.flush_recorder()
            with closing(sqlite3.connect(harness.hass.config.path("home-assistant_v2.db"))) as db:
                return db.execute("SELECT sum(pgsize - unused) FROM dbstat").fetchone()[0]

        await harness.reload()
        before = await count_recorded_bytes()
        with patch.object(ArrayStore, "write", write_counted):
            await harness.advance_time(hours=24)
        files = Path(harness.coordinator.store.files.path).iterdir()
        return {
            f"added to the recorder by {rooms} rooms, MB a day": (
                await count_recorded_bytes() - before
            )
            / 1e6,
            "written for a room, MB a day": sum(written) / rooms / 1e6,
            "a room's store, MB": sum(file.stat().st_size for file in files) / 1e6,
        }


async def measure_memory_growth() -> Figures:
    """Simulate half a day with a refit per week, and write the rest into the history."""
    figures: Figures = {}
    async with create_settled_home(1, 400) as harness:
        rooms = harness.entry.runtime_data.plant, harness.coordinator
        weeks = [
            room.store.history.read_window(floor_to_step(NOW.timestamp()), 7 * STEPS_PER_DAY)
            for room in rooms
        ]
        tracemalloc.start()
        await harness.reload()
        rooms = harness.entry.runtime_data.plant, harness.coordinator
        for week in range(1, 53):
            harness.freezer.tick(timedelta(days=6.5))
            await harness.advance_time(hours=0.25)
            for room, columns in zip(rooms, weeks, strict=True):
                room.store.history.put(floor_to_step(get_timestamp()), columns)
            await harness.advance_time(hours=11.75)
            await harness.flush_recorder()
            if week % 13 == 0:
                gc.collect()
                figures[f"memory after {week} weeks, MB"] = tracemalloc.get_traced_memory()[0] / 1e6
        tracemalloc.stop()
    return figures


async def measure_backfill(states: int = 1_000_000) -> Figures:
    figures: Figures = {}
    async with create_harness(NOW) as harness:
        await harness.populate_history(days=0)
        await harness.insert_states(states)
        with measure_time(figures, f"set-up on {states:,} recorded states"):
            await harness.set_up()
        assert harness.coordinator.data.history_days > 9.9
        await harness.hass.config_entries.async_remove(harness.entry.entry_id)
        tracemalloc.start()
        await harness.set_up()
        figures["its peak memory, MB"] = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
    return figures


async def measure_first_setup(room_count: int = 60) -> Figures:
    """Measure a set-up that has to register every device and entity."""
    figures: Figures = {}
    async with create_harness(NOW) as harness:
        harness.rooms = [SimulatedRoom(f"Room {number}") for number in range(room_count)]
        await harness.populate_history(days=0)
        with measure_loop_blocking(figures), measure_time(figures, f"set-up of {room_count} rooms"):
            await harness.set_up(**INPUTS)
    return figures


def main() -> None:
    parts = {
        "wear": measure_disk_writes,
        "year": measure_memory_growth,
        "backfill": measure_backfill,
        "setup": measure_first_setup,
    }
    parser = argparse.ArgumentParser("python -m tools.speed", description=__doc__)
    parser.add_argument("part", choices=["calls", *parts])
    parser.add_argument("--rooms", type=int, nargs="+", default=[1, 10, 100])
    parser.add_argument("--days", type=int, nargs="+", default=[10, 400])
    options = parser.parse_args()
    if options.part == "calls":
        table = {
            f"{rooms} x {days} d": asyncio.run(measure_calls(rooms, days))
            for rooms in options.rooms
            for days in options.days
        }
    else:
        table = {"": asyncio.run(parts[options.part]())}
    print(pd.DataFrame(table).round(2).to_string())


if __name__ == "__main__":
    main()
