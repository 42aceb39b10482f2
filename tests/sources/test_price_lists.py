"""The price list of every supported integration is read, whatever happens to its action."""

import asyncio
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.indoor_forecast.sources.prices import actions
from custom_components.indoor_forecast.sources.prices.feed import PriceFeed
from custom_components.indoor_forecast.sources.prices.lists import (
    Period,
    parse_price_list,
    resample_periods,
)
from custom_components.indoor_forecast.sources.prices.series import PAST_STEPS, PriceGrid
from homeassistant.core import SupportsResponse
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util import dt as dt_util
from tools.harness.forms import register_entity

PRICE = "sensor.price"


@pytest.fixture(autouse=True)
def start_clock(harness_without_recorder):
    """Freeze the clock at noon, in Amsterdam."""


def get_price(time):
    return round(0.1 + 0.01 * time.hour + 0.001 * time.day, 3)


def build_items(start_key, end_key, price_key, scale=1, days=(0, 1), minutes=60, to_time=str):
    """Return a list in one integration's format, for `days` counted from today."""
    step = timedelta(minutes=minutes)
    starts = [
        dt_util.start_of_local_day() + timedelta(days=day) + index * step
        for day in days
        for index in range(1440 // minutes)
    ]
    return [
        {start_key: to_time(start), price_key: scale * get_price(start)}
        | ({end_key: to_time(start + step)} if end_key else {})
        for start in starts
    ]


def get_day_offset(day):
    return (date.fromisoformat(str(day)) - dt_util.now().date()).days


def add_entity(hass, platform, unique_id=None, entity_id=PRICE, unit="EUR/kWh", **attributes):
    register_entity(hass, entity_id, platform, unique_id)
    hass.states.async_set(entity_id, "unknown", {"unit_of_measurement": unit, **attributes})


def add_action(hass, domain, action, build_response):
    async def handle_call(call):
        return build_response(call.data)

    hass.services.async_register(domain, action, handle_call, None, SupportsResponse.ONLY)


def add_nord_pool(hass):
    def build_response(data):
        days = [get_day_offset(data["date"])]
        return {"SE4": [], "SE3": build_items("start", "end", "price", 1000, days, 15)}

    add_entity(hass, "nordpool", "SE3-current_price", unit="SEK/kWh")
    add_action(hass, "nordpool", "get_prices_for_date", build_response)


def add_nord_pool_hacs(hass):
    items = build_items("start", "end", "value", 100, to_time=lambda time: time)
    add_entity(hass, "nordpool", unit="Öre/kWh", raw_today=items[:24], raw_tomorrow=items[24:])


def add_tibber(hass):
    add_entity(hass, "tibber")
    items = build_items("start_time", None, "price", minutes=15)
    add_action(hass, "tibber", "get_prices", lambda _: {"prices": {"House": items}})


def add_octopus(hass):
    add_entity(hass, "octopus_energy", "meter_next_rate", unit="GBP/kWh")
    for day, name in enumerate(("current", "next")):
        rates = build_items("start", "end", "value_inc_vat", days=[day], minutes=30)
        add_entity(
            hass, "octopus_energy", f"meter_{name}_day_rates", f"event.{name}", None, rates=rates
        )


def add_energi_data_service(hass):
    items = build_items("hour", None, "price", 100)
    add_entity(
        hass, "energidataservice", unit="DKK/kWh", use_cent=True, raw_today=items, raw_tomorrow=None
    )


def add_entsoe(hass):
    add_entity(hass, "entsoe", unit="€/MWh")
    items = build_items("time", None, "price", 1000)
    add_entity(hass, "entsoe", entity_id="sensor.average_price", unit="€/MWh", prices=items)


def add_epex_spot(hass):
    add_entity(hass, "epex_spot", data=build_items("start_time", "end_time", "price_per_kwh"))


def add_frank_energie(hass):
    add_entity(hass, "frank_energie", prices=build_items("from", "till", "price"))


def add_zonneplan_hacs(hass):
    items = build_items("start_date", "end_date", "amount", 1e7)
    forecast = [item | {"price_tax_included": {"amount": item["amount"]}} for item in items]
    add_entity(hass, "zonneplan_one", forecast=forecast)


def add_zonneplan(hass):
    add_entity(hass, "zonneplan", "account_current_electricity_price")
    lists = {"hour": build_items("start", "end", "price")}
    add_action(
        hass,
        "zonneplan",
        "get_electricity_prices",
        lambda data: {"prices": lists[data["interval"]]},
    )


def add_energyzero(hass):
    def build_response(data):
        scale = 1 if data["incl_vat"] and data["price_type"] == "all_in" else 0.5
        return {
            "prices": build_items("start", "end", "price", scale, [get_day_offset(data["end"])])
        }

    add_entity(hass, "energyzero", "entry_today_energy_all_in_current_price")
    add_action(hass, "energyzero", "get_energy_prices", build_response)


def add_easyenergy(hass):
    def build_response(data):
        return {"prices": build_items("timestamp", None, "price", 1, [get_day_offset(data["end"])])}

    add_entity(hass, "easyenergy")
    add_action(hass, "easyenergy", "get_energy_usage_prices", build_response)


def add_amber_sensors(hass):
    add_entity(hass, "amberelectric", channel_type="general")
    for channel, scale in (("general", 1), ("feed_in", -1)):
        items = build_items("start_time", "end_time", "per_kwh", scale, minutes=5)
        entity_id = f"sensor.{channel}_forecast"
        add_entity(hass, "amberelectric", None, entity_id, channel_type=channel, forecasts=items)


def add_amber_action(hass):
    add_entity(hass, "amberelectric", "site-current-controlled_load")
    lists = {"controlled_load": build_items("start_time", "end_time", "per_kwh", minutes=30)}
    add_action(
        hass,
        "amberelectric",
        "get_forecasts",
        lambda data: {"forecasts": lists[data["channel_type"]]},
    )


def add_pvpc(hass):
    prices = [item["price"] for item in build_items("start", None, "price")]
    names = [f"price_{day}{hour:02}h" for day in ("", "next_day_") for hour in range(24)]
    add_entity(hass, "pvpc_hourly_pricing", **dict(zip(names, prices, strict=True)))


def add_omie(hass):
    def build_response(data):
        days = [get_day_offset(data["date"])]
        return {"es": [], "pt": build_items("start", "end", "price", 1, days, 15)}

    add_entity(hass, "omie", "pt_spot_price")
    add_action(hass, "omie", "get_prices_for_date", build_response)


def build_grid():
    return PriceGrid.from_time(int(dt_util.now().timestamp()), dt_util.get_default_time_zone())


async def read_future_prices(feed):
    """Return the known prices from the current step on, up to the first unknown one."""
    future = (await feed.async_update(build_grid()))[PAST_STEPS:]
    return future[: np.isnan(future).argmax()].tolist()


def get_expected_prices(hours):
    times = (dt_util.now() + timedelta(minutes=15 * step) for step in range(4 * hours))
    return pytest.approx([get_price(time) for time in times])


@pytest.mark.parametrize(
    "add_integration",
    [
        add_nord_pool,
        add_nord_pool_hacs,
        add_tibber,
        add_octopus,
        add_energi_data_service,
        add_entsoe,
        add_epex_spot,
        add_frank_energie,
        add_zonneplan_hacs,
        add_zonneplan,
        add_energyzero,
        add_easyenergy,
        add_amber_sensors,
        add_amber_action,
        add_pvpc,
        add_omie,
    ],
)
async def test_today_and_tomorrow_are_read(hass, add_integration):
    add_integration(hass)
    assert await read_future_prices(PriceFeed(hass, PRICE)) == get_expected_prices(36)


@pytest.mark.parametrize("now", ["2027-10-31T01:00:00+02:00"])
async def test_pvpc_prices_the_repeated_hour(hass):
    hours = {"price_01h": 1, "price_02h": 2, "price_02h_d": 3, "price_03h": 4}
    add_entity(hass, "pvpc_hourly_pricing", **hours)
    assert (await read_future_prices(PriceFeed(hass, PRICE)))[::4] == [1, 2, 3, 4]


async def test_a_gas_sensor_does_not_take_the_electricity_list(hass):
    add_energyzero(hass)
    hass.states.async_set(PRICE, "1.055", {"unit_of_measurement": "€/m³"})
    assert await read_future_prices(PriceFeed(hass, PRICE)) == [pytest.approx(0.1)]


async def test_a_failure_keeps_the_days_that_were_read(hass, frozen):
    def build_response(data):
        if get_day_offset(data["date"]) or dt_util.now().hour > 12:
            raise HomeAssistantError
        return {"SE3": build_items("start", "end", "price", 1000, [0])}

    add_nord_pool(hass)
    add_action(hass, "nordpool", "get_prices_for_date", build_response)
    feed = PriceFeed(hass, PRICE)
    assert await read_future_prices(feed) == get_expected_prices(12)
    frozen.tick(3600)
    assert await read_future_prices(feed) == get_expected_prices(11)
    frozen.tick(3600)
    hass.states.async_remove(PRICE)
    assert await read_future_prices(feed) == get_expected_prices(10)


async def test_a_hanging_action_times_out_and_is_not_called_again_within_the_step(hass, frozen):
    calls = []

    async def wait_forever(call):
        calls.append(call)
        frozen.tick(actions.ACTION_TIMEOUT_SECONDS + 1)
        await asyncio.Event().wait()

    add_entity(hass, "tibber")
    hass.services.async_register("tibber", "get_prices", wait_forever, None, SupportsResponse.ONLY)
    feed, grid = PriceFeed(hass, PRICE), build_grid()
    for _ in range(20):
        assert np.isnan(await feed.async_update(grid)).all()
    assert len(calls) == 1


def test_short_periods_are_averaged_within_a_step():
    grid = build_grid()
    start = grid.current_start
    periods = [Period(start, start + 300, 0.4), Period(start + 300, start + 900, 0.1)]
    prices = resample_periods(periods, grid)
    assert prices[np.isfinite(prices)] == pytest.approx([0.2])


def test_a_missing_hour_is_not_given_the_previous_price():
    items = build_items("hour", None, "price", days=[0])
    items[5]["price"] = None
    del items[10]
    periods = parse_price_list(items)
    assert sum(period.end - period.start for period in periods) == 22 * 3600


VALUES = st.none() | st.floats() | st.text(max_size=4) | st.datetimes() | st.datetimes().map(str)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(VALUES | st.dictionaries(st.sampled_from(["start", "end", "price"]), VALUES)))
def test_a_malformed_list_gives_only_valid_periods(items):
    for start, end, price in parse_price_list(items):
        assert start < end
        assert np.isfinite([start, end, price]).all()
