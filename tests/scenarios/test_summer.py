"""Windows and blinds in a running Home Assistant, in July."""

from datetime import UTC, datetime

import pytest

from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from tools.harness.summer import set_up_summer

VENTILATION, SHADING = "ventilation_advised", "shading_advised"


def override_forecast(harness, **values):
    harness.forecasts = lambda kind: [entry | values for entry in harness.build_hourly_forecast()]


async def test_a_cool_night_is_used_and_the_advice_does_not_flap(harness):
    await set_up_summer(harness, hour=22)
    state = harness.get_state(VENTILATION)
    assert state.state == "on"
    assert state.attributes["benefit"] > 1
    assert dt_util.parse_datetime(state.attributes["end"]) > dt_util.utcnow()

    harness.room.window_open, states = True, []
    for _ in range(6):
        await harness.advance_time(hours=0.5)
        states.append(harness.get_state(VENTILATION))
    assert {(each.state, each.attributes["start"]) for each in states} == {
        ("on", state.attributes["start"])
    }


@pytest.mark.parametrize(
    "weather",
    [{"precipitation": 2}, {"condition": "pouring"}, {"humidity": 100, "temperature": 21}],
)
async def test_no_ventilation_is_advised_into_rain_or_muggy_air(harness, weather):
    override_forecast(harness, **weather)
    await set_up_summer(harness, hour=22)
    state = harness.get_state(VENTILATION)
    assert (state.state, state.attributes["start"]) == ("off", None)


async def test_rain_that_was_not_forecast_ends_the_ventilation(harness):
    await set_up_summer(harness, hour=22)
    assert harness.get_state(VENTILATION).state == "on"
    harness.state_filter = lambda time, states: states.update(
        {"weather.home": ("rainy", states["weather.home"][1])}
    )
    await harness.advance_time(hours=0.25)
    assert harness.get_state(VENTILATION).state == "off"


async def test_shading_is_advised_by_day_and_announced_at_night(harness):
    await set_up_summer(harness, hour=4)
    state = harness.get_state(SHADING)
    assert state.state == "off"
    start, end = (dt_util.parse_datetime(state.attributes[key]) for key in ("start", "end"))
    assert 4 <= dt_util.as_local(start).hour < 12 < dt_util.as_local(end).hour

    await harness.advance_time(hours=(start - dt_util.utcnow()).total_seconds() / 3600 + 0.5)
    assert harness.get_state(SHADING).state == "on"


async def test_nothing_is_advised_in_a_heated_room(harness):
    harness.freezer.move_to(datetime(2027, 3, 12, 11, tzinfo=UTC))
    harness.room.sun_kw = 3
    await harness.populate_history(days=2)
    await harness.set_up(
        windows=["binary_sensor.{}_window"], blinds=["cover.blind"], comfort={"upper": 22}
    )
    assert max(await harness.get_forecast()) > 22
    for key in (VENTILATION, SHADING):
        assert harness.get_state(key).attributes["start"] is None


async def test_only_the_rooms_inputs_get_an_entity(harness):
    await harness.populate_history(days=0.1)
    await harness.set_up(windows=["binary_sensor.{}_window"])
    assert harness.get_entity_id(VENTILATION)
    assert not harness.get_entity_id(SHADING)
    response = await harness.call_action("get_forecast")
    assert list(response["living_room"]["advice"]) == ["ventilation"]


async def test_the_benefit_is_a_difference_in_the_users_unit(harness):
    await set_up_summer(harness, hour=22)
    kelvin = harness.get_state(VENTILATION).attributes["benefit"]
    harness.hass.config.units = US_CUSTOMARY_SYSTEM
    response = await harness.call_action("get_forecast")
    benefit = response["living_room"]["advice"]["ventilation"]["benefit"]
    assert benefit == pytest.approx(1.8 * kelvin, abs=0.2)


async def test_simulate_takes_windows_and_blinds(harness):
    await set_up_summer(harness, hour=22)

    async def simulate(*plan):
        response = await harness.call_action("simulate", plan=list(plan))
        return [entry["temperature"] for entry in response["living_room"]["forecast"]]

    closed = await simulate({"window": "closed", "blinds": "open"})
    aired = await simulate(
        {"window": "open", "blinds": "open"}, {"at": "06:00", "window": "closed"}
    )
    shaded = await simulate({"window": "closed", "blinds": "closed"})
    dawn, afternoon = 6, 17
    assert aired[dawn] < closed[dawn] - 2
    assert aired[afternoon] - closed[afternoon] > aired[dawn] - closed[dawn]
    assert shaded[2] == pytest.approx(closed[2], abs=0.02)
    assert shaded[afternoon] < closed[afternoon] - 0.5

    with pytest.raises(ServiceValidationError, match='"ajar" for window'):
        await simulate({"window": "ajar"})


async def test_assist_gets_the_advice_as_a_sentence(harness):
    await set_up_summer(harness, hour=22)
    hass = harness.hass
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "llm", {})
    async_expose_entity(hass, "conversation", harness.get_entity_id("status"), True)
    context = llm.LLMContext("test", None, "en", "conversation", None)
    api = await llm.async_get_api(hass, llm.LLM_API_ASSIST, context)
    tool_input = llm.ToolInput("indoor_forecast__get_forecast", {"room": "Living room"})
    advice = (await api.async_call_tool(tool_input)).data["advice"]
    assert advice.startswith("Open the windows now, until 2027-07-1")
    assert "Close the blinds at 2027-07-13 " in advice
