"""`get_energy_outlook`: energy and cost by day for a week, for the home and by room."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from homeassistant.core import HomeAssistant, ServiceCall, callback

from ..coordinator import ZoneCoordinator
from ..helpers.errors import create_validation_error
from ..helpers.units import TemperatureFormatter
from ..model.core.types import Floats
from ..model.energy.outlook import MIN_OUTLOOK_HISTORY_DAYS
from ..runtime.energy_summary import sum_summaries, summarize_outlook
from ..runtime.home_energy import fit_sharing, select_metered_zones, select_served_rooms
from ..runtime.room_data import RoomData
from ..serializers.energy import serialize_energy_summary
from .targets import Zones, async_register_action, get_loaded_home, has_target

SERVICE_GET_ENERGY_OUTLOOK = "get_energy_outlook"


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the action."""
    async_register_action(
        hass, SERVICE_GET_ENERGY_OUTLOOK, _async_get_energy_outlook, {}, includes_home=True
    )


async def _async_get_energy_outlook(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    home = get_loaded_home(call.hass)
    zone_data = await asyncio.gather(*map(_async_add_outlook, zones.values()))
    selected = dict(zip(zones, zone_data, strict=True))
    response = await call.hass.async_add_executor_job(
        _build_response,
        selected,
        home.plant.data,
        [room.data for room in home.rooms],
        TemperatureFormatter(call.hass),
    )
    for key, data in selected.items():
        if key not in response and has_target(call):
            raise create_validation_error(
                "no_energy_outlook", room=data.name, days=MIN_OUTLOOK_HISTORY_DAYS
            )
    return response


async def _async_add_outlook(zone: ZoneCoordinator) -> RoomData:
    """Return the zone's data, with an outlook of its run time where no meter covers it."""
    data = zone.data
    if data.energy.outlook or data.has_metered_supply or not data.prediction:
        return data
    outlook = await zone.energy_tracker.async_get_outlook(data.prediction)
    return replace(data, energy=replace(data.energy, outlook=outlook))


def _build_response(
    selected: Mapping[str, RoomData],
    plant: RoomData,
    rooms: Sequence[RoomData],
    formatter: TemperatureFormatter,
) -> dict[str, Any]:
    """Return an entry for each zone of `selected` that has an outlook."""
    shares = _compute_shares(plant, rooms)
    expected_shares = _compute_expected_shares(plant.energy.room_loads, shares)

    def serialize_zone(data: RoomData) -> dict[str, Any] | None:
        key = data.config.key
        if (share := shares.get(key)) is not None and plant.energy_summary:
            if key in expected_shares and plant.energy.outlook:
                part = plant.energy.outlook.select_share(share, expected_shares[key])
                summary = summarize_outlook(part, plant.tariff)
            else:
                summary = plant.energy_summary.scale(share)
            entry = serialize_energy_summary(summary, "energy", plant.tariff.currency, formatter)
            return {"share": round(100 * share, 1), **entry}
        metered_zones = [data] if data.is_room else select_metered_zones(plant, rooms)
        summaries = [zone.energy_summary for zone in metered_zones if zone.energy_summary]
        if summaries and len(summaries) == len(metered_zones):
            currency = metered_zones[0].tariff.currency
            return serialize_energy_summary(sum_summaries(summaries), "energy", currency, formatter)
        if data.capabilities.has_power or not (data.prediction and data.energy.outlook):
            return None
        summary = summarize_outlook(data.energy.outlook, tariff=None)
        return serialize_energy_summary(summary, "run_time", None, formatter)

    entries = {key: serialize_zone(data) for key, data in selected.items()}
    return {key: {"name": selected[key].name, **entry} for key, entry in entries.items() if entry}


def _compute_shares(plant: RoomData, rooms: Sequence[RoomData]) -> dict[str, float]:
    """Return each served room's share of the central meter, by the room's key."""
    if not (plant.energy_summary and (served_rooms := select_served_rooms(plant, rooms))):
        return {}
    shares = fit_sharing(plant, served_rooms).shares.tolist()
    return {room.config.key: share for room, share in zip(served_rooms, shares, strict=True)}


def _compute_expected_shares(
    room_loads: Mapping[str, Floats], shares: Mapping[str, float]
) -> dict[str, Floats]:
    """Divide the total share of the rooms in `room_loads` by their (step,) loads.

    In a step without any load, each room keeps its own share.
    """
    keys = room_loads.keys() & shares.keys()
    total_load, total_share = sum(room_loads[key] for key in keys), sum(shares[key] for key in keys)
    divisor = np.where(total_load > 0, total_load, 1)
    return {
        key: np.where(total_load > 0, total_share * room_loads[key] / divisor, shares[key])
        for key in keys
    }
