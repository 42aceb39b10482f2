"""The stored history after gaps, clock jumps, purges and changes of entities."""

from datetime import timedelta
from unittest.mock import patch

import numpy as np
import pytest
from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from custom_components.indoor_forecast.sources import recorder
from custom_components.indoor_forecast.sources.roles import Source
from homeassistant.components.recorder import get_instance
from homeassistant.util import dt as dt_util
from tools.harness.home import CELSIUS
from tools.harness.house import SimulatedRoom, build_daily_schedule

SENSOR, METER = "sensor.living_room_temperature", "sensor.living_room_energy"
DATABASE_LOCKED = OperationalError("SELECT", None, Exception("database is locked"))


async def update_room(harness, **changes):
    await harness.flush_recorder()
    (subentry, *_) = harness.entry.subentries.values()
    data = {key: value for key, value in (dict(subentry.data) | changes).items() if value}
    harness.hass.config_entries.async_update_subentry(harness.entry, subentry, data=data)
    await harness.settle()


def delete_states(hass, age):
    cutoff = (dt_util.utcnow() - age).timestamp()
    with get_instance(hass).engine.begin() as connection:
        connection.execute(text("UPDATE states SET old_state_id = NULL"))
        connection.execute(text("DELETE FROM states WHERE last_updated_ts < :t"), {"t": cutoff})


async def purge(harness, age):
    await harness.flush_recorder()
    await get_instance(harness.hass).async_add_executor_job(delete_states, harness.hass, age)


async def test_a_failed_backfill_is_retried(harness):
    await harness.populate_history(days=1)
    with patch.object(recorder, "session_scope", side_effect=DATABASE_LOCKED):
        await harness.set_up()
    assert harness.get_state("status").attributes["history_days"] == 0
    await harness.advance_time(hours=0.25)
    assert harness.get_state("status").attributes["history_days"] == 1


async def test_a_gap_before_stored_steps_is_filled_on_the_next_load(harness):
    await harness.populate_history(days=2)
    with patch.object(recorder, "session_scope", side_effect=DATABASE_LOCKED):
        await harness.set_up()
        await harness.advance_time(hours=0.5)
    await harness.reload()
    assert harness.get_state("status").attributes["history_days"] == 2


@pytest.mark.parametrize("days", [2, 3650])
async def test_loading_after_the_clock_jumped_forward_invents_and_erases_nothing(harness, days):
    await harness.populate_history(days=1)
    await harness.set_up()
    await harness.hass.config_entries.async_unload(harness.entry.entry_id)
    harness.freezer.tick(timedelta(days=days))
    await harness.reload()
    assert harness.coordinator.data.history_days == pytest.approx(1, abs=0.03)
    assert harness.get_state("temperature_1h").state != "unavailable"


async def test_a_constant_state_is_still_recorded_after_the_clock_jumped_back(harness):
    await harness.populate_history(days=0.25)
    await harness.set_up(windows=["binary_sensor.{}_window"])
    harness.freezer.tick(timedelta(days=-2))
    await harness.coordinator.collector.async_resample()
    harness.freezer.tick(timedelta(minutes=30))
    await harness.coordinator.collector.async_resample()
    assert (await harness.coordinator.async_load_readings()).window_open[-1] == 0


async def test_a_purge_between_two_chunks_is_not_bridged(harness):
    await harness.populate_history(days=2)
    await harness.flush_recorder()
    parse, call_count = Source.parse, 0

    def parse_and_purge(*arguments):
        nonlocal call_count
        if (call_count := call_count + 1) == 20:
            delete_states(harness.hass, timedelta(hours=42))
        return parse(*arguments)

    now = dt_util.utcnow().timestamp()
    with patch.object(recorder, "_CHUNK_SIZE", 20), patch.object(Source, "parse", parse_and_purge):
        series = await recorder.async_read_states(harness.hass, Source("temperature", SENSOR), 0)
    assert np.isnan(series.sample([now - 42.5 * 3600])).all()
    assert np.isfinite(series.sample([now - 30 * 3600])).all()


@pytest.mark.parametrize(
    ("role", "wrong", "right", "column"),
    [
        ("temperature", "sensor.cellar_temperature", SENSOR, "indoor_temperature"),
        ("meter", "sensor.cellar_energy", METER, "hvac_power"),
    ],
)
async def test_a_corrected_entity_replaces_all_history_of_the_wrong_one(
    harness, role, wrong, right, column
):
    cellar = SimulatedRoom("Cellar", build_daily_schedule((0, 12)), air=12, structure=12)
    harness.rooms.append(cellar)
    await harness.populate_history(days=2)
    harness.rooms.remove(cellar)
    await harness.set_up(thermostats=None, **{role: wrong})
    trained_at = harness.coordinator.data.trained_at
    await purge(harness, timedelta(days=1))
    harness.freezer.tick(5)
    await update_room(harness, **{role: right})

    values = (await harness.coordinator.async_load_readings()).columns[column]
    assert np.isnan(values[:-97]).all()
    assert np.nanmean(values) > {"temperature": 18, "meter": 0.4}[role]
    assert harness.coordinator.data.trained_at > trained_at


@pytest.mark.parametrize("overlap_hours", [0, 12])
async def test_a_swapped_sensor_keeps_the_history(harness, overlap_hours):
    installed = dt_util.utcnow() - timedelta(hours=overlap_hours)

    def add_new_sensor(time, states):
        if time >= installed:
            states["sensor.new"] = states[SENSOR][0] + 0.3, CELSIUS

    harness.state_filter = add_new_sensor
    await harness.populate_history(days=2)
    await harness.set_up(thermostats=None)
    trained_at = harness.coordinator.data.trained_at
    await purge(harness, timedelta(days=1))
    await update_room(harness, temperature="sensor.new")
    assert harness.get_state("status").attributes["history_days"] == 2
    assert harness.coordinator.data.trained_at == trained_at


async def test_a_removed_sensor_or_meter_no_longer_drives_the_forecast(harness):
    harness.state_filter = lambda _, states: states.update(
        {SENSOR: (states[SENSOR][0] - 3, CELSIUS)}
    )
    await harness.populate_history(days=1)
    await harness.set_up(meter=METER, rated_power=1)
    await update_room(harness, temperature=None, meter=None)
    readings = await harness.coordinator.async_load_readings()
    assert readings.indoor_temperature[-8:] == pytest.approx(21, abs=0.6)
    assert np.nanmax(readings.hvac_power) == 1


async def test_leaving_seconds_late_does_not_occupy_the_next_step(harness):
    await harness.populate_history(days=0.25)
    hour_ago = dt_util.utcnow().timestamp() - 3600
    changes = [(-3600, "on"), (2, "off"), (1805, "on"), (1835, "off")]
    for seconds, state in changes:
        harness.hass.states.async_set("binary_sensor.motion", state, timestamp=hour_ago + seconds)
    await harness.flush_recorder()
    await harness.set_up(occupancy=["binary_sensor.motion"])
    occupied = (await harness.coordinator.async_load_readings()).occupied
    assert occupied[-5:] == pytest.approx([1, 0, 0, 30 / 900, 0], abs=1e-3)
