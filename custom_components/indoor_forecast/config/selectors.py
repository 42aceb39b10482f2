"""Shorthands for the selectors that the forms use."""

from collections.abc import Iterable, Mapping
from typing import Any

import probatio

from homeassistant.helpers import selector

type Fields = dict[probatio.Marker, Any]


def make_optional(fields: Mapping[str, Any]) -> Fields:
    """Mark every key of `fields` as optional."""
    return {probatio.Optional(key): field for key, field in fields.items()}


def build_entity_selector(
    *domains: str, device_classes: Iterable[str] = (), multiple: bool = False
) -> selector.EntitySelector:
    """Build a selector for entities of `domains`, optionally of certain device classes only."""
    config = selector.EntitySelectorConfig(domain=list(domains), multiple=multiple)
    if device_classes:
        config["device_class"] = list(device_classes)
    return selector.EntitySelector(config)


def build_number_selector(
    unit: str, minimum: float | None = None, maximum: float | None = None
) -> selector.NumberSelector:
    """Build a text box for a number in `unit`."""
    config = selector.NumberSelectorConfig(
        step="any", unit_of_measurement=unit, mode=selector.NumberSelectorMode.BOX
    )
    if minimum is not None:
        config["min"] = minimum
    if maximum is not None:
        config["max"] = maximum
    return selector.NumberSelector(config)


def build_option_selector(options: Iterable[str], translation_key: str) -> selector.SelectSelector:
    """Build a choice of one of `options`, labelled under `selector.<translation_key>`."""
    # Unlike the default radio buttons, a drop-down list can be cleared again.
    return selector.SelectSelector(
        selector.SelectSelectorConfig(
            options=[str(option) for option in options],
            translation_key=translation_key,
            mode=selector.SelectSelectorMode.DROPDOWN,
        )
    )
