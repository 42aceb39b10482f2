"""Restarts, outages and failures."""

import errno
import logging
import tracemalloc
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

from custom_components.indoor_forecast.model.forecasting import evaluation
from custom_components.indoor_forecast.model.forecasting.pipeline import ForecastContext
from homeassistant.components.recorder import get_instance
from homeassistant.components.recorder.db_schema import RecorderRuns
from homeassistant.helpers.recorder import session_scope
from homeassistant.util import dt as dt_util
from tools.harness.house import SimulatedRoom


def list_warnings(caplog):
    return [
        record.message
        for record in caplog.records
        if record.levelno >= logging.WARNING and "custom integration" not in record.message
        if record.name not in ("asyncio", "aiohttp_fast_zlib")
    ]


def list_stored_files(harness):
    return sorted(Path(harness.hass.config.path(".storage/indoor_forecast")).rglob("*.*"))


async def test_sources_that_come_late_are_served_at_once(home, caplog):
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    for entity_id in home.build_states(dt_util.now()):
        home.hass.states.async_remove(entity_id)
    home.freezer.tick(timedelta(hours=2))
    await home.reload()
    assert home.get_state("status").state == "no_temperature"
    home.publish()
    await home.settle()
    assert home.get_state("status").state == "learning"
    assert home.get_state("status").attributes["trained"] == "2027-01-12T11:00:00+00:00"
    assert not list_warnings(caplog)


@pytest.mark.parametrize("recorder_config", [{"exclude": {"domains": ["sensor", "climate"]}}])
async def test_an_entity_that_is_not_recorded_starts_from_now(harness):
    await harness.populate_history(days=1)
    await harness.set_up()
    assert harness.get_state("status").attributes["history_days"] == 0
    assert (await harness.get_forecast())[0] == pytest.approx(harness.room.air, abs=1)


async def test_without_a_recorder_history_grows_and_is_kept(harness_without_recorder, caplog):
    harness = harness_without_recorder
    await harness.populate_history(days=1)
    await harness.set_up()
    await harness.advance_time(hours=5)
    await harness.reload()
    assert harness.get_state("status").attributes["history_days"] == 0.2
    assert np.isfinite((await harness.coordinator.async_load_readings()).heating[1:]).all()
    assert not list_warnings(caplog)


async def test_a_million_recorded_states_are_read_in_bounded_memory(harness, caplog):
    await harness.populate_history(days=0)
    await harness.insert_states(1_000_000)
    tracemalloc.start()
    await harness.set_up()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert harness.coordinator.data.history_days > 9.9
    assert peak < 100e6
    assert not list_warnings(caplog)


async def test_a_gap_is_backfilled_from_the_recorder(home):
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    await home.advance_time(hours=12)
    await home.reload()
    readings = await home.coordinator.async_load_readings()
    assert len(readings) == 3.5 * 96 + 1
    assert np.isfinite([readings.indoor_temperature[1:], readings.hvac_power[1:]]).all()


async def test_a_week_of_being_down_is_not_bridged(home):
    await home.hass.config_entries.async_unload(home.entry.entry_id)
    await home.flush_recorder()
    home.freezer.tick(timedelta(days=7))

    def restart():
        with session_scope(hass=home.hass) as session:
            session.add(RecorderRuns(start=dt_util.utcnow() - timedelta(seconds=1)))

    await get_instance(home.hass).async_add_executor_job(restart)
    await home.advance_time(hours=0.25)
    await home.reload()
    readings = await home.coordinator.async_load_readings()
    for column in (readings.indoor_temperature, readings.heating, readings.hvac_power):
        assert np.isnan(column[-660:-5]).all()
    assert home.get_state("temperature_1h").state != "unavailable"


@pytest.mark.parametrize("days", [7, 3650, -2])
async def test_a_clock_that_jumps_bridges_and_erases_nothing(home, days):
    home.freezer.tick(timedelta(days=days))
    await home.settle()
    await home.advance_time(hours=0.5)
    assert 3 <= home.coordinator.data.history_days < 3.1
    assert home.get_state("temperature_1h").state != "unavailable"


async def test_files_that_are_truncated_are_quarantined(harness_without_recorder, issue_registry):
    harness = harness_without_recorder
    await harness.populate_history(days=0)
    await harness.set_up()
    await harness.advance_time(hours=5)
    await harness.hass.config_entries.async_unload(harness.entry.entry_id)
    truncated = [file for file in list_stored_files(harness) if file.suffix == ".npz"]
    for file in truncated:
        file.write_bytes(file.read_bytes()[:200])
    await harness.reload()
    assert harness.coordinator.data.history_days >= 4 / 24
    quarantined = [file for file in list_stored_files(harness) if "damaged" in file.name]
    assert [file.stat().st_size for file in quarantined] == [200] * len(truncated)
    assert {issue.translation_key for issue in issue_registry.issues.values()} == {"damaged_store"}


async def test_a_full_disk_loses_nothing(home, issue_registry):
    def read_files():
        return {
            file: file.read_bytes() for file in list_stored_files(home) if file.suffix != ".draft"
        }

    before = read_files()
    with patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        await home.advance_time(hours=1)
    assert read_files() == before
    assert {issue.translation_key for issue in issue_registry.issues.values()} == {"cannot_save"}
    assert home.get_state("status").state == "learning"
    await home.advance_time(hours=1)
    assert read_files() != before
    assert not issue_registry.issues


async def test_a_store_from_a_newer_release_is_left_untouched(home, issue_registry):
    with patch("custom_components.indoor_forecast.storage.array_store.VERSION", 2):
        await home.advance_time(hours=1)
        await home.hass.config_entries.async_unload(home.entry.entry_id)
    before = {file: file.read_bytes() for file in list_stored_files(home)}
    await home.reload()
    await home.advance_time(hours=1)
    assert {file: file.read_bytes() for file in list_stored_files(home)} == before
    assert {issue.translation_key for issue in issue_registry.issues.values()} == {"newer_store"}
    assert home.get_state("temperature_1h").state != "unavailable"


@pytest.mark.parametrize("spoiled", ["new", "old"])
async def test_a_retrain_is_kept_only_if_it_is_not_worse(harness, spoiled):
    await harness.populate_history(days=7)
    await harness.set_up()
    old, original = harness.coordinator.model_manager.model, evaluation.forecast_room

    def forecast(model, *inputs):
        result = original(model, *inputs)
        wrong = (model is old) == (spoiled == "old")
        return replace(result, temperature=result.temperature + 2 * wrong)

    with patch.object(evaluation, "forecast_room", forecast):
        response = (await harness.call_action("retrain"))["living_room"]
    assert (
        response["kept"]
        == (response["error_after"] < response["error_before"])
        == (spoiled == "old")
    )
    assert (harness.coordinator.model_manager.model is old) == (spoiled == "new")


async def test_a_forecast_that_is_wrong_for_days_widens_and_says_so(home):
    assert home.get_state("forecast_error").attributes["source"] == "replay"
    original = ForecastContext.forecast

    def forecast_with_bias(*inputs):
        result = original(*inputs)
        return replace(
            result, temperature=(t := result.temperature + 1.5), lower=t - 0.3, upper=t + 0.3
        )

    with patch.object(ForecastContext, "forecast", forecast_with_bias):
        await home.advance_time(hours=52)
    error = home.get_state("forecast_error")
    assert error.attributes["source"] == "live"
    assert float(error.state) == pytest.approx(1.5, abs=0.4)
    band = home.get_state("temperature_3h").attributes
    assert band["upper"] - band["lower"] > 1.5


async def test_one_failing_room_leaves_the_others_running(harness):
    harness.rooms.append(SimulatedRoom("Study"))
    await harness.populate_history(days=1)
    await harness.set_up()
    with patch.object(
        harness.coordinator.collector, "get_current_values", side_effect=RuntimeError
    ):
        await harness.advance_time(hours=0.25)
        assert harness.get_state("status").state == "error"
        assert list(await harness.call_action("get_forecast")) == ["study"]
    await harness.advance_time(hours=0.25)
    assert harness.get_state("status").state == "learning"
