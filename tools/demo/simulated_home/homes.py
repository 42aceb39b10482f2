"""The demo's homes: their rooms, and the entities that such a home has."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from tools.harness.house import SimulatedRoom, SimulatedWeather, build_daily_schedule

from .entities import (
    BinarySensor,
    Cover,
    PriceSensor,
    Sensor,
    SimulatedEntity,
    Thermostat,
    Weather,
)
from .simulation import FreeRunningRoom, Simulation, SummerWeather

_BEDROOM_PRESENCE = build_daily_schedule((7, 0), (22, 1))
_STUDY_PRESENCE = build_daily_schedule((9, 1), (17, 0))
_GAS_EURO_PER_CUBIC_METER = 1.4


@dataclass(frozen=True)
class SimulatedHome:
    """A simulation with its entities."""

    simulation: Simulation
    entities: list[SimulatedEntity]


def build_winter_home(start: datetime) -> SimulatedHome:
    """Build a home with an electric heater per room, on a time-of-use tariff."""
    simulation, entities = _build_heated_house(start)
    living_room = simulation.rooms[0]
    meter = Sensor(living_room.name, "energy", "kWh", lambda: living_room.kwh)
    return SimulatedHome(simulation, [*entities, meter, PriceSensor(simulation)])


def build_boiler_home(start: datetime) -> SimulatedHome:
    """Build a home whose thermostats are radiator valves on one gas boiler."""
    simulation, entities = _build_heated_house(start)
    flame = BinarySensor("Boiler", "heat", lambda: simulation.is_burner_on, name="Boiler flame")
    meter = Sensor("Boiler", "gas", "m³", lambda: simulation.gas_cubic_meters, name="Gas meter")
    price = Sensor("Boiler", None, "EUR/m³", lambda: _GAS_EURO_PER_CUBIC_METER, name="Gas price")
    return SimulatedHome(simulation, [*entities, flame, meter, price])


def build_summer_home(start: datetime) -> SimulatedHome:
    """Build a home without cooling. Its blinds, and the bedroom's window, have motors."""
    living_room = FreeRunningRoom("Living room", extra_kw=0.1)
    bedroom = FreeRunningRoom(
        "Bedroom", presence=_BEDROOM_PRESENCE, loss_kw_per_k=0.04, unshaded_sun_kw=0.7
    )
    study = FreeRunningRoom("Study", presence=_STUDY_PRESENCE, unshaded_sun_kw=1.0)
    simulation = Simulation(start, SummerWeather(), [living_room, bedroom, study])
    entities = [
        *_build_common_entities(simulation),
        *map(_build_occupancy_sensor, simulation.rooms),
        *map(_build_window_sensor, (living_room, study)),
        Cover(bedroom, "window", "window_open", value_when_closed=False),
        *(
            Cover(room, "blind", "blind_closed", value_when_closed=True)
            for room in simulation.rooms
        ),
    ]
    return SimulatedHome(simulation, entities)


HOME_BUILDERS: dict[str, Callable[[datetime], SimulatedHome]] = {
    "winter": build_winter_home,
    "summer": build_summer_home,
    "boiler": build_boiler_home,
}


def _build_heated_house(start: datetime) -> tuple[Simulation, list[SimulatedEntity]]:
    """Build three heated rooms and an unheated conservatory, in winter."""
    living_room = SimulatedRoom("Living room", rated_kw=2.4)
    bedroom_program = build_daily_schedule((6.5, 19), (8, 16), (21, 18.5), (23, 16))
    bedroom = SimulatedRoom(
        "Bedroom", bedroom_program, _BEDROOM_PRESENCE, rated_kw=1.2, loss_kw_per_k=0.03
    )
    study_program = build_daily_schedule((8.5, 20.5), (17, 16))
    study = SimulatedRoom("Study", study_program, _STUDY_PRESENCE, sun_kw=1.3)
    conservatory = SimulatedRoom(
        "Conservatory", mode="off", sun_kw=2.2, loss_kw_per_k=0.08, extra_kw=0.4
    )
    heated_rooms = [living_room, bedroom, study]
    simulation = Simulation(start, SimulatedWeather(), [*heated_rooms, conservatory])
    return simulation, [
        *_build_common_entities(simulation),
        *map(Thermostat, heated_rooms),
        *map(_build_occupancy_sensor, heated_rooms),
        _build_window_sensor(living_room),
    ]


def _build_common_entities(simulation: Simulation) -> list[SimulatedEntity]:
    """Build the weather and the thermometers, two of which are not in a room."""
    living_room = simulation.rooms[0]
    return [
        Weather(simulation),
        *map(_build_thermometer, simulation.rooms),
        Sensor(living_room.name, "humidity", "%", lambda: round(90 - 2 * living_room.air)),
        Sensor("Garden", "temperature", "°C", lambda: simulation.outdoor_temperature),
        Sensor("Pantry", "temperature", "°C", lambda: -18),
    ]


def _build_thermometer(room: SimulatedRoom) -> Sensor:
    return Sensor(room.name, "temperature", "°C", lambda: room.air)


def _build_occupancy_sensor(room: SimulatedRoom) -> BinarySensor:
    return BinarySensor(room.name, "occupancy", lambda: room.occupied)


def _build_window_sensor(room: SimulatedRoom) -> BinarySensor:
    return BinarySensor(room.name, "window", lambda: room.window_open)
