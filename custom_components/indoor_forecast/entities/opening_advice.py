"""The binary sensors `ventilation_advised` and `shading_advised`."""

from ..serializers.advice import MEASURES, serialize_period
from .binary_sensor import RoomBinarySensorDescription

ATTR_MEASURE = "measure"
"""Lets a blueprint tell the two apart among a room's entities, whatever their IDs."""


def _build_description(opening: int, measure: str) -> RoomBinarySensorDescription:
    return RoomBinarySensorDescription(
        key=f"{measure}_advised",
        exists_fn=lambda data: opening in data.advice,
        is_on_fn=lambda data: data.advice[opening].is_active,
        attributes_fn=lambda data, formatter: {
            ATTR_MEASURE: measure,
            **serialize_period(data.advice[opening], formatter),
        },
    )


DESCRIPTIONS = tuple(_build_description(opening, measure) for opening, measure in MEASURES.items())
