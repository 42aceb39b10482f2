"""Reading the recorder's states and statistics."""

from datetime import timedelta

import numpy as np
import pytest

from homeassistant.components.recorder.models import StatisticMeanType
from homeassistant.components.recorder.statistics import async_import_statistics
from homeassistant.util import dt as dt_util


async def test_statistics_reach_back_beyond_the_states(harness):
    start = dt_util.utcnow() - timedelta(days=20)
    hours = [hour for hour in range(20 * 24) if not 100 <= hour < 120]

    def import_statistics(entity_id, unit, unit_class, key, value):
        mean_type = StatisticMeanType.ARITHMETIC if key == "mean" else StatisticMeanType.NONE
        metadata = {
            "statistic_id": entity_id,
            "source": "recorder",
            "name": None,
            "mean_type": mean_type,
        }
        metadata |= {"has_sum": key == "sum", "unit_of_measurement": unit, "unit_class": unit_class}
        rows = [{"start": start + timedelta(hours=hour), key: value(hour)} for hour in hours]
        async_import_statistics(harness.hass, metadata, rows)

    # The mean of an hour in which the room warms steadily is its temperature at mid-hour.
    import_statistics(
        "sensor.living_room_temperature",
        "°F",
        "temperature",
        "mean",
        lambda h: 59 + (h + 0.5) * 0.018,
    )
    import_statistics(
        "sensor.living_room_energy", "Wh", "energy", "sum", lambda hour: 5000 + 700 * hour
    )
    await harness.populate_history(days=1)
    await harness.set_up(meter="sensor.{}_energy", thermostats=None)

    readings = await harness.coordinator.async_load_readings()
    age = (readings.times - start.timestamp()) / 3600
    early, gap = (age > 1) & (age < 99), (age > 100) & (age <= 120)
    assert readings.indoor_temperature[early] == pytest.approx(15 + age[early] / 100, abs=0.002)
    assert readings.hvac_power[early] == pytest.approx(0.7)
    assert np.isnan([readings.indoor_temperature[gap], readings.hvac_power[gap]]).all()
    assert np.nanmax(readings.hvac_power) < 2.1
    assert readings.indoor_temperature[-1] == round(harness.room.air, 1)


async def test_live_and_backfilled_readings_are_the_same(home):
    await home.advance_time(hours=6)
    live = await home.coordinator.async_load_readings()
    await home.hass.config_entries.async_remove(home.entry.entry_id)
    await home.flush_recorder()
    await home.set_up(meter="sensor.{}_energy", windows=["binary_sensor.{}_window"])
    backfilled = await home.coordinator.async_load_readings()
    for name in live.columns.keys() - {"automated"}:
        assert live.columns[name] == pytest.approx(backfilled.columns[name], abs=0.002, nan_ok=True)
