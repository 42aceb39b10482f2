"""Fit a room's comfort band and weekly occupancy to its history and votes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..core.calendar import compute_week_slots
from ..core.types import Floats, Readings, Site
from .occupancy import fit_weekly_profile, get_occupancy_prior, infer_presence, is_asleep
from .scale import PREFERENCE
from .setpoints import MARGIN_KELVIN, Edge, SetpointHistory
from .settings import ComfortSettings, Use
from .votes import PreferencePosterior, Vote
from .week import WEEK_SLOTS, Mask, is_night

DAY_BAND = (PREFERENCE.lower, PREFERENCE.upper)
NIGHT_BAND = (16.0, 26.0)
"""Under bedding, in °C. The upper edge is that of CIBSE TM59."""
MIN_WIDTH_KELVIN = 2 * MARGIN_KELVIN
MAX_VOTES_PER_PERSON = 100
"""Only the latest votes count, since preferences change."""

_VOTER_PRIOR_COUNT = 3
"""The number of votes at which a voter has half the weight of a regular one."""
_MIN_SLOT_WEIGHT = 0.05
"""Lets the daytime setpoints count in a room that is never expected to be occupied."""


@dataclass(frozen=True)
class ComfortModel:
    """A room's learned comfort parameters. `ComfortModel()` holds the defaults."""

    day_band: tuple[float, float] = DAY_BAND
    night_band: tuple[float, float] = NIGHT_BAND
    """With `day_band`, the bands in °C before any vote. Only a bedroom uses this one."""
    occupancy_profile: Floats | None = None
    """The probability of presence in each slot of the week: (STEPS_PER_WEEK,)."""
    posteriors: Mapping[str | None, PreferencePosterior] = field(default_factory=dict)
    vote_counts: Mapping[str | None, int] = field(default_factory=dict)
    """With `posteriors`, by person."""

    def get_unadapted_band(self, asleep: Mask, shift: Floats) -> tuple[Floats, Floats]:
        """Return the band before any vote. `shift`, in K, moves only the daytime edges."""
        lower, upper = (
            np.where(asleep, night_edge, day_edge + shift)
            for day_edge, night_edge in zip(self.day_band, self.night_band, strict=True)
        )
        return lower, upper

    @cached_property
    def offsets(self) -> Floats:
        """The voters' mean `PreferencePosterior.offsets`, shrunk while votes are few: (2,)."""
        if not self.posteriors:
            return np.zeros(2)
        counts = np.array([self.vote_counts[person] for person in self.posteriors])
        # The weight saturates, so that a frequent voter cannot outvote the others.
        weights = counts / (counts + _VOTER_PRIOR_COUNT)
        personal_offsets = [posterior.offsets for posterior in self.posteriors.values()]
        shrinkage = counts.sum() / (counts.sum() + 1)
        return np.asarray(shrinkage * np.average(personal_offsets, axis=0, weights=weights))


def adapt_band[T: (float, Floats)](lower: T, upper: T, offsets: Floats) -> tuple[T, T]:
    """Move the edges of a band by `offsets`, which are in logits."""
    kelvin_per_logit = (upper - lower) / PREFERENCE.width_logits
    return lower + offsets[0] * kelvin_per_logit, upper + offsets[1] * kelvin_per_logit


def fit_comfort_model(
    readings: Readings, site: Site, settings: ComfortSettings, votes: Sequence[Vote] = ()
) -> ComfortModel:
    """Fit the model to `readings` of any length and to `votes` in chronological order."""
    model = _fit_history(readings, site, settings.use) if len(readings) else ComfortModel()
    votes_by_person: dict[str | None, list[Vote]] = {}
    for vote in votes:
        votes_by_person.setdefault(vote.person, []).append(vote)
    posteriors, vote_counts = {}, {}
    for person, person_votes in votes_by_person.items():
        latest_votes = person_votes[-MAX_VOTES_PER_PERSON:]
        posteriors[person] = _fit_posterior(model, latest_votes, site, settings.use)
        vote_counts[person] = len(latest_votes)
    return replace(model, posteriors=posteriors, vote_counts=vote_counts)


def _fit_posterior(
    model: ComfortModel, votes: Sequence[Vote], site: Site, use: Use
) -> PreferencePosterior:
    """Fit one person's preference relative to the model's unadapted band."""
    slots = compute_week_slots(np.array([vote.time for vote in votes]), site)
    shift = PREFERENCE.compute_shift(
        [vote.outdoor for vote in votes], [vote.humidity for vote in votes]
    )
    lower, upper = model.get_unadapted_band(is_asleep(use, slots), shift)
    logits = PREFERENCE.compute_logits([vote.temperature for vote in votes], lower, upper)
    feelings = np.array([vote.feeling for vote in votes])
    return PreferencePosterior.from_prior().update(*logits, feelings)


def _fit_history(readings: Readings, site: Site, use: Use) -> ComfortModel:
    """Fit the bands to the setpoints, and the occupancy profile to the occupancy sensors."""
    slots = compute_week_slots(readings.times, site)
    presence = infer_presence(readings.occupied)
    profile = fit_weekly_profile(presence, slots, get_occupancy_prior(use))
    has_sensor = bool(np.isfinite(presence).any())
    night = is_night(WEEK_SLOTS)
    day_weights = ~night * (profile + _MIN_SLOT_WEIGHT)
    is_usually_occupied = has_sensor & (profile >= 0.5)

    day_edges, night_edges = [], []
    for history, day_default, night_default in (
        (SetpointHistory.from_heating(readings, slots), DAY_BAND[0], NIGHT_BAND[0]),
        (SetpointHistory.from_cooling(readings, slots), -DAY_BAND[1], -NIGHT_BAND[1]),
    ):
        day_level = history.find_comfort_level(day_weights, is_usually_occupied, day_default)
        day_edges.append(history.fit_edge(day_level, day_weights > 0, day_default))
        night_level = history.find_usual_level(night * 1.0)
        night_edges.append(history.fit_edge(night_level, night, night_default))
        if use == Use.LIVING and not has_sensor:
            # Without a sensor, a usual setback is the only sign that nobody is in.
            profile = profile * ~history.find_setback_slots(day_level)
    return ComfortModel(_combine_edges(*day_edges), _combine_edges(*night_edges), profile)


def _combine_edges(heating: Edge, cooling: Edge) -> tuple[float, float]:
    """Combine two edges into a band at least `MIN_WIDTH_KELVIN` wide.

    An edge without a setpoint yields to one with a setpoint. With heating to 23 °C in winter and
    cooling to 20 °C in summer both yield, so that both setpoints are comfortable.
    """
    lower, upper = heating.temperature, -cooling.temperature
    widened_lower = min(lower, upper - MIN_WIDTH_KELVIN)
    widened_upper = max(upper, lower + MIN_WIDTH_KELVIN)
    if not heating.has_setpoint:
        return widened_lower, upper
    if not cooling.has_setpoint:
        return lower, widened_upper
    return widened_lower, widened_upper
