import re

import numpy as np
import pytest

from training.errors import InputError

PANEL = """\
entity_id,state,last_changed,current_temperature,hvac_action,target_temp_high,target_temp_low,temperature
sensor.den_temperature,18,2026-01-13T01:00:00.000Z
sensor.den_temperature,20,2026-01-13T02:00:00.000Z
sensor.den_temperature,21,2026-01-13T02:20:11.123Z
sensor.den_temperature,22,2026-01-13T02:50:00.500Z
entity_id,state,last_changed
climate.den,heat,2026-01-13T02:00:00.000Z,23,heating,,,24
climate.den,heat,2026-01-13T02:05:00.000Z,23,idle,,,24
climate.den,off,2026-01-13T02:25:00.000Z,23,off,,,24
climate.den,heat_cool,2026-01-13T03:00:00.000Z,23,idle,26,19,
"""
THERMOSTAT_ONLY = """\
entity_id,state,last_changed,current_temperature,hvac_action,temperature
climate.den,heat,2026-01-13T01:00:01Z,20,idle,19
climate.den,heat,2026-01-13T03:00:01Z,20,idle,19
"""


def add_sensor(object_id, state):
    return THERMOSTAT_ONLY + f"sensor.{object_id},{state},2026-01-13T01:00:01Z\n"


def test_states_and_hourly_means_are_resampled(read_text):
    room = read_text(PANEL, temperature_unit="C")
    readings = room.readings
    assert room.identity == "sensor.den_temperature"
    # The steps run from 01:00 to 03:00. The mean stamped 02:00 is the temperature at 01:30.
    assert readings.indoor_temperature[[0, 2, 6, 8]] == pytest.approx([19, 20, 21, 22])
    assert readings.heating[5:] == pytest.approx([1 / 3, 0, 0, 0])
    assert readings.heat_setpoint[[4, 5, 8]] == pytest.approx([24, 24, 19])
    assert readings.cool_setpoint[-1] == 26


@pytest.mark.parametrize(
    ("object_id", "state"),
    [
        ("den_temperature_slope", 0.1),
        ("wine_cooler_temperature", 6),
        ("den_target_temperature", 19),
        ("den_dew_point_temperature", 11),
        ("router_temperature", 55),
        ("den_temperature_status", "rising"),
        ("login_attempts", 20.5),
    ],
)
def test_unrelated_sensor_does_not_replace_the_thermostat(read_text, object_id, state):
    room = read_text(add_sensor(object_id, state), temperature_unit="C")
    assert set(room.readings.indoor_temperature) == {20}
    assert f"Ignored sensor.{object_id}." in room.notes


@pytest.mark.parametrize(("object_id", "state"), [("den_temperature", 17.5), ("x1_temp", 20.5)])
def test_sensor_with_the_same_name_or_reading_is_used(read_text, object_id, state):
    room = read_text(add_sensor(object_id, state), temperature_unit="C")
    assert set(room.readings.indoor_temperature) == {state}


def test_sensor_that_may_be_in_another_room_needs_a_choice(read_text):
    text = add_sensor("attic_temperature", 16)
    with pytest.raises(InputError, match=r"by 4\.0 K.*--use indoor_temperature=climate\.den"):
        read_text(text, temperature_unit="C")
    for entity_id, expected in (("climate.den", 20), ("sensor.attic_temperature", 16)):
        room = read_text(text, temperature_unit="C", sources={"indoor_temperature": entity_id})
        assert set(room.readings.indoor_temperature) == {expected}


def test_water_setpoint_is_discarded_as_in_the_integration(read_text):
    room = read_text(THERMOSTAT_ONLY.replace("idle,19", "idle,45"), temperature_unit="C")
    assert np.isnan(room.readings.heat_setpoint).all()


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (PANEL, {"temperature_unit": None}, "--unit C or F"),
        (PANEL.replace("den,off", "loft,off"), {}, "--use thermostat=ENTITY"),
        (PANEL, {"sources": {"hvac_power": "sensor.x"}}, "no rows of sensor.x"),
        (PANEL.replace("den,off", "den,aus"), {}, "not a thermostat mode"),
        (add_sensor("cold_temp", 4).replace("climate.", "fan."), {}, "--use indoor_temperature"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_ambiguous_download_is_rejected_with_the_cause(read_text, text, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_text(text, **{"temperature_unit": "C"} | options)
