from datetime import UTC, datetime

import numpy as np
import pytest

from indoor_forecast_model.comfort import ComfortSettings, assess_comfort, fit_comfort_model
from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY
from indoor_forecast_model.core.forecast import Forecast
from indoor_forecast_model.core.types import Readings, Site

SITE = Site(52, 0, UTC)
MONDAY = int(datetime(2027, 1, 4, tzinfo=UTC).timestamp())


@pytest.fixture
def assess_room():
    """Fit and assess a room at `hour` on a Monday.

    A column is a number, or a function of the hours since that Monday began.
    """

    def assess_room(
        temperature=21,
        future=None,
        *,
        hour=12,
        days=14,
        half_width=0.3,
        votes=(),
        away_hours=0,
        settings=ComfortSettings(),  # noqa: B008
        **columns,
    ):
        def evaluate_column(column, hours):
            return np.zeros(len(hours)) + (column(hours) if callable(column) else column)

        past_hours, future_hours = np.split(
            hour + np.arange(1 - days * STEPS_PER_DAY, HORIZON_STEPS + 1) / 4,
            [days * STEPS_PER_DAY],
        )
        columns = {"indoor_temperature": temperature, "outdoor_temperature": 5, **columns}
        end = MONDAY + round(hour * 3600)
        readings = Readings.from_columns(
            end, **{name: evaluate_column(column, past_hours) for name, column in columns.items()}
        )
        prediction = evaluate_column(temperature if future is None else future, future_hours)
        outdoor = evaluate_column(columns["outdoor_temperature"], future_hours)
        forecast = Forecast(
            end,
            prediction,
            prediction - half_width,
            prediction + half_width,
            outdoor,
            None,
            None,
            None,
        )
        model = fit_comfort_model(readings, SITE, settings, votes)
        return assess_comfort(model, readings, forecast, SITE, settings, away_hours)

    return assess_room
