from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from astral import Observer, sun

from indoor_forecast_model.core.calendar import compute_hour_of_week
from indoor_forecast_model.core.solar import compute_sun_direction
from indoor_forecast_model.core.types import Site

TIMESTAMPS = int(datetime(2027, 1, 1, tzinfo=UTC).timestamp()) + 900 * np.arange(0, 35_040, 67)


@pytest.mark.parametrize("coordinates", [(52.1, 5.2), (-33.9, 151.2), (78.2, 15.6), (1.3, -78.0)])
def test_sun_direction_matches_astral(coordinates):
    observer = Observer(*coordinates)
    times = [datetime.fromtimestamp(timestamp, UTC) for timestamp in TIMESTAMPS]
    angles = [sun.zenith_and_azimuth(observer, time, with_refraction=False) for time in times]
    zenith, azimuth = np.radians(angles).T
    expected = np.sin(zenith) * np.sin(azimuth), np.sin(zenith) * np.cos(azimuth), np.cos(zenith)
    np.testing.assert_allclose(compute_sun_direction(TIMESTAMPS, *coordinates), expected, atol=0.02)


@pytest.mark.parametrize("zone_name", ["Europe/Berlin", "Australia/Lord_Howe", "Asia/Kolkata"])
def test_hour_of_week_follows_the_local_clock(zone_name):
    zone = ZoneInfo(zone_name)
    times = [datetime.fromtimestamp(timestamp, zone) for timestamp in TIMESTAMPS]
    expected = [24 * time.weekday() + time.hour + time.minute / 60 for time in times]
    np.testing.assert_allclose(compute_hour_of_week(TIMESTAMPS, Site(0, 0, zone)), expected)
