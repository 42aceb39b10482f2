"""Parse single values. A value that is missing or out of range is NaN."""

from math import inf, isfinite, nan
from typing import Any

CELSIUS = "°C"
FAHRENHEIT = "°F"

INDOOR_RANGE = (-30.0, 60.0)
OUTDOOR_RANGE = (-70.0, 60.0)


def parse_float(value: Any, low: float = -inf, high: float = inf) -> float:
    """Return `value` as a finite float from `low` to `high`, or NaN."""
    if value is None:
        return nan
    try:
        parsed = float(value)
    except TypeError, ValueError, OverflowError:
        return nan
    return parsed if isfinite(parsed) and low <= parsed <= high else nan


def convert_to_celsius(value: float, unit: str) -> float:
    """Convert `value` from `unit`, which is "°C" or "°F"."""
    return (value - 32) / 1.8 if unit == FAHRENHEIT else value
