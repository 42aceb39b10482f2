"""Compare the occupancy forecast with the occupancy of one week earlier."""

import numpy as np
from sklearn.metrics import mean_squared_error

from indoor_forecast_model.comfort import ComfortSettings, fit_comfort_model
from indoor_forecast_model.comfort.occupancy import (
    RECENT_STEPS,
    infer_presence,
    predict_occupancy,
)
from indoor_forecast_model.core.calendar import compute_week_slots
from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR, STEPS_PER_WEEK

from ...data.room_directory import RecordedRoom


def evaluate_occupancy(room: RecordedRoom) -> dict[str, float]:
    """Return Brier scores over the next 24 hours, from every hour after the first week."""
    readings, settings = room.readings, ComfortSettings()
    presence = infer_presence(readings.occupied)
    week_slots = compute_week_slots(readings.times, room.site)
    blocks = []
    for row_count in range(STEPS_PER_WEEK, len(readings) - STEPS_PER_DAY, STEPS_PER_HOUR):
        if row_count % STEPS_PER_DAY == 0:
            weekly_profile = fit_comfort_model(
                readings[:row_count], room.site, settings
            ).occupancy_profile
        future = np.arange(row_count, row_count + STEPS_PER_DAY)
        # The first predicted value is that of the origin.
        predictions = predict_occupancy(
            weekly_profile,
            settings.use,
            presence[row_count - RECENT_STEPS : row_count],
            week_slots[row_count - RECENT_STEPS : row_count + STEPS_PER_DAY],
        )[1:]
        blocks.append([presence[future], predictions, presence[future - STEPS_PER_WEEK]])
    series = np.hstack(blocks)  # (3, steps)
    observed, predicted, last_week = series[:, np.isfinite(series).all(axis=0)]
    return {
        "model": mean_squared_error(observed, predicted),
        "same_as_last_week": mean_squared_error(observed, last_week),
    }
