"""A room's comfort settings."""

from dataclasses import dataclass
from enum import StrEnum

from ..core.constants import STEPS_PER_HOUR


class Use(StrEnum):
    """What a room is used for. The values are stored in its configuration."""

    LIVING = "living"
    BEDROOM = "bedroom"
    NURSERY = "nursery"
    UNOCCUPIED = "unoccupied"


class Standard(StrEnum):
    """The source of a room's comfort band."""

    HOUSEHOLD = "household"
    ISO_7730 = "iso_7730"
    ASHRAE_55 = "ashrae_55"
    EN_16798 = "en_16798"


@dataclass(frozen=True)
class ComfortSettings:
    use: Use = Use.LIVING
    standard: Standard = Standard.HOUSEHOLD
    lower: float | None = None
    upper: float | None = None
    """With `lower`, fixed edges in °C, which take precedence over `standard`."""
    look_ahead_hours: float = 3
    risk_on: float = 0.6
    risk_off: float = 0.4
    """With `risk_on`, the probabilities at which the alert turns on and off."""
    ask_for_votes: bool = False
    """Whether to compute `ComfortAssessment.should_request_vote`."""

    @property
    def look_ahead_steps(self) -> int:
        return max(round(self.look_ahead_hours * STEPS_PER_HOUR), 1)
