"""Which zones make up the home's energy use, so that each meter counts once."""

from collections.abc import Sequence

import numpy as np

from ..const import CONF_HEAT_SOURCE
from ..model.energy.sharing import PlantSharing, fit_plant_sharing
from ..model.energy.supply import detect_supplied_rooms
from .room_data import RoomData


def is_served_by_plant(room: RoomData, plant: RoomData) -> bool:
    """Return whether the load of `room` is a part of that of the central `plant`."""
    own_source = room.config.data.get(CONF_HEAT_SOURCE)
    if not plant.is_forecast or room.config.meter:
        return False
    plant_source = plant.tariff.heat_source or plant.config.data.get(CONF_HEAT_SOURCE)
    if own_source and own_source != plant_source:
        return False
    if room.capabilities.cools and not room.capabilities.heats and not plant.capabilities.cools:
        return False
    return plant.capabilities.has_power or not room.capabilities.has_power


def select_metered_zones(plant: RoomData, rooms: Sequence[RoomData]) -> list[RoomData]:
    """Return the zones whose power adds up to the home's."""
    separate_rooms = [room for room in rooms if not is_served_by_plant(room, plant)]
    zones = [plant, *separate_rooms] if plant.is_forecast else separate_rooms
    return [zone for zone in zones if zone.capabilities.has_power]


def select_served_rooms(plant: RoomData, rooms: Sequence[RoomData]) -> list[RoomData]:
    """Return the rooms that `plant` serves. One whose sensors have dropped out keeps its share."""
    return [room for room in rooms if room.readings and is_served_by_plant(room, plant)]


def select_controlling_rooms(plant: RoomData, rooms: Sequence[RoomData]) -> list[RoomData]:
    """Return the served rooms with inputs of their own, if their thermostats control `plant`."""
    served_rooms = select_served_rooms(plant, rooms)
    zoned_rooms = [room for room in served_rooms if room.prediction and room.config.has_plant]
    has_valves = any(room.capabilities.has_setpoints for room in zoned_rooms)
    return zoned_rooms if has_valves and not plant.capabilities.has_setpoints else []


def fit_sharing(plant: RoomData, served_rooms: Sequence[RoomData]) -> PlantSharing:
    """Learn what each of one or more `served_rooms` draws from `plant`. Blocks."""
    readings = plant.require_prediction().readings
    room_readings = [room.readings for room in served_rooms if room.readings]
    # A room without inputs of its own is given the plant's run time, even if it has no radiator.
    is_supplied = np.array([room.config.has_plant for room in served_rooms])
    if not is_supplied.all():
        is_supplied |= detect_supplied_rooms(readings, room_readings)
    return fit_plant_sharing(readings, room_readings, is_supplied)
