"""Run the built-in forecaster from past origins, with the observed weather as its forecast."""

from collections.abc import Iterator

import numpy as np

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.forecast import Forecast
from indoor_forecast_model.core.types import Floats, Readings, Site, Weather
from indoor_forecast_model.forecasting.calibration import fit_room_model
from indoor_forecast_model.forecasting.evaluation import ForecastLog
from indoor_forecast_model.forecasting.pipeline import forecast_room
from indoor_forecast_model.imported.model import Target
from indoor_forecast_model.imported.targets import extract_prediction

from .splits import Indices

BUILT_IN = "Indoor Forecast"
PERSISTENCE = "Nothing changes"
"""With `BUILT_IN`, the labels of the two reference models in reports."""

REFIT_INTERVAL_STEPS = 7 * STEPS_PER_DAY


def predict_built_in(
    target: Target, readings: Readings, site: Site, origins: Indices, *, refit_weekly: bool = False
) -> Floats:
    """Predict `target` from each origin, with shape (origins, outputs).

    The model is fitted on the history up to the first origin, or with `refit_weekly` up to the
    start of each origin's week.
    """
    cutoffs = np.where(refit_weekly, origins - origins % REFIT_INTERVAL_STEPS, origins[0])
    models = {cutoff: fit_room_model(readings[: cutoff + 1], site) for cutoff in set(cutoffs)}
    predictions = []
    for origin, cutoff in zip(origins, cutoffs, strict=True):
        history, weather = _split_at(readings, origin + 1)
        forecast = forecast_room(models[cutoff], history, weather, site)
        predictions.append(extract_prediction(target, forecast, history.indoor_temperature[-1]))
    return np.array(predictions)


def replay_hourly(
    readings: Readings, site: Site, day_count: int, first_day: int = 7
) -> Iterator[tuple[Readings, Forecast]]:
    """Yield the history and the calibrated forecast at every hour. The model is refitted weekly."""
    model, forecast_log = None, ForecastLog()
    stop = min((first_day + day_count) * STEPS_PER_DAY, len(readings) - STEPS_PER_DAY)
    for row_count in range(first_day * STEPS_PER_DAY, stop, STEPS_PER_HOUR):
        history, weather = _split_at(readings, row_count)
        if model is None or row_count % REFIT_INTERVAL_STEPS == 0:
            model = fit_room_model(history, site)
        if np.isfinite(history.indoor_temperature[-1]):
            forecast = forecast_room(model, history, weather, site)
            yield history, forecast.scale_interval(forecast_log.evaluate(history).interval_scale)
            forecast_log = forecast_log.add_forecast(forecast)


def _split_at(readings: Readings, row_count: int) -> tuple[Readings, Weather]:
    """Return the first `row_count` rows, and the weather of the horizon that follows them."""
    future = slice(row_count, row_count + HORIZON_STEPS)
    weather = Weather(readings.outdoor_temperature[future], readings.irradiance[future])
    return readings[:row_count], weather
