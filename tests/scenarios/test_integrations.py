"""States as popular thermostat integrations report them, by their source in Home Assistant."""

from math import nan

import pytest

THERMOSTAT = "climate.living_room"
BOTH, HEAT = ["off", "heat", "cool", "heat_cool"], ["off", "heat", "auto"]
RANGE = {"target_temp_low": 20, "target_temp_high": 25}

# State, modes, action and other attributes; then both setpoints, heating and cooling.
REPORTS = {
    "ecobee, only the fan": ("heat_cool", BOTH, "fan", RANGE, (20, 25, 0, 0)),
    "ecobee, dehumidifying": ("cool", BOTH, "drying", {"temperature": 24}, (nan, 24, 0, 0)),
    "Nest, eco": ("heat", BOTH, "idle", {"temperature": 9, "preset_mode": "eco"}, (9, nan, 0, 0)),
    "Honeywell, cooling": ("heat_cool", BOTH, "cooling", RANGE, (20, 25, 0, 1)),
    "tado, off": ("off", HEAT, "off", {"temperature": 5}, (nan, nan, 0, 0)),
    "tado, on schedule": ("auto", HEAT, "heating", {"temperature": 22}, (22, nan, 1, 0)),
    "tado, off by schedule": ("auto", HEAT, "off", {}, (nan, nan, 0, 0)),
    "Netatmo, frost guard": ("auto", HEAT, "idle", {"temperature": 7}, (7, nan, 0, 0)),
    "Homematic IP, no action": ("auto", HEAT, None, {"temperature": 23}, (23, nan, 1, 0)),
    "generic, as a cooler": (
        *("cool", ["cool", "off"], "cooling", {"temperature": 19}),
        (nan, 19, 0, 1),
    ),
    "ZHA, a little open": (
        *("heat", HEAT, "heating", {"temperature": 21, "pi_heating_demand": 15}),
        (21, nan, 0.15, 0),
    ),
    "Z-Wave, the maker's mode": ("unknown", HEAT, None, {}, (21, nan, 0.5, 0)),
}


@pytest.mark.parametrize("name", REPORTS)
async def test_a_thermostats_report_is_understood(harness, name):
    state, modes, action, extra_attributes, expected = REPORTS[name]
    attributes = {
        "hvac_modes": modes,
        "hvac_action": action,
        "current_temperature": 21,
        **extra_attributes,
    }
    await harness.populate_history(days=0.25)
    await harness.set_up(temperature=None)
    harness.state_filter = lambda _, states: states.update({THERMOSTAT: (state, attributes)})
    await harness.advance_time(hours=1.25)
    readings = await harness.coordinator.async_load_readings()
    columns = readings.heat_setpoint, readings.cool_setpoint, readings.heating, readings.cooling
    assert readings.indoor_temperature[-1] == 21
    assert [column[-1] for column in columns] == pytest.approx(expected, abs=1e-3, nan_ok=True)
