"""Read meters and their prices from the Energy dashboard's preferences."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from homeassistant.components.energy.data import async_get_manager
from homeassistant.core import HomeAssistant


class Fuel(StrEnum):
    """What a plant consumes. The values are the Energy dashboard's resource names."""

    ELECTRICITY = "electricity"
    GAS = "gas"
    HEAT = "heat"
    OTHER = "other"


@dataclass(frozen=True)
class SupplyMeter:
    """A meter through which the home buys a fuel. At most one of the price fields applies."""

    fuel: Fuel
    statistic_id: str
    price_entity_id: str | None
    fixed_price: float | None
    """Per kWh for electricity; per unit of the meter for other fuels."""
    cost_statistic_id: str | None

    @property
    def has_price(self) -> bool:
        """Return whether the dashboard tracks this meter's cost in any way."""
        return bool(self.price_entity_id or self.cost_statistic_id) or self.fixed_price is not None


@dataclass(frozen=True)
class DeviceMeter:
    """A meter of one device's consumption."""

    fuel: Fuel
    statistic_id: str
    name: str


@dataclass(frozen=True)
class EnergyDashboard:
    """The meters that the Energy dashboard lists."""

    supplies: tuple[SupplyMeter, ...] = ()
    devices: tuple[DeviceMeter, ...] = ()

    def get_supplies(self, fuel: Fuel) -> tuple[SupplyMeter, ...]:
        """Return the supply meters of `fuel`."""
        return tuple(supply for supply in self.supplies if supply.fuel is fuel)

    def get_fuel(self, statistic_id: str) -> Fuel | None:
        """Return the fuel of a listed meter, or None if it is not listed."""
        meters: tuple[SupplyMeter | DeviceMeter, ...] = (*self.supplies, *self.devices)
        return next((meter.fuel for meter in meters if meter.statistic_id == statistic_id), None)


_SUPPLY_FUELS = {
    # Home Assistant 2026.10 has only a type; from 2027.1 on, a source has a resource and a type.
    (None, "grid"): Fuel.ELECTRICITY,
    (None, "gas"): Fuel.GAS,
    ("electricity", "meter"): Fuel.ELECTRICITY,
    ("gas", "meter"): Fuel.GAS,
    ("heat", "meter"): Fuel.HEAT,
}


async def async_read_dashboard(hass: HomeAssistant) -> EnergyDashboard:
    """Return the dashboard's meters; none if it is not set up."""
    if "energy" not in hass.config.components:
        return EnergyDashboard()
    return parse_preferences((await async_get_manager(hass)).data or {})


def parse_preferences(preferences: Mapping[str, Any]) -> EnergyDashboard:
    """Parse the preferences in the format of Home Assistant 2026.10 or of 2027.1."""
    supplies = tuple(
        SupplyMeter(
            fuel,
            source["stat_energy_from"],
            source.get("entity_energy_price"),
            source.get("number_energy_price"),
            source.get("stat_cost"),
        )
        for source in preferences.get("sources") or preferences.get("energy_sources", ())
        if (fuel := _SUPPLY_FUELS.get((source.get("resource"), source["type"])))
        and source.get("stat_energy_from")
    )
    devices = tuple(
        DeviceMeter(Fuel(resource), device["stat_consumption"], device.get("name", ""))
        for device in preferences.get("devices") or preferences.get("device_consumption", ())
        if (resource := device.get("resource", Fuel.ELECTRICITY)) in Fuel
    )
    return EnergyDashboard(supplies, devices)
