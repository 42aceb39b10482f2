"""Infer what a column or sensor measures from its name."""

import re

_OUTDOOR = re.compile(r"outdoor|outside|exterior")
_TEMPERATURE = re.compile(r"temp(?![lt])|celsius|fahrenheit")
_HUMIDITY = re.compile(r"humid|(?<![a-z])rh(?![a-z])")

_DERIVED_QUANTITIES = (
    "slope|trend|rate|change|derivative|gradient|delta|diff|difference|offset|calibration|error"
    "|min|max|minimum|maximum|target|set|setpoint|desired|preset|comfort|eco|away|limit|threshold"
    "|dew|dewpoint|bulb|feels|apparent|perceived|index|abs|absolute|forecast|color|colour"
)
_OTHER_MEDIA = (
    "fridge|refrigerator|freezer|oven|cpu|gpu|processor|chip|core|disk|device|internal|battery"
    "|water|dhw|tank|flow|return|supply|exhaust|coil|pipe|compressor|soil|pool|aquarium"
)
_NOT_AMBIENT_AIR = re.compile(rf"(?<![a-z])(?:{_DERIVED_QUANTITIES}|{_OTHER_MEDIA})(?![a-z])")


def infer_role(name: str) -> str | None:
    """Return the role that a normalized column name or a sensor's object ID suggests, if any."""
    if _NOT_AMBIENT_AIR.search(name):
        return None
    is_outdoor = _OUTDOOR.search(name)
    # A combined sensor's ID names both quantities, and ends in the one that it reports.
    positions = {
        role: match.start()
        for role, pattern in (("humidity", _HUMIDITY), ("temperature", _TEMPERATURE))
        for match in pattern.finditer(name)
    }
    match max(positions, key=positions.__getitem__, default=None):
        case "temperature":
            return "outdoor_temperature" if is_outdoor else "indoor_temperature"
        case "humidity":
            return None if is_outdoor else "indoor_humidity"
    return "irradiance" if re.search("irradiance|radiation", name) else None
