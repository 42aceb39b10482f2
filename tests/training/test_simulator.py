from dataclasses import replace

import numpy as np

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY
from training.simulator import simulate
from training.simulator.heat_balance import integrate_heat_balance


def test_a_counterfactual_reproduces_the_trajectory_only_under_the_same_setpoints():
    homes = simulate(np.random.default_rng(0), 30, 10)
    indices, origins, horizon = (
        np.arange(30),
        np.full(30, 6 * STEPS_PER_DAY - 1),
        slice(6 * STEPS_PER_DAY, 6 * STEPS_PER_DAY + HORIZON_STEPS),
    )
    heat, cool = homes.inputs.heat_setpoint[horizon], homes.inputs.cool_setpoint[horizon]
    same = homes.simulate_counterfactual(indices, origins, heat, cool)
    np.testing.assert_allclose(same.temperature, homes.trajectory.temperature[horizon], atol=1e-3)

    off = homes.simulate_counterfactual(indices, origins, heat * np.nan, cool * np.nan)
    heated = same.heating.mean(axis=0) > 0.1
    assert heated.any()
    assert not off.heating.any()
    assert (off.temperature.mean(axis=0) < same.temperature.mean(axis=0))[heated].all()


def test_a_thermostat_in_the_hall_does_not_compensate_for_room_gains():
    homes = simulate(np.random.default_rng(0), 120, 10)
    extra_gains = replace(homes.inputs, air_gains=homes.inputs.air_gains + 5)
    after = integrate_heat_balance(homes.building, extra_gains, homes.trajectory.states[0])
    before = integrate_heat_balance(homes.building, homes.inputs, homes.trajectory.states[0])
    saved = (before.heating - after.heating).mean(axis=0)
    heated, in_hall = before.heating.mean(axis=0) > 0.1, homes.building.hall_sensor_weight == 1
    assert (heated & in_hall).sum() > 5
    assert np.abs(saved[in_hall]).max() < 1e-3
    assert np.median(saved[heated & ~homes.building.has_remote_thermostat]) > 0.02
