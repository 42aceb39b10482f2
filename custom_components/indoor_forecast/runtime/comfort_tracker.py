"""A room's comfort model, its latest assessment and its discomfort alert."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

import numpy as np

from homeassistant.const import STATE_HOME, STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..helpers.executor import async_add_batched_job
from ..model.comfort import (
    Alert,
    ComfortAssessment,
    ComfortModel,
    ComfortSettings,
    Vote,
    assess_comfort,
    fit_comfort_model,
    update_alert,
)
from ..model.core.constants import DAY_SECONDS, HOUR_SECONDS, STEPS_PER_DAY
from ..model.core.forecast import Forecast
from ..model.core.types import Readings
from .prediction import Prediction


@dataclass(frozen=True, kw_only=True)
class ComfortData:
    """The comfort part of `RoomData`."""

    settings: ComfortSettings
    votes: tuple[Vote, ...]
    model: ComfortModel
    """The built-in model, fitted on the history and `votes`."""
    serving_model: ComfortModel
    """`model`, or its replacement while an imported model serves."""
    away_hours: float
    return_time: int | None
    assessment: ComfortAssessment
    alert: Alert

    @property
    def conditions(self) -> tuple[float, float]:
        """The humidity and the mean outdoor temperature, as a vote records them."""
        return self.assessment.humidity, self.assessment.outdoor

    @property
    def should_request_vote(self) -> bool:
        """Whether a vote would be informative now, and none was cast in the last day."""
        now = self.assessment.times[0]
        has_recent_vote = bool(self.votes) and now - self.votes[-1].time < DAY_SECONDS
        return self.assessment.should_request_vote and not has_recent_vote

    def assess(self, prediction: Prediction, forecast: Forecast) -> ComfortAssessment:
        """Assess another forecast from the origin of `prediction`. Blocks."""
        readings, site = prediction.readings, prediction.site
        return assess_comfort(
            self.serving_model,
            readings,
            forecast,
            site,
            self.settings,
            self.away_hours,
            self.return_time,
        )


class ComfortTracker:
    """Refits daily, after a vote, and when the history has doubled."""

    def __init__(
        self,
        hass: HomeAssistant,
        settings: ComfortSettings,
        load_history: Callable[[], Awaitable[Readings]],
        fit_lock: asyncio.Lock,
    ) -> None:
        self._hass, self._settings, self._load_history = hass, settings, load_history
        self._fit_lock = fit_lock
        self.data: ComfortData | None = None
        self.alert = Alert()
        self._model = ComfortModel()
        self._fit_key: object = None

    def invalidate_model(self) -> None:
        """Refit at the next update."""
        self._fit_key = None

    def restore_alert(self, alert: Alert) -> None:
        """Continue from the alert that was active before a restart."""
        self.alert = alert
        if self.data:
            self.alert = update_alert(alert, self.data.assessment, self._settings)
            self.data = replace(self.data, alert=self.alert)

    async def async_update(
        self,
        prediction: Prediction,
        votes: tuple[Vote, ...],
        imported_model: ComfortModel | None,
        return_time: int | None = None,
    ) -> None:
        """Assess `prediction` and update the alert, of which there is none until `return_time`."""
        hass, settings = self._hass, self._settings
        readings, site = prediction.readings, prediction.site
        day_count = int(np.isfinite(readings.indoor_temperature).sum()) // STEPS_PER_DAY
        fit_key = readings.end // DAY_SECONDS, day_count.bit_length(), votes
        if fit_key != self._fit_key:
            async with self._fit_lock:
                self._model = await hass.async_add_executor_job(
                    fit_comfort_model, await self._load_history(), site, settings, votes
                )
            self._fit_key = fit_key
        model, away_hours = imported_model or self._model, _get_away_hours(hass)
        assessment = await async_add_batched_job(
            hass,
            assess_comfort,
            model,
            readings,
            prediction.forecast,
            site,
            settings,
            away_hours,
            return_time,
        )
        self.alert = Alert() if return_time else update_alert(self.alert, assessment, settings)
        self.data = ComfortData(
            settings=settings,
            votes=votes,
            model=self._model,
            serving_model=model,
            away_hours=away_hours,
            return_time=return_time,
            assessment=assessment,
            alert=self.alert,
        )


def _get_away_hours(hass: HomeAssistant) -> float:
    """Return how long everyone has been away. A person who is not tracked may be at home."""
    people = hass.states.async_all("person")
    states = {person.state for person in people}
    if not people or states & {STATE_HOME, STATE_UNKNOWN, STATE_UNAVAILABLE}:
        return 0
    # The zone counts who is home, so it does not change when someone moves between other zones.
    departure = hass.states.get("zone.home") or max(people, key=lambda person: person.last_changed)
    return (dt_util.utcnow() - departure.last_changed).total_seconds() / HOUR_SECONDS
