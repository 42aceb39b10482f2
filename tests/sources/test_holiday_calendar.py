"""The Holiday integration's calendar makes a spot price's estimate follow public holidays."""

from datetime import timedelta

import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from custom_components.indoor_forecast.sources.price_provider import PriceProvider
from custom_components.indoor_forecast.storage.array_store import ArrayStore
from custom_components.indoor_forecast.storage.history import History
from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import SupportsResponse
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util


@pytest.mark.parametrize(
    ("country", "categories", "is_used"),
    [("BE", [], True), ("DE", [], False), ("BE", ["school"], False)],
    ids=["own country", "another country", "with school holidays"],
)
async def test_a_spot_price_is_a_weekends_on_a_public_holiday(
    harness, tmp_path, country, categories, is_used
):
    hass, tuesday_noon = harness.hass, dt_util.now()
    hass.config.country = "BE"
    entry = MockConfigEntry(
        domain="holiday", data={"country": country}, options={"categories": categories}
    )
    entry.add_to_hass(hass)
    entry.mock_state(hass, ConfigEntryState.LOADED)
    calendar = er.async_get(hass).async_get_or_create(
        "calendar", "holiday", "1", config_entry=entry
    )
    friday_noon = tuesday_noon + timedelta(days=3)
    response = {calendar.entity_id: {"events": [{"start": friday_noon.date().isoformat()}]}}
    calls = async_mock_service(
        hass, "calendar", "get_events", response=response, supports_response=SupportsResponse.ONLY
    )
    starts = [tuesday_noon + timedelta(hours=offset) for offset in range(-14 * 24, 1)]
    prices = [
        {
            "start": start.isoformat(),
            "price": (0.3 if start.weekday() < 5 else 0.1) + start.hour / 1e3,
        }
        for start in starts
    ]
    hass.states.async_set("sensor.price", "0.312", {"prices": prices})

    provider = PriceProvider(hass, {"price": "sensor.price"}, History(ArrayStore(tmp_path)))
    for _ in range(2):
        await provider.async_update()
    entry.mock_state(hass, ConfigEntryState.NOT_LOADED)

    end_times = [friday_noon.timestamp() - 86400, friday_noon.timestamp()]
    thursday_price, friday_price = provider.get_cooling_prices().get_step_prices(end_times)
    assert (friday_price < 0.2, thursday_price < 0.2) == (is_used, False)
    assert len(calls) == is_used
