"""`harness` is a Home Assistant with a real recorder, a frozen clock and a simulated house."""

import logging

import pytest

from tools.harness.home import HomeHarness

NOW = "2027-01-12T12:00:00+01:00"

for _name in ("sqlalchemy.engine", "homeassistant.core", "homeassistant.components.recorder"):
    logging.getLogger(_name).setLevel(logging.WARNING)


@pytest.fixture
def recorder_config():
    """Commit rarely: a commit for each state would take most of the tests' time."""
    return {"commit_interval": 30}


@pytest.fixture
def persistent_database():
    """Use a file: an in-memory database cannot be read during an open transaction."""
    return True


@pytest.fixture
def hass_config_dir(tmp_path):
    return str(tmp_path)


@pytest.fixture
def now():
    """Return the clock's start time. Parametrize it for another."""
    return NOW


@pytest.fixture
def frozen(freezer, now):
    freezer.move_to(now)
    return freezer


@pytest.fixture
async def harness_without_recorder(frozen, hass, enable_custom_integrations):
    hass.loop.set_debug(False)
    await hass.config.async_update(
        latitude=52.1, longitude=5.2, time_zone="Europe/Amsterdam", country="NL"
    )
    harness = HomeHarness(hass, frozen)
    yield harness
    if harness.entry and hass.config_entries.async_get_entry(harness.entry.entry_id):
        await hass.config_entries.async_unload(harness.entry.entry_id)


@pytest.fixture
async def harness(frozen, recorder_mock, harness_without_recorder):
    return harness_without_recorder


@pytest.fixture
async def home(harness):
    """Return the harness with three days of history, and its room set up with a meter."""
    await harness.populate_history(days=3)
    await harness.set_up(meter="sensor.{}_energy", windows=["binary_sensor.{}_window"])
    return harness
