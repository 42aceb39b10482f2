"""Check the home's price inputs."""

import re
from collections.abc import Mapping
from math import isnan
from typing import Any

import numpy as np

from homeassistant.components.sensor.const import DEVICE_CLASS_UNITS
from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_UNIT_OF_MEASUREMENT
from homeassistant.core import HomeAssistant, State

from .. import const
from ..sources.price_units import compute_price_scale, parse_price, split_price_unit
from ..sources.prices.dashboard import Fuel, async_read_dashboard
from ..sources.prices.schedule import async_read_weekly_values
from .entity_checks import has_value

_PHYSICAL_UNITS = {unit for units in DEVICE_CLASS_UNITS.values() for unit in units if unit}
_NON_MONEY_UNITS = re.compile("^k?g$|CO[2₂]|Wh$|%")
"""Numerators of other ratios per kWh, such as carbon intensity."""
_MAX_TYPED_PRICES = dict.fromkeys(("AUD", "CAD", "CHF", "EUR", "GBP", "NZD", "USD"), 3.0)
"""Per kWh. A higher typed price in one of these currencies is in cents."""


async def async_check_prices(hass: HomeAssistant, config: Mapping[str, Any]) -> dict[str, str]:
    """Return the error key of each price field that has an error."""
    max_price = _MAX_TYPED_PRICES.get(hass.config.currency, np.inf)
    errors = {
        key: "price_in_cents"
        for key in (const.CONF_BASE_PRICE, const.CONF_PRICE_FEE)
        if abs(config.get(key, 0)) > max_price
    }
    if not (state := hass.states.get(config.get(const.CONF_PRICE, ""))):
        return errors
    if state.domain != "schedule":
        return errors if _is_price(state) else errors | {const.CONF_PRICE: "not_price"}

    week = await async_read_weekly_values(hass, state.entity_id, const.CONF_PRICE)
    if np.isnan(week).all():
        errors[const.CONF_PRICE] = "no_schedule_price"
    elif np.nanmax(week) > max_price:
        errors[const.CONF_PRICE] = "price_in_cents"
    elif np.isnan(week).any() and const.CONF_BASE_PRICE not in config:
        supplies = (await async_read_dashboard(hass)).get_supplies(Fuel.ELECTRICITY)
        if not any(supply.has_price for supply in supplies):
            errors[const.CONF_BASE_PRICE] = "no_base_price"
    return errors


def _is_price(state: State) -> bool:
    """Return whether an entity is money per energy or volume, or a number without a quantity."""
    unit = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT)
    money, quantity = split_price_unit(unit)
    scale = compute_price_scale(state.attributes)
    if isnan(scale) or str(unit) in _PHYSICAL_UNITS or _NON_MONEY_UNITS.search(money):
        return False
    if quantity is None:
        is_cost_total = state.attributes.get("state_class") in ("total", "total_increasing")
        if is_cost_total or state.attributes.get(ATTR_DEVICE_CLASS) not in (None, "monetary"):
            return False
    return not (has_value(state) and isnan(parse_price(state.state, scale)))
