from datetime import datetime

import pytest

from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from tools.harness.house import build_daily_schedule


async def test_a_room_at_its_setpoint_is_comfortable(home):
    comfort = home.get_state("comfort")
    assert comfort.state == home.get_state("comfort_outlook").state == "comfortable"
    assert comfort.attributes["lower"] == pytest.approx(19.5, abs=0.4)
    probabilities = [
        comfort.attributes[f"{name}_probability"] for name in comfort.attributes["options"]
    ]
    assert sum(probabilities) == 100
    assert max(probabilities) == probabilities[1]
    assert home.get_state("discomfort_expected").state == "off"
    assert int(home.get_state("discomfort_risk").state) < 40
    assert home.get_entity_id("vote_wanted") is None


async def test_a_cold_morning_is_announced_with_its_direction(harness):
    harness.room.program = build_daily_schedule((7, 21), (22, 15))
    await harness.populate_history(days=4)
    await harness.set_up(comfort={"lower": 19.5})
    next_discomfort = harness.get_state("next_discomfort")
    assert next_discomfort.attributes["direction"] == "cold"
    assert datetime.fromisoformat(next_discomfort.state) == datetime.fromisoformat(
        "2027-01-13T07:00+01:00"
    )
    assert harness.get_state("discomfort_expected").attributes["cold_from"] == next_discomfort.state


async def test_the_band_is_typed_in_either_unit_and_shown_in_the_homes(harness):
    await harness.populate_history(days=1)
    await harness.set_up(comfort={"lower": 59, "upper": 18})
    assert harness.get_state("comfort").attributes["lower"] == 15
    assert (
        harness.get_state("comfort").state == harness.get_state("comfort_outlook").state == "warm"
    )
    assert harness.get_state("discomfort_expected").attributes["direction"] == "warm"
    harness.hass.config.units = US_CUSTOMARY_SYSTEM
    harness.coordinator.async_update_listeners()
    assert harness.get_state("comfort").attributes["upper"] == 64.4


async def test_an_unoccupied_room_has_a_class_but_no_warnings_or_buttons(harness):
    await harness.populate_history(days=1)
    await harness.set_up(use="unoccupied")
    assert harness.get_state("comfort").state == "comfortable"
    assert not any(
        map(harness.get_entity_id, ["discomfort_expected", "discomfort_risk", "too_cold"])
    )


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"lower": 72, "upper": 21}, "empty_band"),
        ({"risk_on": 30, "risk_off": 50}, "risk_order"),
        ({"standard": "en_16798", "risk_on": 30}, None),
    ],
)
async def test_the_rooms_form_takes_sound_comfort_options(harness, options, error):
    await harness.populate_history(days=1)
    await harness.set_up()
    flows = harness.hass.config_entries.subentries
    context = {"source": "reconfigure", "subentry_id": harness.coordinator.key}
    form = await flows.async_init((harness.entry.entry_id, "room"), context=context)
    room = {"name": "Den", "temperature": "sensor.living_room_temperature", "comfort": options}
    result = await flows.async_configure(form["flow_id"], room)
    await harness.settle()
    assert result.get("errors", {}).get("base") == error
    assert (harness.get_state("comfort").attributes["upper"] == 25.1) == (error is None)


async def test_nobody_is_expected_before_the_return_from_an_absence(harness):
    await harness.populate_history(days=1)
    await harness.set_up(use="nursery")
    data = {
        "entity_id": harness.get_entity_id("away_until", "home"),
        "datetime": "2027-01-13 12:00",
    }
    await harness.hass.services.async_call("datetime", "set_value", data, blocking=True)
    await harness.settle()
    assert await harness.get_forecast("occupancy") == [0] * 23 + [100] * 25
    assert harness.get_state("discomfort_risk").state == "0"
