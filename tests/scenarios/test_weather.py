"""Weather providers, outdoor sensors and clocks with the limits that real ones have."""

from datetime import datetime, timedelta

import numpy as np
import pytest

from custom_components.indoor_forecast.model.preprocessing.outdoor import (
    MAX_WEATHER_STEPS,
    blend_outdoor_weather,
)
from homeassistant.util import dt as dt_util
from tools.harness.home import CELSIUS, WEATHER


def get_actual_weather(harness):
    return [entry["temperature"] for entry in harness.build_hourly_forecast(48)]


async def get_interval_width(harness):
    return np.mean(
        np.subtract(await harness.get_forecast("upper"), await harness.get_forecast("lower"))
    )


def build_daily_forecast(harness, kind):
    noons = [dt_util.start_of_local_day() + timedelta(days=day, hours=12) for day in range(4)]

    def get_temperature(noon, hours):
        return round(harness.outdoors.get_temperature(noon + timedelta(hours=hours)), 1)

    if kind == "daily":
        return [
            {
                "datetime": noon.isoformat(),
                "temperature": get_temperature(noon, 3),
                "templow": get_temperature(noon, -8),
            }
            for noon in noons
        ]
    return [
        {
            "datetime": (noon + timedelta(hours=start_hour)).isoformat(),
            "is_daytime": start_hour < 0,
            "temperature": get_temperature(noon, extreme),
        }
        for noon in noons
        for start_hour, extreme in ((-6, 3), (6, 16))
    ]


@pytest.mark.parametrize("provided", ["daily", "twice_daily", "12 hours", "no cloud cover"])
async def test_a_coarse_forecast_gives_a_full_one_with_a_wider_interval(home, provided):
    hourly_width = await get_interval_width(home)
    features = {"daily": 1, "twice_daily": 4}.get(provided, 2)
    home.state_filter = lambda _, states: states[WEATHER][1].update(supported_features=features)
    home.forecasts = {
        "12 hours": lambda _: home.build_hourly_forecast(12),
        "no cloud cover": lambda _: [
            {**entry, "cloud_coverage": None, "condition": "cloudy"}
            for entry in home.build_hourly_forecast()
        ],
    }.get(provided, lambda kind: build_daily_forecast(home, kind))
    home.publish()
    await home.reload()
    outdoor = await home.get_forecast("outdoor_temperature")
    assert np.abs(np.subtract(outdoor, get_actual_weather(home))).mean() < (
        2.5 if provided == "12 hours" else 1
    )
    assert await get_interval_width(home) > 1.03 * hourly_width


async def test_a_provider_that_is_down_leaves_its_last_forecast_then_the_daily_cycle(home, caplog):
    def raise_timeout(_):
        raise TimeoutError

    home.forecasts = lambda _: home.build_hourly_forecast(6)
    await home.advance_time(hours=0.25)
    home.forecasts = raise_timeout
    await home.advance_time(hours=3.5)
    assert home.get_state("status").state == "old_weather"
    assert (await home.get_forecast("outdoor_temperature"))[:2] == pytest.approx(
        get_actual_weather(home)[:2], abs=0.1
    )
    await home.advance_time(hours=3)
    assert home.get_state("status").state == "no_weather"
    outdoor = await home.get_forecast("outdoor_temperature")
    assert len(outdoor) == 48
    assert 2 < np.ptp(outdoor) < 12
    assert "ERROR" not in caplog.text


async def test_an_outdoor_sensor_in_the_sun_leaves_no_jump(harness):
    def get_sensor_value(time):
        return harness.outdoors.get_temperature(time) + 3 + 4 * (11 <= time.hour < 14)

    harness.state_filter = lambda time, states: states.update(
        {"sensor.out": (round(get_sensor_value(time), 1), CELSIUS)}
    )
    await harness.populate_history(days=7)
    await harness.set_up({"outdoor_temperature": "sensor.out"})
    predicted = await harness.get_forecast("outdoor_temperature", interval=15)
    now = dt_util.now()
    assert predicted[0] == pytest.approx(get_sensor_value(now), abs=0.5)
    for hours in (12, 24):
        assert predicted[4 * hours - 1] == pytest.approx(
            get_sensor_value(now + timedelta(hours=hours)), abs=0.5
        )


@pytest.mark.parametrize("form", ["naive", "half-hour"])
async def test_forecast_times_are_placed_correctly(harness, form):
    def build_entry(hour):
        time = dt_util.now() + timedelta(hours=hour + 0.5 * (form == "half-hour"))
        timestamp = time.replace(tzinfo=None) if form == "naive" else time.astimezone(kolkata)
        return {
            "datetime": timestamp.isoformat(),
            "temperature": harness.outdoors.get_temperature(time),
        }

    kolkata = dt_util.get_time_zone("Asia/Kolkata")
    harness.forecasts = lambda _: [build_entry(hour) for hour in range(50)]
    await harness.populate_history(days=1)
    await harness.set_up()
    assert await harness.get_forecast("outdoor_temperature") == pytest.approx(
        get_actual_weather(harness), abs=0.12
    )


@pytest.mark.parametrize("now", ["2027-03-27T12:00:00+01:00"])
async def test_schedules_follow_the_clock_when_it_changes(harness):
    await harness.populate_history(days=7)
    await harness.set_up()
    entries = (await harness.call_action("get_forecast", interval=15))["living_room"]["forecast"]
    rise = next(entry for entry in entries[60:] if entry["heat_setpoint"] > 19)
    assert datetime.fromisoformat(rise["datetime"]) == datetime.fromisoformat(
        "2027-03-28T07:15:00+02:00"
    )


@pytest.mark.parametrize(("latitude", "minimum", "maximum"), [(-34, 250, 1100), (78, 0, 0.1)])
async def test_irradiance_follows_the_latitude(harness, latitude, minimum, maximum):
    await harness.hass.config.async_update(latitude=latitude)
    await harness.populate_history(days=1)
    await harness.set_up()
    assert minimum <= np.nanmax(harness.coordinator.data.prediction.weather.irradiance) <= maximum
    assert np.isfinite(await harness.get_forecast()).all()


async def test_daily_forecasts_extend_the_hourly_one_with_humidity_and_rain(harness):
    def build_forecast(forecast_type):
        if forecast_type == "daily":
            return build_daily_forecast(harness, "daily")
        extra = {"humidity": 70, "precipitation": 0.1}
        return [entry | extra for entry in harness.build_hourly_forecast()]

    attributes = {"supported_features": 3, "humidity": 80, "precipitation_unit": "in"}
    harness.state_filter = lambda _, states: states[WEATHER][1].update(attributes)
    harness.forecasts = build_forecast
    await harness.populate_history(days=0.25)
    await harness.set_up()
    prediction = harness.coordinator.data.prediction
    assert prediction.readings.outdoor_humidity == pytest.approx(80)
    assert prediction.weather.outdoor_humidity[:96] == pytest.approx(70)
    assert prediction.weather.precipitation[:96] == pytest.approx(2.54)

    shared, end = harness.coordinator.shared, prediction.readings.end
    columns = shared.collector.read_window(end, 96, {})
    _, weather = blend_outdoor_weather(
        columns, end, shared.weather_forecast, shared.site, MAX_WEATHER_STEPS
    )
    assert np.isfinite(weather.outdoor_temperature[: 3 * 96]).all()
    assert np.isnan(weather.outdoor_temperature[4 * 96 :]).all()
