"""Convert prices in any unit to the main currency unit per kWh."""

import re
from collections.abc import Mapping
from typing import Any

from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, UnitOfEnergy, UnitOfVolume
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from .parsers import parse_energy, parse_float

MAX_PRICE = 1e6
"""Per kWh. Above any real price in any currency."""

_CENT_NAMES = re.compile(
    r"(^|[^a-zøöå])(c|cts?|(euro?)?cents?|centimes?|cént\w*|p|pence|øre|öre|ore|snt|senti?|gr"
    r"|rp|rappen|gbx)($|[^a-zøöå$])|¢"
)
_CENT_ATTRIBUTES = ("use_cent", "price_in_cents")
_CURRENCY_PATTERNS = {
    "EUR": re.compile("€|eur"),
    "GBP": re.compile("£|gb[px]|pence|^p$"),
    "CHF": re.compile("^rp|rappen"),
    "SEK": re.compile("öre"),
}
# "mwh" means MWh, since nothing is priced per milliwatt-hour.
_QUANTITY_UNITS: dict[str, str] = {
    **{unit.lower(): unit for unit in (*UnitOfEnergy, *UnitOfVolume)},
    "mwh": UnitOfEnergy.MEGA_WATT_HOUR,
    "therm": UnitOfEnergy.THERM,
    "therms": UnitOfEnergy.THERM,
    "ft3": UnitOfVolume.CUBIC_FEET,
    **dict.fromkeys(("m3", "smc", "sm³", "nm³"), UnitOfVolume.CUBIC_METERS),
}


def get_entity_unit(hass: HomeAssistant, entity_id: str) -> str | None:
    """Return an entity's unit, which the registry knows even while the entity is not loaded."""
    state, entry = hass.states.get(entity_id), er.async_get(hass).async_get(entity_id)
    unit = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) if state else None
    return unit or (entry.unit_of_measurement if entry else None)


def split_price_unit(unit: object) -> tuple[str, str | None]:
    """Split a unit such as `ct/kWh` into its money part and its quantity, None if it has none."""
    money, *quantity = re.split(r"/| per ", unit if isinstance(unit, str) else "", maxsplit=1)
    if not quantity:
        return money.strip(), None
    name = quantity[0].strip()
    return money.strip(), _QUANTITY_UNITS.get(name.lower(), name)


def compute_price_scale(attributes: Mapping[str, Any]) -> float:
    """Return the factor from an entity's unit to main currency per kWh; NaN for other units."""
    money, quantity = split_price_unit(attributes.get(ATTR_UNIT_OF_MEASUREMENT))
    is_cents = (
        money == "GBp"
        or bool(_CENT_NAMES.search(money.lower()))
        or any(attributes.get(name) is True for name in _CENT_ATTRIBUTES)
    )
    kwh_per_quantity = parse_energy(1, quantity) if quantity else 1.0
    return (0.01 if is_cents else 1.0) / kwh_per_quantity


def parse_price(value: object, scale: float = 1.0) -> float:
    """Return `value` times `scale`, or NaN if that is not a plausible price per kWh."""
    return parse_float(parse_float(value) * scale, -MAX_PRICE, MAX_PRICE)


def parse_price_state(state: str, attributes: Mapping[str, Any], _: object) -> tuple[float]:
    """Return the price per MWh, so that the history's three decimals lose no precision."""
    return (1000 * parse_price(state, compute_price_scale(attributes)),)


def parse_currency(attributes: Mapping[str, Any]) -> str | None:
    """Return the ISO 4217 code that an entity's attributes imply, or None if ambiguous."""
    money, _ = split_price_unit(attributes.get(ATTR_UNIT_OF_MEASUREMENT))
    for text in (str(attributes.get("currency")), money):
        if code := re.search(r"\b(?!GBX)[A-Z]{3}\b", text):
            return code[0]
    matches = (code for code, names in _CURRENCY_PATTERNS.items() if names.search(money.lower()))
    return next(matches, None)
