"""Forecasts on fixed inputs change only on purpose."""

from pathlib import Path

import numpy as np
import pytest

from tools.samples import SITE, build_room_table
from training.benchmark import predict

RECORDED_PATH = Path(__file__).parent / "fixtures/recorded_forecasts.npz"


@pytest.mark.parametrize(
    ("case", "day_count", "dropped_columns", "plan"),
    [
        ("settled", 22, [], {}),
        ("new", 3, [], {}),
        ("planned", 15, [], {"heat_setpoint": 19.0}),
        ("unheated", 10, ["heat_setpoint", "heating", "hvac_power"], {}),
    ],
)
def test_forecast_equals_the_recorded_one(case, day_count, dropped_columns, plan):
    table = build_room_table(day_count, seed=7).drop(columns=dropped_columns)
    future = table[-96:][["outdoor_temperature"]].assign(**plan)
    forecast = predict(table[:-96], future, SITE)
    with np.load(RECORDED_PATH) as recorded:
        expected = {key.split(".")[1]: recorded[key] for key in recorded if key.startswith(case)}
    assert list(forecast) == list(expected)
    for column, values in expected.items():
        np.testing.assert_allclose(forecast[column], values, atol=0.005, err_msg=column)
