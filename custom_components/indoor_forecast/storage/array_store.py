"""Store versioned array files in a directory, safely against a kill at any moment."""

import io
import os
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Arrays = Mapping[str, NDArray[Any]]

VERSION = 1
_VERSION_KEY = "__version__"


class ArrayStore:
    """Keep each entry as `NAME.npz`, and its content before the last write as `NAME.previous`.

    Every method blocks.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.from_newer_release = False
        """Once a file of a later version has been read, the directory is no longer modified."""
        self.quarantined_files: list[Path] = []
        self._lock = threading.Lock()

    def list_names(self, pattern: str) -> set[str]:
        """Return the names of the entries whose files match the glob `pattern`."""
        return {path.stem for path in self.path.glob(pattern) if path in self._get_paths(path.stem)}

    def read[T](self, name: str, decode: Callable[[Arrays], T]) -> T | None:
        """Return the latest content that `decode` accepts. A file on which it raises is renamed."""
        with self._lock:
            for path in filter(Path.exists, self._get_paths(name)):
                content = path.read_bytes()
                try:
                    arrays = dict(np.load(io.BytesIO(content), allow_pickle=False))
                    if arrays.pop(_VERSION_KEY) > VERSION:
                        self.from_newer_release = True
                        return None
                    return decode(arrays)
                except Exception:  # Corruption raises any of a dozen zip, zlib and numpy errors.
                    if not self.from_newer_release:
                        quarantine_path = path.with_name(f"{path.name}.damaged-{time.time_ns()}")
                        self.quarantined_files.append(path.rename(quarantine_path))
        return None

    def write(self, name: str, arrays: Arrays) -> None:
        """Write `arrays` atomically. After an OSError, the previous content is still readable."""
        if self.from_newer_release:
            return
        current_path, previous_path = self._get_paths(name)
        temporary_path = current_path.with_suffix(".draft")
        content: dict[str, Any] = {**arrays, _VERSION_KEY: VERSION}
        # An archive takes several writes and seeks for each array, which cost less in memory.
        archive = io.BytesIO()
        np.savez_compressed(archive, allow_pickle=False, **content)
        with self._lock:
            self.path.mkdir(parents=True, exist_ok=True)
            with temporary_path.open("wb") as file:
                file.write(archive.getbuffer())
                file.flush()
                os.fsync(file.fileno())
            if current_path.exists():
                current_path.replace(previous_path)
            temporary_path.replace(current_path)

    def remove(self, name: str) -> None:
        """Delete both files of the entry `name`."""
        if not self.from_newer_release:
            for path in self._get_paths(name):
                path.unlink(missing_ok=True)

    def _get_paths(self, name: str) -> tuple[Path, Path]:
        return self.path / f"{name}.npz", self.path / f"{name}.previous"
