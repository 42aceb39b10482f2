"""The precondition blueprint, with each way in which a thermostat follows a schedule."""

from datetime import timedelta
from itertools import product

import pytest
from pytest_homeassistant_custom_component.common import (
    async_mock_service,
    mock_restore_cache,
    setup_test_component_platform,
)

from custom_components.indoor_forecast.const import DOMAIN
from homeassistant.components.climate import ClimateEntity, ClimateEntityFeature
from homeassistant.core import Context, State
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from tools.harness.blueprints import install_automation
from tools.harness.house import build_daily_schedule


class PlainThermostat(ClimateEntity):
    """A setpoint holds until the next step of its schedule, if it has one."""

    _attr_name = "Den"
    _attr_should_poll = False
    _attr_temperature_unit = "°C"
    _attr_hvac_modes = ("off", "heat", "cool", "heat_cool", "auto")
    _attr_hvac_mode = "heat"
    target_temperature = scheduled = 17
    _attr_supported_features = ClimateEntityFeature.TARGET_TEMPERATURE
    is_held = False

    def __init__(self):
        self.written = []

    def apply_schedule(self, setpoint):
        self.scheduled = setpoint
        if not self.is_held:
            self.target_temperature = setpoint
        self.async_write_ha_state()

    async def async_set_temperature(self, temperature, **_):
        self.written.append(temperature)
        self.target_temperature = temperature
        self.async_write_ha_state()

    async def async_set_hvac_mode(self, hvac_mode):
        self._attr_hvac_mode = hvac_mode
        self.async_write_ha_state()


class OverlayThermostat(PlainThermostat):
    """Setting a temperature leaves `auto`, and stops the schedule until it is back."""

    _attr_hvac_mode = "auto"

    async def async_set_temperature(self, temperature, **_):
        self.is_held, self._attr_hvac_mode = True, "heat"
        await super().async_set_temperature(temperature)

    async def async_set_hvac_mode(self, hvac_mode):
        self.is_held, self._attr_hvac_mode = hvac_mode != "auto", hvac_mode
        self.apply_schedule(self.scheduled)


class HoldThermostat(PlainThermostat):
    """Setting a temperature selects the `hold` preset, which suspends the schedule."""

    _attr_supported_features = (
        ClimateEntityFeature.TARGET_TEMPERATURE | ClimateEntityFeature.PRESET_MODE
    )
    _attr_preset_modes = ("program", "hold")
    _attr_preset_mode = "program"

    async def async_set_temperature(self, temperature, **_):
        self.is_held, self._attr_preset_mode = True, "hold"
        await super().async_set_temperature(temperature)

    async def async_set_preset_mode(self, preset_mode):
        self.is_held, self._attr_preset_mode = preset_mode == "hold", preset_mode
        self.apply_schedule(self.scheduled)


class RangeThermostat(PlainThermostat):
    _attr_supported_features = ClimateEntityFeature.TARGET_TEMPERATURE_RANGE
    _attr_hvac_mode = "heat_cool"
    target_temperature_low, target_temperature_high = 17, 27

    async def async_set_temperature(self, target_temp_low, target_temp_high, **_):
        self.written.append((target_temp_low, target_temp_high))
        self.target_temperature_low, self.target_temperature_high = self.written[-1]
        self.async_write_ha_state()


class CloudThermostat(PlainThermostat):
    """Shows a setpoint only when it is next polled."""

    async def async_set_temperature(self, temperature, **_):
        self.written.append(temperature)


@pytest.fixture
def start_run(harness):
    """Automate a thermostat, and then announce discomfort in an hour."""
    hass = harness.hass

    async def start_run(thermostat, direction="cold", *, before=None, **inputs):
        setup_test_component_platform(hass, "climate", [thermostat])
        assert await async_setup_component(hass, "climate", {"climate": {"platform": "test"}})
        assert await async_setup_component(hass, "input_text", {"input_text": {"memory": {}}})
        room = er.async_get(hass).async_get_or_create(
            "binary_sensor", DOMAIN, "den", translation_key="discomfort_expected"
        )
        hass.states.async_set(room.entity_id, "off", {"direction": None})
        inputs = {"temperature": 21, "schedule": "scheduled", "direction": direction, **inputs}
        entities = {"thermostat": "climate.den", "memory": "input_text.memory"}
        await install_automation(hass, "precondition", room=room.entity_id, **(entities | inputs))
        if before:
            await before()
        start = (dt_util.utcnow() + timedelta(hours=1)).isoformat()
        attributes = {"direction": direction, f"{direction}_from": start}
        hass.states.async_set(room.entity_id, "on", attributes)
        await harness.settle()
        return thermostat

    return start_run


@pytest.fixture
def set_manually(harness, hass_admin_user):
    async def set_manually(temperature=18):
        data = {"entity_id": "climate.den", "temperature": temperature}
        user_context = Context(hass_admin_user.id)
        await harness.hass.services.async_call(
            "climate", "set_temperature", data, True, user_context
        )
        await harness.settle()

    return set_manually


async def advance_hours(harness, count):
    for _ in range(round(count * 4)):
        await harness.settle(900)


@pytest.mark.parametrize(
    ("thermostat_type", "next_setpoint"),
    [(PlainThermostat, 20), *product([OverlayThermostat, HoldThermostat], [20, 21])],
)
async def test_a_schedule_that_has_moved_on_is_not_overwritten(
    harness, start_run, thermostat_type, next_setpoint
):
    thermostat = await start_run(thermostat_type())
    assert thermostat.target_temperature == 21
    await advance_hours(harness, 1)
    thermostat.apply_schedule(next_setpoint)
    await advance_hours(harness, 2)
    assert (thermostat.written, thermostat.is_held) == ([21], False)
    assert thermostat.target_temperature == next_setpoint


async def test_an_unscheduled_thermostat_gets_its_setpoint_back_and_a_rest(harness, start_run):
    thermostat = await start_run(PlainThermostat(), schedule="manual")
    await advance_hours(harness, 2.25)
    assert thermostat.written == [21]
    await advance_hours(harness, 4)
    assert thermostat.written == [21, 17]
    await advance_hours(harness, 1)
    assert thermostat.written == [21, 17, 21]


async def test_a_plain_scheduled_thermostat_gets_its_setpoint_back(harness, start_run):
    thermostat = await start_run(PlainThermostat())
    await advance_hours(harness, 3)
    assert thermostat.written == [21, 17]


@pytest.mark.parametrize(
    ("entity_id", "expected"), [("climate.den", [21, 21]), (["climate.other"], [21, 17])]
)
async def test_a_call_that_repeats_the_run_setpoint_takes_over(
    harness, start_run, entity_id, expected
):
    thermostat = await start_run(PlainThermostat())
    await advance_hours(harness, 1)
    data = {"entity_id": entity_id, "temperature": 21}
    await harness.hass.services.async_call("climate", "set_temperature", data, True)
    await advance_hours(harness, 2)
    assert thermostat.written == expected


@pytest.mark.parametrize(("expiry_hours", "expected"), [(6, [17]), (4, [])])
async def test_a_restart_restores_the_old_setpoint_only_until_it_expires(
    harness, start_run, expiry_hours, expected
):
    start = int(dt_util.utcnow().timestamp()) - 5 * 3600
    saved_run = f'run [{start},21,17,"heat",null,{start + expiry_hours * 3600}]'
    mock_restore_cache(harness.hass, [State("input_text.memory", saved_run)])
    thermostat = PlainThermostat()
    thermostat.target_temperature = 21
    await start_run(thermostat)
    assert thermostat.written == expected


async def test_an_away_setpoint_set_during_a_run_outlasts_the_rest(
    harness, start_run, set_manually
):
    thermostat = await start_run(PlainThermostat())
    await set_manually(12)
    await advance_hours(harness, 6)
    assert thermostat.written == [21, 12]
    thermostat.apply_schedule(17)
    await advance_hours(harness, 0.25)
    assert thermostat.written == [21, 12, 21]


@pytest.fixture
def set_up_room(harness):
    """Automate a simulated room whose thermostat steps to 21 °C at 07:00."""

    async def set_up_room(night_setpoint=15, **inputs):
        harness.room.program = build_daily_schedule((7, 21), (22, night_setpoint))
        await harness.populate_history(days=3)
        await harness.set_up(use="nursery", comfort={"lower": 20, "upper": 26})
        config = {"input_text": {"memory": {}}}
        assert await async_setup_component(harness.hass, "input_text", config)
        await install_automation(
            harness.hass,
            "precondition",
            room=harness.get_entity_id("status"),
            thermostat="climate.living_room",
            temperature=21,
            schedule="scheduled",
            memory="input_text.memory",
            **inputs,
        )

    return set_up_room


@pytest.mark.parametrize(
    ("now", "night_setpoint", "expected"),
    [
        ("2027-01-12T02:00:00+01:00", 15, 15),
        ("2027-01-12T06:15:00+01:00", 15, 21),
        ("2027-01-12T06:15:00+01:00", 12, 21),
    ],
)
async def test_a_plain_thermostat_ends_at_the_setpoint_of_its_own_schedule(
    harness, set_up_room, night_setpoint, expected
):
    await set_up_room(night_setpoint, hours=1)
    await harness.advance_time(hours=0.25)
    assert harness.room.setpoint == 21
    await harness.advance_time(hours=1.25)
    assert harness.room.setpoint == expected


@pytest.mark.parametrize(
    ("dial_setpoint", "rest_hours"), [(12, 0.5), (16, 4)], ids=["away", "rest"]
)
async def test_a_change_at_the_dial_is_not_overridden(
    harness, set_up_room, dial_setpoint, rest_hours
):
    await set_up_room(rest_hours=rest_hours)
    harness.room.setpoint = dial_setpoint
    await harness.advance_time(hours=1.5)
    assert harness.get_state("discomfort_expected").state == "on"
    assert harness.room.setpoint == dial_setpoint


async def test_a_persons_change_during_a_run_stands(harness, start_run, set_manually):
    thermostat = await start_run(OverlayThermostat(), schedule="manual")
    await set_manually(19)
    await advance_hours(harness, 3.5)
    assert (thermostat.written, thermostat.hvac_mode) == ([21, 19], "heat")


async def test_a_persons_change_just_before_stands(harness, start_run, set_manually):
    thermostat = await start_run(PlainThermostat(), before=set_manually)
    await advance_hours(harness, 3)
    assert thermostat.written == [18]


async def test_a_thermostat_switched_off_during_a_run_stays_off(harness, start_run):
    thermostat = await start_run(OverlayThermostat())
    await thermostat.async_set_hvac_mode("off")
    await advance_hours(harness, 8)
    assert (thermostat.written, thermostat.hvac_mode) == ([21], "off")


async def test_a_run_paused_by_a_window_is_still_handed_back(harness, start_run):
    thermostat = await start_run(PlainThermostat())
    for mode in ("off", "heat"):
        await advance_hours(harness, 0.25)
        await thermostat.async_set_hvac_mode(mode)
    await advance_hours(harness, 2.5)
    assert thermostat.written == [21, 17]


async def test_it_hands_back_a_run_that_began_before_a_restart(harness, start_run):
    start = int(dt_util.utcnow().timestamp()) - 5 * 3600
    mock_restore_cache(
        harness.hass, [State("input_text.memory", f'run [{start},21,17,"auto",null]')]
    )
    thermostat = OverlayThermostat()
    thermostat.is_held, thermostat._attr_hvac_mode = True, "heat"
    thermostat.scheduled, thermostat.target_temperature = 19, 21
    await start_run(thermostat)
    assert (thermostat.hvac_mode, thermostat.target_temperature) == ("auto", 19)
    assert thermostat.written == []


async def test_a_resume_action_replaces_the_usual_hand_back(harness, start_run):
    resumed = async_mock_service(harness.hass, "vendor", "resume")
    thermostat = await start_run(HoldThermostat(), resume=[{"action": "vendor.resume"}])
    await advance_hours(harness, 3)
    assert (len(resumed), thermostat.preset_mode) == (1, "hold")


async def test_it_precools_one_side_of_a_range(harness, start_run):
    thermostat = await start_run(RangeThermostat(), "warm", temperature=24, schedule="manual")
    await advance_hours(harness, 3)
    assert thermostat.written == [(17, 24), (17, 27)]


async def test_it_switches_on_if_allowed_and_off_again(harness, start_run):
    thermostat = PlainThermostat()
    thermostat._attr_hvac_mode = "off"
    await start_run(thermostat, "warm", temperature=24, switch_on=True)
    assert (thermostat.hvac_mode, thermostat.target_temperature) == ("cool", 24)
    await advance_hours(harness, 3)
    assert thermostat.hvac_mode == "off"


async def test_a_slow_thermostat_is_not_taken_for_a_person(harness, start_run):
    thermostat = await start_run(CloudThermostat(), schedule="manual")
    await harness.settle(400)
    thermostat.apply_schedule(21)
    await advance_hours(harness, 3)
    assert thermostat.written == [21, 17]


@pytest.mark.parametrize(
    ("mode", "inputs"),
    [
        ("cool", {}),
        ("heat", {"temperature": 16}),
        ("heat", {"memory": "input_text.deleted"}),
        ("heat", {"lead_time": {"minutes": 30}}),
        ("heat", {"only_if": [{"condition": "template", "value_template": "{{ false }}"}]}),
    ],
)
async def test_it_keeps_within_its_limits(harness, start_run, mode, inputs):
    thermostat = PlainThermostat()
    thermostat._attr_hvac_mode = mode
    await start_run(thermostat, **inputs)
    await advance_hours(harness, 0.25)
    assert thermostat.written == []
