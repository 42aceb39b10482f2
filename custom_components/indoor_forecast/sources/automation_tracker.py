"""Track whether the setpoints in force were set by an automation that acts on the forecast."""

import numpy as np

from ..helpers.clock import get_timestamp
from ..model.core.types import Floats
from ..model.preprocessing.resampling import StateBuffer, resample_states

type SetpointPair = tuple[float | None, ...]
"""The heating and cooling setpoints, with None for an absent one so that pairs compare equal."""

_MAX_RESPONSE_SECONDS = 300
"""A cloud thermostat may report a change this long after the action call."""


class AutomationTracker:
    """Produce a room's `automated` column from action calls and setpoint changes."""

    def __init__(self) -> None:
        self._buffer = StateBuffer(1)
        self._is_automated: bool | None = None
        self._call_times: dict[str, float] = {}
        self._original_setpoints: dict[str, SetpointPair] = {}
        """Each thermostat's setpoints from before the ongoing automation."""

    @property
    def current_value(self) -> float:
        """1 while automated setpoints are in force, 0 otherwise, and NaN before `restore`."""
        return np.nan if self._is_automated is None else float(self._is_automated)

    def restore(self, stored: Floats) -> None:
        """Continue from the last known value of `stored`, unless a change was already seen."""
        if self._is_automated is None:
            self._set_automated(bool(stored[np.isfinite(stored)][-1:].any()))

    def record_call(self, entity_id: str, action: str) -> None:
        """Record that an automation is about to call `action` on the thermostat `entity_id`."""
        if action == "set_preset_mode" and self._original_setpoints:
            # The automation returns the thermostat to its own schedule.
            self._call_times.pop(entity_id, None)
        else:
            self._call_times[entity_id] = get_timestamp()

    def record_change(self, entity_id: str, old: SetpointPair, new: SetpointPair) -> None:
        """Attribute a change of setpoints to a recent call, or else to the household."""
        original = self._original_setpoints.setdefault(entity_id, old)
        seconds_since_call = get_timestamp() - self._call_times.pop(entity_id, -np.inf)
        if seconds_since_call < _MAX_RESPONSE_SECONDS and new != original:
            self._set_automated(True)
        else:
            self.clear_automation()

    def clear_automation(self) -> None:
        """Attribute the setpoints in force to the household from now on."""
        self._original_setpoints.clear()
        self._set_automated(False)

    def restart(self, time: float) -> None:
        """Forget the changes so far, and hold the current value from `time`."""
        self._buffer = StateBuffer(1)
        self._buffer.append(time, [self.current_value])

    def resample(self, ends: Floats) -> dict[str, Floats]:
        """Return the column at `ends`, and drop the changes that precede them."""
        self._buffer.drop_before(ends[0])
        return resample_states(self._buffer.to_series(), ["automated"], ends)

    def _set_automated(self, is_automated: bool) -> None:
        self._is_automated = is_automated
        self._buffer.append(get_timestamp(), [is_automated])
