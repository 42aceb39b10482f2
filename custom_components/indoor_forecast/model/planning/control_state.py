"""The record of who controls a thermostat."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..core.types import Floats
from .comfort_schedule import ComfortSchedule

OPEN_END = 2**62
"""The end of a period that is in progress."""


@dataclass(frozen=True, kw_only=True)
class ControlState:
    """Arrays are (mode,) in °C, with NaN for off or none."""

    schedule: ComfortSchedule | None = None
    followed_periods: Sequence[tuple[int, int]] = ()
    """When an automation had set the recommendation. The last period may be open."""
    applied: Floats = field(default_factory=lambda: np.full(2, np.nan))
    """The last recommendation that an automation set."""
    manual: Floats = field(default_factory=lambda: np.full(2, np.nan))
    """The last setpoints that a person chose."""
    manual_until: int = 0
    program_step_time: int | None = None
    """The step in which the thermostat's own program last replaced a recommendation."""
    total_saving: float = 0.0
    """Money saved in the steps in which the recommendation was followed."""

    @property
    def is_following(self) -> bool:
        """Whether the thermostat's setpoint is a recommendation that an automation set."""
        return any(end == OPEN_END for _, end in self.followed_periods[-1:])
