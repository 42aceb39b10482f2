"""Devices that misreport, through Home Assistant. tests/model/preprocessing has more variants."""

import numpy as np
import pytest

from custom_components.indoor_forecast.model.core.types import SetpointState
from tools.harness.home import KWH
from tools.harness.house import SimulatedRoom, build_daily_schedule

THERMOSTAT, METER = "climate.living_room", "sensor.living_room_energy"


def get_readings(harness):
    return harness.coordinator.data.prediction.readings


def assert_energy_is_read(harness):
    assert np.nansum(get_readings(harness).hvac_power) / 4 == pytest.approx(harness.room.kwh, 0.05)


async def test_an_inverted_relay_gives_the_true_run_time(harness):
    harness.state_filter = lambda _, states: states.update(
        {"switch.pilot_wire": ("off" if harness.room.running else "on", {})}
    )
    await harness.populate_history(days=2)
    await harness.set_up(demand="switch.pilot_wire", rated_power=2)
    assert_energy_is_read(harness)


async def test_a_stuck_demand_is_ignored_and_named_in_a_repair(harness, issue_registry):
    harness.state_filter = lambda _, states: states.update({"switch.relay": ("off", {})})
    await harness.populate_history(days=2)
    await harness.set_up(demand="switch.relay", meter=METER)
    assert_energy_is_read(harness)
    (issue,) = issue_registry.issues.values()
    assert issue.translation_placeholders["entities"] == "`switch.relay`"


async def test_interval_energy_is_summed(harness):
    previous_kwh = 0

    def report_interval(time, states):
        nonlocal previous_kwh
        states[METER] = harness.room.kwh - previous_kwh, {**KWH, "last_reset": time.isoformat()}
        previous_kwh = harness.room.kwh

    harness.state_filter = report_interval
    await harness.populate_history(days=1)
    await harness.set_up(meter=METER)
    await harness.advance_time(hours=0.5)
    assert_energy_is_read(harness)


async def test_a_water_setpoint_is_not_a_room_setpoint(harness):
    harness.rooms = [SimulatedRoom(program=build_daily_schedule((0, 21)))]
    harness.state_filter = lambda _, states: states[THERMOSTAT][1].update(
        temperature=34, current_temperature=31 + harness.room.running
    )
    await harness.populate_history(days=1)
    await harness.set_up()
    assert np.isnan(get_readings(harness).heat_setpoint).all()
    assert not harness.coordinator.data.capabilities.has_setpoints
    assert harness.get_state("comfort").state == "comfortable"


async def test_a_mode_without_equipment_forecasts_no_cooling(harness):
    def report_heat_cool(_, states):
        modes = ["off", "heat", "cool", "heat_cool"]
        states[THERMOSTAT] = "heat_cool", states[THERMOSTAT][1] | {"hvac_modes": modes}

    harness.rooms = [SimulatedRoom(program=build_daily_schedule((7, 21), (22, 12)))]
    harness.state_filter = report_heat_cool
    await harness.populate_history(days=2)
    await harness.set_up()
    assert not harness.coordinator.data.capabilities.cools
    assert (await harness.get_forecast("heat_setpoint"))[0] == pytest.approx(21, abs=0.1)


@pytest.mark.parametrize("now", ["2027-01-12T04:00:00+01:00"])
async def test_a_reading_that_freezes_while_off_is_estimated_and_not_learned(harness):
    last_reading = 19

    def freeze_at_night(time, states):
        nonlocal last_reading
        attributes = states[THERMOSTAT][1]
        if not 7 <= time.hour < 22:
            states[THERMOSTAT] = "off", attributes | {"current_temperature": last_reading}
        else:
            last_reading = attributes["current_temperature"]

    harness.rooms = [SimulatedRoom(program=build_daily_schedule((7, 21), (22, 5)))]
    harness.state_filter = freeze_at_night
    await harness.populate_history(days=2.5)
    await harness.set_up(temperature=None)
    assert get_readings(harness).indoor_temperature[-1] == pytest.approx(harness.room.air, abs=1)
    assert np.isnan(
        (await harness.coordinator.async_load_readings()).indoor_temperature[-20:]
    ).all()


@pytest.mark.parametrize(
    ("mode", "is_window_open", "expected"),
    [
        ("unavailable", False, SetpointState.UNKNOWN),
        ("off", True, SetpointState.PAUSED),
        ("off", False, SetpointState.OFF),
    ],
)
async def test_a_thermostat_is_off_only_when_switched_off(harness, mode, is_window_open, expected):
    await harness.populate_history(days=0.25)
    await harness.set_up(windows=["binary_sensor.{}_window"])
    harness.room.mode, harness.room.window_open = mode, is_window_open
    harness.publish()
    await harness.settle()
    assert get_readings(harness).setpoint_state[-1] == expected


async def test_an_unavailable_valve_beside_a_unit_that_is_off_is_unknown(harness):
    harness.state_filter = lambda _, states: states.update({"climate.cooler": ("off", {})})
    await harness.populate_history(days=0.25)
    await harness.set_up(thermostats=["climate.{}", "climate.cooler"])
    harness.room.mode = "unavailable"
    await harness.advance_time(hours=0.25)
    assert get_readings(harness).setpoint_state[-1] == SetpointState.UNKNOWN


async def test_a_blind_listed_as_a_window_is_a_blind(harness):
    attributes = {"device_class": "shutter", "current_position": 30}
    harness.state_filter = lambda _, states: states.update({"cover.south": ("open", attributes)})
    await harness.populate_history(days=0.25)
    await harness.set_up(windows=["cover.south"])
    readings = get_readings(harness)
    assert readings.blinds_closed[1:] == pytest.approx(0.7)
    assert np.isnan(readings.window_open).all()
