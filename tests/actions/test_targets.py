from dataclasses import replace
from unittest.mock import patch

import pytest

from homeassistant.exceptions import ServiceValidationError
from tools.harness.house import SimulatedRoom


async def get_error_key(harness, action, **data):
    with pytest.raises(ServiceValidationError) as raised:
        await harness.hass.services.async_call(
            "indoor_forecast", action, data, True, return_response=action != "import_model"
        )
    return raised.value.translation_key


async def test_each_refusal_names_its_cause(harness):
    harness.rooms.append(SimulatedRoom("Study"))
    await harness.populate_history(days=0)
    await harness.set_up(thermostats=None)
    room = {"entity_id": harness.get_entity_id("status")}
    assert await get_error_key(harness, "get_forecast", area_id="attic") == "no_room"
    assert await get_error_key(harness, "import_model", path="/media/a.npz") == "one_room"
    assert (
        await get_error_key(harness, "get_steady_load", outdoor_temperature=0, **room) == "no_plant"
    )
    data = replace(harness.coordinator.data, prediction=None)
    with patch.multiple(harness.coordinator, is_started=False, data=data):
        assert await get_error_key(harness, "get_forecast", **room) == "no_forecast"
        assert await get_error_key(harness, "retrain", **room) == "no_forecast"
    await harness.hass.config_entries.async_unload(harness.entry.entry_id)
    assert await get_error_key(harness, "get_forecast") == "not_loaded"
