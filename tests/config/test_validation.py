"""The forms refuse an unsuitable input, with an error beside its field."""

from datetime import timedelta

import pytest

from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from tools.harness.forms import submit_home_form, submit_room_form
from tools.harness.home import CELSIUS, KWH

LIVING_ROOM = "sensor.living_room_temperature"
STATES = {
    "sensor.den": (25, CELSIUS),
    "sensor.garden": (4, CELSIUS),
    "sensor.oven": (180, CELSIUS),
    "sensor.offset": (2, {"device_class": "temperature_delta", "unit_of_measurement": "°C"}),
    "sensor.hygrometer": (55, {"device_class": "humidity", "unit_of_measurement": "%"}),
    "sensor.offline": ("unavailable", {"device_class": "humidity", "unit_of_measurement": "%"}),
    "sensor.den_humidity": (55, {"unit_of_measurement": "%"}),
    "sensor.charge": (80, {"device_class": "battery", "unit_of_measurement": "%"}),
    "sensor.valve": (40, {"unit_of_measurement": "%"}),
    "sensor.light": (900, {"unit_of_measurement": "lx"}),
    "sensor.water": (90, {"device_class": "water", "unit_of_measurement": "m³"}),
    "sensor.gas": (90, {"device_class": "gas", "unit_of_measurement": "m³"}),
    "sensor.energy_yesterday": (20, KWH),
    "sensor.bill": (81, {"unit_of_measurement": "EUR", "state_class": "total"}),
    "sensor.sun": (300, {"unit_of_measurement": "W/m²"}),
    "sensor.intensity": (300, {"unit_of_measurement": "gCO2eq/kWh"}),
    "sensor.tariff_name": ("peak", {}),
    "sensor.rate": (30, {"unit_of_measurement": "c€/kWh"}),
    "binary_sensor.window": ("off", {"device_class": "window"}),
    "binary_sensor.motion": ("off", {"device_class": "motion"}),
    "binary_sensor.contact": ("off", {}),
    "cover.garage": ("closed", {"device_class": "garage"}),
    "climate.no_reading": ("heat", {"temperature": 20}),
}
SCHEDULE_DATA = {"tariff": {"price": 0.4}, "cents": {"price": 40}, "plain": {}}

ROOM_CASES = [
    ({"name": "living  Room"}, "name", "name_taken"),
    ({"name": "Home"}, "name", "name_taken"),
    ({"temperature": None}, "temperature", "no_temperature"),
    ({"temperature": "sensor.oven"}, "temperature", "not_room_temperature"),
    ({"temperature": "sensor.offset"}, "temperature", "not_room_temperature"),
    ({"temperature": "sensor.typo"}, "temperature", "unknown_entity"),
    ({"temperature": LIVING_ROOM}, "temperature", "shared_sensor"),
    ({"temperature": "sensor.garden"}, "temperature", "outdoor_sensor_indoors"),
    ({"temperature": None, "thermostats": ["climate.no_reading"]}, "temperature", "no_thermometer"),
    ({"humidity": "sensor.charge"}, "humidity", "not_humidity"),
    ({"humidity": "sensor.den"}, "humidity", "not_humidity"),
    ({"demand": "sensor.den"}, "demand", "not_demand"),
    ({"demand": "sensor.hygrometer"}, "demand", "not_demand"),
    ({"demand": "sensor.offline"}, "demand", "not_demand"),
    ({"demand": "sensor.den_humidity"}, "demand", "not_demand"),
    ({"demand": "sensor.charge"}, "demand", "not_demand"),
    ({"demand": "binary_sensor.motion"}, "demand", "not_demand"),
    ({"occupancy": ["binary_sensor.window"]}, "occupancy", "not_occupancy"),
    ({"windows": ["binary_sensor.motion"]}, "windows", "not_window"),
    (
        {"windows": ["binary_sensor.contact"], "demand": "binary_sensor.contact"},
        "demand",
        "also_window",
    ),
    ({"blinds": ["cover.garage"]}, "blinds", "not_blind"),
    ({"schedule": "schedule.tariff"}, "schedule", "tariff_as_schedule"),
    ({"meter": "sensor.den"}, "meter", "not_meter"),
    ({"meter": "sensor.water"}, "meter", "not_meter"),
    ({"meter": "sensor.living_room_energy"}, "meter", "shared_meter"),
    ({"meter": "sensor.daily_total"}, "meter", "daily_meter"),
    ({"meter": "sensor.last_24h"}, "meter", "rolling_meter"),
    ({"meter": "sensor.energy_yesterday"}, "meter", "daily_meter"),
    ({"meter": "sensor.gas", "heat_source": "heat_pump"}, "heat_source", "gas_meter"),
    ({"rated_power": 2000}, "rated_power", "not_kilowatts"),
    ({"rated_power": 2}, "rated_power", "no_run_time"),
]
HOME_CASES = [
    ({"outdoor_temperature": LIVING_ROOM}, "outdoor_temperature", "room_sensor_outdoors"),
    ({"outdoor_temperature": "sensor.den"}, "outdoor_temperature", "disagrees_with_weather"),
    ({"irradiance": "sensor.light"}, "irradiance", "not_irradiance"),
    *(
        ({"price": f"sensor.{name}"}, "price", "not_price")
        for name in ("den", "valve", "bill", "sun", "intensity", "tariff_name", "gas")
    ),
    ({"price": "schedule.plain"}, "price", "no_schedule_price"),
    ({"price": "schedule.cents"}, "price", "price_in_cents"),
    ({"price": "schedule.tariff"}, "base_price", "no_base_price"),
    ({"base_price": 30}, "base_price", "price_in_cents"),
]


@pytest.fixture
def expected_lingering_timers():
    """Allow the timer that a schedule helper keeps for its next block."""
    return True


@pytest.fixture
async def forms(harness):
    """Return a home with an outdoor sensor and one room, among entities of every kind."""
    hass, now = harness.hass, dt_util.utcnow()
    for day in range(4):
        timestamp = (now - timedelta(days=3 - day)).timestamp()
        hass.states.async_set("sensor.daily_total", str(20 + day), KWH, timestamp=timestamp)
    for hour in range(72):
        timestamp = (now - timedelta(hours=72 - hour)).timestamp()
        hass.states.async_set(
            "sensor.last_24h", str(100 + abs(hour % 24 - 12)), KWH, timestamp=timestamp
        )
    for entity_id, (state, attributes) in STATES.items():
        hass.states.async_set(entity_id, str(state), attributes)
    schedules = {
        name: {"name": name, "monday": [{"from": "07:00", "to": "22:00", "data": data}]}
        for name, data in SCHEDULE_DATA.items()
    }
    assert await async_setup_component(hass, "schedule", {"schedule": schedules})
    await harness.populate_history(days=0)
    await harness.set_up({"outdoor_temperature": "sensor.garden"}, meter="sensor.{}_energy")
    return harness


async def test_room_form_refuses_each_unsuitable_input(forms):
    own_entity = (
        {"temperature": forms.get_entity_id("temperature_1h")},
        "temperature",
        "own_entity",
    )
    for values, field, error in [*ROOM_CASES, own_entity]:
        result = await submit_room_form(
            forms, **{"name": "Den", "temperature": "sensor.den"} | values
        )
        assert result.get("errors") == {field: error}, values


async def test_home_form_refuses_each_unsuitable_input(forms):
    for values, field, error in HOME_CASES:
        assert (await submit_home_form(forms, **values)).get("errors") == {field: error}, values


async def test_forms_accept_suitable_inputs_and_keep_zeros(forms):
    home = {"outdoor_temperature": "sensor.garden", "price": "sensor.rate", "base_price": 0}
    assert (await submit_home_form(forms, **home))["reason"] == "reconfigure_successful"
    assert forms.entry.data.items() >= home.items()
    room = {
        "temperature": "sensor.den",
        "thermostats": ["climate.living_room"],
        "demand": "sensor.valve",
        "humidity": "sensor.hygrometer",
        "occupancy": ["binary_sensor.motion"],
        "windows": ["binary_sensor.window"],
        "max_boost": 0,
    }
    assert (await submit_room_form(forms, name="Den", **room))["data"] == room


async def test_a_comfort_error_is_shown_above_the_form_and_above_its_collapsed_section(forms):
    for comfort, error in [
        ({"lower": 22, "upper": 21}, "empty_band"),
        ({"upper": 45}, "edge_out_of_range"),
    ]:
        result = await submit_room_form(
            forms, name="Den", temperature="sensor.den", comfort=comfort
        )
        assert result["errors"] == {"base": error, "comfort": error}
        assert result["data_schema"].schema["comfort"].options["collapsed"]
