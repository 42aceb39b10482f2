"""The recommended setpoint, and the blueprint that follows it, in Home Assistant."""

from datetime import timedelta

import pytest

from custom_components.indoor_forecast.model.core.constants import STEPS_PER_DAY
from custom_components.indoor_forecast.model.planning.optimizer import identification
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Context, callback
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from tools.harness.blueprints import AUTOMATION, install_automation
from tools.harness.house import SimulatedRoom, build_daily_schedule
from tools.harness.tariff import TARIFF_ENTITY_ID, build_week, set_up_tariff

BOOST, COMFORT, SETBACK = 22.5, 21, 17
THERMOSTAT = "climate.living_room"


@pytest.fixture
def now():
    """Half an hour before the peak price, when storing heat pays."""
    return "2027-01-12T15:30:00+01:00"


@pytest.fixture
def expected_lingering_timers():
    """A schedule helper always waits for its next block."""
    return True


@pytest.fixture(autouse=True)
def short_learning_period(monkeypatch):
    """Recording the usual five days would take most of each test's time."""
    monkeypatch.setattr(identification, "MIN_OBSERVED_STEPS", 2 * STEPS_PER_DAY)


async def set_up_home(harness, days=2.1, schedules=None, home=None, **inputs):
    await set_up_tariff(harness.hass, **(schedules or {}))
    await harness.populate_history(days=days)
    inputs = {"meter": "sensor.{}_energy", **inputs}
    await harness.set_up({"price": TARIFF_ENTITY_ID, **(home or {})}, **inputs)


async def install_blueprint(harness, **inputs):
    """Install the blueprint, and wait for its first periodic run."""
    rooms = [harness.get_entity_id("recommended_setpoint", i) for i in range(len(harness.rooms))]
    await install_automation(harness.hass, "follow_recommendation", rooms=rooms, **inputs)
    await advance_minutes(harness, 5)


async def advance_minutes(harness, minutes):
    await harness.advance_time(hours=minutes / 60)


async def skip_to_time(harness, clock):
    """Skip to five minutes before the next local `clock` time, and run until it."""
    start = dt_util.now().replace(second=0, microsecond=0)
    hour, minute = map(int, clock.split(":"))
    end = start.replace(hour=hour, minute=minute)
    harness.freezer.move_to(end + timedelta(days=end <= start, minutes=-5))
    harness.publish()
    await harness.settle()
    await advance_minutes(harness, 5)


async def set_manually(harness, setpoint=None, mode=None):
    harness.room.setpoint = setpoint or harness.room.setpoint
    harness.room.mode = mode or harness.room.mode
    harness.publish()
    await harness.settle()


async def set_away(harness, **duration):
    data = {
        "entity_id": harness.get_entity_id("away_until", "home"),
        "datetime": dt_util.now() + timedelta(**duration),
    }
    await harness.hass.services.async_call("datetime", "set_value", data, blocking=True)
    await harness.settle()


def get_recommendation(harness, room=0):
    state = harness.get_state("recommended_setpoint", room)
    return float(state.state), state.attributes["reason"]


def record_commands(harness):
    commands = []

    @callback
    def record_command(event):
        if event.data["domain"] == "climate":
            commands.append(event.data["service_data"])

    harness.hass.bus.async_listen(EVENT_CALL_SERVICE, record_command)
    return commands


@pytest.fixture
async def followed(harness):
    """A room whose thermostat the blueprint has just set to a boost."""
    await set_up_home(harness)
    await install_blueprint(harness)
    assert harness.room.setpoint == BOOST
    return harness


async def test_only_recommends_by_default(harness):
    await set_up_home(harness)
    commands = record_commands(harness)
    attributes = harness.get_state("recommended_setpoint").attributes
    assert get_recommendation(harness) == (BOOST, "store")
    assert (attributes["mode"], attributes["followed"]) == ("heat", False)
    assert attributes["next_change"] == "2027-01-12T15:00:00+00:00"
    assert attributes["next_setpoint"] <= COMFORT
    assert float(harness.get_state("expected_saving").state) > 0.1
    assert harness.get_state("expected_saving").attributes["unit_of_measurement"] == "EUR"

    await advance_minutes(harness, 45)
    assert not commands
    assert float(harness.get_state("total_saving").state) == 0


async def test_simulate_takes_the_plan_that_optimize_schedule_returns(harness):
    await set_up_home(harness)
    optimized = (await harness.call_action("optimize_schedule"))["living_room"]
    simulated = (await harness.call_action("simulate", plan=optimized["plan"]))["living_room"]
    assert optimized["difference"]["cost"] == pytest.approx(-optimized["saving"], abs=0.01)
    assert optimized["difference"]["discomfort"] < 0
    assert optimized["price_rise"] == {"time": "2027-01-12T15:00:00+00:00", "ratio": 1.88}
    for expected, entry in zip(optimized["forecast"][:24], simulated["forecast"], strict=False):
        assert entry["temperature"] == pytest.approx(expected["temperature"], abs=0.02)
    assert simulated["difference"]["cost"] < 0


async def test_a_new_room_without_a_price_is_recommended_its_schedule(harness):
    await harness.populate_history(days=1.5)
    await harness.set_up()
    assert get_recommendation(harness) == (COMFORT, "schedule")
    assert harness.get_entity_id("expected_saving") is None
    assert harness.get_entity_id("total_saving") is None


async def test_a_home_without_thermostats_gets_no_new_entities(harness):
    await harness.populate_history(days=0.5)
    await harness.set_up(thermostats=None)
    assert harness.get_entity_id("recommended_setpoint") is None
    assert harness.get_entity_id("away_until", "home") is None


@pytest.mark.parametrize(
    ("inputs", "expected"), [({"use": "nursery"}, 21), ({"max_boost": 0.5}, 21.5)]
)
async def test_the_boost_follows_the_rooms_settings(harness, inputs, expected):
    await set_up_home(harness, **inputs)
    steps = (await harness.call_action("optimize_schedule"))["living_room"]["steps"]
    assert max(step["setpoint"] for step in steps) == expected


async def test_a_schedule_helper_is_the_comfort_schedule(harness):
    block = {"from": "07:00:00", "to": "20:00:00", "data": {"temperature": 19}}
    await set_up_home(
        harness, schedules={"comfort": build_week([block])}, schedule="schedule.comfort"
    )
    week = harness.get_state("recommended_setpoint").attributes["schedule"]
    assert week[:3] == [[0, SETBACK, None], [7 * 60, 19, None], [20 * 60, SETBACK, None]]


async def test_rooms_on_a_metered_central_plant_state_their_saving(harness):
    harness.rooms.append(SimulatedRoom("Den"))

    def add_central_meter(time, states):
        energy, attributes = states["sensor.den_energy"]
        states["sensor.plant_energy"] = (
            energy + states["sensor.living_room_energy"][0],
            attributes,
        )

    harness.state_filter = add_central_meter
    await set_up_home(harness, home={"meter": "sensor.plant_energy"}, meter=None)
    await advance_minutes(harness, 15)
    total = (await harness.call_action("optimize_schedule"))["den"]["total"]
    assert total["energy"] / total["run_time"] == pytest.approx(harness.room.rated_kw, rel=0.1)
    assert float(harness.get_state("expected_saving", 1).state) > 0
    *rooms, home = (harness.get_state("expected_saving", zone) for zone in (0, 1, "home"))
    assert float(home.state) == pytest.approx(sum(float(room.state) for room in rooms), abs=0.011)
    assert home.attributes["discomfort_change"] < 0


async def test_following_changes_the_forecast_and_the_total_across_a_reload(followed):
    await advance_minutes(followed, 85)
    assert followed.room.setpoint <= COMFORT
    assert followed.get_state("recommended_setpoint").attributes["followed"]
    assert max(await followed.get_forecast("heat_setpoint")) > COMFORT
    total = float(followed.get_state("total_saving").state)
    assert total > 0

    await followed.reload()
    assert float(followed.get_state("total_saving").state) == total
    assert followed.get_state("recommended_setpoint").attributes["followed"]


@pytest.mark.parametrize("setpoint", [19.5, COMFORT])
async def test_a_manual_change_wins_until_the_next_step_even_after_a_reload(followed, setpoint):
    await set_manually(followed, setpoint)
    commands = record_commands(followed)
    assert get_recommendation(followed) == (setpoint, "schedule")
    await followed.reload()
    await advance_minutes(followed, 45)
    await skip_to_time(followed, "21:50")
    assert not commands

    await advance_minutes(followed, 15)
    await skip_to_time(followed, "05:50")
    assert followed.room.setpoint == get_recommendation(followed)[0] > SETBACK


async def test_a_manual_change_during_a_restart_wins(followed):
    await followed.hass.config_entries.async_unload(followed.entry.entry_id)
    await set_manually(followed, 19)
    await followed.hass.config_entries.async_setup(followed.entry.entry_id)
    await advance_minutes(followed, 20)
    assert followed.room.setpoint == 19


async def test_a_thermostat_that_is_off_stays_off(followed):
    await set_manually(followed, mode="off")
    commands = record_commands(followed)
    await advance_minutes(followed, 30)
    await skip_to_time(followed, "06:05")
    assert followed.get_state("recommended_setpoint").state == "unknown"
    assert not commands


async def test_a_valve_that_pauses_for_an_open_window_is_followed_again(followed):
    await set_manually(followed, 5)
    await advance_minutes(followed, 15)
    assert followed.room.setpoint == 5
    await set_manually(followed, BOOST)
    await advance_minutes(followed, 15)
    assert followed.room.setpoint <= COMFORT
    assert followed.get_state("recommended_setpoint").attributes["manual_until"] is None


async def test_a_step_of_the_thermostats_own_program_is_replaced_at_once(harness):
    harness.room.program = build_daily_schedule((7, 21), (15.75, 20.5), (22, 17))
    await set_up_home(harness)
    await install_blueprint(harness)
    await advance_minutes(harness, 10)
    assert harness.get_state("recommended_setpoint").attributes["manual_until"] is None
    assert harness.room.setpoint > COMFORT


async def test_an_unavailable_recommendation_returns_the_thermostat_to_the_schedule(followed):
    followed.room.program = lambda time: COMFORT  # A permanent hold stops the program.
    await followed.hass.config_entries.async_unload(followed.entry.entry_id)
    await advance_minutes(followed, 10)
    assert followed.room.setpoint == COMFORT

    await set_manually(followed, 20)
    await advance_minutes(followed, 20)
    assert followed.room.setpoint == 20
    await skip_to_time(followed, "22:00")
    assert followed.room.setpoint == SETBACK


async def test_removing_the_integration_returns_the_thermostat_to_the_schedule(followed):
    await followed.hass.config_entries.async_remove(followed.entry.entry_id)
    await followed.settle()
    assert followed.room.setpoint == COMFORT


async def test_the_resume_action_ends_the_hold_once(harness):
    await set_up_home(harness)
    resume = {
        "action": "climate.set_hvac_mode",
        "target": {"entity_id": "{{ thermostat }}"},
        "data": {"hvac_mode": "auto"},
    }
    await install_blueprint(harness, resume=[resume])
    commands = record_commands(harness)
    await harness.hass.config_entries.async_unload(harness.entry.entry_id)
    await advance_minutes(harness, 30)
    await skip_to_time(harness, "22:00")
    assert commands == [{"hvac_mode": "auto", "entity_id": [THERMOSTAT]}]


async def test_a_thermostat_with_two_setpoints_in_fahrenheit_gets_both(harness):
    harness.hass.config.units = US_CUSTOMARY_SYSTEM

    def convert_thermostat(time, states):
        _, attributes = states[THERMOSTAT]
        states[THERMOSTAT] = (
            "heat_cool",
            {
                "current_temperature": round(1.8 * attributes["current_temperature"] + 32),
                "target_temp_low": round(1.8 * attributes["temperature"] + 32),
                "target_temp_high": 78,
                "hvac_action": attributes["hvac_action"],
                "hvac_modes": ["off", "heat", "cool", "heat_cool"],
            },
        )

    harness.state_filter = convert_thermostat
    await set_up_home(harness)
    commands = record_commands(harness)
    await install_blueprint(harness)
    assert commands == [{"target_temp_low": 72, "target_temp_high": 78, "entity_id": [THERMOSTAT]}]
    assert harness.get_state("recommended_setpoint").state == "72.0"


async def test_another_sensor_of_the_room_serves_the_blueprint_too(harness):
    await set_up_home(harness)
    rooms = [harness.get_entity_id("status")]
    await install_automation(harness.hass, "follow_recommendation", rooms=rooms)
    harness.hass.bus.async_fire("automation_reloaded")
    await harness.settle()
    assert harness.room.setpoint == BOOST


async def test_the_forecast_returns_to_the_usual_once_the_automation_is_off(followed):
    await followed.hass.services.async_call("automation", "turn_off", {"entity_id": AUTOMATION})
    await advance_minutes(followed, 70)
    assert not followed.get_state("recommended_setpoint").attributes["followed"]


async def test_an_absence_sets_back_and_rests_preheating_and_alerts(followed):
    await set_manually(followed, 23)
    await set_away(followed, days=3)
    followed.room.air = followed.room.structure = 15
    await advance_minutes(followed, 40)
    await followed.reload()
    assert get_recommendation(followed) == (followed.room.setpoint, "away")
    assert 13 <= followed.room.setpoint <= 14
    assert followed.get_state("preheat_start").state == "unknown"
    assert followed.get_state("discomfort_expected").state == "off"

    await set_away(followed, minutes=-1)
    assert followed.get_state("away_until", "home").state == "unknown"
    assert followed.room.setpoint >= COMFORT


async def test_an_absence_ends_at_its_time(followed):
    await set_away(followed, minutes=20)
    assert dt_util.parse_datetime(followed.get_state("away_until", "home").state) > dt_util.now()
    await advance_minutes(followed, 25)
    assert followed.get_state("away_until", "home").state == "unknown"


async def test_a_return_during_a_scheduled_setback_is_to_a_comfortable_room(harness):
    harness.room.program = build_daily_schedule((7, 21), (9, 17), (19, 21), (22, 17))
    await set_up_home(harness)
    await set_away(harness, minutes=20)
    await advance_minutes(harness, 45)
    assert get_recommendation(harness)[0] >= COMFORT - 0.5


async def test_an_agent_reads_the_plan_and_sets_an_exposed_absence(harness):
    hass = harness.hass
    for component in ("homeassistant", "intent", "llm"):
        assert await async_setup_component(hass, component, {})
    await set_up_home(harness)

    async def call_tool(name, **arguments):
        context = llm.LLMContext("test", Context(), "en", "conversation", None)
        api = await llm.async_get_api(hass, llm.LLM_API_ASSIST, context)
        result = await api.async_call_tool(llm.ToolInput(f"indoor_forecast__{name}", arguments))
        return result.data

    plan = await call_tool("optimize_schedule", room="Living room")
    assert (plan["reason"], plan["next_change"]) == ("store", "2027-01-12 16:00")
    with pytest.raises(HomeAssistantError, match="not found"):
        await call_tool("away_until")

    async_expose_entity(hass, "conversation", harness.get_entity_id("away_until", "home"), True)
    assert await call_tool("away_until", until="2027-01-17 18:00") == {"until": "2027-01-17 18:00"}
    assert "error" in await call_tool("away_until", until="2027-01-01 18:00")
    assert await call_tool("away_until", until="now") == {"until": None}


async def test_a_change_to_a_constant_setpoint_becomes_the_schedule(harness):
    harness.room.program = lambda time: COMFORT
    await set_up_home(harness)
    await install_blueprint(harness)
    await skip_to_time(harness, "05:05")
    assert harness.room.setpoint != COMFORT
    await set_manually(harness, 19)
    await skip_to_time(harness, "09:20")
    attributes = harness.get_state("recommended_setpoint").attributes
    assert (attributes["schedule"], attributes["manual_until"]) == ([[0, 19, None]], None)


async def test_coming_home_ends_an_absence_but_an_errand_does_not(followed):
    async def simulate_outing(minutes):
        followed.hass.states.async_set("zone.home", "0")
        await followed.settle(60 * minutes)
        followed.hass.states.async_set("zone.home", "1")
        await followed.settle()
        return followed.get_state("away_until", "home").state

    await set_away(followed, days=3)
    assert await simulate_outing(20) != "unknown"
    assert await simulate_outing(90) == "unknown"
    assert followed.room.setpoint >= COMFORT - 0.5


async def test_turning_a_thermostat_up_ends_an_absence(followed):
    await set_away(followed, days=3)
    await set_manually(followed, 20)
    assert followed.get_state("away_until", "home").state == "unknown"
    assert get_recommendation(followed) == (20, "schedule")


async def test_refuses_an_absence_of_years(followed):
    with pytest.raises(ServiceValidationError, match="366 days"):
        await set_away(followed, days=1000)
