from datetime import timedelta

import numpy as np
import pytest

from custom_components.indoor_forecast.const import DOMAIN
from custom_components.indoor_forecast.model.core.types import SetpointState
from custom_components.indoor_forecast.model.forecasting.pipeline import forecast_room
from homeassistant.core import Context
from homeassistant.exceptions import Unauthorized
from tools.harness.summer import BLIND, set_up_summer
from training.data.read_options import ReadOptions
from training.data.room_file import read_room_file
from training.data.votes import read_votes


async def test_an_export_reads_back_as_the_rooms_history(home, hass_client_no_auth, tmp_path):
    await home.hass.services.async_call(DOMAIN, "record_vote", {"vote": "too_cold"}, blocking=True)
    links, client = (
        (await home.call_action("export_history"))["living_room"],
        await hass_client_no_auth(),
    )
    for kind in ("readings", "votes"):
        response = await client.get(links[kind])
        assert "attachment" in response.headers["Content-Disposition"]
        (tmp_path / kind).write_bytes(await response.read())

    room, history = (
        read_room_file(tmp_path / "readings", ReadOptions()),
        await home.coordinator.async_load_readings(),
    )
    assert (room.identity, room.readings.end) == (home.coordinator.key, history.end)
    for name, column in history.columns.items():
        assert room.readings.columns[name] == pytest.approx(column, abs=1e-3, nan_ok=True), name
    (vote,) = read_votes(tmp_path / "votes", ReadOptions())
    assert vote.time == home.coordinator.data.comfort.votes[0].time
    assert (vote.feeling, vote.temperature) == (0, pytest.approx(home.room.air, abs=0.1))


async def test_blinds_and_outdoor_humidity_follow_the_released_columns_and_are_read_back(
    harness, hass_client_no_auth, tmp_path
):
    def add_states(time, states):
        states["weather.home"][1]["humidity"] = 65
        states[BLIND] = ("open", {"device_class": "blind", "current_position": 30})

    harness.state_filter = add_states
    await set_up_summer(harness, hour=12)
    link = (await harness.call_action("export_history"))["living_room"]["readings"]
    response = await (await hass_client_no_auth()).get(link)
    path = tmp_path / "readings.csv"
    path.write_bytes(await response.read())

    assert path.read_text().splitlines()[0] == (
        "time,indoor_temperature,indoor_humidity,outdoor_temperature,irradiance,heat_setpoint,"
        "cool_setpoint,heating,cooling,hvac_power,occupied,window_open,automated,room,"
        "blinds_closed,outdoor_humidity,setpoint_state,run_time_inferred"
    )
    readings = read_room_file(path, ReadOptions()).readings
    assert readings.blinds_closed[-96:] == pytest.approx(0.7)
    assert readings.outdoor_humidity[-96:] == pytest.approx(65)


@pytest.mark.parametrize(
    ("mode", "is_window_open", "expected"),
    [
        ("off", True, SetpointState.PAUSED),
        ("off", False, SetpointState.OFF),
        ("unavailable", False, SetpointState.UNKNOWN),
    ],
)
async def test_the_thermostats_state_is_read_back(
    harness, hass_client_no_auth, tmp_path, mode, is_window_open, expected
):
    await harness.populate_history(days=0.25)
    await harness.set_up(windows=["binary_sensor.{}_window"])
    harness.room.mode, harness.room.window_open = mode, is_window_open
    await harness.advance_time(hours=0.5)
    link = (await harness.call_action("export_history"))["living_room"]["readings"]
    text = await (await (await hass_client_no_auth()).get(link)).text()
    path = tmp_path / "readings.csv"
    path.write_text(text)

    assert text.splitlines()[-1].endswith(f",{expected.name.lower()},")
    assert read_room_file(path, ReadOptions()).readings.setpoint_state[-1] == expected


async def test_an_inferred_run_time_is_not_read_back_as_a_measurement(
    harness, hass_client_no_auth, tmp_path
):
    harness.state_filter = lambda time, states: states["climate.living_room"][1].pop("hvac_action")
    await harness.populate_history(days=3)
    await harness.set_up(meter="sensor.{}_energy")
    link = (await harness.call_action("export_history"))["living_room"]["readings"]
    path = tmp_path / "readings.csv"
    path.write_bytes(await (await (await hass_client_no_auth()).get(link)).read())

    readings, live = (
        read_room_file(path, ReadOptions()).readings,
        harness.coordinator.data.prediction,
    )
    assert np.nanmax(readings.heating) == 1
    offline = forecast_room(live.model, readings, live.weather, live.site)
    assert offline.power.total == pytest.approx(live.forecast.power.total, abs=0.02)


async def test_a_link_needs_its_signature_and_ticket_and_expires(
    home, hass_client, hass_client_no_auth
):
    link = (await home.call_action("export_history"))["living_room"]["readings"]
    stranger, member = await hass_client_no_auth(), await hass_client()
    unsigned = link.split("?")[0]
    assert (await stranger.get(unsigned)).status == 401
    assert (await member.get("/api/indoor_forecast/export/guess/readings.csv")).status == 404
    assert (await member.get(unsigned)).status == 200
    home.freezer.tick(timedelta(minutes=11))
    assert (await stranger.get(link)).status == 401
    assert (await member.get(unsigned)).status == 404


async def test_only_an_admin_may_export_import_or_remove(home, hass_read_only_user):
    context = Context(user_id=hass_read_only_user.id)
    for action, data in {
        "export_history": {},
        "import_model": {"path": "a"},
        "remove_model": {},
    }.items():
        with pytest.raises(Unauthorized):
            await home.hass.services.async_call(
                DOMAIN, action, data, True, context, return_response=True
            )
