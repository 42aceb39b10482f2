"""A home that was stored by the first release opens whole."""

import json
import shutil
from pathlib import Path

import pytest
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    mock_restore_cache_with_extra_data,
)

from homeassistant.core import State
from homeassistant.helpers import entity_registry as er

FIXTURE_DIRECTORY = Path(__file__).parent / "fixtures/version_1_home"


def load_fixture(name):
    return json.loads((FIXTURE_DIRECTORY / f"{name}.json").read_text())


@pytest.mark.parametrize("now", ["2027-01-12T18:00:30+01:00"])
async def test_store_config_and_restored_state_open(harness, entity_registry, issue_registry):
    hass, stored_entry = harness.hass, load_fixture("config_entry")
    shutil.copytree(FIXTURE_DIRECTORY / "store", hass.config.path(".storage/indoor_forecast"))
    (restored,) = load_fixture("restore_state")
    unique_id = f"{stored_entry['subentries'][0]['subentry_id']}-discomfort_expected"
    entity_registry.async_get_or_create(
        "binary_sensor",
        "indoor_forecast",
        unique_id,
        suggested_object_id="living_room_discomfort_expected",
    )
    mock_restore_cache_with_extra_data(
        hass, [(State.from_dict(restored["state"]), restored["extra_data"])]
    )
    harness.room.air, harness.room.setpoint, harness.room.running = 19.0, 21, True
    harness.publish()
    harness.entry = MockConfigEntry(
        **{key: stored_entry[key] for key in ("domain", "title", "data", "entry_id", "version")},
        minor_version=stored_entry["minor_version"],
        subentries_data=stored_entry["subentries"],
    )
    harness.entry.add_to_hass(hass)
    assert await hass.config_entries.async_setup(harness.entry.entry_id)
    assert harness.coordinator.alert.expected
    await harness.settle()

    entities = er.async_entries_for_config_entry(entity_registry, harness.entry.entry_id)
    entity_ids = {entity.unique_id: entity.entity_id for entity in entities}
    assert load_fixture("entity_ids").items() <= entity_ids.items()
    assert not issue_registry.issues
    status = harness.get_state("status").attributes
    assert (status["history_days"], status["trained"]) == (9, "2027-01-12T11:00:00+00:00")
    scored = {target: trial["scored"] for target, trial in status["imported"].items()}
    assert scored["load"] == 6
    assert set(scored) == {"temperature", "load", "comfort"}
    assert harness.get_state("time_constant").state == "65"
    assert harness.get_state("forecast_error").attributes["forecasts"] >= 25
    problem = harness.get_state("problem").attributes
    assert (problem["reason"], problem["since"], problem["expected_temperature"]) == (
        "heating_ineffective",
        "2027-01-12T10:45:00+00:00",
        20.9,
    )
    assert harness.get_state("comfort").attributes["lower"] == 19
    votes = (await harness.call_action("list_votes"))["living_room"]["votes"]
    assert [(vote["person"], vote["vote"]) for vote in votes] == [
        ("person.ada", "too_cold"),
        (None, "just_right"),
    ]
