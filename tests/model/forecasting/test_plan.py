import numpy as np

from indoor_forecast_model.core.plan import Plan, get_observed_setpoints
from indoor_forecast_model.core.types import Readings, SetpointState

NAN = np.nan
SETPOINT, OFF, BASELINE = SetpointState.SETPOINT, SetpointState.OFF, SetpointState.BASELINE


def test_each_state_resolves_to_its_setpoint():
    states = np.array([[SETPOINT, OFF], [OFF, OFF], [BASELINE, BASELINE]])
    plan = Plan(np.array([22, NAN, NAN]), np.full(3, NAN), states, offset=-1)
    resolved = plan.resolve_setpoints(np.tile([20.0, 26.0], (4, 1)))
    np.testing.assert_equal(resolved, [[22, NAN], [NAN, NAN], [19, 25], [20, 26]])


def test_a_known_plan_replaces_the_baseline_only_to_its_end():
    known = Plan(np.array([18, NAN]), np.full(2, NAN))
    plan = Plan.create_baseline(3, offset=1).replace_baseline(known)
    assert plan.states[:, 0].tolist() == [SETPOINT, OFF, BASELINE]
    np.testing.assert_equal(plan.resolve_setpoints(np.full((3, 2), 20.0))[:, 0], [19, NAN, 21])


def test_the_first_step_holds_the_setpoint_of_the_origin_row():
    readings = Readings.from_columns(0, indoor_temperature=[20] * 3, heat_setpoint=[17, 18, 19])
    observed = get_observed_setpoints(readings, np.array([2]), 3)[:, 0]
    plan = Plan.from_reading_rows(readings[:1], np.array([[18, NAN], [19, NAN], [20, NAN]]))
    assert plan.heat_setpoint.tolist() == [17, 18, 19]
    np.testing.assert_equal(observed, plan.setpoints)
