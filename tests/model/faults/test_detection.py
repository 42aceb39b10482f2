from dataclasses import replace

import numpy as np
import pytest

from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.faults.detection import detect_fault
from indoor_forecast_model.forecasting.calibration import fit_room_model


def test_a_healthy_room_raises_no_alarm_all_day(plain_room):
    room = plain_room()
    model = fit_room_model(room.past[:-STEPS_PER_DAY], room.site)
    assert not any(
        detect_fault(model, room.past[:-row], room.site) for row in range(1, STEPS_PER_DAY)
    )


@pytest.mark.parametrize(
    ("outdoor", "sign", "reason"), [(3, 1, "heating_ineffective"), (33, -1, "cooling_ineffective")]
)
def test_a_failed_plant_is_detected_until_it_is_repaired(plain_room, outdoor, sign, reason):
    room = plain_room(hour=18, failed_hours=7, outdoor=outdoor, sign=sign)
    model = fit_room_model(room.past[:-STEPS_PER_DAY], room.site)
    fault = detect_fault(model, room.past[: -3 * STEPS_PER_HOUR], room.site)
    assert fault.reason == reason
    assert detect_fault(model, room.past, room.site, fault) == fault
    repaired = plain_room(hour=20, outdoor=outdoor, sign=sign)
    assert detect_fault(model, repaired.past, room.site, fault) is None


def test_a_sudden_drop_is_heat_loss_unless_a_window_is_known_to_be_open(plain_room):
    room = plain_room(hour=2)
    model = fit_room_model(room.past, room.site)
    indoor = room.past.indoor_temperature.copy()
    indoor[-6:] -= [2, 4, 5, 6, 6.5, 7]
    past = replace(room.past, indoor_temperature=indoor)
    assert detect_fault(model, past, room.site).reason == "losing_heat"
    aired = replace(past, window_open=np.r_[np.zeros(len(past) - 6), np.ones(6)])
    assert detect_fault(model, aired, room.site) is None
