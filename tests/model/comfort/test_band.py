from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indoor_forecast_model.comfort import ComfortSettings, Standard, Use, Vote
from indoor_forecast_model.comfort.scale import PREFERENCE
from indoor_forecast_model.core.types import SetpointState

NOON = 1_799_064_000
BEDROOM = ComfortSettings(Use.BEDROOM)
ASKING = ComfortSettings(ask_for_votes=True)


def get_scheduled_setpoint(hours):
    return np.where((hours % 24 >= 7) & (hours % 24 < 22), 21, 17)


def build_votes(feeling, temperature, count=1, person="ada"):
    days = range(-count, 0)
    return [Vote(NOON + 86_400 * day, person, feeling, temperature, 50, 5) for day in days]


@pytest.mark.parametrize("outdoor", [-20, 15, 40, np.nan])
@pytest.mark.parametrize("humidity", [5, 100, np.nan])
def test_the_default_band_holds_in_any_weather(assess_room, outdoor, humidity):
    weather = {"outdoor_temperature": outdoor, "indoor_humidity": humidity}
    outlooks = [assess_room(temperature, **weather).outlook for temperature in (16, 22, 29)]
    assert outlooks == ["cold", "comfortable", "warm"]
    assert assess_room(26.5, hour=1, settings=BEDROOM, **weather).classes[0] == "warm"
    assert assess_room(26.5, hour=12, settings=BEDROOM, **weather).classes[0] == "comfortable"


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(st.floats(-30, 45), st.floats(1, 100))
def test_warmer_is_never_more_likely_cold(outdoor, humidity):
    cold, _, warm = PREFERENCE.predict_probabilities(np.arange(0, 45.0), outdoor, humidity).T
    assert (np.diff(cold) < 0).all()
    assert (np.diff(warm) > 0).all()


def test_no_votes_can_make_the_band_or_its_probabilities_invalid(assess_room):
    rng = np.random.default_rng(0)
    for _ in range(30):
        votes = [
            vote
            for person in "abc"[: rng.integers(1, 4)]
            for vote in build_votes(
                rng.integers(3), rng.uniform(5, 40), rng.integers(1, 150), person
            )
        ]
        comfort = assess_room(
            21, lambda hours: hours - 12, votes=votes, heat_setpoint=21, cool_setpoint=22
        )
        assert (comfort.upper - comfort.lower >= 0.5).all()
        assert comfort.probabilities.min() >= 0
        assert (np.diff(comfort.probabilities[1:, 0]) <= 0).all()


def test_setpoints_narrow_the_band(assess_room):
    comfort = assess_room(22, heat_setpoint=get_scheduled_setpoint, cool_setpoint=24)
    assert (comfort.lower[0], comfort.upper[0]) == pytest.approx((19.5, 25.5))


@pytest.mark.parametrize(
    "columns", [{"heat_setpoint": 17}, {"heating": 0.3}, {"heat_setpoint": 20}]
)
def test_a_home_kept_at_17_by_choice_is_comfortable(assess_room, columns):
    assert assess_room(17, **columns).risk == 0


def is_bath_time(hours):
    return (hours % 24 >= 19) & (hours % 24 < 21)


@pytest.mark.parametrize(
    "is_heated",
    [
        is_bath_time,
        lambda hours: hours % 24 // 1 == 7 + 5 * (hours // 24 % 3),
        lambda hours: (hours % 168 >= 120) & (hours % 24 >= 10),
    ],
    ids=["evenings", "irregular", "weekends"],
)
@pytest.mark.parametrize("has_sensor", [False, True])
def test_a_long_setback_is_not_the_comfort_setpoint(assess_room, is_heated, has_sensor):
    def get_setpoint(hours):
        return np.where(is_heated(hours), 20, 16)

    occupied = is_heated if has_sensor else np.nan
    assert assess_room(get_setpoint, heat_setpoint=get_setpoint, occupied=occupied).lower[0] == 18.5


def test_a_long_cooling_setback_is_not_the_comfort_setpoint(assess_room):
    def get_setpoint(hours):
        return np.where(is_bath_time(hours), 24, 29)

    assert assess_room(get_setpoint, cool_setpoint=get_setpoint).upper[0] == 25.5


@pytest.mark.parametrize(("base", "occupied"), [(20, np.nan), (17, 1)])
def test_a_short_boost_is_not_the_comfort_setpoint(assess_room, base, occupied):
    def get_setpoint(hours):
        return np.where(is_bath_time(hours), 23, base)

    comfort = assess_room(get_setpoint, heat_setpoint=get_setpoint, occupied=occupied)
    assert comfort.lower[0] == base - 1.5


def test_a_low_setpoint_that_the_room_never_reaches_does_not_lower_the_edge(assess_room):
    assert assess_room(21, heat_setpoint=15).lower[0] == assess_room(21).lower[0]


def test_hours_paused_by_a_window_do_not_lower_the_edge(assess_room):
    def is_paused(hours):
        return hours % 3 < 1

    comfort = assess_room(
        lambda hours: np.where(hours % 3 < 2.75, 19, 21),
        heat_setpoint=21,
        setpoint_state=lambda hours: np.where(is_paused(hours), SetpointState.PAUSED, np.nan),
    )
    assert comfort.lower[0] == 19.5


def test_a_heating_that_cannot_cope_is_not_a_choice(assess_room):
    assert assess_room(15, heat_setpoint=21).outlook == "cold"


def test_frost_protection_and_a_summer_off_leave_last_winters_band(assess_room):
    for summer in (7, np.nan):
        setpoint = lambda hours, summer=summer: np.where(hours < -24 * 150, 21, summer)  # noqa: E731
        assert assess_room(days=200, heat_setpoint=setpoint).lower[0] == 19.5


def test_a_bedroom_learns_a_night_band(assess_room):
    comfort = assess_room(
        get_scheduled_setpoint, heat_setpoint=get_scheduled_setpoint, settings=BEDROOM
    )
    assert (comfort.lower[0], comfort.lower[48], comfort.upper[48]) == (19.5, 15.5, 26)


@pytest.mark.parametrize("change", [1.5, -1])
def test_overrides_shift_the_band_unless_an_automation_made_them(assess_room, change):
    def is_overridden(hours):
        return (hours % 72 >= 15) & (hours % 72 < 18)

    def get_setpoint(hours):
        return get_scheduled_setpoint(hours) + change * is_overridden(hours)

    assert (assess_room(heat_setpoint=get_setpoint).lower[0] - 19.5) * np.sign(change) > 0.25
    assert assess_room(heat_setpoint=get_setpoint, automated=is_overridden).lower[0] == 19.5


def test_a_schedule_that_jitters_is_no_override(assess_room):
    assert (
        assess_room(
            heat_setpoint=lambda hours: get_scheduled_setpoint(hours + hours // 24 % 3 - 1)
        ).lower[0]
        == 19.5
    )


@pytest.mark.parametrize("feeling", [0, 2])
def test_the_first_vote_shows_but_cannot_ruin_the_band(assess_room, feeling):
    for temperature in (21, 35 if feeling == 0 else 10):
        comfort = assess_room(heat_setpoint=21, votes=build_votes(feeling, temperature))
        assert comfort.classes[0] == "comfortable"
    moved = assess_room(heat_setpoint=21, votes=build_votes(feeling, 21))
    assert (moved.lower[0] + moved.upper[0] - 19.5 - 28) * (1 - feeling) > 0.4


def test_repeated_votes_move_the_band(assess_room):
    assert assess_room(21, heat_setpoint=21, votes=build_votes(0, 21, 4)).classes[0] == "cold"
    assert assess_room(16.5, votes=build_votes(1, 16.5, 6)).classes[0] == "comfortable"


def test_two_regulars_count_alike_however_often_each_votes(assess_room):
    ada, bo = build_votes(0, 23, 100), build_votes(2, 23, 20, "bo")
    ada_edge, bo_edge, joint_edge = (
        assess_room(votes=votes).lower[0] for votes in (ada, bo, ada + bo)
    )
    assert (joint_edge - bo_edge) / (ada_edge - bo_edge) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    ("room_settings", "band"),
    [
        (ComfortSettings(Use.NURSERY), (16, 20)),
        (ComfortSettings(lower=20, upper=20.5), (20, 20.5)),
        (ComfortSettings(Use.NURSERY, lower=22), (22, 23)),
        (ComfortSettings(standard=Standard.ASHRAE_55), (17.4, 24.4)),
        (ComfortSettings(standard=Standard.EN_16798), (18.1, 25.1)),
    ],
)
def test_a_chosen_band_ignores_the_household(assess_room, room_settings, band):
    comfort = assess_room(
        heat_setpoint=23,
        votes=build_votes(0, 23, 5),
        settings=replace(room_settings, ask_for_votes=True),
    )
    assert (comfort.lower[0], comfort.upper[0]) == band
    assert not comfort.should_request_vote


def test_the_pmv_band_ends_at_half_a_vote(assess_room):
    room_settings = ComfortSettings(standard=Standard.ISO_7730)
    comfort = assess_room(settings=room_settings)
    at_edges = [
        assess_room(edge[0], settings=room_settings).pmv for edge in (comfort.lower, comfort.upper)
    ]
    assert at_edges == pytest.approx([-0.5, 0.5], abs=0.02)


def test_a_vote_is_asked_for_when_it_is_most_informative_and_never_at_night(assess_room):
    def get_temperature(hours):
        return np.where((hours % 24 >= 15) & (hours % 24 < 17), 39, 22)

    assert assess_room(get_temperature, hour=10, settings=ASKING).should_request_vote
    assert not assess_room(get_temperature, hour=16, settings=ASKING).should_request_vote
    assert not assess_room(hour=2, settings=replace(ASKING, use=Use.BEDROOM)).should_request_vote
