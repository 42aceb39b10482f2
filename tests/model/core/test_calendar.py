from datetime import datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from indoor_forecast_model.core.calendar import compute_hour_of_week, compute_week_slots
from indoor_forecast_model.core.types import Site


@pytest.mark.parametrize("name", ["Europe/Berlin", "Australia/Lord_Howe", "Asia/Kathmandu"])
def test_slots_follow_the_local_clock_through_a_year(name):
    site, times = Site(0, 0, ZoneInfo(name)), 1_799_064_000 + 900 * np.arange(366 * 96)
    clocks = [datetime.fromtimestamp(time, site.time_zone) for time in times.tolist()]
    expected = np.array(
        [96 * each.weekday() + 4 * each.hour + each.minute // 15 for each in clocks]
    )
    assert np.array_equal(compute_week_slots(times, site), expected)
    assert np.array_equal(compute_week_slots(times + 899, site), expected)
    assert np.array_equal(compute_hour_of_week(times, site), expected / 4)
