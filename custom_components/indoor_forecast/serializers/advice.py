"""The advice on windows and blinds, as attributes, as a response and as sentences."""

from collections.abc import Mapping
from typing import Any

from homeassistant.util import dt as dt_util

from ..helpers.units import TemperatureFormatter, format_timestamp
from ..model.forecaster.openings.inputs import BLINDS, WINDOW
from ..model.planning.opening_advice import Advice
from ..runtime.room_data import RoomData

MEASURES = {WINDOW: "ventilation", BLINDS: "shading"}
"""The public name of each opening's advice."""
_INSTRUCTIONS = {"ventilation": "Open the windows", "shading": "Close the blinds"}


def serialize_period(advice: Advice, formatter: TemperatureFormatter) -> dict[str, Any]:
    """Return the current or next period, with None values if there is none, and `in_use`."""
    period = advice.period
    return {
        "start": period and format_timestamp(period.start),
        "end": period and format_timestamp(period.end),
        "benefit": period and formatter.to_display_difference(period.benefit, 1),
        "in_use": advice.is_in_use,
    }


def serialize_advice(data: RoomData, formatter: TemperatureFormatter) -> dict[str, Any]:
    """Return the key `advice` with each measure that the room has, or nothing without any."""
    measures = {
        MEASURES[opening]: {"active": advice.is_active, **serialize_period(advice, formatter)}
        for opening, advice in data.advice.items()
    }
    return {"advice": measures} if measures else {}


def describe_advice(measures: Mapping[str, Mapping[str, Any]], unit: str) -> str:
    """Turn the serialized `measures` into English sentences, for a conversation agent."""

    def format_time(value: str) -> str:
        return (
            f"{dt_util.as_local(dt_util.parse_datetime(value, raise_on_error=True)):%Y-%m-%d %H:%M}"
        )

    sentences = []
    for name, measure in measures.items():
        if measure["start"] is None:
            sentences.append(f"No {name} is advised for the next 48 hours.")
            continue
        start = "now" if measure["active"] else f"at {format_time(measure['start'])}"
        sentences.append(
            f"{_INSTRUCTIONS[name]} {start}, until {format_time(measure['end'])}: "
            f"the room will be up to {measure['benefit']:g} {unit} cooler."
        )
    return " ".join(sentences)
