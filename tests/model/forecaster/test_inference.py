import tracemalloc

import numpy as np
import pytest

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY
from indoor_forecast_model.core.types import NO_WEATHER, Site, Weather
from indoor_forecast_model.forecaster.batching import concatenate_batches, slice_batch
from indoor_forecast_model.forecaster.context import ContextWindow
from indoor_forecast_model.forecaster.inference import (
    MAX_BATCH_SIZE,
    ROOM_BATCH_SIZE,
    run_inference,
)
from indoor_forecast_model.forecasting.calibration import RoomModel
from indoor_forecast_model.forecasting.pipeline import ForecastRequest, build_forecast_contexts
from training.simulator import simulate


@pytest.fixture(scope="module")
def rooms():
    """Simulate more rooms than fit in one batch, each as (site, readings)."""
    room_count = ROOM_BATCH_SIZE + 2
    homes = simulate(np.random.default_rng(0), room_count, 10)
    return [homes.get_room(index) for index in range(room_count)]


def assert_batches_close(actual, expected):
    for name, actual_field, expected_field in zip(actual._fields, actual, expected, strict=True):
        if isinstance(actual_field, tuple):
            assert_batches_close(actual_field, expected_field)
        else:
            np.testing.assert_allclose(
                actual_field, expected_field, rtol=2e-3, atol=2e-3, err_msg=name, strict=True
            )


def test_rooms_in_a_batch_get_the_results_that_they_get_alone(rooms):
    windows = [ContextWindow.from_readings(readings, NO_WEATHER, site) for site, readings in rooms]
    batch_results = run_inference(concatenate_batches(windows))
    for index, window in enumerate(windows):
        for batch, expected in zip(batch_results, run_inference(window), strict=True):
            assert_batches_close(slice_batch(batch, slice(index, index + 1)), expected)


def test_origins_beyond_one_batch_keep_their_order(rooms):
    site, readings = rooms[0]
    offsets = np.arange(MAX_BATCH_SIZE + 1)
    _, output = run_inference(ContextWindow.from_readings(readings, NO_WEATHER, site, offsets))
    _, last = run_inference(ContextWindow.from_readings(readings, NO_WEATHER, site, offsets[-1:]))
    assert_batches_close(slice_batch(output, slice(-1, None)), last)


def test_temporary_memory_does_not_grow_with_the_room_count(rooms):
    site, readings = rooms[0]

    def measure_peak_bytes(batch_count):
        room_count = batch_count * ROOM_BATCH_SIZE
        requests = [ForecastRequest(RoomModel(), readings, NO_WEATHER, site)] * room_count
        tracemalloc.start()
        contexts = build_forecast_contexts(requests)
        held_bytes, peak_bytes = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert len(contexts) == room_count
        return peak_bytes - held_bytes

    baseline = measure_peak_bytes(2)
    assert measure_peak_bytes(6) < 1.1 * baseline


def test_the_cached_sun_follows_the_site_and_cannot_be_changed_through_a_window(rooms):
    site, readings = rooms[0]
    first = ContextWindow.from_readings(readings, NO_WEATHER, site)
    expected = first.clear_sky.copy()
    with pytest.raises(ValueError, match="read-only"):
        first.clear_sky[:] = 0
    antipode = Site(-site.latitude, site.longitude + 180, site.time_zone)
    other = ContextWindow.from_readings(readings, NO_WEATHER, antipode)
    assert not np.allclose(other.clear_sky, expected)
    repeated = ContextWindow.from_readings(readings, NO_WEATHER, site)
    np.testing.assert_array_equal(repeated.clear_sky, expected)


def test_a_short_weather_forecast_is_extended_without_a_jump(rooms):
    site, readings = rooms[0]
    weather = Weather(np.full(STEPS_PER_DAY, 35.0), np.zeros(STEPS_PER_DAY))
    window = ContextWindow.from_readings(readings, weather, site)
    outdoor = window.outdoor_temperature[0, -HORIZON_STEPS:]
    assert (outdoor[:STEPS_PER_DAY] == 35).all()
    assert outdoor[STEPS_PER_DAY] == pytest.approx(35, abs=1.5)
    assert np.isfinite(outdoor).all()
