import contextlib
import gzip
import tracemalloc
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tools.samples import build_room_table
from training.data import csv_table
from training.data.read_options import ReadOptions
from training.data.room_file import read_room_file
from training.errors import InputError

TABLE = build_room_table(1)
COMPRESSED = gzip.compress(TABLE.to_csv().encode())
VALID_FILES = [
    TABLE[:5].to_csv(),
    TABLE[:5].to_csv(sep=";", decimal=",", date_format="%d.%m.%y %R"),
    "ts,temp\n1768266000,20\n1768267800,21\n",
    "entity_id,state,last_changed,current_temperature,hvac_action,temperature\n"
    "sensor.den_temperature,18,2026-01-13T01:00:00Z\n"
    "sensor.den_temperature,20,2026-01-13T02:00:00Z\n"
    "climate.den,heat,2026-01-13T02:05:00Z,20,idle,21\n",
]


@pytest.mark.parametrize(
    "content",
    [COMPRESSED[:-200], COMPRESSED[:-2], COMPRESSED[:20] + bytes(50) + COMPRESSED[70:], b"time"],
    ids=["truncated", "no trailer", "corrupted", "not compressed"],
)
def test_damaged_gzip_file_is_rejected(tmp_path, content):
    path = tmp_path / "room.csv.gz"
    path.write_bytes(content)
    with pytest.raises(InputError, match=r"room\.csv\.gz is a truncated or damaged gzip file"):
        read_room_file(path, ReadOptions())


@pytest.mark.parametrize("empty_row", ["\n", ",,,,,\n", '"", ,\n'])
def test_empty_rows_are_not_held_in_memory(read_text, empty_row, monkeypatch):
    monkeypatch.setattr(csv_table, "MAX_MEGABYTES", 1)
    text = TABLE.to_csv() + empty_row * 60_000
    tracemalloc.start()
    readings = read_text(text).readings
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(readings) == len(TABLE)
    assert peak_bytes < 3 * 2**20


def test_too_many_cells_are_rejected(read_text, monkeypatch):
    monkeypatch.setattr(csv_table, "MAX_CELLS", 300)
    with pytest.raises(InputError, match="more than 50 rows of 6 columns"):
        read_text(TABLE.to_csv())


@settings(
    derandomize=True,
    max_examples=100,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    text=st.sampled_from(VALID_FILES),
    position=st.floats(0, 1),
    removed_count=st.integers(0, 40) | st.just(999),
    inserted=st.text(',;"\n0129.:-/ TZe', max_size=4),
)
def test_edited_file_is_read_or_rejected_but_never_crashes(
    read_text, text, position, removed_count, inserted
):
    start = int(position * len(text))
    edited = text[:start] + inserted + text[start + removed_count :]
    with contextlib.suppress(InputError):
        room = read_text(edited, temperature_unit="C", time_zone=ZoneInfo("Europe/Amsterdam"))
        assert np.isfinite(room.readings.indoor_temperature[-1])
