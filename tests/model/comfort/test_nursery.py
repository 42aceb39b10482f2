import numpy as np
import pytest

from indoor_forecast_model.comfort import Alert, ComfortSettings, Use, update_alert

NURSERY = ComfortSettings(Use.NURSERY)


def get_summer_temperature(hours):
    """Return 21 to 25 °C, with the peak at 17:00."""
    return 23 + 2 * np.cos(np.pi * (hours - 17) / 12)


def find_alert_hours(assess_room, temperature, settings=NURSERY, **columns):
    alert, alert_hours = Alert(), []
    for hour in range(24):
        comfort = assess_room(temperature, hour=hour, days=4, settings=settings, **columns)
        alert = update_alert(alert, comfort, settings)
        alert_hours += [hour] * alert.expected
    return alert_hours


@pytest.mark.parametrize(
    ("columns", "can_be_cooled"),
    [
        ({"outdoor_temperature": 17}, True),
        ({"outdoor_temperature": 27, "cooling": 0.1}, True),
        ({"outdoor_temperature": 17, "window_open": 1}, False),
        ({"outdoor_temperature": 27}, False),
    ],
)
def test_a_usual_summer_day_alerts_only_before_a_bedtime_with_a_remedy(
    assess_room, columns, can_be_cooled
):
    alert_hours = find_alert_hours(assess_room, get_summer_temperature, **columns)
    assert alert_hours == list(range(16, 21)) * can_be_cooled


def test_a_hotter_day_than_usual_alerts_ahead(assess_room):
    def get_temperature(hours):
        return get_summer_temperature(hours) + 2 * (hours > 0)

    alert_hours = find_alert_hours(assess_room, get_temperature, outdoor_temperature=30)
    assert set(range(10, 21)) <= set(alert_hours)
    assert 4 not in alert_hours


def test_a_room_that_is_hot_every_day_alerts_once_before_bedtime(assess_room):
    def get_temperature(hours):
        return get_summer_temperature(hours) + 7

    alert_hours = find_alert_hours(assess_room, get_temperature, outdoor_temperature=33)
    assert alert_hours == list(range(16, 21))


def test_a_hot_night_alerts_if_nights_were_cool_after_hotter_days(assess_room):
    def get_temperature(hours):
        is_usual_night = (hours < -2) & ((hours + 2) % 24 < 9)
        return np.select([is_usual_night, hours < -2], [24, 30], 27)

    assert {0, 3, 22} <= set(find_alert_hours(assess_room, get_temperature, outdoor_temperature=30))


@pytest.mark.parametrize(
    ("temperature", "settings"),
    [(15, NURSERY), (23, ComfortSettings(Use.NURSERY, upper=22))],
    ids=["cold", "fixed edge"],
)
def test_other_limits_always_alert(assess_room, temperature, settings):
    assert len(find_alert_hours(assess_room, temperature, settings, outdoor_temperature=30)) == 24


def test_a_nursery_without_history_alerts_at_its_band(assess_room):
    def get_temperature(hours):
        return np.where(hours > 11, 23, np.nan)

    assert assess_room(get_temperature, settings=NURSERY).outlook == "warm"
