import json
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from custom_components.indoor_forecast.model.comfort import Alert
from custom_components.indoor_forecast.serializers.headline import select_headline

TEXTS = json.loads((Path(__file__).parents[2] / "card/src/texts/en.json").read_text())
MIDNIGHT = 86_400
CLASS_BY_LETTER = {"c": "cold", ".": "comfortable", "w": "warm"}


@pytest.mark.parametrize(
    ("hours", "occupied", "onset_hours", "expected"),
    [
        (".", "1", {}, "Comfortable day and night"),
        (".", "1", {"warm_from": 30}, "Comfortable day and night"),
        ("....w", "1", {"warm_from": 4}, "Comfortable until 04:00, then too warm"),
        ("..c", "00001", {"cold_from": 4}, "Too cold from 04:00"),
        ("cccc.", "0001", {"cold_from": 3}, "Too cold from 03:00 to 04:00"),
        ("cc.", "1", {"cold_from": -1}, "Too cold until 02:00"),
        ("w", "1", {"warm_from": 0.25}, "Too warm day and night"),
        (".c", "1", {"cold_from": 0.25}, "About to be too cold"),
        ("cc.", "001", {}, "Comfortable whenever it is in use"),
        ("..w.", "1", {}, "May be a little warm around 02:00"),
    ],
)
def test_headline_describes_the_next_24_hours(hours, occupied, onset_hours, expected):
    """Each letter of `hours` and `occupied` is an hour; the last one repeats."""

    def expand_to_steps(letters):
        return np.repeat(list(letters.ljust(48, letters[-1])), 4)

    comfort = SimpleNamespace(
        times=MIDNIGHT + 900 * np.arange(192),
        classes=[CLASS_BY_LETTER[each] for each in expand_to_steps(hours)],
        occupancy=expand_to_steps(occupied).astype(float),
    )
    headline = select_headline(
        comfort, Alert(**{key: MIDNIGHT + 3600 * at for key, at in onset_hours.items()})
    )
    text = TEXTS[headline.pop("key")]
    times = {name: f"{datetime.fromisoformat(time):%H:%M}" for name, time in headline.items()}
    assert text.format(**times) == expected
