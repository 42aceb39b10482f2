"""Arbitrary states and weather forecasts raise no error and give plausible results."""

import json
import logging
import random

import pytest

from homeassistant.helpers import entity_registry as er

ARBITRARY_VALUES = [
    None,
    "",
    "nan",
    "inf",
    "-1e308",
    1e308,
    -40,
    0,
    21,
    70,
    "21,5",
    [],
    {},
    [1],
    True,
    "heat",
]
ARBITRARY_VALUES += [
    "unavailable",
    "on",
    "°F",
    "K",
    "kW",
    "m³",
    "2027-13-45",
    "9999-12-31T23:59:59",
    "00:00",
]


@pytest.mark.parametrize("seed", range(4))
async def test_arbitrary_states_and_weather(harness, caplog, seed):
    rng = random.Random(seed)

    def build_corrupted(values):
        return {
            k: rng.choice(ARBITRARY_VALUES) if rng.random() < 0.15 else v for k, v in values.items()
        }

    def replace_states(_, states):
        states["sensor.arbitrary"] = 20, {"unit_of_measurement": "%"}
        for entity_id, (state, attributes) in states.items():
            states[entity_id] = build_corrupted({0: state})[0], build_corrupted(attributes)

    def build_forecast(_):
        return (
            rng.choice(ARBITRARY_VALUES)
            if rng.random() < 0.2
            else [build_corrupted(e) for e in harness.build_hourly_forecast()]
        )

    harness.state_filter, harness.forecasts = replace_states, build_forecast
    await harness.populate_history(days=2)
    home_inputs = dict.fromkeys(
        ("outdoor_temperature", "irradiance", "price", "demand"), "sensor.arbitrary"
    )
    await harness.set_up(
        home_inputs,
        meter="sensor.{}_energy",
        humidity="sensor.arbitrary",
        occupancy=["sensor.arbitrary"],
    )
    entry_count = 0
    for _ in range(16):
        await harness.advance_time(hours=0.25)
        response = await harness.call_action("get_forecast")
        json.dumps(response, allow_nan=False)
        for entry in response.get("living_room", {"forecast": []})["forecast"]:
            entry_count += 1
            assert -5 < entry["temperature"] < 40
            assert 0 <= entry.get("power", 0) <= 100
        for entity in er.async_get(harness.hass).entities.values():
            state = harness.hass.states.get(entity.entity_id)
            assert state is None or state.state not in ("nan", "inf", "error")
    assert entry_count > 48 * 12
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
