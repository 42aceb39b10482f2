"""Off, unavailable and paused are different states of a thermostat."""

import pytest

from homeassistant.util import dt as dt_util
from tools.harness.house import get_hour_of_day

THERMOSTAT = "climate.living_room"


async def set_mode(harness, mode):
    harness.room.mode = mode
    harness.room.regulate()
    harness.publish()
    await harness.settle()


async def test_an_unavailable_thermostat_is_not_forecast_as_off(harness):
    outage_start = dt_util.utcnow().timestamp() - 8 * 3600

    def drop_thermostat(time, states):
        if time.timestamp() > outage_start:
            states[THERMOSTAT] = ("unavailable", {})

    harness.state_filter = drop_thermostat
    await harness.populate_history(days=4)
    await harness.set_up()
    temperatures = await harness.get_forecast()
    assert min(temperatures[:8]) > 20
    assert temperatures[23] == pytest.approx(21, abs=0.8)
    assert harness.get_state("preheat_start").attributes["time"] == "2027-01-13T06:00:00+00:00"


async def test_off_while_a_window_is_open_cancels_neither_heating_nor_preheat(home):
    energy = sum(await home.get_forecast("heating_energy"))
    home.room.window_open = True
    await set_mode(home, "off")
    await home.advance_time(hours=0.25)
    assert sum(await home.get_forecast("heating_energy")) == pytest.approx(energy, rel=0.25)
    assert home.get_state("preheat_start").attributes["time"] == "2027-01-13T06:00:00+00:00"


async def test_a_first_switch_off_lasts(home):
    await set_mode(home, "off")
    assert sum(await home.get_forecast("heating_energy")) == 0
    assert (await home.get_forecast())[23] < 17.5
    assert home.get_state("preheat_start").state == "unknown"


async def test_a_switch_off_lasts_as_long_as_the_earlier_ones(harness):
    start_hours = {7: 9, 9: 13, 11: 17}

    def switch_off_for_four_hours(time):
        elapsed_hours = get_hour_of_day(time) - start_hours.get(time.day, 24)
        harness.room.mode = "off" if 0 <= elapsed_hours < 4 else "heat"

    await harness.populate_history(days=6, each=switch_off_for_four_hours)
    await harness.set_up(meter="sensor.{}_energy")
    await set_mode(harness, "off")
    energy = await harness.get_forecast("heating_energy")
    assert sum(energy[:3]) == 0
    assert energy[5] > 0.5
    assert (await harness.get_forecast())[23] == pytest.approx(21, abs=0.8)


async def test_a_valve_turned_down_for_a_weekend_is_not_preheated(harness):
    await harness.populate_history(days=4)
    await harness.set_up()
    harness.room.program = lambda time: 12
    for hours in (0.25, 1.25):
        await harness.advance_time(hours)
        assert harness.get_state("preheat_start").state == "unknown"
        assert set(await harness.get_forecast("heat_setpoint")) == {12}
    harness.room.program = lambda time: 21
    await harness.advance_time(hours=0.25)
    assert harness.get_state("preheat_start").attributes["time"] == "2027-01-13T06:00:00+00:00"
