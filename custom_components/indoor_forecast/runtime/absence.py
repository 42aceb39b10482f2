"""The household's absences: the current one, and past ones, which are not learned as habit."""

from collections.abc import Callable
from datetime import timedelta

from homeassistant.core import CALLBACK_TYPE, Event, EventStateChangedData, HomeAssistant, callback
from homeassistant.helpers.event import async_track_state_change_event

from ..helpers.clock import floor_to_step, get_timestamp
from ..helpers.errors import create_validation_error
from ..model.core.constants import DAY_SECONDS, STEP_SECONDS
from ..model.planning.optimizer.away import ARRIVAL_STEPS
from ..storage import codecs
from ..storage.room_store import RoomStore
from .periods import Periods, close_periods

MAX_ABSENCE_DAYS = 366
_MIN_EMPTY_DURATION = timedelta(hours=1)
"""An arrival after a shorter time is an errand before leaving, or a restart."""


class AbsenceTracker:
    """Holds `away_until`."""

    def __init__(self, hass: HomeAssistant, store: RoomStore) -> None:
        self._hass, self._store = hass, store
        self.periods: Periods = []
        self.is_loaded = False
        self._listeners: list[Callable[[], None]] = []
        self._on_set: Callable[[], None] = lambda: None
        self._announced_until: int | None = None

    @property
    def until(self) -> int | None:
        """The Unix time of the return; None while the household is at home."""
        now = get_timestamp()
        return next((end for _, end in self.periods[-1:] if end > now), None)

    @property
    def return_time(self) -> int | None:
        """`until`, or the end of the last absence for as long as the household is arriving."""
        earliest = get_timestamp() - ARRIVAL_STEPS * STEP_SECONDS
        return next((end for _, end in self.periods[-1:] if end > earliest), None)

    async def async_load(self) -> None:
        """Read the stored periods."""
        self.periods = await self._store.async_read("absences", codecs.decode_periods) or []
        self.is_loaded = True
        self._notify_listeners()

    @callback
    def async_add_listener(self, listener: Callable[[], None]) -> CALLBACK_TYPE:
        """Call `listener` when `until` changes."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    @callback
    def async_track_arrivals(self, on_set: Callable[[], None]) -> CALLBACK_TYPE:
        """End an absence when someone comes home. Call `on_set` when one is set or ended."""
        self._on_set = on_set
        return async_track_state_change_event(self._hass, "zone.home", self._async_handle_presence)

    @callback
    def async_check_expiry(self) -> None:
        """Tell the listeners if the return time has passed."""
        if self.until != self._announced_until:
            self._notify_listeners()

    async def async_set_return(self, time: float) -> None:
        """Be away from now until `time`. A time in the past ends the absence."""
        now = get_timestamp()
        if time - now > MAX_ABSENCE_DAYS * DAY_SECONDS:
            raise create_validation_error("absence_too_long", limit=MAX_ABSENCE_DAYS)
        step = floor_to_step(now)
        current = [(step, int(time))] if int(time) > now else []
        self.periods = [*close_periods(self.periods, step), *current]
        self._notify_listeners()
        self._on_set()
        await self._store.async_save("absences", codecs.encode_periods(self.periods))

    async def async_end_absence(self) -> None:
        """End the absence, if there is one."""
        if self.until:
            await self.async_set_return(get_timestamp())

    def _notify_listeners(self) -> None:
        self._announced_until = self.until
        for listener in self._listeners:
            listener()

    async def _async_handle_presence(self, event: Event[EventStateChangedData]) -> None:
        """The state of `zone.home` is the number of people in it."""
        old, new = event.data["old_state"], event.data["new_state"]
        if not (old and new and old.state == "0" and new.state.isdigit() and new.state != "0"):
            return
        if new.last_changed - old.last_changed >= _MIN_EMPTY_DURATION:
            await self.async_end_absence()
