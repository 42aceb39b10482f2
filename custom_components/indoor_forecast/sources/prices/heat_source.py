"""Determine which heat source serves a room or the home, and so which fuel it is billed for."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Any

from homeassistant.const import (
    ATTR_DEVICE_CLASS,
    UnitOfEnergy,
    UnitOfVolume,
)
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.util import slugify

from ...const import CONF_DEMAND, CONF_HEAT_SOURCE, CONF_METER, CONF_THERMOSTATS
from ..price_units import get_entity_unit, split_price_unit
from .dashboard import EnergyDashboard, Fuel

type Config = Mapping[str, Any]


class HeatSource(StrEnum):
    """The values of the `heat_source` input."""

    HEAT_PUMP = "heat_pump"
    ELECTRIC = "electric"
    GAS = "gas"
    DISTRICT_HEAT = "district_heat"
    OTHER = "other"


_FUELS = {
    HeatSource.GAS: Fuel.GAS,
    HeatSource.DISTRICT_HEAT: Fuel.HEAT,
    HeatSource.OTHER: Fuel.OTHER,
}
_METERED_SOURCES = {Fuel.GAS: HeatSource.GAS, Fuel.HEAT: HeatSource.DISTRICT_HEAT}
_GAS_UNITS = {*UnitOfVolume, UnitOfEnergy.THERM}
_HEAT_UNITS = {UnitOfEnergy.GIGA_JOULE, UnitOfEnergy.GIGA_CALORIE, UnitOfEnergy.MEGA_CALORIE}

# Matched in this order against entity IDs, names and integrations, as lower-case ASCII words.
_NAME_PATTERNS = {
    HeatSource.HEAT_PUMP: re.compile(
        r"heat ?pump|warmtepomp|[vw]ae?rmepump|pompe a chaleur|bomba de calor|aerotermia"
        r"|mini ?split|air ?con|\bairco\b|ecodan|altherma|aquarea|nibe"
    ),
    HeatSource.DISTRICT_HEAT: re.compile("district heat|f[aej]+rr?n?[vw]arme|stadsverwarming"),
    HeatSource.ELECTRIC: re.compile(
        "electric (heat|radiator|floor|boiler|furnace)|infrared|(panel|space|storage|fan) heater"
    ),
    HeatSource.OTHER: re.compile(r"\b(oil|pellets?|wood|biomass) (boiler|burner|furnace|stove)"),
    HeatSource.GAS: re.compile(
        r"\b(gas|gasprice|gaspreis|gasprijs|gaz|flame|burner|brenner|brander|cv ketel)\b"
    ),
}
_ELECTRICITY_NAMES = re.compile("ele[ck]tri|strom|stroom|elpris|\\bluz\\b")
_HYDRONIC_NAMES = re.compile("boiler|furnace|central heating|valve|trv|opentherm")


def get_fuel(heat_source: HeatSource | None) -> Fuel:
    """Return the fuel of a heat source. An unknown heat source is billed as electricity."""
    return _FUELS.get(heat_source, Fuel.ELECTRICITY) if heat_source else Fuel.ELECTRICITY


def _get_unit_fuel(unit: object) -> Fuel | None:
    """Return the fuel that is measured in `unit`, or None if the unit does not tell."""
    if not isinstance(unit, str):
        return None
    return Fuel.GAS if unit in _GAS_UNITS else Fuel.HEAT if unit in _HEAT_UNITS else None


def get_price_fuel(hass: HomeAssistant, entity_id: str) -> Fuel | None:
    """Return the fuel that a price entity's unit or name refers to, or None if neither tells."""
    _, quantity = split_price_unit(get_entity_unit(hass, entity_id))
    if fuel := _get_unit_fuel(quantity):
        return fuel
    words = describe_entity(hass, entity_id)
    if _ELECTRICITY_NAMES.search(words):
        return Fuel.ELECTRICITY
    return get_fuel(named) if (named := match_heat_source(words)) else None


def resolve_heat_source(
    hass: HomeAssistant, dashboard: EnergyDashboard, plant: Config, home: Config
) -> HeatSource | None:
    """Return the heat source of a room's `plant`, or of the home if `plant` equals `home`.

    The evidence, in order: the `heat_source` input, the meter's fuel, the plant's own entities,
    the central plant, and the fuel that the Energy dashboard buys. None if nothing tells.
    """
    if configured := plant.get(CONF_HEAT_SOURCE):
        return HeatSource(configured)
    is_home = plant == home
    central = None if is_home else resolve_heat_source(hass, dashboard, home, home)
    # An entity that the home lists too belongs to the central plant, and says nothing of a room.
    shared = set() if is_home else _get_plant_entities(home)
    entity_ids = _get_plant_entities(plant) - shared
    names = " | ".join(describe_entity(hass, entity_id) for entity_id in sorted(entity_ids))
    own = match_heat_source(names)
    if not (own or is_home) and any(_is_air_conditioner(hass, each) for each in entity_ids):
        own = HeatSource.HEAT_PUMP

    if meter := plant.get(CONF_METER):
        fuel = get_meter_fuel(hass, dashboard, meter)
        if fuel in _METERED_SOURCES:
            return _METERED_SOURCES[fuel]
        if fuel is None and not own and central is HeatSource.DISTRICT_HEAT:
            return central
        # Any other meter counts electricity, so its plant is not a central gas boiler.
        electric = (each for each in (own, central) if each and get_fuel(each) is Fuel.ELECTRICITY)
        return next(electric, None)

    if own or central:
        return own or central
    if _HYDRONIC_NAMES.search(names) or (is_home and entity_ids):
        for fuel in (Fuel.HEAT, Fuel.GAS):
            if dashboard.get_supplies(fuel):
                return _METERED_SOURCES[fuel]
    return None


def describe_entity(hass: HomeAssistant, entity_id: str) -> str:
    """Return an entity's ID, name and integration as lower-case ASCII words."""
    state, entry = hass.states.get(entity_id), er.async_get(hass).async_get(entity_id)
    parts = (entity_id, state.name if state else "", entry.platform if entry else "")
    return _convert_to_words(" ".join(parts))


@lru_cache(maxsize=1024)
def _convert_to_words(text: str) -> str:
    return slugify(text, separator=" ")


@lru_cache(maxsize=1024)
def match_heat_source(words: str) -> HeatSource | None:
    """Return the heat source that `words` name, if any."""
    return next((key for key, pattern in _NAME_PATTERNS.items() if pattern.search(words)), None)


def _get_plant_entities(config: Config) -> set[str]:
    entity_ids = (
        *config.get(CONF_THERMOSTATS, ()),
        config.get(CONF_DEMAND),
        config.get(CONF_METER),
    )
    return set(filter(None, entity_ids))


def _is_air_conditioner(hass: HomeAssistant, entity_id: str) -> bool:
    """Tell a split unit by its dry mode or louvres, which a furnace's thermostat lacks."""
    attributes = state.attributes if (state := hass.states.get(entity_id)) else {}
    modes = attributes.get("hvac_modes")
    if not isinstance(modes, list | tuple) or "cool" not in modes:
        return False
    return "dry" in modes or "swing_modes" in attributes


def get_meter_fuel(hass: HomeAssistant, dashboard: EnergyDashboard, meter: str) -> Fuel | None:
    """Return the fuel that a meter counts; None for an energy meter that could count any."""
    if listed := dashboard.get_fuel(meter):
        return listed
    entry, state = er.async_get(hass).async_get(meter), hass.states.get(meter)
    attributes = state.attributes if state else {}
    device_class = attributes.get(ATTR_DEVICE_CLASS) or (entry and entry.original_device_class)
    if unit_fuel := _get_unit_fuel(get_entity_unit(hass, meter)):
        return unit_fuel
    if device_class == "power":
        return Fuel.ELECTRICITY
    named = match_heat_source(describe_entity(hass, meter))
    return Fuel.GAS if device_class == "gas" else get_fuel(named) if named else None
