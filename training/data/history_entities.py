"""Assign the entities of a history download to roles."""

import re

import pandas as pd

from ..errors import InputError
from .csv_table import CsvTable
from .quantities import parse_temperatures
from .read_options import THERMOSTAT, ReadOptions
from .roles import infer_role

ROOM_MEDIAN_RANGE = (8.0, 40.0)
"""°C. A sensor whose median is outside this range is not assumed to measure a room."""
MAX_THERMOSTAT_DIFFERENCE_KELVIN = 1.0
MAX_LISTED_ENTITIES = 30
GENERIC_WORDS = {"", "temp", "temperature", "sensor", "thermometer", "air", "room", "current"}


def assign_entities(table: CsvTable, options: ReadOptions) -> dict[str, str]:
    """Return the entity for each role: from `--use`, else by its ID and values if it is unique."""
    entity_ids = list(table.cells["entity_id"].unique())
    listing = f"It holds: {', '.join(entity_ids[:MAX_LISTED_ENTITIES])}"
    if missing := set(options.sources.values()) - set(entity_ids):
        raise InputError(f"{table.path} has no rows of {min(missing)}. {listing}")
    sources = dict(options.sources)
    if sources.get("indoor_temperature", "").startswith("climate."):
        sources.setdefault(THERMOSTAT, sources["indoor_temperature"])

    candidates: dict[str, list[str]] = {}
    for entity_id in entity_ids:
        role = _infer_entity_role(entity_id)
        if role is None or role in sources or entity_id in sources.values():
            continue
        if role != "indoor_temperature" or _has_room_temperatures(table, entity_id, options):
            candidates.setdefault(role, []).append(entity_id)
    for role, found in candidates.items():
        if len(found) > 1:
            choices = " or ".join(found[:MAX_LISTED_ENTITIES])
            raise InputError(f"{table.path}: {role} could be {choices}. Pass --use {role}=ENTITY")
        sources[role] = found[0]

    if not sources.keys() & {"indoor_temperature", THERMOSTAT}:
        raise InputError(
            f"{table.path}: no entity reports a room temperature in °{options.temperature_unit}."
            f" Check --unit, or pass --use indoor_temperature=ENTITY. {listing}"
        )
    return sources


def validate_inferred_sensor(
    table: CsvTable, sources: dict[str, str], difference: pd.Series[float]
) -> None:
    """Raise InputError unless the sensor shares the thermostat's name or agrees with its reading.

    `difference` is the sensor's temperature minus the thermostat's, in each step.
    """
    sensor_id, thermostat_id = sources["indoor_temperature"], sources[THERMOSTAT]
    sensor_words = _split_object_id(sensor_id) - GENERIC_WORDS
    is_same_room = sensor_words and sensor_words <= _split_object_id(thermostat_id)
    distances = difference.dropna().abs()
    if is_same_room or distances.empty or distances.median() <= MAX_THERMOSTAT_DIFFERENCE_KELVIN:
        return
    raise InputError(
        f"{table.path}: {sensor_id} differs from {thermostat_id} by {distances.median():.1f} K, so"
        f" it may not measure the same room. Pass --use indoor_temperature={sensor_id} or"
        f" --use indoor_temperature={thermostat_id}"
    )


def _split_object_id(entity_id: str) -> set[str]:
    return set(entity_id.partition(".")[2].split("_"))


def _infer_entity_role(entity_id: str) -> str | None:
    domain, _, object_id = entity_id.partition(".")
    match domain:
        case "climate":
            return THERMOSTAT
        case "sensor":
            return infer_role(object_id)
        case "binary_sensor" if re.search("occupancy|presence|motion", object_id):
            return "occupied"
        case "binary_sensor" if "window" in object_id:
            return "window_open"
    return None


def _has_room_temperatures(table: CsvTable, entity_id: str, options: ReadOptions) -> bool:
    has_digit = table.cells["state"].str.contains(r"\d")
    rows = table.select_rows((table.cells["entity_id"] == entity_id) & has_digit)
    if rows.cells.empty:
        return False
    low, high = ROOM_MEDIAN_RANGE
    return low <= parse_temperatures(rows, "state", options).median() <= high
