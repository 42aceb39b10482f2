"""The checks run against today's model, on a small sample."""

from itertools import islice

import pytest

from tools.samples import write_rooms
from training.checks import alarms, hard_cases, leads, long_range


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    return write_rooms(tmp_path_factory.mktemp("rooms"), days=10, room_count=1)


def test_the_error_by_lead_is_tabulated_and_plotted(directory, tmp_path, monkeypatch):
    monkeypatch.setattr(leads, "ORIGIN_COUNT", 2)
    by_lead, daily_load = leads.measure_leads(directory, tmp_path / "leads.png")
    assert (by_lead.loc[leads.PRODUCT] < 1).all()
    assert daily_load.loc["room0", "predicted / observed"] == pytest.approx(1, abs=0.3)
    assert (tmp_path / "leads.png").stat().st_size > 0


def test_the_long_range_ends_with_the_readings(directory, monkeypatch):
    monkeypatch.setattr(long_range, "ORIGIN_COUNT", 1)
    table = long_range.measure_long_range(directory)
    assert len(table) == 2
    assert (table["error, K"] < table["persistence, K"]).all()


def test_a_day_of_history_beats_none(directory):
    errors = hard_cases.measure_cold_start(directory)["error"]
    assert errors["24 h"] < errors["0 h"]


def test_a_heat_wave_is_scored_until_its_last_night(monkeypatch):
    simulate_flats = hard_cases._simulate_top_floor_flats
    monkeypatch.setattr(
        hard_cases, "_simulate_top_floor_flats", lambda *args: islice(simulate_flats(*args), 1)
    )
    table = hard_cases.measure_heat_wave()
    assert table.loc[5, "night, °C"] > table.loc[1, "night, °C"]
    assert abs(table.loc["mean", "bias, K"]) < 0.5


def test_a_healthy_room_raises_no_alarm(tmp_path):
    table = alarms.count_false_alarms(write_rooms(tmp_path, days=3, room_count=1))
    assert table.loc["sum"].to_dict() == {"days": 3, "alarms": 0}
