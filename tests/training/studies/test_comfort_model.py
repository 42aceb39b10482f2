from dataclasses import astuple
from datetime import UTC

import numpy as np
import pandas as pd
import pytest

from indoor_forecast_model.comfort.scale import OrdinalLogitModel
from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.types import Site
from training.data.room_directory import RecordedRoom
from training.estimators.ordinal_logit import FEATURES, fit_ordinal_logit, predict_probabilities
from training.studies.comfort_model.occupancy import evaluate_occupancy
from training.studies.comfort_model.personalization import (
    evaluate_adaptation,
    evaluate_vote_requests,
)
from training.studies.comfort_model.population import evaluate_by_contributor
from training.studies.comfort_model.risk import replay_risk, summarize_risk

TRUE_MODEL = OrdinalLogitModel(19, 26, 0.4, 0.1, -0.02)
VOTE_COUNT, PERSON_COUNT = 4000, 100
HOURS = np.arange(12 * STEPS_PER_DAY) / STEPS_PER_HOUR


def sample_votes(offset_std_kelvin):
    """Sample votes from `TRUE_MODEL`, with a random temperature offset for each person."""
    rng = np.random.default_rng(0)
    votes = pd.DataFrame(rng.uniform([12, 0, 20], [33, 30, 80], (VOTE_COUNT, 3)), columns=FEATURES)
    person = np.arange(VOTE_COUNT) % PERSON_COUNT
    offsets = rng.normal(0, offset_std_kelvin, PERSON_COUNT)[person]
    perceived = votes.assign(temperature=votes["temperature"] + offsets)
    cumulative = predict_probabilities(TRUE_MODEL, perceived).cumsum(axis=1)
    feeling = (rng.random((VOTE_COUNT, 1)) > cumulative).sum(axis=1)
    return votes.assign(person=person, contributor=person, feeling=feeling)


def build_room(**columns):
    times = pd.date_range("2027-01-04", periods=len(HOURS), freq="15min", tz="UTC")
    return RecordedRoom("den", Site(52, 0, UTC), pd.DataFrame(columns, times, dtype=float))


def test_fit_recovers_the_model_that_generated_the_votes():
    votes = sample_votes(offset_std_kelvin=0)
    expected = pytest.approx(astuple(TRUE_MODEL), rel=0.1, abs=0.02)
    assert astuple(fit_ordinal_logit(votes)) == expected
    assert evaluate_by_contributor(votes)["gain"] > 0.2


def test_personal_votes_help_only_the_person_who_gave_them():
    votes = sample_votes(offset_std_kelvin=3)
    mixed_votes = votes.assign(person=np.arange(VOTE_COUNT) // 40)
    assert evaluate_adaptation(votes)["gain"] > evaluate_adaptation(mixed_votes)["gain"] + 0.05
    assert evaluate_vote_requests(votes.query("person < 10"), repeat_count=1)["people"] == 10


def test_replayed_room_beats_the_baselines():
    drift = np.random.default_rng(0).normal(0, 0.02, len(HOURS)).cumsum()
    is_flipped = np.random.default_rng(1).random(len(HOURS)) < 0.1
    room = build_room(
        indoor_temperature=21 + 2 * np.sin(HOURS * np.pi / 12) + drift,
        occupied=(HOURS % 24 < 9) ^ is_flipped,
    )
    brier_scores = evaluate_occupancy(room)
    assert brier_scores["model"] < brier_scores["same_as_last_week"]
    assert summarize_risk(replay_risk(room, day_count=2))["brier_gain"] > 0


def test_room_that_drops_from_its_setpoint_every_evening_is_flagged():
    is_evening = (HOURS % 24 >= 18) & (HOURS % 24 < 21)
    room = build_room(indoor_temperature=np.where(is_evening, 16, 21), heat_setpoint=21)
    assert summarize_risk(replay_risk(room, day_count=4))["flagged_at_setpoint"] > 0.02


def test_onsets_and_false_alarms_are_counted_once():
    alerted = np.array([1, 1, 0, 1, 1, 0, 0, 1], bool)
    onset = np.array([np.nan, np.nan, np.nan, 18, 18, np.nan, 30, 30])
    hours = pd.DataFrame(
        {
            "room": "den",
            "origin": np.arange(8) * STEPS_PER_HOUR,
            "risk": alerted.astype(float),
            "alerted": alerted,
            "onset": onset,
            "outside_now": False,
            "outside_ahead": np.isfinite(onset),
            "flagged": np.nan,
        }
    )
    summary = summarize_risk(hours)
    assert (summary["onsets"], summary["warned_an_hour_ahead"]) == (2, 1)
    assert summary["false_alarms_per_week"] == pytest.approx(168 / 8)
