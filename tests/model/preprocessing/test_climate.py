"""Parsing of a climate entity's mode and attributes."""

from math import nan

import pytest

from custom_components.indoor_forecast.model.preprocessing.climate import (
    ClimateDevice,
    parse_climate_state,
)

HEATER = ClimateDevice.from_capabilities("°C", ["off", "heat"], 5, 30)
IMPERIAL_HEATER = ClimateDevice.from_capabilities("°F", ["off", "heat"], 45, 95)
WATER_CIRCUIT = ClimateDevice.from_capabilities("°C", ["off", "heat"], 20, 55)
HEATING_CURVE = ClimateDevice.from_capabilities("°C", ["off", "heat"], -5, 5)


@pytest.mark.parametrize(
    ("device", "attributes", "expected"),
    [
        (HEATER, {"current_temperature": 205, "temperature": 21}, (20.5, 21)),
        (HEATER, {"current_temperature": 2050, "temperature": 21}, (20.5, 21)),
        (HEATER, {"current_temperature": 20, "temperature": 210}, (20, 21)),
        (HEATER, {"current_temperature": 255, "temperature": 21}, (nan, 21)),
        (HEATER, {"current_temperature": 70, "temperature": 21}, (nan, 21)),
        (HEATER, {"current_temperature": 20, "temperature": 126.5}, (20, nan)),
        (HEATER, {"current_temperature": 20, "temperature": 21, "target_temp_high": 90}, (20, 21)),
        (HEATER, {"current_temperature": 68, "temperature": 77}, (20, 25)),
        (IMPERIAL_HEATER, {"current_temperature": 20, "temperature": 21}, (20, 21)),
        (IMPERIAL_HEATER, {"current_temperature": 68, "temperature": 50}, (20, 10)),
        (IMPERIAL_HEATER, {"current_temperature": 23, "temperature": 50}, (-5, 10)),
        (HEATER, {"current_temperature": 32, "temperature_unit": "°F"}, (0, nan)),
        (WATER_CIRCUIT, {"current_temperature": 53, "temperature": 54}, (nan, nan)),
        (WATER_CIRCUIT, {"current_temperature": 21, "temperature": 32}, (21, nan)),
        (HEATER, {"current_temperature": 33, "temperature": 36}, (nan, nan)),
        (HEATER, {"current_temperature": 41}, (41, nan)),
        (IMPERIAL_HEATER, {"current_temperature": 41, "temperature_unit": "°C"}, (41, nan)),
        (HEATING_CURVE, {"current_temperature": 21, "temperature": 2}, (21, nan)),
    ],
)
def test_each_attribute_is_read_as_room_air_or_not_at_all(device, attributes, expected):
    values = parse_climate_state("heat", attributes, device)
    actual = values.thermostat_temperature, values.heat_setpoint
    assert actual == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("modes", "expected"),
    [
        (["off", "heat", "heat_cool"], (21, nan)),
        (["off", "cool", "heat_cool"], (nan, 21)),
        (["off", "heat", "cool", "heat_cool"], (20.5, 21.5)),
    ],
)
def test_a_single_target_applies_to_the_directions_that_the_device_has(modes, expected):
    device = ClimateDevice.from_capabilities("°C", modes)
    values = parse_climate_state("heat_cool", {"temperature": 21}, device)
    assert (values.heat_setpoint, values.cool_setpoint) == pytest.approx(expected, nan_ok=True)


def test_a_valve_above_its_setpoint_does_not_cool():
    values = parse_climate_state("heat", {"temperature": 17, "hvac_action": "cooling"}, HEATER)
    assert (values.heating, values.cooling) == (0, 0)


def test_a_cooler_that_reports_heating_cools():
    values = parse_climate_state("cool", {"temperature": 24, "hvac_action": "heating"}, HEATER)
    assert (values.heating, values.cooling) == (0, 1)
