"""Serve the card's JavaScript bundle, and have every page load it."""

from hashlib import sha256
from pathlib import Path

from homeassistant.components.frontend import add_extra_js_url
from homeassistant.components.http import StaticPathConfig  # type: ignore[attr-defined]
from homeassistant.components.lovelace.const import CONF_RESOURCE_TYPE_WS, LOVELACE_DATA
from homeassistant.components.lovelace.resources import ResourceStorageCollection
from homeassistant.const import CONF_ID, CONF_URL
from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN

BUNDLE_PATH = Path(__file__).parent / "indoor-forecast-card.js"
BUNDLE_URL = f"/{DOMAIN}/{BUNDLE_PATH.name}"

_VERSIONED_URL: HassKey[str] = HassKey(f"{DOMAIN}_bundle_url")
_LOADER_PREFIX = f"data:text/javascript,/*{DOMAIN}*/"
_LOADER_SCRIPT = (
    "const load=n=>import(location.origin+'{url}'+(n?'&retry='+n:''))"
    ".catch(()=>n<600&&setTimeout(load,2000,n+1));load(0)"
)
"""Imports the bundle, and retries for 20 minutes. A browser never refetches a failed URL."""


async def async_serve(hass: HomeAssistant) -> None:
    """Serve the bundle, and add it to the pages that load from now on."""
    if "frontend" not in hass.config.components:
        return
    await hass.http.async_register_static_paths([StaticPathConfig(BUNDLE_URL, str(BUNDLE_PATH))])
    # The query invalidates browser caches, while the old URL in a cached page still works.
    digest = sha256(await hass.async_add_executor_job(BUNDLE_PATH.read_bytes)).hexdigest()
    hass.data[_VERSIONED_URL] = f"{BUNDLE_URL}?v={digest[:12]}"
    add_extra_js_url(hass, hass.data[_VERSIONED_URL])


async def async_register_loader(hass: HomeAssistant) -> None:
    """Store a dashboard resource that loads the bundle into a page opened during start-up.

    Home Assistant serves pages before it sets up this integration, and an open page never learns
    of an extra module. Resources are available from the start, but the bundle's URL is not, so
    the resource is an inline script that waits for it.
    """
    if _VERSIONED_URL not in hass.data or not (resources := await _async_get_resources(hass)):
        return
    url = _LOADER_PREFIX + _LOADER_SCRIPT.format(url=hass.data[_VERSIONED_URL])
    if not any(item[CONF_URL] == url for item in resources.async_items()):
        await async_remove_loader(hass)
        await resources.async_create_item({CONF_RESOURCE_TYPE_WS: "module", CONF_URL: url})


async def async_remove_loader(hass: HomeAssistant) -> None:
    """Delete the resource that `async_register_loader` stored."""
    if resources := await _async_get_resources(hass):
        for item in resources.async_items():
            if item[CONF_URL].startswith(_LOADER_PREFIX):
                await resources.async_delete_item(item[CONF_ID])


async def _async_get_resources(hass: HomeAssistant) -> ResourceStorageCollection | None:
    """Return the loaded dashboard resources; None if they are configured in YAML."""
    lovelace = hass.data.get(LOVELACE_DATA)
    if not (lovelace and isinstance(lovelace.resources, ResourceStorageCollection)):
        return None
    await lovelace.resources.async_get_info()  # The only public method that just loads the store.
    return lovelace.resources
