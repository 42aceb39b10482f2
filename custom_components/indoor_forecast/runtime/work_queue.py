"""Background jobs that run one at a time, and cannot pile up."""

import asyncio
from collections.abc import Awaitable, Callable

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from ..const import DOMAIN, LOGGER

type Job = Callable[[], Awaitable[None]]


class WorkQueue:
    """A job that is submitted again while it waits runs only once."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass, self._entry = hass, entry
        self._pending: list[Job] = []
        self._worker: asyncio.Task[None] | None = None
        self._is_stopped = False

    @callback
    def async_submit(self, job: Job) -> None:
        """Run `job` after the jobs that are already waiting."""
        if self._is_stopped or job in self._pending:
            return
        self._pending.append(job)
        if self._worker is None or self._worker.done():
            self._worker = self._entry.async_create_background_task(
                self._hass, self._async_drain(), DOMAIN, eager_start=False
            )

    @callback
    def async_stop(self) -> None:
        """Cancel the running job, and refuse new ones."""
        self._is_stopped = True
        if self._worker:
            self._worker.cancel()

    async def _async_drain(self) -> None:
        while self._pending:
            try:
                await self._pending.pop(0)()
            except Exception:
                LOGGER.exception("Unexpected error in a background job")
