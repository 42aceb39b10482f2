"""Failures, reloads and bursts of calls lose no data and do not stop the update cycle."""

import asyncio
import errno
import threading
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.indoor_forecast.runtime import model_manager
from custom_components.indoor_forecast.sources.price_provider import PriceProvider
from custom_components.indoor_forecast.storage.array_store import ArrayStore
from custom_components.indoor_forecast.storage.history import History
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util
from tools.harness.house import SimulatedRoom

DOMAIN = "indoor_forecast"


@pytest.fixture
async def new_home(harness):
    await harness.populate_history(days=0.2)
    await harness.set_up()
    return harness


async def record_vote(hass, person):
    hass.states.async_set(person, "home")
    await hass.services.async_call(
        DOMAIN, "record_vote", {"vote": "too_cold", "person": person}, blocking=True
    )


async def get_origin(harness):
    return (await harness.get_forecast("datetime", interval=15))[0]


async def test_a_failing_price_source_does_not_stop_the_cycle(new_home):
    origin = await get_origin(new_home)
    with patch.object(PriceProvider, "async_update", autospec=True, side_effect=KeyError):
        await new_home.advance_time(hours=0.25)
    assert await get_origin(new_home) > origin


async def test_the_cycle_continues_after_the_clock_is_set_back(new_home):
    get_time = dt_util.utcnow
    with patch.object(dt_util, "utcnow", lambda: get_time() - timedelta(hours=2)):
        for _ in range(2):
            await new_home.settle(900)
        origin = new_home.coordinator.data.prediction.forecast.origin
        assert 0 <= dt_util.utcnow().timestamp() - origin < 900


async def test_a_failed_load_is_retried_and_overwrites_nothing(new_home):
    history_days = new_home.coordinator.data.history_days
    with patch.object(History, "load", side_effect=OSError(errno.EIO, "I/O error")):
        await new_home.reload()
    assert new_home.get_state("status").state == "error"
    await new_home.advance_time(hours=0.25)
    assert new_home.get_state("status").state == "learning"
    assert new_home.coordinator.data.history_days >= history_days


async def test_a_model_that_could_not_be_saved_is_saved_later(new_home):
    await new_home.advance_time(hours=0.25)
    with patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        await new_home.call_action("retrain")
    trained = new_home.get_state("status").attributes["trained"]
    await new_home.advance_time(hours=0.75)
    await new_home.reload()
    assert new_home.get_state("status").attributes["trained"] == trained


async def test_a_host_that_was_off_at_night_refits_in_the_morning(new_home):
    trained = new_home.get_state("status").attributes["trained"]
    await new_home.hass.config_entries.async_unload(new_home.entry.entry_id)
    new_home.freezer.tick(timedelta(hours=20))
    new_home.publish()
    await new_home.reload()
    assert new_home.get_state("status").attributes["trained"] > trained


async def test_every_confirmed_vote_survives_a_concurrent_reload(new_home):
    hass, people = new_home.hass, [f"person.voter_{index}" for index in range(10)]
    votes = [asyncio.create_task(record_vote(hass, person)) for person in people]
    await asyncio.wait(votes, return_when=asyncio.FIRST_COMPLETED)
    await hass.config_entries.async_reload(new_home.entry.entry_id)
    errors = await asyncio.gather(*votes, return_exceptions=True)
    assert all(error is None or isinstance(error, HomeAssistantError) for error in errors)
    confirmed = {person for person, error in zip(people, errors, strict=True) if error is None}
    stored = (await new_home.call_action("list_votes"))["living_room"]["votes"]
    assert {vote["person"] for vote in stored} == confirmed != set()


async def test_erasing_during_start_up_erases(new_home):
    await record_vote(new_home.hass, "person.ada")
    with patch.object(History, "load", side_effect=OSError):
        await new_home.reload()
        response = await new_home.call_action("erase_votes", person="person.ada")
    assert response["living_room"]["erased"] == 1
    await new_home.reload()
    assert (await new_home.call_action("list_votes"))["living_room"]["votes"] == []


async def test_a_write_in_flight_leaves_no_file_after_removal(new_home):
    hass, write = new_home.hass, ArrayStore.write
    has_started, may_finish = threading.Event(), threading.Event()

    def write_slowly(store, name, arrays):
        if name == "votes":
            has_started.set()
            may_finish.wait()
        write(store, name, arrays)

    with patch.object(ArrayStore, "write", write_slowly):
        votes = [asyncio.create_task(record_vote(hass, f"person.{name}")) for name in ("a", "b")]
        await hass.async_add_executor_job(has_started.wait)
        removal = asyncio.create_task(hass.config_entries.async_remove(new_home.entry.entry_id))
        for _ in range(100):
            await asyncio.sleep(0)
        may_finish.set()
        await asyncio.gather(removal, *votes, return_exceptions=True)
    await new_home.settle()
    assert not list(Path(hass.config.path(".storage", DOMAIN)).iterdir())


async def test_concurrent_retrains_share_one_fit(new_home):
    retrain = model_manager.retrain_room_model
    with patch.object(model_manager, "retrain_room_model", wraps=retrain) as spy:
        responses = await asyncio.gather(*(new_home.call_action("retrain") for _ in range(200)))
    assert spy.call_count == 1
    assert all(response["living_room"]["kept"] for response in responses)


async def test_a_fault_is_not_learned_but_leaves_the_measured_history_intact(harness):
    await harness.populate_history(days=9)
    await harness.set_up()
    harness.room.broken = True
    await harness.advance_time(hours=3)
    assert harness.get_state("problem").state == "on"
    learned = await harness.coordinator.async_load_readings()
    measured = await harness.coordinator.async_load_readings(mask_faults=False)
    assert np.isnan(learned.indoor_temperature[-8:]).all()
    assert np.isfinite(measured.indoor_temperature[-8:]).all()


async def test_a_price_update_does_not_cancel_the_refresh_for_a_new_setpoint(new_home):
    new_home.room.setpoint = 12
    new_home.publish()
    await new_home.hass.async_block_till_done()
    new_home.coordinator.async_publish_prices()
    await new_home.settle()
    assert (await new_home.get_forecast("heat_setpoint", interval=15))[0] == 12


async def test_a_home_total_is_written_once_per_refresh(harness):
    harness.rooms = [SimulatedRoom(f"Room {index}", rated_kw=2 + index) for index in range(3)]
    await harness.populate_history(days=0.2)
    await harness.set_up({"base_price": 5}, meter="sensor.{}_energy")
    await harness.advance_time(hours=0.25)
    entity_id = harness.get_entity_id("cost_next_24h", "home")
    events = async_capture_events(harness.hass, "state_changed")
    await harness.advance_time(hours=0.25)
    assert [event.data["entity_id"] for event in events].count(entity_id) == 1
