"""The baseline of a plant under valves, whose own inputs do not show that they are turned down."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ..model.core.plan import get_current_setpoints
from ..model.energy.plant_load import derive_plant_forecast
from ..model.energy.sharing import PlantSharing
from .energy_tracker import EnergyTracker
from .home_energy import fit_sharing, select_controlling_rooms
from .room_data import RoomData

MIN_TURNED_DOWN_SHARE = 0.2
"""Below this share of the plant's load, its own forecast is as accurate as the sum of its rooms."""


def has_significant_setback(rooms: Sequence[RoomData], sharing: PlantSharing) -> bool:
    """Return whether so many of `rooms` are turned down that the plant's history misleads."""
    return bool(sharing.shares[list(map(_is_turned_down, rooms))].sum() >= MIN_TURNED_DOWN_SHARE)


async def async_apply_room_setbacks(
    plant: RoomData, rooms: Sequence[RoomData], trackers: Mapping[str, EnergyTracker]
) -> RoomData:
    """Return `plant` with the forecast and outlook that follow from rooms that are turned down.

    `trackers` has the tracker of each zone, by its key.
    """
    rooms = select_controlling_rooms(plant, rooms)
    if not ((prediction := plant.prediction) and any(map(_is_turned_down, rooms))):
        return plant
    room_forecasts = [room.require_prediction().forecast for room in rooms]
    if any(each.origin != prediction.forecast.origin for each in room_forecasts):
        return plant
    sharing = await trackers[plant.config.key].async_get_sharing(
        [room.config.key for room in rooms], partial(fit_sharing, plant, rooms)
    )
    if not has_significant_setback(rooms, sharing):
        return plant
    forecast = derive_plant_forecast(prediction.forecast, sharing, room_forecasts)
    energy = plant.energy
    if energy.outlook:
        jobs = [
            trackers[room.config.key].async_get_outlook(room.require_prediction()) for room in rooms
        ]
        room_outlooks = [outlook for outlook in await asyncio.gather(*jobs) if outlook]
        if len(room_outlooks) == len(rooms):
            # With a rated power, a room's outlook is in kW instead of run time.
            room_loads = {
                room.config.key: draw * outlook.load / (room.config.rated_power_kw or 1)
                for room, outlook, draw in zip(rooms, room_outlooks, sharing.draws, strict=True)
            }
            load = sharing.other_load + np.sum(list(room_loads.values()), axis=0)
            load = load if forecast.power else np.minimum(load, 1)
            energy = replace(
                energy, outlook=energy.outlook.replace_expected(load), room_loads=room_loads
            )
    return replace(plant, prediction=replace(prediction, forecast=forecast), energy=energy)


def get_setback_key(plant: RoomData, rooms: Sequence[RoomData]) -> dict[str, bytes]:
    """Return a value that changes with the setpoints of the rooms that are turned down."""
    return {
        room.config.key: get_current_setpoints(room.require_prediction().readings).tobytes()
        for room in select_controlling_rooms(plant, rooms)
        if _is_turned_down(room)
    }


def _is_turned_down(room: RoomData) -> bool:
    prediction, model = room.require_prediction(), room.energy.outlook_model
    if not (setpoint_forecast := prediction.context.setpoint_forecast):
        return False
    is_held = model and model.setbacks.is_held_down(prediction.forecast)
    return bool(setpoint_forecast.is_turned_down or room.energy.away_until or is_held)
