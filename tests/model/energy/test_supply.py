from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest

from indoor_forecast_model.core.types import Readings
from indoor_forecast_model.energy.supply import detect_supplied_rooms
from tools.harness.house import SimulatedRoom, SimulatedWeather
from tools.harness.recording import record_house


@pytest.mark.parametrize(
    ("mode", "outdoor", "indoor", "expected"),
    [
        ("heating", 0, [25, 21, 16, 10], [True, True, True, False]),
        ("heating", 14, [21, 18.5, 17], [True, True, False]),
        ("heating", 0, [8, np.nan], [True, True]),
        ("cooling", 31, [20, 26, 30], [True, True, False]),
    ],
)
def test_a_room_near_the_outdoor_temperature_is_not_supplied(mode, outdoor, indoor, expected):
    def build_readings(**values):
        return Readings.from_columns(0, **{name: np.full(96, values[name]) for name in values})

    plant = build_readings(indoor_temperature=20, outdoor_temperature=outdoor, **{mode: 0.5})
    rooms = [build_readings(indoor_temperature=celsius) for celsius in indoor]
    assert detect_supplied_rooms(plant, rooms).tolist() == expected


@pytest.mark.parametrize("recent_draw_factor", [1, 1.75])
def test_a_room_that_only_the_sun_keeps_warm_is_not_supplied(recent_draw_factor):
    simulated = [SimulatedRoom(), SimulatedRoom("Conservatory", mode="off", sun_kw=2, extra_kw=0.6)]
    end = datetime(2027, 1, 12, tzinfo=UTC)
    heated, conservatory = record_house(simulated, SimulatedWeather(), end, 14).rooms
    assert conservatory.indoor_temperature.mean() > heated.indoor_temperature.mean() - 1
    heated.hvac_power[-5 * 96 :] *= recent_draw_factor
    assert detect_supplied_rooms(heated, [heated, conservatory]).tolist() == [True, False]


@pytest.mark.parametrize("lag_hours", [5, 8])
def test_a_floor_heated_room_beside_radiators_is_supplied(lag_hours):
    """The floor gets heat whenever the thermostat of the room with radiators calls for it."""
    radiator_room, floor_room = SimulatedRoom(), SimulatedRoom("Kitchen", lag_hours=lag_hours)
    conservatory = SimulatedRoom("Conservatory", mode="off", sun_kw=2, extra_kw=0.6)

    def copy_demand(time):
        floor_room.running = radiator_room.running

    simulated, end = [radiator_room, floor_room, conservatory], datetime(2027, 1, 12, tzinfo=UTC)
    rooms = record_house(simulated, SimulatedWeather(), end, 14, copy_demand).rooms
    plant = replace(rooms[0], hvac_power=rooms[0].hvac_power + rooms[1].hvac_power)
    assert detect_supplied_rooms(plant, rooms).tolist() == [True, True, False]
    assert detect_supplied_rooms(plant, rooms[1:]).tolist() == [True, False]
    assert detect_supplied_rooms(plant, rooms[2:]).tolist() == [True]
