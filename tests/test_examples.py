"""Run every YAML example in the manual. card/tests runs the examples of cards."""

import logging
import re

import numpy as np
import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from homeassistant.components.conversation import async_converse
from homeassistant.core import Context
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.script import Script, async_validate_actions_config
from homeassistant.helpers.template import Template
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from indoor_forecast_model.imported.file import serialize_model
from indoor_forecast_model.imported.model import ImportedModel, Target
from indoor_forecast_model.imported.predictors import Linear
from indoor_forecast_model.imported.row_features import Scaler
from tools.examples import load_examples

ENTITY_ID = re.compile(r"\b(?:sensor|binary_sensor|button|climate)\.living_room\w*")
CARDS = ("custom:indoor-forecast-card", "custom:apexcharts-card")


def find_example(text):
    (found,) = (example for _, example in load_examples() if text in str(example))
    return found


@pytest.fixture
def expected_lingering_timers():
    """Allow the timers of the examples' time triggers."""
    return True


@pytest.fixture
def notifications(hass, harness):
    return async_mock_service(hass, "persistent_notification", "create")


async def install_automations(hass, *automations):
    assert await async_setup_component(hass, "automation", {"automation": list(automations)})
    await hass.async_block_till_done()
    assert [state.state for state in hass.states.async_all("automation")] == ["on"] * len(
        automations
    )


async def run_script(hass, sequence, **variables):
    validated = await async_validate_actions_config(hass, cv.SCRIPT_SCHEMA(sequence))
    await Script(hass, validated, "Example", "script").async_run(variables, Context())


def repeat_history(harness, day_count, repeat_count):
    """Copy the last `day_count` days into the time before them, `repeat_count` times."""
    for zone in harness.entry.runtime_data.zones:
        history, end = zone.store.history, zone.data.prediction.readings.end
        columns = history.read_window(end, day_count * 96)
        for index in range(1, repeat_count + 1):
            history.put(end - index * day_count * 86_400, columns)


async def test_every_example_runs(harness, notifications, caplog, tmp_path, aioclient_mock):
    hass, automations = harness.hass, []
    await harness.populate_history(days=6)
    await harness.set_up(
        {"rated_power": 9, "thermostats": ["climate.living_room"]}, meter="sensor.{}_energy"
    )
    repeat_history(harness, day_count=5, repeat_count=4)
    hass.config.media_dirs, hass.config.allowlist_external_dirs = (
        {"local": str(tmp_path)},
        {str(tmp_path)},
    )
    scaler, predictor = Scaler(np.array([20.0]), np.ones(1)), Linear(np.ones(1), np.array(20.0))
    model = ImportedModel(
        Target("temperature"),
        "Mine",
        "",
        harness.coordinator.shared.site,
        ("indoor_temperature",),
        scaler,
        (predictor,) * 3,
    )
    (tmp_path / "model.npz").write_bytes(serialize_model(model))
    aioclient_mock.post(re.compile("dayahead-optim"))
    trigger = {"direction": "warm", "start": dt_util.utcnow(), "device_id": None}

    for page, example in load_examples():
        for entity_id in ENTITY_ID.findall(str(example)):
            assert hass.states.get(entity_id), f"{page} names {entity_id}"
        if example.get("action") == "indoor_forecast.import_model":
            example["data"]["path"] = str(tmp_path / "model.npz")
        match example:
            case {"action": action}:
                # As the Actions tool does, ask for the response if there is one.
                has_response = hass.services.supports_response(*action.split(".")) != "none"
                await run_script(
                    hass, [example | {"response_variable": "response"} if has_response else example]
                )
            case {"sequence": sequence}:
                await run_script(hass, sequence)
            case {"triggers": _, "actions": actions}:
                automations.append(example)
                await run_script(hass, actions, trigger=trigger)
            case {"type": "markdown", "content": content}:
                text = Template(content, hass).async_render(strict=True)
                assert not re.search("None|unknown", text), page
            case {"type": card}:
                assert card in CARDS, page
            case _:
                ((domain, _),) = example.items()
                assert await async_setup_component(hass, domain, example), page
    assert await async_setup_component(hass, "homeassistant", {})
    await install_automations(hass, *automations)
    assert aioclient_mock.call_count == 1
    loggers = ("custom_components", "homeassistant.components", "homeassistant.helpers")
    warnings = [each for each in caplog.records if each.levelno >= logging.WARNING]
    assert not [each.message for each in warnings if each.name.startswith(loggers)]


@pytest.mark.parametrize("now", ["2027-01-12T11:50:00+01:00"])
@pytest.mark.parametrize(("warm_above", "messages"), [(18, 1), (26, 0)])
async def test_noon_warns_only_of_a_hot_night(harness, notifications, warm_above, messages):
    await harness.populate_history(days=3)
    await harness.set_up(comfort={"upper": warm_above})
    await install_automations(harness.hass, find_example("Warn of a hot night"))
    await harness.advance_time(0.25)
    assert len(notifications) == messages
    assert all(
        re.search(r"reach (19|2\d)\.\d° tonight", each.data["message"]) for each in notifications
    )


async def test_the_template_sensor_has_48_hours_of_energy(home):
    assert await async_setup_component(home.hass, "template", find_example("Heating next 48 hours"))
    await home.settle(62)
    state, energy = (
        home.hass.states.get("sensor.heating_next_48_hours"),
        await home.get_forecast("heating_energy"),
    )
    assert list(state.attributes["forecast"].values()) == energy
    assert float(state.state) == pytest.approx(sum(energy), abs=0.06)


async def test_the_built_in_agent_takes_being_cold_as_a_vote(home):
    hass, speaker_entry = home.hass, MockConfigEntry(domain="test")
    speaker_entry.add_to_hass(hass)
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "conversation", {})
    devices, area = dr.async_get(hass), ar.async_get(hass).async_create("Lounge")
    speaker = devices.async_get_or_create(
        config_entry_id=speaker_entry.entry_id, identifiers={("test", "1")}
    )
    for device_id in (
        speaker.id,
        er.async_get(hass).async_get(home.get_entity_id("status")).device_id,
    ):
        devices.async_update_device(device_id, area_id=area.id)
    await install_automations(hass, find_example("I am cold"))
    result = await async_converse(hass, "I'm cold", None, Context(), device_id=speaker.id)
    assert result.response.speech["plain"]["speech"] == "Noted."
    assert [
        each["vote"] for each in (await home.call_action("list_votes"))["living_room"]["votes"]
    ] == ["too_cold"]


async def test_the_emhass_script_hands_over_watts_by_each_periods_start(harness):
    await harness.populate_history(days=2)
    await harness.set_up({"meter": "sensor.living_room_energy"})
    calls = async_mock_service(harness.hass, "rest_command", "emhass_day_ahead")
    await async_setup_component(
        harness.hass, "script", {"script": {"it": find_example("namespace(periods")}}
    )
    await harness.hass.services.async_call("script", "it", blocking=True)
    load = calls[0].data["load"]
    assert len(load) == 192
    assert next(iter(load)) == "2027-01-12T11:00:00+00:00"
    response = await harness.call_action("get_forecast")
    energy = sum(entry["heating_energy"] for entry in response["home"]["forecast"][:24])
    assert abs(sum(watts - 300 for watts in list(load.values())[:96]) / 4000 - energy) < 0.1
