"""A conversation agent's tools, through the Assist API."""

import probatio
import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component
from tools.harness.house import SimulatedRoom


@pytest.fixture
async def house(harness):
    """Two rooms. Only the study's thermometer is in an area."""
    hass = harness.hass
    for component in ("homeassistant", "intent", "llm"):
        assert await async_setup_component(hass, component, {})
    entities = er.async_get(hass)
    sensor = entities.async_get_or_create(
        "sensor", "test", "1", suggested_object_id="study_temperature"
    )
    entities.async_update_entity(
        sensor.entity_id, area_id=ar.async_get(hass).async_create("Study").id
    )
    harness.rooms.append(SimulatedRoom("Study"))
    await harness.populate_history(days=3)
    await harness.set_up(meter="sensor.{}_energy")
    return harness


async def get_assist_api(hass, device_id=None):
    context = llm.LLMContext("test", Context(), "en", "conversation", device_id)
    return await llm.async_get_api(hass, llm.LLM_API_ASSIST, context)


async def use(api, tool, **arguments):
    return await api.async_call_tool(llm.ToolInput(f"indoor_forecast__{tool}", arguments))


def list_own_tools(api):
    return [tool for tool in api.tools if tool.integration == "indoor_forecast"]


async def test_an_agent_gets_the_forecast_on_the_local_clock_and_a_what_if(house):
    api = await get_assist_api(house.hass)
    for tool in list_own_tools(api):
        described = probatio.to_openapi(tool.parameters, custom_serializer=api.custom_serializer)
        assert described["properties"]["room"]["enum"] == ["Living room", "Study"]
    response = (await use(api, "get_forecast", room="Living room")).data
    first = dict(zip(response["columns"], response["forecast"][0], strict=True))
    assert first["local_time"] == "2027-01-12 13:00"
    assert first["temperature"] == (await house.get_forecast())[0]
    assert "occupancy" not in first
    plan = [{"at": "17:00", "temperature": "off"}, {"at": "20:00", "temperature": 17}]
    assert (await use(api, "simulate", room="Study", plan=plan)).data["difference"]["energy"] < 0


async def test_being_cold_is_a_vote_for_the_speakers_area(house):
    hass, maker = house.hass, MockConfigEntry(domain="test")
    maker.add_to_hass(hass)
    devices = dr.async_get(hass)
    speaker = devices.async_get_or_create(
        config_entry_id=maker.entry_id, identifiers={("test", "1")}
    )
    lost = await use(await get_assist_api(hass, speaker.id), "record_vote", vote="too_cold")
    assert lost.error
    assert "Living room, Study" in lost.data["error"]
    devices.async_update_device(speaker.id, area_id="study")
    await use(await get_assist_api(hass, speaker.id), "record_vote", vote="too_cold")
    votes = await house.call_action("list_votes")
    assert [each["vote"] for each in votes["study"]["votes"]] == ["too_cold"]
    assert not votes["living_room"]["votes"]


async def test_a_room_that_is_not_exposed_is_out_of_reach(house):
    def hide(slug):
        for entity_id in er.async_get(house.hass).entities:
            if slug in entity_id:
                async_expose_entity(house.hass, "conversation", entity_id, False)

    hide("study")
    with pytest.raises(probatio.Invalid, match="Living room"):
        await use(await get_assist_api(house.hass), "get_forecast", room="Study")
    hide("living_room")
    assert not list_own_tools(await get_assist_api(house.hass))


async def test_agent_gets_the_energy_of_the_week_and_the_month(house):
    response = await use(await get_assist_api(house.hass), "get_energy_outlook", room="Study")
    assert len(response.data["days"]) == 7
    assert response.data["energy_lower"] < response.data["energy"] < response.data["energy_upper"]
    assert response.data["this_month"]["energy"] > 2 * response.data["energy"]
