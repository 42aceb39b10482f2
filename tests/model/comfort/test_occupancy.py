import numpy as np
import pytest

from indoor_forecast_model.comfort import ComfortSettings, Use


def is_commuter_home(hours):
    """Return True in the evening, and all day at the weekend."""
    return (hours % 24 >= 18) | ((hours % 168 >= 120) & (hours % 24 >= 8))


def test_what_counts_is_who_is_expected_then(assess_room):
    assert assess_room(15, hour=10, occupied=is_commuter_home).risk < 0.2
    assert assess_room(15, hour=16, occupied=is_commuter_home).risk > 0.85
    assert assess_room(15, hour=5 * 24 + 6, occupied=is_commuter_home).risk > 0.7
    assert (
        assess_room(
            21, lambda hours: 21 - 6 * (hours > 25), hour=23, occupied=is_commuter_home
        ).risk
        < 0.2
    )


def test_someone_home_against_the_profile_counts_for_a_while(assess_room):
    comfort = assess_room(hour=10, occupied=lambda hours: is_commuter_home(hours) | (hours > 9))
    assert comfort.occupancy[2] > 0.6
    assert comfort.occupancy[24] < 0.2


@pytest.mark.parametrize("minutes_late", [0.03, 4, 14])
@pytest.mark.parametrize("duty", [1, 0.1], ids=["presence", "motion"])
def test_leaving_a_little_late_raises_no_alert(assess_room, minutes_late, duty):
    def get_occupied(hours):
        is_usually_home = (hours % 24 > 6) & (hours % 24 <= 9) | (hours % 24 > 18)
        return duty * np.where(hours == 9.25, minutes_late / 15, is_usually_home)

    for hour in (9.25, 9.5, 9.75, 10):
        comfort = assess_room(
            21, lambda hours: np.where(hours > 10, 15, 21), hour=hour, occupied=get_occupied
        )
        assert comfort.risk < 0.4


def test_a_long_absence_is_expected_to_last(assess_room):
    def is_occupied(hours):
        return is_commuter_home(hours) & (hours < -48)

    assert assess_room(15, hour=16, occupied=is_occupied).risk < 0.5
    bedroom = {"hour": 21, "occupied": is_occupied, "settings": ComfortSettings(Use.BEDROOM)}
    assert assess_room(14, away_hours=70, **bedroom).risk < 0.2
    assert assess_room(14, away_hours=2, **bedroom).risk > 0.9


def test_a_room_with_no_entity_follows_its_use(assess_room):
    days = {
        use: assess_room(hour=0, settings=ComfortSettings(use)).occupancy[:96].sum() / 4
        for use in Use
    }
    assert days == {Use.LIVING: 16, Use.BEDROOM: 9, Use.NURSERY: 24, Use.UNOCCUPIED: 0}


def test_a_usual_daytime_setback_means_that_nobody_is_expected(assess_room):
    def get_setpoint(hours):
        return np.where((hours % 24 >= 9) & (hours % 24 < 16) & (hours % 168 < 120), 16, 21)

    assert assess_room(get_setpoint, hour=10, heat_setpoint=get_setpoint).risk < 0.4
    assert assess_room(get_setpoint, 16, hour=15, heat_setpoint=get_setpoint).risk > 0.9
