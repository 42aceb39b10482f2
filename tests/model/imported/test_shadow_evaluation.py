from dataclasses import replace

import numpy as np
import pytest

from indoor_forecast_model.comfort import Vote
from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.types import Readings
from indoor_forecast_model.imported.model import Target
from indoor_forecast_model.imported.shadow_evaluation import KEPT_HOURS, ShadowEvaluation

STEADY = Readings.from_columns(900 * 9999, indoor_temperature=np.full(30 * STEPS_PER_DAY, 20.0))


def evaluate_errors(imported_errors, readings=STEADY):
    """Evaluate hourly errors against a built-in model whose error is always 1 K."""
    evaluation = ShadowEvaluation.create_empty()
    for origin, error in zip(
        STEADY.times[::STEPS_PER_HOUR][-len(imported_errors) :], imported_errors, strict=True
    ):
        evaluation = evaluation.add_predictions(origin, np.ones(3), np.full(3, error))
    assert len(evaluation.origins) <= KEPT_HOURS
    return evaluation.evaluate(Target.TEMPERATURE, readings, [])


def test_a_better_model_serves_after_a_day_of_scored_predictions():
    assert not evaluate_errors([0.5] * 26).serving
    assert evaluate_errors([0.5] * 27).serving


def test_a_model_that_turns_worse_stops_serving():
    assert evaluate_errors([0.5] * 700 + [3] * 20).serving
    assert not evaluate_errors([0.5] * 520 + [3] * 200).serving


def test_hours_with_no_temperature_are_not_scored():
    unknown = replace(STEADY, indoor_temperature=STEADY.indoor_temperature * np.nan)
    assert evaluate_errors([0.5] * 50, unknown).scored == 0


@pytest.mark.parametrize(("time", "scored"), [(9000, 0), (9600, 0), (10_000, 1), (99_000, 0)])
def test_a_vote_is_scored_only_against_a_recent_earlier_band(time, scored):
    evaluation = ShadowEvaluation.create_empty().add_predictions(
        9000, np.array([18, 28]), np.array([22, 28])
    )
    votes = [Vote(time, None, 0, 20, np.nan, np.nan)]
    assert evaluation.evaluate(Target.COMFORT, STEADY, votes).scored == scored
