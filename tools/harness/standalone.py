"""A Home Assistant with a real recorder and a frozen clock, outside pytest."""

import asyncio
import logging
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime

import freezegun
from pytest_homeassistant_custom_component import patch_time  # noqa: F401
from pytest_homeassistant_custom_component.common import async_test_home_assistant

from homeassistant import loader
from homeassistant.helpers import frame, recorder
from homeassistant.setup import async_setup_component

from .home import HomeHarness


@asynccontextmanager
async def create_harness(now: datetime, **recorder_options: object) -> AsyncIterator[HomeHarness]:
    logging.getLogger("homeassistant.loader").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as config_directory, freezegun.freeze_time(now) as freezer:
        async with async_test_home_assistant(
            asyncio.get_running_loop(), True, config_directory
        ) as hass:
            del hass.data[loader.DATA_CUSTOM_COMPONENTS]
            frame.async_setup(hass)
            # Nothing here is served, so no port is opened.
            hass.config.components.update(("http", "websocket_api"))
            hass.http = _NoServer()
            recorder.async_initialize_recorder(hass)
            config = {"recorder": {"auto_purge": False, "commit_interval": 30, **recorder_options}}
            await async_setup_component(hass, "recorder", config)
            try:
                yield HomeHarness(hass, freezer)
            finally:
                for entry in hass.config_entries.async_entries():
                    await hass.config_entries.async_unload(entry.entry_id)
                await hass.async_stop(force=True)


class _NoServer:
    def register_view(self, view: object) -> None:
        pass

    async def async_register_static_paths(self, paths: object) -> None:
        pass
