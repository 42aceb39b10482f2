"""How the card's bundle reaches a page."""

import re
from unittest.mock import patch

import pytest

from custom_components.indoor_forecast.frontend import bundle
from homeassistant.components.lovelace.const import LOVELACE_DATA
from homeassistant.setup import async_setup_component


@pytest.fixture
async def bundle_url(hass):
    assert await async_setup_component(hass, "http", {})
    hass.config.components.add("frontend")
    with patch.object(bundle, "add_extra_js_url") as add_extra_js_url:
        await bundle.async_serve(hass)
    return add_extra_js_url.call_args.args[1]


async def test_bundle_is_served_at_a_url_with_its_digest(bundle_url, hass_client):
    assert re.search(r"\.js\?v=[0-9a-f]{12}$", bundle_url)
    response = await (await hass_client()).get(bundle_url)
    assert await response.read() == bundle.BUNDLE_PATH.read_bytes()


async def test_loader_replaces_its_older_version_and_keeps_other_resources(hass, bundle_url):
    assert await async_setup_component(hass, "lovelace", {})
    resources = hass.data[LOVELACE_DATA].resources
    for url in ("/local/other.js", "data:text/javascript,/*indoor_forecast*/older"):
        await resources.async_create_item({"res_type": "module", "url": url})

    await bundle.async_register_loader(hass)
    other, loader = resources.async_items()
    assert bundle_url in loader["url"]
    await bundle.async_register_loader(hass)
    assert resources.async_items() == [other, loader]
    await bundle.async_remove_loader(hass)
    assert [item["url"] for item in resources.async_items()] == ["/local/other.js"]


async def test_resources_in_yaml_are_left_alone(hass, bundle_url):
    config = {"lovelace": {"resource_mode": "yaml", "resources": []}}
    assert await async_setup_component(hass, "lovelace", config)
    await bundle.async_register_loader(hass)
    assert hass.data[LOVELACE_DATA].resources.async_items() == []
