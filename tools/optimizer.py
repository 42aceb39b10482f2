"""Close the loop: the follow blueprint runs a simulated home on a time-of-use tariff.

The run has restarts, manual changes and a holiday. A copy of each room keeps its schedule, with the
same weather and manual changes, and is the reference for cost and discomfort.
"""

import argparse
import asyncio
import random
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import pandas as pd

from homeassistant.util import dt as dt_util

from .harness.blueprints import install_automation
from .harness.home import HomeHarness
from .harness.house import STEP_SECONDS, SimulatedRoom, build_daily_schedule
from .harness.standalone import create_harness
from .harness.tariff import TARIFF_ENTITY_ID, get_price, set_up_tariff

START = datetime.fromisoformat("2027-01-12T00:00:00+01:00")
STEP_HOURS = STEP_SECONDS / 3600
TOLERANCE_KELVIN = 0.5
MANUAL_CHANGES_PER_DAY = 0.15
"""For each room."""
RECOVERY_DAYS = 2
"""The days after a holiday that are counted with it, since the building is still warming."""
_RECORDED = {
    "domains": ["climate", "weather"],
    "entity_globs": ["sensor.*_temperature", "sensor.*_energy"],
}
ROOMS = (
    SimulatedRoom("Living room", rated_kw=2.5),
    SimulatedRoom(
        "Office",
        program=build_daily_schedule((8, 20.5), (18, 17)),
        rated_kw=1.5,
        loss_kw_per_k=0.03,
        lag_hours=0.6,
    ),
    SimulatedRoom(
        "Kitchen",
        program=build_daily_schedule((6.5, 20), (9, 17.5), (17, 20), (22.5, 17.5)),
        loss_kw_per_k=0.04,
        sun_kw=0.8,
    ),
)


@dataclass(frozen=True)
class Scenario:
    """Times are in days from `START`."""

    day_count: float
    holiday: tuple[float, float]
    restart_interval_days: float
    history_days: float = 10


async def run_scenario(harness: HomeHarness, scenario: Scenario) -> pd.DataFrame:
    """Run `harness.rooms` under the blueprint, and return a row for each room and step."""
    await set_up_tariff(harness.hass)
    await harness.populate_history(days=scenario.history_days)
    await harness.set_up({"price": TARIFF_ENTITY_ID}, meter="sensor.{}_energy")
    indices = range(len(harness.rooms))
    sensors = [harness.get_entity_id("recommended_setpoint", index) for index in indices]
    await install_automation(harness.hass, "follow_recommendation", rooms=sensors)

    references, rng, rows = list(map(copy, harness.rooms)), random.Random(0), []
    start, steps_per_day = dt_util.now(), round(24 / STEP_HOURS)
    departure, arrival = (round(day * steps_per_day) for day in scenario.holiday)
    for step in range(1, round(scenario.day_count * steps_per_day) + 1):
        await harness.advance_time(hours=STEP_HOURS)
        time, is_away = start + timedelta(seconds=step * STEP_SECONDS), departure <= step < arrival
        for index, room, reference in zip(indices, harness.rooms, references, strict=True):
            reference.step(time, harness.outdoors)
            if not is_away and rng.random() < MANUAL_CHANGES_PER_DAY / steps_per_day:
                await _apply_manual_change(harness, room, reference, room.program(time) + 1.5)
            rows.append(
                {
                    "day": step / steps_per_day,
                    "room": room.name,
                    "price": get_price(time - timedelta(seconds=1)),
                    "scheduled": room.program(time),
                    "setpoint": room.setpoint,
                    "temperature": room.air,
                    "reference_temperature": reference.air,
                    "kwh": room.kwh,
                    "reference_kwh": reference.kwh,
                    "total_saving": harness.get_state("total_saving", index).state,
                }
            )
        if step == departure:
            await _set_return(harness, start + timedelta(seconds=arrival * STEP_SECONDS))
        if step % round(scenario.restart_interval_days * steps_per_day) == 0:
            await harness.reload()
        if step % 24 == 0:
            await harness.flush_recorder()
    return pd.DataFrame(rows)


async def _apply_manual_change(
    harness: HomeHarness, room: SimulatedRoom, reference: SimulatedRoom, setpoint: float
) -> None:
    for changed in (room, reference):
        changed.setpoint = setpoint
        changed.regulate()
    harness.publish()
    await harness.settle()


async def _set_return(harness: HomeHarness, time: datetime) -> None:
    data = {"entity_id": harness.get_entity_id("away_until", "home"), "datetime": time}
    await harness.hass.services.async_call("datetime", "set_value", data, blocking=True)
    await harness.settle()


def summarize_steps(steps: pd.DataFrame, get_period: Callable[[float], str]) -> pd.DataFrame:
    """Return the home's figures for each period that `get_period` assigns the days to."""
    steps = steps.assign(total_saving=pd.to_numeric(steps["total_saving"], errors="coerce"))
    changes = steps.groupby("room")[["kwh", "reference_kwh", "total_saving", "setpoint"]].diff()

    def compute_shortfall(column: str) -> pd.Series:
        return (steps["scheduled"] - TOLERANCE_KELVIN - steps[column]).clip(lower=0) * STEP_HOURS

    sums = (
        pd.DataFrame(
            {
                "room_days": STEP_HOURS / 24,
                "cost": changes["kwh"] * steps["price"],
                "reference_cost": changes["reference_kwh"] * steps["price"],
                "stated_saving": changes["total_saving"],
                "discomfort": compute_shortfall("temperature"),
                "reference_discomfort": compute_shortfall("reference_temperature"),
                "changes": changes["setpoint"].abs() > 0,
            }
        )
        .groupby(steps["day"].map(get_period), sort=False)
        .sum()
    )
    per_room_day = ["discomfort", "reference_discomfort", "changes"]
    return (
        sums[per_room_day]
        .div(sums["room_days"], axis=0)
        .assign(
            saving=1 - sums["cost"] / sums["reference_cost"],
            stated_saving=sums["stated_saving"] / sums["reference_cost"],
        )
    )


def find_schedule_drift(harness: HomeHarness) -> float:
    """Return the share of the week in which a comfort schedule differs from the room's program."""
    times = [START - timedelta(days=START.weekday(), minutes=-15 * step) for step in range(672)]
    differences = [
        setpoint != room.program(time)
        for room, coordinator in zip(harness.rooms, harness.entry.runtime_data.rooms, strict=True)
        for time, (setpoint, _) in zip(times, coordinator.data.recommendation.week, strict=True)
    ]
    return sum(differences) / len(differences)


async def print_report(day_count: int) -> None:
    """Run the home for `day_count` days, with a holiday of an eighth of them in the middle."""
    departure = round(day_count * 0.43) + 10 / 24
    arrival = departure + day_count // 8 + 7 / 24
    scenario = Scenario(day_count, (departure, arrival), restart_interval_days=4.3)
    async with create_harness(START, include=_RECORDED) as harness:
        await harness.hass.config.async_update(
            latitude=52.1, longitude=5.2, time_zone="Europe/Amsterdam"
        )
        harness.rooms = [replace(room) for room in ROOMS]
        steps = await run_scenario(harness, scenario)
        drift = find_schedule_drift(harness)

    def get_period(day: float) -> str:
        is_holiday = departure <= day < arrival + RECOVERY_DAYS
        return "holiday" if is_holiday else "before" if day < departure else "after"

    print("Discomfort is in K·h and changes are counted per room and day.")
    print(summarize_steps(steps, get_period).round(3).to_string())
    on_return = steps[steps["day"] >= arrival - 1e-6].groupby("room").first()
    print(f"On return: {on_return[['temperature', 'scheduled']].round(1).to_dict('index')}")
    print(f"Comfort schedule drifted in {drift:.1%} of the week.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tools.optimizer", description=__doc__)
    parser.add_argument("--days", type=int, default=60)
    asyncio.run(print_report(parser.parse_args().days))
