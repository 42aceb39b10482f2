from zoneinfo import ZoneInfo

import numpy as np
import pytest

from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.types import COLUMNS, Readings, Site, Weather
from indoor_forecast_model.imported.model import BAND_SEARCH, compute_band
from indoor_forecast_model.imported.row_features import build_feature_columns

SITE = Site(52, 5, ZoneInfo("Europe/Amsterdam"))


@pytest.mark.parametrize("row", [0, 5, 150])
def test_training_features_equal_live_features(row):
    rng = np.random.default_rng(0)
    readings = Readings.from_columns(1_800_000_000, **{name: rng.random(200) for name in COLUMNS})
    weather = Weather(readings.outdoor_temperature[row + 1 :], readings.irradiance[row + 1 :])
    live = build_feature_columns(
        readings[: row + 1][-STEPS_PER_DAY - STEPS_PER_HOUR :], SITE, weather
    )
    for name, column in build_feature_columns(readings, SITE).items():
        assert live[name][-1] == pytest.approx(column[row], nan_ok=True), name


def test_a_band_ignores_an_outlying_label_and_keeps_an_edge_that_is_never_crossed():
    labels = np.where(BAND_SEARCH < 20, 0, 1)
    labels[[3, 70]] = 1, 0
    assert compute_band(np.eye(3)[labels], (18, 28)) == pytest.approx([19.875, 28])
