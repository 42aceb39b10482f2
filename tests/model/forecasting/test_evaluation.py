from dataclasses import replace
from datetime import UTC
from unittest.mock import patch

import numpy as np
import pytest

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY
from indoor_forecast_model.core.forecast import Forecast
from indoor_forecast_model.core.types import Readings, Site
from indoor_forecast_model.forecasting import evaluation
from indoor_forecast_model.forecasting.calibration import RoomModel
from indoor_forecast_model.forecasting.evaluation import ForecastLog

END = 1_799_751_600
SITE = Site(52, 5, UTC)


def build_log(readings, temperature, half_width, live=True):
    log, series = ForecastLog(), np.full(HORIZON_STEPS, float(temperature))
    for origin in readings.times:
        forecast = Forecast(
            int(origin), series, series - half_width, series + half_width, series, None, None, None
        )
        log = log.add_forecast(forecast, live=live)
    return log


def test_the_score_includes_the_persistence_error():
    readings = Readings.from_columns(END, indoor_temperature=np.r_[20, np.full(4, 23.0)])
    score = build_log(readings, 22, 0.5).evaluate(readings).score
    assert (score.error, score.no_change_error, score.coverage, score.forecasts) == (1, 3, 0, 1)


@pytest.mark.parametrize("half_width", [0.5, 2])
def test_the_scale_brings_the_interval_to_80_percent(half_width):
    noise = np.random.default_rng(0).normal(20, 1, 7 * STEPS_PER_DAY)
    readings = Readings.from_columns(END, indoor_temperature=noise)
    factor = build_log(readings, 20, half_width).evaluate(readings).interval_scale
    assert np.mean(np.abs(noise - 20) < factor * half_width) == pytest.approx(0.8, abs=0.08)
    assert build_log(readings, 20, half_width, live=False).evaluate(readings).interval_scale == 1


def test_outcomes_after_an_automation_are_not_scored():
    boosted = np.arange(2 * STEPS_PER_DAY) > STEPS_PER_DAY
    readings = Readings.from_columns(END, indoor_temperature=20 + 3 * boosted, automated=boosted)
    log = build_log(readings[:STEPS_PER_DAY], 20, 1)
    assert log.evaluate(readings).score.error == 0
    assert log.evaluate(replace(readings, automated=0 * readings.automated)).score.error > 1


@pytest.mark.parametrize(
    "evaluate",
    [evaluation.run_backtest, lambda *args: evaluation.retrain_room_model(RoomModel(), *args)],
)
def test_a_model_is_tested_only_on_held_out_days(evaluate):
    readings = Readings.from_columns(
        END, indoor_temperature=20 + np.sin(np.arange(10 * STEPS_PER_DAY) / 15)
    )
    with (
        patch.object(evaluation, "fit_room_model", wraps=evaluation.fit_room_model) as fit,
        patch.object(evaluation, "forecast_room", wraps=evaluation.forecast_room) as forecast,
    ):
        evaluate(readings, SITE)
    origins = [call.args[1].end for call in forecast.call_args_list]
    assert 8 <= len(origins) <= 28
    assert fit.call_args_list[0].args[0].end < min(origins)
