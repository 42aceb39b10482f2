"""Measure the calibration of the discomfort risk, and the lead and false alarms of its alerts."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.metrics import mean_squared_error

from indoor_forecast_model.comfort import (
    Alert,
    ComfortSettings,
    Use,
    assess_comfort,
    fit_comfort_model,
    update_alert,
)
from indoor_forecast_model.comfort.occupancy import infer_presence
from indoor_forecast_model.comfort.week import is_night
from indoor_forecast_model.core.calendar import compute_week_slots
from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR

from ...data.room_directory import RecordedRoom
from ...evaluation.backtest import replay_hourly

DEFAULT_SETTINGS = ComfortSettings()
LOOK_AHEAD_STEPS = DEFAULT_SETTINGS.look_ahead_steps
BAND_QUANTILES = [0.1, 0.9]
SETPOINT_TOLERANCE_KELVIN = 0.5
HOURS_PER_WEEK = 7 * 24


def replay_risk(room: RecordedRoom, day_count: int, first_day: int = 7) -> pd.DataFrame:
    """Return one row per hour with the predicted risk, the alert and the outcome.

    The comfort band spans `BAND_QUANTILES` of the temperatures so far. A room without occupancy
    data counts as always occupied. Only the column `flagged` uses the default settings.
    """
    temperature = room.readings.indoor_temperature
    presence = infer_presence(room.readings.occupied)
    use = Use.LIVING if np.isfinite(presence).any() else Use.NURSERY
    is_at_setpoint = _compute_setpoint_mask(room)
    alert, default_alert = Alert(), Alert()
    fitted_day = -1
    records = []
    for history, forecast in replay_hourly(room.readings, room.site, day_count, first_day):
        origin = len(history) - 1
        if (day := len(history) // STEPS_PER_DAY) != fitted_day:
            fitted_day = day
            lower, upper = np.nanquantile(history.indoor_temperature, BAND_QUANTILES)
            settings = ComfortSettings(use, lower=lower, upper=upper)
            model = fit_comfort_model(history, room.site, DEFAULT_SETTINGS)
            is_outside = ((temperature < lower) | (temperature > upper)) & (presence != 0)
        assessment = assess_comfort(model, history, forecast, room.site, settings)
        alert = update_alert(alert, assessment, settings)

        flagged = np.nan
        if is_at_setpoint[origin : origin + LOOK_AHEAD_STEPS + 1].any():
            default = assess_comfort(model, history, forecast, room.site, DEFAULT_SETTINGS)
            default_alert = update_alert(default_alert, default, DEFAULT_SETTINGS)
            if is_at_setpoint[origin]:
                flagged = default_alert.expected or default.classes[0] != "comfortable"

        future = slice(origin + 1, origin + 1 + LOOK_AHEAD_STEPS)
        if np.isfinite(temperature[future]).all():
            records.append(
                {
                    "room": room.name,
                    "origin": origin,
                    "risk": assessment.risk,
                    "alerted": alert.expected,
                    "outside_now": is_outside[origin],
                    "outside_ahead": is_outside[future].any(),
                    "onset": _find_onset(is_outside, future),
                    "flagged": float(flagged),
                }
            )
    return pd.DataFrame(records)


def _find_onset(is_outside: NDArray[np.bool_], future: slice) -> float:
    """Return the row in `future` at which a new episode of discomfort starts, or NaN."""
    first = future.start + int(is_outside[future].argmax())
    is_new = is_outside[first] and not is_outside[first - LOOK_AHEAD_STEPS : first].any()
    return first if is_new else np.nan


def _compute_setpoint_mask(room: RecordedRoom) -> NDArray[np.bool_]:
    """Return where the room is near its median daytime setpoint for heating or for cooling."""
    readings = room.readings
    is_daytime = ~is_night(compute_week_slots(readings.times, room.site))
    setpoints = pd.DataFrame({"heat": readings.heat_setpoint, "cool": readings.cool_setpoint})
    medians = setpoints[is_daytime].median().to_numpy()
    distances = np.abs(readings.indoor_temperature[:, None] - medians)  # (rows, modes)
    return np.asarray((distances <= SETPOINT_TOLERANCE_KELVIN).any(axis=1))


def summarize_risk(hours: pd.DataFrame) -> dict[str, Any]:
    """Aggregate the concatenated `replay_risk` tables of any number of rooms."""
    risk_bins = np.minimum(hours["risk"] * 10, 9).astype(int)
    reliability = hours.groupby(risk_bins).agg(
        hours=("risk", "size"), stated=("risk", "mean"), observed=("outside_ahead", "mean")
    )
    outcomes = hours["outside_ahead"].astype(float)
    brier_score = mean_squared_error(outcomes, hours["risk"])
    persistence_brier_score = mean_squared_error(outcomes, hours["outside_now"].astype(float))

    alerted, rooms = hours["alerted"], hours["room"]
    is_early = alerted & (hours["onset"] - hours["origin"] >= STEPS_PER_HOUR)
    onset_was_alerted = is_early.groupby([rooms, hours["onset"]]).any()
    episode_ids = ((alerted != alerted.shift()) | (rooms != rooms.shift())).cumsum()
    alert_was_correct = hours["outside_ahead"][alerted].groupby(episode_ids).any()
    week_count = len(hours) / HOURS_PER_WEEK

    flagged_by_room = hours.dropna(subset="flagged").groupby("room")
    flagged_rates = flagged_by_room.agg(hours=("flagged", "size"), share=("flagged", "mean"))
    return {
        "hours": len(hours),
        "tenths": reliability.to_dict("index"),
        "worst_tenth": (reliability["stated"] - reliability["observed"]).abs().max(),
        "brier": brier_score,
        "brier_as_it_is_now": persistence_brier_score,
        "brier_gain": 1 - brier_score / (persistence_brier_score or np.nan),
        "onsets": len(onset_was_alerted),
        "warned_an_hour_ahead": int(onset_was_alerted.sum()),
        "alarms_per_week": len(alert_was_correct) / week_count,
        "false_alarms_per_week": (~alert_was_correct).sum() / week_count,
        "flagged_at_setpoint": hours["flagged"].mean(),
        "flagged_at_setpoint_by_room": flagged_rates.to_dict("index"),
    }
