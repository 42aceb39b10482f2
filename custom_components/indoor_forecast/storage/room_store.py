"""The stored files of one room, or of the home."""

import errno
import shutil
import threading
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import STORAGE_DIR

from ..const import DOMAIN, LOGGER
from ..helpers import repairs
from ..helpers.executor import async_add_batched_job
from .array_store import Arrays, ArrayStore
from .history import History


def _get_root_directory(hass: HomeAssistant) -> Path:
    return Path(hass.config.path(STORAGE_DIR, DOMAIN))


async def async_remove_stores(hass: HomeAssistant, kept_keys: Collection[str] = ()) -> None:
    """Delete the directory of every zone that is not in `kept_keys`."""

    def remove_directories() -> None:
        for directory in _get_root_directory(hass).glob("*/"):
            if directory.name not in kept_keys:
                shutil.rmtree(directory, ignore_errors=True)

    await hass.async_add_executor_job(remove_directories)


class RoomStore:
    """Runs disk operations in the executor, and reports their failures as repair issues."""

    def __init__(self, hass: HomeAssistant, key: str, name: str) -> None:
        self._hass, self._key, self._name = hass, key, name
        self.files = ArrayStore(_get_root_directory(hass) / key)
        self.history = History(self.files)
        self._unsaved: dict[str, Arrays] = {}
        self._is_closed = False
        self._lock = threading.Lock()

    async def async_load_history(self) -> None:
        """Read the history from disk. Raises OSError."""
        await self._async_run(self.history.load)

    async def async_read[T](self, name: str, decode: Callable[[Arrays], T]) -> T | None:
        """Return None if there is no such file. One that `decode` rejects is quarantined."""
        return await self._async_run(lambda: self.files.read(name, decode))

    async def async_exists(self, name: str) -> bool:
        """Return whether a file has been written."""
        return bool(await self._async_run(partial(self.files.list_names, f"{name}.*")))

    async def async_write(self, name: str, arrays: Arrays) -> None:
        """Write a file now. Raises OSError, and then the file is unchanged."""
        await self._async_run(partial(self.files.write, name, arrays))

    async def async_remove(self, name: str) -> None:
        """Delete a file and its backup."""
        self._unsaved.pop(name, None)
        await self._async_run(partial(self.files.remove, name))

    async def async_save(self, name: str, arrays: Arrays) -> None:
        """Write a file now or, if that fails, at each later save until it succeeds."""
        self._unsaved[name] = arrays
        await self._async_flush()

    async def async_save_history(self) -> None:
        """Write the changed part of the history, and retry the files that are unsaved."""
        await self._async_flush(self.history.save)

    async def async_close(self) -> None:
        """Wait for the operation in progress, and refuse all later ones."""
        self._is_closed = True
        await self._hass.async_add_executor_job(self._wait_until_idle)

    def report_load_issues(self) -> None:
        """Create repair issues for the files that could not be read."""
        self._set_issue("newer_store", self.files.from_newer_release)
        if self.files.quarantined_files:
            self._set_issue("damaged_store", True, directory=str(self.files.path))

    async def _async_flush(self, save_history: Callable[[], None] | None = None) -> None:
        try:
            if save_history:
                await self._async_run(save_history)
            for name, arrays in list(self._unsaved.items()):
                await self.async_write(name, arrays)
                if self._unsaved.get(name) is arrays:
                    del self._unsaved[name]
        except OSError as error:
            LOGGER.debug("Could not save %s", self._name, exc_info=True)
            if not self._is_closed:
                self._set_issue("cannot_save", True, reason=error.strerror or str(error))
        else:
            if save_history:
                self._set_issue("cannot_save", False)

    async def _async_run[T](self, operation: Callable[[], T]) -> T:
        # Cancelling a task does not stop its executor job, so the check is made in the thread.
        def run_unless_closed() -> T:
            with self._lock:
                if self._is_closed:
                    raise OSError(errno.EBADF, "the integration is being reloaded or removed")
                return operation()

        return await async_add_batched_job(self._hass, run_unless_closed)

    def _wait_until_idle(self) -> None:
        with self._lock:
            pass

    def _set_issue(self, kind: str, is_active: bool, **placeholders: str) -> None:
        repairs.async_set_issue(
            self._hass, kind, self._key, is_active, room=self._name, **placeholders
        )
