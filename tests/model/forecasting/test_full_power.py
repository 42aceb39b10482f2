from dataclasses import replace

import numpy as np
import pytest

from indoor_forecast_model.core.constants import HORIZON_STEPS
from indoor_forecast_model.core.plan import Plan
from indoor_forecast_model.forecasting.calibration import RoomModel
from indoor_forecast_model.forecasting.pipeline import ForecastContext
from indoor_forecast_model.forecasting.simulation import simulate_trajectories


@pytest.mark.parametrize("kw_per_kelvin", [0, -0.1])
def test_simulated_power_per_run_time_follows_the_meter(plain_room, kw_per_kelvin):
    room = plain_room()
    power = 0.2 + room.past.heating * (4 + kw_per_kelvin * room.past.outdoor_temperature)
    history = replace(room.past, hvac_power=power)
    context = ForecastContext.from_readings(RoomModel(), history, room.weather, room.site)
    plan = Plan(np.full(HORIZON_STEPS, 21.0), np.full(HORIZON_STEPS, np.nan))
    (simulated,) = simulate_trajectories(
        context.output, plan.setpoints - context.current_temperature
    )
    is_modulating = (simulated.run_time[:, 0] > 0.1) & (simulated.run_time[:, 0] < 1)
    expected = 4 + kw_per_kelvin * room.weather.outdoor_temperature[is_modulating]
    actual = simulated.power[is_modulating, 0] / simulated.run_time[is_modulating, 0]
    assert len(actual) > 100
    np.testing.assert_allclose(actual, expected, rtol=0.07)
