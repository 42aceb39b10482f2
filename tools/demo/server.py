"""The demo's Home Assistant process, and a client for its REST API."""

import json
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from homeassistant.components.http.config import HTTP_STORAGE_SCHEMA

from .options import DemoOptions

DEMO_DIRECTORY = Path(__file__).parent
ROOT = DEMO_DIRECTORY.parents[1]

_LOOPBACK_ADDRESS = "127.0.0.1"
_MARKER_FILE = ".indoor_forecast_demo"
_POLL_INTERVAL_SECONDS = 0.2
_REQUEST_TIMEOUT_SECONDS = 120
_SYMLINKS = {
    "configuration.yaml": DEMO_DIRECTORY / "configuration.yaml",
    "dashboard.yaml": DEMO_DIRECTORY / "dashboard.yaml",
    "tools": ROOT / "tools",
    "custom_components/simulated_home": DEMO_DIRECTORY / "simulated_home",
    "custom_components/indoor_forecast": ROOT / "custom_components/indoor_forecast",
}


def find_free_port(preferred_port: int = 0) -> int:
    """Return `preferred_port` if it is free on loopback, else any free port."""
    with socket.socket() as probe:
        # Like Home Assistant's own server, accept a port that a stopped demo left in TIME_WAIT.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_LOOPBACK_ADDRESS, preferred_port))
        except OSError:
            probe.bind((_LOOPBACK_ADDRESS, 0))
        return probe.getsockname()[1]


class Server:
    """A Home Assistant in a new configuration directory. An earlier demo's is replaced."""

    def __init__(self, config_directory: Path, port: int, options: DemoOptions | None = None):
        self.config_directory = config_directory.resolve()
        self.url = f"http://{_LOOPBACK_ADDRESS}:{port}"
        self.options = options or DemoOptions()
        self._create_directory()
        self._write_configuration(port)

    def start(self) -> None:
        """Start the process, with its output appended to output.log."""
        directory = self.config_directory
        command = [sys.executable, "-m", "homeassistant", "--config", str(directory)]
        with (directory / "output.log").open("a") as log:
            self.process = subprocess.Popen(command, cwd=directory, stdout=log, stderr=log)

    def stop(self) -> None:
        """Shut the process down, and wait for it."""
        self.process.terminate()
        self.process.wait()

    def request_api(self, path: str, body: dict[str, Any] | None = None) -> Any:
        """GET `path` under /api, or POST `body` to it, and return the decoded response."""
        token = (self.config_directory / "token").read_text()
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/api/{path}", data, {"Authorization": f"Bearer {token}"})
        opener = build_opener(ProxyHandler({}))
        with opener.open(request, timeout=_REQUEST_TIMEOUT_SECONDS) as response:
            return json.load(response)

    def call_action(self, action: str, **data: Any) -> Any:
        """Call an action of Indoor Forecast, and return its response."""
        response = self.request_api(f"services/indoor_forecast/{action}?return_response", data)
        return response["service_response"]

    def wait_until(
        self, description: str, condition: Callable[[], Any], timeout_seconds: float = 600
    ) -> Any:
        """Poll `condition` until it returns a truthy value, and return that value."""
        deadline = time.monotonic() + timeout_seconds
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                if result := condition():
                    return result
            except OSError:
                pass
            time.sleep(_POLL_INTERVAL_SECONDS)
        cause = "Timed out" if self.process.poll() is None else "Home Assistant exited"
        log = self.config_directory / "output.log"
        raise SystemExit(f"{cause} while waiting for {description}. See {log}.")

    def _create_directory(self) -> None:
        directory = self.config_directory
        if (directory / _MARKER_FILE).exists():
            shutil.rmtree(directory)
        elif any(directory.glob("*")):
            raise SystemExit(f"{directory} is not empty, and was not created by the demo.")
        (directory / "custom_components").mkdir(parents=True)
        (directory / ".storage").mkdir()
        (directory / _MARKER_FILE).touch()
        for name, target in _SYMLINKS.items():
            (directory / name).symlink_to(target)

    def _write_configuration(self, port: int) -> None:
        now = datetime.now(UTC)
        simulation = {"home": self.options.home, "created": int(now.timestamp())}
        (self.config_directory / "simulated_home.yaml").write_text(json.dumps(simulation))
        (self.config_directory / "automations.yaml").write_text("[]\n")
        # In storage rather than in YAML, so that the unit system can be changed in the frontend.
        self._write_store("core.config", (1, 4), self.options.build_core_config(now))
        self._write_store("energy", (1, 1), self.options.build_energy_preferences())
        http = HTTP_STORAGE_SCHEMA({"server_host": [_LOOPBACK_ADDRESS], "server_port": port})
        http |= {"created_at": now.isoformat(), "error": None, "error_message": None}
        self._write_store(
            "http", (2, 2), {"stable": http, "pending": None, "yaml_migration_done": True}
        )
        steps = ["user", "core_config", "analytics", "integration"]
        self._write_store("onboarding", (4, 1), {"done": steps})

    def _write_store(self, key: str, version: tuple[int, int], data: dict[str, Any]) -> None:
        major, minor = version
        content = {"version": major, "minor_version": minor, "key": key, "data": data}
        (self.config_directory / ".storage" / key).write_text(json.dumps(content))
