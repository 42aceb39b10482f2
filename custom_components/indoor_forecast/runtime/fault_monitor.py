"""A zone's ongoing fault, and the periods of past faults, which are not learned from."""

import numpy as np

from ..model.core.constants import DAY_SECONDS, STEP_SECONDS
from ..model.core.types import Floats
from ..model.faults.detection import Fault
from ..storage import codecs
from ..storage.history import RETENTION_DAYS
from ..storage.room_store import RoomStore
from .periods import find_covered_times


class FaultMonitor:
    """Keeps its findings apart from the measured history, which it never changes."""

    def __init__(self, store: RoomStore) -> None:
        self._store = store
        self.fault: Fault | None = None
        self._periods: list[tuple[int, int]] = []
        """The start and end time of each past fault."""

    async def async_load(self) -> None:
        """Read the ongoing fault and the past periods."""
        read = self._store.async_read
        self.fault = await read("problem", codecs.decode_fault)
        periods = await read("problem-periods", codecs.decode_periods)
        self._periods = periods or []

    async def async_update(self, fault: Fault | None, end: int) -> None:
        """Record the start or the end of a fault, from the detection at the Unix time `end`."""
        previous = self.fault
        if fault == previous:
            return
        periods = [
            period for period in self._periods if end - period[1] < RETENTION_DAYS * DAY_SECONDS
        ]
        if previous:
            periods.append((previous.since, end - STEP_SECONDS))
        await self._async_set_state(fault, periods)

    async def async_reset(self) -> None:
        """Discard all findings, because the readings behind them were wrong."""
        await self._async_set_state(None, [])

    def build_mask(self, end: int, step_count: int) -> Floats:
        """Return 1 for each of the steps up to `end` that lies in a fault, and 0 for the others."""
        start_times = end + STEP_SECONDS * np.arange(-step_count, 0)
        ongoing = [(self.fault.since, end)] if self.fault else []
        return find_covered_times([*self._periods, *ongoing], start_times).astype(float)

    async def _async_set_state(self, fault: Fault | None, periods: list[tuple[int, int]]) -> None:
        have_periods_changed = periods != self._periods
        self.fault, self._periods = fault, periods
        if have_periods_changed:
            await self._store.async_save("problem-periods", codecs.encode_periods(periods))
        await self._store.async_save("problem", codecs.encode_fault(fault))
