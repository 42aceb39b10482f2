"""Run a closed loop in which an automation preheats a simulated room at `preheat_start`.

Its energy is compared with that of the latest fixed start that is on time on as many mornings.
"""

import argparse
import asyncio
from copy import copy
from dataclasses import dataclass
from datetime import datetime, timedelta

import pandas as pd

from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

from .harness.home import HomeHarness
from .harness.house import STEP_SECONDS, SimulatedRoom, SimulatedWeather, get_hour_of_day
from .harness.standalone import create_harness

START_TIME = datetime.fromisoformat("2027-01-12T12:00:00+01:00")
TARGET_HOUR, TARGET_CELSIUS = 7, 21
ON_TIME_CELSIUS = TARGET_CELSIUS - 0.5
MAX_FIXED_LEAD_HOURS = 7


@dataclass(frozen=True)
class DayResult:
    """The outcome of one day, from noon to noon."""

    is_on_time: bool
    kwh: float
    lead_hours: float
    target_time: str = ""
    comfort_lower: float = 0


async def set_up_automation(harness: HomeHarness) -> None:
    """Set the thermostat to the sensor's `temperature` attribute at the sensor's time."""
    sensor = harness.get_entity_id("preheat_start")
    action = {
        "action": "climate.set_temperature",
        "target": {"entity_id": "climate.living_room"},
        "data": {"temperature": f"{{{{ state_attr('{sensor}', 'temperature') }}}}"},
    }
    automation = {"triggers": {"trigger": "time", "at": sensor}, "actions": action}
    assert await async_setup_component(harness.hass, "automation", {"automation": automation})


async def run_day(harness: HomeHarness) -> DayResult:
    """Advance from noon to noon."""
    initial_kwh = harness.room.kwh
    await harness.advance_time(hours=12 + TARGET_HOUR - 0.25)
    sensor, comfort = harness.get_state("preheat_start"), harness.get_state("comfort")
    await harness.advance_time(hours=0.25)
    is_on_time = harness.room.air >= ON_TIME_CELSIUS
    lead = dt_util.now() - (dt_util.parse_datetime(sensor.state) or dt_util.now())
    await harness.advance_time(hours=12 - TARGET_HOUR)
    target_time = dt_util.as_local(datetime.fromisoformat(sensor.attributes["time"]))
    return DayResult(
        is_on_time=is_on_time,
        kwh=harness.room.kwh - initial_kwh,
        lead_hours=round(lead / timedelta(hours=1), 2),
        target_time=target_time.strftime("%H:%M"),
        comfort_lower=comfort.attributes["lower"],
    )


def simulate_fixed_lead(
    room: SimulatedRoom, start: datetime, day_count: int, lead_hours: float
) -> list[DayResult]:
    """Run `room` without Home Assistant, preheating `lead_hours` early each day."""
    results, weather, time = [], SimulatedWeather(), start
    for _ in range(day_count):
        initial_kwh = room.kwh
        for _ in range(86_400 // STEP_SECONDS):
            time += timedelta(seconds=STEP_SECONDS)
            room.step(time, weather)
            if TARGET_HOUR - lead_hours <= get_hour_of_day(time) < TARGET_HOUR:
                room.setpoint = TARGET_CELSIUS
                room.regulate()
            elif get_hour_of_day(time) == TARGET_HOUR:
                is_on_time = room.air >= ON_TIME_CELSIUS
        results.append(DayResult(is_on_time, room.kwh - initial_kwh, lead_hours))
    return results


async def compare_with_fixed_lead(day_count: int) -> None:
    """Print the results of the automation and of the equivalent fixed lead."""
    async with create_harness(START_TIME) as harness:
        await harness.hass.config.async_update(
            latitude=52.1, longitude=5.2, time_zone="Europe/Amsterdam"
        )
        await harness.populate_history(days=10)
        await harness.set_up(meter="sensor.{}_energy")
        await set_up_automation(harness)
        initial_room, start = copy(harness.room), dt_util.now()
        results = pd.DataFrame([await run_day(harness) for _ in range(day_count)])
    halves = ["first half" if day < day_count / 2 else "second half" for day in results.index]
    print(results.groupby(halves).mean(numeric_only=True).round(2).to_string())
    print(f"Target times: {results.target_time.value_counts().to_dict()}")
    on_time_count = results.is_on_time.sum()
    print(f"Automation: on time {on_time_count} of {day_count}, {results.kwh.sum():.1f} kWh")
    for lead_steps in range(4 * MAX_FIXED_LEAD_HOURS + 1):
        lead_hours = lead_steps / 4
        fixed = pd.DataFrame(simulate_fixed_lead(copy(initial_room), start, day_count, lead_hours))
        if fixed.is_on_time.sum() >= on_time_count:
            break
    print(f"{lead_hours} h lead: on time {fixed.is_on_time.sum()}, {fixed.kwh.sum():.1f} kWh")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tools.preheat", description=__doc__)
    parser.add_argument("--days", type=int, default=60)
    asyncio.run(compare_with_fixed_lead(parser.parse_args().days))
