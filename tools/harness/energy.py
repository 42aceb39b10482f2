"""Set up a priced home with weeks of history, and with or without a central boiler."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import numpy as np

from homeassistant.util import dt as dt_util
from indoor_forecast_model.core.types import SetpointState

from .home import KWH, HomeHarness, StateTuple
from .recording import Recording, record_house

PRICE = 0.3
BOILER = {"demand": "binary_sensor.flame", "meter": "sensor.boiler_energy"}
"""The home's inputs for the entities of `add_boiler`."""


def add_boiler(house: HomeHarness) -> None:
    """Publish the flame sensor and the meter of a boiler that heats all rooms."""

    def add_states(time: datetime, states: dict[str, StateTuple]) -> None:
        is_burning = any(room.running for room in house.rooms)
        states[BOILER["demand"]] = ("on" if is_burning else "off", {})
        states[BOILER["meter"]] = (sum(room.kwh for room in house.rooms), dict(KWH))

    house.state_filter = add_states


async def set_up_house(
    house: HomeHarness,
    day_count: int,
    home: dict[str, Any] | None = None,
    before_step: Callable[[datetime], object] = lambda time: None,
    **inputs: Any,
) -> Recording:
    """Set up the integration, store `day_count` simulated days as its history, and retrain."""
    recording = record_house(house.rooms, house.outdoors, dt_util.now(), day_count, before_step)
    house.publish()
    await house.set_up({"base_price": PRICE, **(home or {})}, **inputs)
    runtime, end = house.entry.runtime_data, recording.rooms[0].end
    for zone, readings in zip(runtime.rooms, recording.rooms, strict=True):
        columns = {"sensor_temperature": readings.indoor_temperature}
        thermostat_columns = {
            "thermostat_temperature": readings.indoor_temperature,
            "heat_setpoint": readings.heat_setpoint,
            "cool_setpoint": readings.cool_setpoint,
            "regulates": 1.0 * (readings.setpoint_state == SetpointState.SETPOINT),
            "heating": readings.heating,
            "cooling": readings.cooling,
        }
        if zone.config.thermostats:
            columns |= thermostat_columns
        if zone.config.meter:
            columns["power"] = readings.hvac_power
        zone.store.history.put(end, columns)
    columns = {
        "provider_temperature": recording.rooms[0].outdoor_temperature,
        "cloud_cover": recording.cloud_cover,
    }
    if runtime.plant.config.meter:
        columns["power"] = sum(readings.hvac_power for readings in recording.rooms)
    if runtime.plant.config.demand:
        columns["demand"] = np.max([readings.heating for readings in recording.rooms], axis=0)
    runtime.plant.store.history.put(end, columns)
    await house.call_action("retrain")
    return recording
