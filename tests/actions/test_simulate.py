import pytest

from homeassistant.exceptions import ServiceValidationError
from homeassistant.setup import async_setup_component
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM


async def simulate_plan(harness, *plan, **data):
    return (await harness.call_action("simulate", plan=list(plan), **data))["living_room"]


def get_column(response, field):
    return [entry[field] for entry in response["forecast"]]


async def test_baseline_plan_reproduces_the_forecast(home):
    for plan in ([], [{"temperature": "usual"}]):
        response = await simulate_plan(home, *plan)
        assert get_column(response, "temperature") == pytest.approx(
            await home.get_forecast(), abs=0.011
        )
        assert response["difference"] == pytest.approx({"run_time": 0, "energy": 0}, abs=0.01)


async def test_coasting_draws_nothing_and_cools_as_the_room_would(harness):
    await harness.populate_history(days=7)
    await harness.set_up(meter="sensor.{}_energy")
    # YAML reads a bare `off` as false.
    plan = {"at": "15:00", "temperature": False}, {"at": "2027-01-12 19:00", "temperature": "usual"}
    response = await simulate_plan(harness, *plan)
    assert get_column(response, "heating_energy")[3:7] == [0] * 4
    assert min(get_column(response, "heating_energy")[2:8:5]) > 0
    assert response["difference"]["energy"] < 0
    assert "comfort" in response["forecast"][0]
    await harness.advance_time(hours=3)
    harness.room.mode = "off"
    await harness.advance_time(hours=4)
    assert get_column(response, "temperature")[6] == pytest.approx(harness.room.air, abs=0.8)


async def test_colder_weather_takes_more_energy(home):
    response = await simulate_plan(home, outdoor_shift=-8, interval=15)
    baseline = await home.get_forecast("outdoor_temperature", interval=15)
    assert get_column(response, "outdoor_temperature") == pytest.approx(
        [t - 8 for t in baseline], abs=0.011
    )
    assert response["difference"]["energy"] > 3


async def test_setpoints_are_in_the_systems_unit(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    assert get_column(await simulate_plan(home, {"heat": "68"}), "heat_setpoint") == [68] * 48
    with pytest.raises(ServiceValidationError, match=r"39\.2 to 104 °F"):
        await simulate_plan(home, {"heat": 20})


async def test_invalid_plan_error_names_its_entry(home):
    for entry, message in [
        ("off", "must give a setting"),
        ({"at": "18:00"}, "must give a setting"),
        ({"at": "18:00", "temp": 20}, "only these keys"),
        ({"at": 1080, "heat": 20}, "in quotes"),
        ({"at": "25:00", "heat": 20}, "as its time"),
        ({"heat": 20}, "needs a time"),
        ({"at": "2027-01-12 13:00", "heat": 20}, "not before"),
        ({"at": "2027-01-27 13:00", "heat": 20}, "14 days"),
        ({"at": "18:00", "heat": 70}, "from 4 to 40 °C"),
        ({"at": "18:00", "heat": float("nan")}, "from 4 to 40 °C"),
        ({"at": "18:00", "cool": 24}, "asks for cooling"),
    ]:
        with pytest.raises(ServiceValidationError, match=f"Entry 2 .*{message}"):
            await simulate_plan(home, {"at": "17:00", "heat": 19}, entry)
    with pytest.raises(ServiceValidationError, match="at most 192"):
        await simulate_plan(home, *[{"at": "17:00", "heat": 19}] * 193)


@pytest.mark.parametrize("expected_lingering_timers", [True], ids=["the helper's own timer"])
async def test_schedule_helper_is_the_plan(harness):
    """Tomorrow's morning is later and warmer than any that the room has had."""

    def build_day(start, temperature):
        return [{"from": start, "to": "22:00", "data": {"temperature": temperature}}]

    days = ("monday", "tuesday", "thursday", "friday", "saturday", "sunday")
    week = {
        "name": "Heat",
        **dict.fromkeys(days, build_day("07:00", 21)),
        "wednesday": build_day("09:00", 22),
    }
    assert await async_setup_component(harness.hass, "schedule", {"schedule": {"heat": week}})
    await harness.populate_history(days=3)
    await harness.set_up(schedule="schedule.heat")
    assert (await harness.get_forecast("heat_setpoint"))[:24] == [21] * 10 + [17] * 11 + [22] * 3
    assert (await harness.get_forecast())[20] < 18.5
    assert harness.get_state("preheat_start").attributes["time"] == "2027-01-13T08:00:00+00:00"

    harness.room.mode = "off"
    harness.publish()
    await harness.settle()
    assert sum(await harness.get_forecast("heating_time")) == 0
