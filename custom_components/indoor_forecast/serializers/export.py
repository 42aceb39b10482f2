"""Readings and votes as CSV. The only text is IDs and fixed words, so no cell is a formula."""

import csv
import io
from collections.abc import Iterable, Sequence
from math import isnan

from ..helpers.units import format_timestamp
from ..model.comfort import CLASSES, Vote
from ..model.core.types import COLUMNS, Readings, SetpointState
from .votes import get_person_entity_id

_VOTE_COLUMNS = ("time", "person", "feeling", "temperature", "humidity", "outdoor")
_ROOM_COLUMN_INDEX = 13
"""Column positions are public, so the columns added since release 0.1.0 follow `room`."""


def serialize_readings_csv(readings: Readings, zone_key: str) -> str:
    """Return one row per step."""
    header = ["time", *COLUMNS, "setpoint_state", "run_time_inferred"]
    header.insert(_ROOM_COLUMN_INDEX, "room")
    columns = {name: _format_numbers(column.tolist()) for name, column in readings.columns.items()}
    columns["time"] = list(map(format_timestamp, readings.times))
    columns["setpoint_state"] = [
        SetpointState(state).name.lower() for state in readings.setpoint_state.tolist()
    ]
    columns["room"] = [zone_key] * len(readings)
    return _write_csv(header, zip(*(columns[name] for name in header), strict=True))


def serialize_votes_csv(votes: Sequence[Vote]) -> str:
    """Return one row per vote."""
    rows = (
        [
            format_timestamp(vote.time),
            get_person_entity_id(vote.person),
            CLASSES[vote.feeling],
            *_format_numbers([vote.temperature, vote.humidity, vote.outdoor]),
        ]
        for vote in votes
    )
    return _write_csv(_VOTE_COLUMNS, rows)


def _write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows([header, *rows])
    return buffer.getvalue()


def _format_numbers(numbers: Iterable[float]) -> list[object]:
    return ["" if isnan(number) else round(number, 3) for number in numbers]
