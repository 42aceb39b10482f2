"""A short version of `tools/optimizer.py`."""

import pytest

from tools.optimizer import START, Scenario, find_schedule_drift, run_scenario, summarize_steps


@pytest.mark.parametrize("now", [START.isoformat()])
@pytest.mark.parametrize("expected_lingering_timers", [True])
async def test_following_is_cheaper_and_as_comfortable_and_warm_on_return(harness):
    scenario = Scenario(2, holiday=(1.1, 1.8), restart_interval_days=0.6, history_days=5.1)
    steps = await run_scenario(harness, scenario)
    at_home = summarize_steps(steps, lambda day: "home" if day <= 1 else "away").loc["home"]
    assert at_home["saving"] > 0.03
    assert at_home["stated_saving"] == pytest.approx(at_home["saving"], abs=0.05)
    assert at_home["discomfort"] <= at_home["reference_discomfort"]
    assert steps[steps["day"].between(1.1, 1.8)]["setpoint"].min() < 17
    assert steps[steps["day"] >= 1.8]["temperature"].iloc[0] >= 20.5
    assert find_schedule_drift(harness) == 0
