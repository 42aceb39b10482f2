from dataclasses import replace

import numpy as np
import pytest

from indoor_forecast_model.forecasting.calibration import fit_room_model

LOAD_COLUMNS = ("heating", "cooling", "hvac_power")


@pytest.mark.parametrize("missing_columns", [(), LOAD_COLUMNS, (*LOAD_COLUMNS, "heat_setpoint")])
def test_the_estimate_is_near_the_true_70_hours_with_any_inputs(plain_room, missing_columns):
    room = plain_room(days=10)
    history = replace(room.past, **dict.fromkeys(missing_columns, np.full(len(room.past), np.nan)))
    assert fit_room_model(history, room.site).time_constant == pytest.approx(70, rel=0.3)


def test_there_is_no_estimate_from_two_days(plain_room):
    room = plain_room(days=2)
    assert np.isnan(fit_room_model(room.past, room.site).time_constant)
