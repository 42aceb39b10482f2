from dataclasses import replace

import numpy as np
import pytest

from indoor_forecast_model.comfort import Alert, ComfortSettings, Use, update_alert

FIXED = ComfortSettings(Use.NURSERY, lower=20, upper=24)


def test_a_steps_probability_matches_the_prediction_interval(assess_room):
    for future, probability in ((20, 0.5), (20.3, 0.1), (24.3, 0.9)):
        comfort = assess_room(22, future, settings=FIXED)
        assert comfort.discomfort_probability[1:] == pytest.approx(probability, abs=0.01)
        assert probability < comfort.risk < min(4 * probability, 1.01)


def test_each_direction_has_its_own_start(assess_room):
    comfort = assess_room(
        22, lambda hours: np.select([hours > 30, hours > 14], [17, 27], 22), settings=FIXED
    )
    alert = update_alert(Alert(), comfort, FIXED)
    assert (alert.expected, alert.direction, comfort.outlook) == (True, "warm", "warm")
    assert (alert.warm_from, alert.cold_from) == (comfort.times[9], comfort.times[73])


def test_a_start_holds_through_small_revisions_and_while_it_lasts(assess_room):
    alert, starts = Alert(), []
    for hour, onset_hour in ((12, 15), (12.25, 15.25), (12.5, 14.75), (15, 15), (17, 15)):

        def get_temperature(hours, onset_hour=onset_hour):
            return np.where(hours >= onset_hour, 18, 22)

        alert = update_alert(alert, assess_room(get_temperature, hour=hour, settings=FIXED), FIXED)
        starts.append(alert.start)
    assert len(set(starts)) == 1
    assert update_alert(alert, assess_room(22, hour=18, settings=FIXED), FIXED) == Alert()


def test_an_alert_always_has_a_direction_and_a_near_start(assess_room):
    rng, alert, alert_count = np.random.default_rng(1), Alert(), 0
    for step in range(150):
        future = 22 + rng.normal(0, 1.5) + np.cumsum(rng.normal(0, 0.3, 192))
        comfort = assess_room(
            22, future, hour=step / 4, days=1, half_width=rng.uniform(0.1, 3), settings=FIXED
        )
        alert = update_alert(alert, comfort, FIXED)
        if alert.expected:
            alert_count += 1
            assert alert.start <= comfort.times[0] + 3.5 * 3600
    assert alert_count > 20


@pytest.mark.parametrize("look_ahead_hours", [0.25, 3, 5.25, 24])
def test_a_window_covers_exactly_the_look_ahead(assess_room, look_ahead_hours):
    settings = replace(FIXED, look_ahead_hours=look_ahead_hours)
    comfort = assess_room(
        22, lambda hours: np.where(hours == 20, 10, 22), half_width=0, settings=settings
    )
    cold_steps = np.flatnonzero(comfort.window_probability[0])
    assert cold_steps.tolist() == list(range(32, 32 + settings.look_ahead_steps))
    assert comfort.risk == (look_ahead_hours >= 8)
