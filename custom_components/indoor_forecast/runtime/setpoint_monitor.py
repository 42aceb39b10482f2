"""Tell who changed a zone's thermostat: an automation, its own program, or a person."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf

import numpy as np

from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers.event import async_track_state_change_event

from ..helpers.clock import floor_to_step, get_timestamp
from ..model.core.constants import DAY_SECONDS, HOUR_SECONDS, STEP_SECONDS
from ..model.core.plan import MODE_SIGNS, get_step_start_times
from ..model.core.time_series import coalesce
from ..model.core.types import Floats, Site
from ..model.planning.comfort_schedule import ComfortSchedule
from ..model.planning.control_state import OPEN_END, ControlState
from .periods import close_periods
from .thermostat_settings import read_setpoints

_MATCH_KELVIN = 0.2
_ROUNDING_KELVIN = 0.6
"""A thermostat may round what it is sent to whole degrees."""
_SUSPENSION_KELVIN = 5.0
"""A valve drops by more than this for an open window, and then restores its setpoint."""
_CALL_TIMEOUT_SECONDS = 600
"""How long a thermostat in the cloud may take to show what it was sent."""
_PROGRAM_TOLERANCE_STEPS = 2
"""A thermostat's own program may step this much earlier or later than the schedule."""
_FLAT_SCHEDULE_HOLD_SECONDS = 4 * HOUR_SECONDS
_MAX_HOLD_SECONDS = 7 * DAY_SECONDS


def _is_match(setpoints: Floats, expected: Floats, tolerance: float = _MATCH_KELVIN) -> bool:
    """Return whether a thermostat's `setpoints` are those `expected`, in each mode that is on."""
    if not (is_on := np.isfinite(setpoints)).any():
        return bool(np.isnan(expected).all())
    return bool((np.abs(setpoints - expected)[is_on] < tolerance).all())


class SetpointMonitor:
    """Updates `state` at once when a thermostat's setpoint changes."""

    def __init__(
        self, hass: HomeAssistant, entity_ids: Sequence[str], get_site: Callable[[], Site]
    ) -> None:
        self._hass, self._entity_ids, self._get_site = hass, entity_ids, get_site
        self.state = ControlState()
        self._last_setpoints: dict[str, Floats] = {}
        self._call_times: dict[str, float] = {}
        self._unanswered_calls: set[str] = set()
        self._recommendations: list[tuple[float, Floats]] = []
        """The time and the setpoints of each recent recommendation, oldest first."""

    @property
    def current_setpoints(self) -> Floats:
        """(mode,): what the thermostats last showed."""
        return coalesce(*self._last_setpoints.values(), np.full(2, np.nan))

    @property
    def is_followed(self) -> bool:
        """Whether an automation can be expected to apply the next recommendations."""
        elapsed_seconds = self._get_seconds_since_following()
        if abs(elapsed_seconds) < STEP_SECONDS:
            return True
        if elapsed_seconds >= DAY_SECONDS:
            return False
        return not self._recommendations or any(
            _is_match(setpoints, recommended, _ROUNDING_KELVIN)
            for setpoints in self._last_setpoints.values()
            for _, recommended in self._recommendations
        )

    @callback
    def async_listen(self, on_change: Callable[[bool], None]) -> CALLBACK_TYPE:
        """Call `on_change` when `state` changes, with whether a person asked for more output."""

        @callback
        def handle_event(event: Event[EventStateChangedData]) -> None:
            entity_id, previous_state = event.data["entity_id"], self.state
            if (new := read_setpoints(self._hass, event.data["new_state"])) is None:
                return
            old = self._last_setpoints.get(entity_id, new)
            self._last_setpoints[entity_id] = new
            if np.array_equal(old, new, equal_nan=True):
                return
            is_manual = self._process_change(entity_id, old, new)
            if self.state is not previous_state:
                on_change(is_manual and bool((MODE_SIGNS * (new - old) > 0).any()))

        for entity_id in self._entity_ids:
            setpoints = read_setpoints(self._hass, self._hass.states.get(entity_id))
            if setpoints is not None:
                self._last_setpoints[entity_id] = setpoints
        return async_track_state_change_event(self._hass, self._entity_ids, handle_event)

    def restore(self, state: ControlState) -> None:
        """Continue from a stored state, and attribute what has changed since it was stored."""
        self.state = state
        if not (state.is_following and (schedule := state.schedule)):
            return
        for entity_id in self._entity_ids:
            setpoints = self._last_setpoints.setdefault(entity_id, state.applied)
            if _is_match(setpoints, state.applied):
                continue
            self._stop_following()
            if not self._is_scheduled(schedule, setpoints, include_current=True):
                self._start_hold(schedule, setpoints)

    def record_call(self, entity_id: str) -> None:
        """Note that an automation which reads this integration's entities sets `entity_id`."""
        self._call_times[entity_id] = get_timestamp()
        self._unanswered_calls.add(entity_id)

    def record_recommendation(self, setpoints: Floats) -> None:
        """Note the (mode,) setpoints that are being published."""
        now = get_timestamp()
        oldest = now - STEP_SECONDS - _CALL_TIMEOUT_SECONDS
        recent = [entry for entry in self._recommendations if entry[0] > oldest]
        self._recommendations = [*recent, (now, setpoints)]

    def release_hold(self) -> None:
        """Let the recommendation replace a person's setpoints now."""
        self.state = replace(self.state, manual_until=0)

    def _get_seconds_since_following(self) -> float:
        """Return the time since the last followed period; negative while that is in progress."""
        return get_timestamp() - max((end for _, end in self.state.followed_periods), default=0)

    def _process_change(self, entity_id: str, old: Floats, new: Floats) -> bool:
        """Update `state` for a change of setpoints, and return whether a person made it."""
        if (schedule := self.state.schedule) is None:
            return False
        now = get_timestamp()
        was_called = now - self._call_times.get(entity_id, -inf) < _CALL_TIMEOUT_SECONDS
        is_answer = was_called and entity_id in self._unanswered_calls
        self._unanswered_calls.discard(entity_id)
        # After the answer only the latest recommendation counts: a person may restore an older one.
        candidates = self._recommendations if is_answer else self._recommendations[-1:]
        tolerance = _ROUNDING_KELVIN if is_answer else _MATCH_KELVIN
        is_on = bool(np.isfinite(new).any())
        is_recommended = any(_is_match(new, expected, tolerance) for _, expected in candidates)
        if was_called and is_on and is_recommended:
            # During a hold, the person's setpoint was passed on to the zone's other thermostats.
            if now >= self.state.manual_until:
                self._start_following(new)
            return False
        was_suspended = np.isnan(old).all() or (MODE_SIGNS * (new - old) > _SUSPENSION_KELVIN).any()
        if was_suspended and is_on and _is_match(new, self.state.applied):
            self._start_following(new)
            return False

        self._stop_following()
        if self._is_scheduled(schedule, new, include_current=is_answer):
            if self._get_seconds_since_following() < DAY_SECONDS:
                self.state = replace(self.state, program_step_time=floor_to_step(now))
            return False
        self._start_hold(schedule, new)
        return not is_answer

    def _is_scheduled(
        self, schedule: ComfortSchedule, setpoints: Floats, *, include_current: bool
    ) -> bool:
        """Return whether the schedule steps to `setpoints` about now."""
        tolerance = _PROGRAM_TOLERANCE_STEPS
        start = floor_to_step(get_timestamp()) - tolerance * STEP_SECONDS
        times = get_step_start_times(start, 2 * tolerance + 1)
        scheduled = schedule.get_setpoints(times, self._get_site())
        matches = np.array([_is_match(setpoints, row) for row in scheduled])
        return bool((matches[1:] & ~matches[:-1]).any() or (include_current and matches[tolerance]))

    def _start_hold(self, schedule: ComfortSchedule, setpoints: Floats) -> None:
        """Let a person's `setpoints` stand until the schedule's next step."""
        now, is_on = int(get_timestamp()), np.isfinite(setpoints)
        step = floor_to_step(now)
        until = schedule.find_next_step(step, self._get_site(), is_on | ~is_on.any())
        was_followed = self._get_seconds_since_following() < DAY_SECONDS
        if until is None and was_followed and is_on.any():
            # A thermostat without a program stays where it is put, so this is the new schedule.
            schedule, until = schedule.reset(setpoints, step), step + _FLAT_SCHEDULE_HOLD_SECONDS
        self.state = replace(
            self.state,
            schedule=schedule,
            manual=setpoints,
            manual_until=until or step + _MAX_HOLD_SECONDS,
        )

    def _start_following(self, setpoints: Floats) -> None:
        periods = self.state.followed_periods
        if not self.state.is_following:
            step = floor_to_step(get_timestamp())
            periods = [*close_periods(periods, step), (step, OPEN_END)]
        applied = coalesce(setpoints, self.state.applied)
        self.state = replace(self.state, followed_periods=periods, applied=applied, manual_until=0)

    def _stop_following(self) -> None:
        if not self.state.is_following:
            return
        # The history's row for the current step may already hold the recommended setpoint.
        periods = close_periods(self.state.followed_periods, int(get_timestamp()) + 1)
        self.state = replace(self.state, followed_periods=periods)
