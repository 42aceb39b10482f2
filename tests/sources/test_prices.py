"""A forecast is priced from the home's inputs or the Energy dashboard, by its heat source."""

from datetime import timedelta

import numpy as np
import pytest
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from custom_components.indoor_forecast.sources.price_provider import PriceProvider
from custom_components.indoor_forecast.sources.prices.dashboard import Fuel, parse_preferences
from custom_components.indoor_forecast.storage.array_store import ArrayStore
from custom_components.indoor_forecast.storage.history import History
from homeassistant.components.recorder.models import StatisticMeanType
from homeassistant.components.recorder.statistics import async_import_statistics
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from tools.harness.forms import set_up_energy_dashboard
from tools.harness.home import KWH

PRICE = "sensor.price"
GAS_METER = {"device_class": "gas", "unit_of_measurement": "m³"}
GAS_SUPPLY = {"type": "gas", "stat_energy_from": "sensor.supply", "number_energy_price": 1.266}
GRID_SUPPLY = {"type": "grid", "stat_energy_from": "sensor.grid", "number_energy_price": 0.3}
VALVE = {"thermostats": ["climate.den"], "rated_power": 1.5}


@pytest.fixture
def expected_lingering_timers():
    """Allow the timer that a schedule helper keeps for its next block."""
    return True


@pytest.fixture
def load_provider(harness, tmp_path):
    """Return a function that builds an updated provider for a home's configuration."""
    states = harness.hass.states
    states.async_set("sensor.supply", "100", GAS_METER)
    states.async_set("sensor.plug", "100", KWH)
    states.async_set("sensor.flat", "100", KWH | {"unit_of_measurement": "GJ"})
    states.async_set("climate.split", "heat", {"hvac_modes": ["heat", "cool", "dry"]})

    async def load(**home):
        provider = PriceProvider(harness.hass, home, History(ArrayStore(tmp_path)))
        await provider.async_update()
        return provider

    return load


def get_heating_prices(provider, room):
    return provider.get_prices(room, provider.get_heat_source(room))


def get_hourly_prices(prices, hours=range(24)):
    """Return the prices in the first step of each of `hours`, counted from noon today."""
    end_times = dt_util.now().timestamp() + 900 + 3600 * np.array(hours)
    return prices.get_step_prices(end_times).round(4).tolist()


def import_statistics(hass, statistic_id, unit, kind, get_value, days):
    """Store hourly statistics; of `kind` "sum", `get_value` gives each hour's increase."""
    starts = [dt_util.now() - timedelta(hours=age) for age in range(24 * days, 0, -1)]
    values = [get_value(start) for start in starts]
    values = np.cumsum(values).tolist() if kind == "sum" else values
    metadata = {
        "statistic_id": statistic_id,
        "source": "recorder",
        "name": None,
        "unit_of_measurement": unit,
        "unit_class": "energy" if unit == "kWh" else None,
        "has_sum": kind == "sum",
        "mean_type": StatisticMeanType.NONE if kind == "sum" else StatisticMeanType.ARITHMETIC,
    }
    rows = [{"start": start, kind: value} for start, value in zip(starts, values, strict=True)]
    async_import_statistics(hass, metadata, rows)


async def simulate_full_load(harness):
    """Return the response for a plan that heats throughout, and each hour's cost per kWh."""
    response = (await harness.call_action("simulate", plan=[{"temperature": 35}]))["living_room"]
    return response, [round(entry["cost"] / entry["power"], 2) for entry in response["forecast"]]


async def test_hours_after_a_list_are_estimated_and_marked(harness):
    midnight = dt_util.start_of_local_day()
    today = [
        {"hour": midnight + timedelta(hours=hour), "price": 40 if 17 <= hour < 20 else 10}
        for hour in range(24)
    ]
    harness.hass.states.async_set(
        PRICE, "10", {"unit_of_measurement": "öre/kWh", "raw_today": today}
    )
    await harness.populate_history(days=2)
    await harness.set_up({"price": PRICE}, meter="sensor.{}_energy")
    response, prices = await simulate_full_load(harness)
    assert prices == ([0.1] * 5 + [0.4] * 3 + [0.1] * 16) * 2
    assert [entry["price_estimated"] for entry in response["forecast"]] == [False] * 12 + [
        True
    ] * 36
    assert response["currency"] == "SEK"


async def test_a_rated_power_under_a_gas_boiler_takes_the_gas_price(harness):
    harness.hass.states.async_set(PRICE, "0.3", {"unit_of_measurement": "EUR/kWh"})
    harness.hass.states.async_set("sensor.supply", "100", GAS_METER)
    await set_up_energy_dashboard(harness.hass, GAS_SUPPLY)
    await harness.populate_history(days=2)
    await harness.set_up({"price": PRICE, "heat_source": "gas"}, rated_power=2)
    assert (await simulate_full_load(harness))[1] == [0.12] * 48


async def test_a_weekday_tariff_is_learned_from_the_dashboards_price_entity(harness, load_provider):
    for age in range(9 * 24, -1, -1):
        time = dt_util.now() - timedelta(hours=age)
        cents = 40 if time.weekday() < 5 and 7 <= time.hour < 22 else 25
        unit = {"unit_of_measurement": "ct/kWh"}
        harness.hass.states.async_set(PRICE, str(cents), unit, timestamp=time.timestamp())
        # Another entity's states show that Home Assistant was running between the price's.
        harness.hass.states.async_set("sensor.clock", str(age), timestamp=time.timestamp())
    await harness.flush_recorder()
    grid = {"type": "grid", "stat_energy_from": "sensor.grid", "entity_energy_price": PRICE}
    await set_up_energy_dashboard(harness.hass, grid)
    prices = get_heating_prices(await load_provider(), {})
    assert get_hourly_prices(prices, range(0, 168, 24)) == [0.4] * 4 + [0.25] * 2 + [0.4]


async def test_a_spot_price_without_history_is_firm_for_the_current_step_only(load_provider, hass):
    hass.states.async_set(PRICE, "9", {"unit_of_measurement": "¢/kWh"})
    prices = get_heating_prices(await load_provider(price=PRICE), {})
    end_times = dt_util.now().timestamp() + 900 * np.arange(1, 193)
    assert prices.get_estimated_mask(end_times).tolist() == [False] + [True] * 191


async def test_last_months_prices_come_from_statistics(load_provider, hass):
    hass.states.async_set(PRICE, "200", {"unit_of_measurement": "EUR/MWh"})
    import_statistics(hass, PRICE, "EUR/MWh", "mean", lambda time: 10 * time.day + time.hour, 30)
    await async_wait_recording_done(hass)
    prices = get_heating_prices(await load_provider(price=PRICE), {})
    assert get_hourly_prices(prices, [-24 * 23, -24 * 11]) == [0.212, 0.022]


async def test_fee_and_tax_are_added_to_electricity_only(load_provider, hass):
    hass.states.async_set(PRICE, "100", {"unit_of_measurement": "EUR/MWh"})
    await set_up_energy_dashboard(hass, GAS_SUPPLY)
    provider = await load_provider(price=PRICE, price_fee=0.15, price_tax=20, heat_source="gas")
    assert get_hourly_prices(provider.get_cooling_prices(), [0]) == [0.3]
    assert get_hourly_prices(get_heating_prices(provider, VALVE), [0]) == [0.12]


@pytest.mark.parametrize(("inputs", "off_peak"), [({"base_price": 0.2}, 0.2), ({}, 0.3)])
async def test_a_schedule_is_a_time_of_use_tariff(load_provider, hass, inputs, off_peak):
    peak = [{"from": "17:00", "to": "24:00", "data": {"price": 0.45}}]
    schedules = {"schedule": {"tariff": {"name": "Tariff", "tuesday": peak}}}
    assert await async_setup_component(hass, "schedule", schedules)
    await set_up_energy_dashboard(hass, GRID_SUPPLY)
    prices = get_heating_prices(await load_provider(price="schedule.tariff", **inputs), {})
    assert get_hourly_prices(prices, range(48)) == [off_peak] * 5 + [0.45] * 7 + [off_peak] * 36
    assert not prices.estimated.any()


async def test_meters_per_tariff_give_the_rate_of_each_hour(load_provider, hass):
    import_statistics(hass, "sensor.grid", "kWh", "sum", lambda time: time.hour >= 7, 9)
    import_statistics(hass, "sensor.night", "kWh", "sum", lambda time: time.hour < 7, 9)
    await async_wait_recording_done(hass)
    night = {"type": "grid", "stat_energy_from": "sensor.night", "number_energy_price": 0.1}
    await set_up_energy_dashboard(hass, GRID_SUPPLY, night)
    prices = get_heating_prices(await load_provider(), {})
    assert get_hourly_prices(prices) == [0.3] * 12 + [0.1] * 7 + [0.3] * 5


async def test_a_cost_statistic_gives_the_price_that_was_paid(load_provider, hass):
    import_statistics(hass, "sensor.grid", "kWh", "sum", lambda _: 2, 3)
    import_statistics(hass, "sensor.bill", "EUR", "sum", lambda _: 0.5, 3)
    await async_wait_recording_done(hass)
    grid = {"type": "grid", "stat_energy_from": "sensor.grid", "stat_cost": "sensor.bill"}
    await set_up_energy_dashboard(hass, grid)
    assert get_hourly_prices(get_heating_prices(await load_provider(), {})) == [0.25] * 24


@pytest.mark.parametrize(("value", "unit"), [(9, "ct/kWh"), (0.9495, "€/m³"), (0.9495, None)])
async def test_a_gas_price_entity_is_read_in_its_unit_or_the_meters(
    load_provider, hass, value, unit
):
    hass.states.async_set(PRICE, str(value), {"unit_of_measurement": unit})
    gas = {"type": "gas", "stat_energy_from": "sensor.supply", "entity_energy_price": PRICE}
    await set_up_energy_dashboard(hass, gas)
    prices = get_heating_prices(await load_provider(), {"meter": "sensor.supply"})
    assert get_hourly_prices(prices, [0]) == [0.09]


async def test_the_heat_source_decides_the_price(load_provider, hass):
    await set_up_energy_dashboard(hass, GRID_SUPPLY, GAS_SUPPLY)
    boiler = {"demand": "binary_sensor.boiler"}
    for home, room, heat_source, price in [
        ({}, VALVE, None, 0.3),
        ({"base_price": 0.2}, VALVE, None, 0.2),
        ({}, {"thermostats": ["climate.den_trv"]}, "gas", 0.12),
        (boiler, VALVE, "gas", 0.12),
        ({"meter": "sensor.supply"}, VALVE, "gas", 0.12),
        (boiler, VALVE | {"meter": "sensor.plug"}, None, 0.3),
        (boiler, VALVE | {"heat_source": "electric"}, "electric", 0.3),
        (boiler, {"thermostats": ["climate.split"]}, "heat_pump", 0.3),
        ({"thermostats": ["climate.heat_pump"]}, VALVE, "heat_pump", 0.3),
        ({"heat_source": "other", "base_price": 0.09}, VALVE, "other", 0.09),
        ({"heat_source": "other"}, VALVE, "other", np.nan),
        ({"meter": "sensor.flat", "base_price": 0.15}, VALVE, "district_heat", 0.15),
    ]:
        provider = await load_provider(**home)
        assert provider.get_heat_source(room) == heat_source, (home, room)
        actual = get_hourly_prices(get_heating_prices(provider, room), [0])
        assert actual == pytest.approx([price], nan_ok=True), (home, room)


def test_both_formats_of_the_dashboards_preferences_are_read():
    unpriced = {"type": "grid", "stat_energy_from": None}
    older = parse_preferences({"energy_sources": [GRID_SUPPLY, GAS_SUPPLY, unpriced]})
    sources = [
        GRID_SUPPLY | {"resource": "electricity", "type": "meter"},
        GAS_SUPPLY | {"resource": "gas", "type": "meter"},
        {"resource": "electricity", "type": "production", "stat_energy_from": "sensor.solar"},
        {"resource": "heat", "type": "meter", "stat_energy_from": "sensor.heat"},
    ]
    devices = [{"resource": "water", "stat_consumption": "sensor.tap"}]
    newer = parse_preferences({"sources": sources, "devices": devices})
    assert [supply.fuel for supply in newer.supplies] == [Fuel.ELECTRICITY, Fuel.GAS, Fuel.HEAT]
    assert (older.supplies, older.devices) == (newer.supplies[:2], newer.devices)
