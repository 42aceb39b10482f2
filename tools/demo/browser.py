"""A Chromium that can reach only the demo."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from .options import DEFAULT_TIME_ZONE

HASS = "document.querySelector('home-assistant').hass"
"""A JavaScript expression for the frontend's `hass` object."""

_EXECUTABLE_NAMES = ("chromium", "google-chrome", "chromium-browser")
_ARGUMENTS = (
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    """Launch the system's Chromium, headless and without name resolution."""
    path = next(filter(None, map(shutil.which, _EXECUTABLE_NAMES)), None)
    if path is None:
        raise SystemExit(f"Install Chromium: none of {', '.join(_EXECUTABLE_NAMES)} is on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)


def open_page(browser: Browser, url: str, width: int = 1280, **options: Any) -> Page:
    """Open a page with the base URL `url`. `options` are those of Playwright's `new_page`."""
    page = browser.new_page(
        base_url=url,
        viewport={"width": width, "height": 900},
        # The frontend's service worker would fetch all of the frontend, and then reload the page.
        service_workers="block",
        **{"locale": "en-GB", "timezone_id": DEFAULT_TIME_ZONE, **options},
    )
    # Home Assistant would fetch these icons from the internet.
    page.route("**/api/brands/**", lambda route: route.abort())
    return page
