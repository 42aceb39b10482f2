"""Decoding a model file returns a valid model or raises ModelFileError."""

import contextlib
import io
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as hnp

from indoor_forecast_model.core.types import NO_WEATHER, Readings, Site
from indoor_forecast_model.imported.file import MAX_BYTES, deserialize_model, serialize_model
from indoor_forecast_model.imported.model import ImportedModel, Target
from indoor_forecast_model.imported.predictors import Kernel, Linear, ModelFileError, Trees
from indoor_forecast_model.imported.row_features import Scaler
from tools.samples import rewrite_model_file

ZERO = np.array(0.0)
STUMP = Trees(
    roots=np.array([0]),
    children=np.array([[1, 2], [-1, -1], [-1, -1]]),
    feature=np.zeros(3, int),
    value=np.array([0.5, -1, 1]),
    bias=ZERO,
)
FILE = serialize_model(
    ImportedModel(
        Target.TEMPERATURE,
        "one of each",
        "01ROOM",
        Site(52, 5, ZoneInfo("Europe/Amsterdam")),
        ("indoor_temperature",),
        Scaler(np.array([20.0]), np.array([1.0])),
        (
            STUMP,
            Linear(np.array([2.0]), ZERO),
            Kernel(np.zeros((1, 1)), np.ones(1), ZERO + 1, ZERO),
        ),
    )
)
NAMES = sorted(np.load(io.BytesIO(FILE)))
ROOM = Readings.from_columns(0, indoor_temperature=[21.0])
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def build_degenerate_tree(depth):
    children = [[row + 1, depth + row + 1] for row in range(depth)] + [[-1, -1]] * (depth + 1)
    node_count = len(children)
    return {"0.children": children, "0.feature": [0] * node_count, "0.value": [0.0] * node_count}


def build_compressed_file():
    file = io.BytesIO()
    np.savez_compressed(file, version=np.zeros(10**6))
    return file.getvalue()


def test_a_model_survives_a_round_trip():
    model = deserialize_model(FILE)
    assert (model.room, str(model.site.time_zone)) == ("01ROOM", "Europe/Amsterdam")
    assert model.predict_next(ROOM, NO_WEATHER) == pytest.approx([1, 2, np.exp(-1)])


def test_the_stored_keys_and_kinds_are_those_of_version_1():
    arrays = np.load(io.BytesIO(FILE))
    assert [arrays[f"{index}.kind"] for index in range(3)] == ["trees", "linear", "kernel"]
    assert set(arrays) == {
        *("version", "target", "name", "room", "time_zone", "place", "inputs", "mean", "gain"),
        *("0.kind", "0.roots", "0.children", "0.feature", "0.value", "0.bias"),
        *("1.kind", "1.weights", "1.bias"),
        *("2.kind", "2.vectors", "2.weights", "2.gamma", "2.bias"),
    }


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"version": 2}, "version 2"),
        ({"0.children": [[1, 2], [0, 0], [-1, -1]]}, "cycle"),
        ({"0.children": [[1, 7], [-1, -1], [-1, -1]]}, "node index"),
        (build_degenerate_tree(65), "deeper than 64"),
        ({"0.feature": [1, 0, 0]}, "unknown input"),
        ({"0.roots": [0] * 5001}, "5000 trees"),
        ({"1.weights": [np.nan]}, "out of range"),
        ({"1.weights": [1.0, 2.0]}, "weights has the wrong shape"),
        ({"1.kind": "network"}, "unknown kind"),
        ({"2.bias": None}, "missing"),
        ({"inputs": ["moon"]}, "input that this release lacks"),
        ({"time_zone": "Mars/Olympus"}, "Mars/Olympus"),
        ({"name": np.array({}, object)}, "damaged"),
        ({f"extra{index}": 0 for index in range(40)}, "too many arrays"),
    ],
)
def test_a_wrong_array_is_refused_with_the_reason(changes, reason):
    with pytest.raises(ModelFileError, match=reason):
        deserialize_model(rewrite_model_file(FILE, **changes))


@pytest.mark.parametrize(
    ("build_file", "reason"),
    [
        (bytes, "damaged"),
        (lambda: bytes(MAX_BYTES + 1), "16 MB"),
        (build_compressed_file, "compressed"),
    ],
)
def test_another_kind_of_file_is_refused(build_file, reason):
    with pytest.raises(ModelFileError, match=reason):
        deserialize_model(build_file())


@seeded
@given(st.integers(0, len(FILE)), st.integers(0, 8) | st.just(len(FILE)), st.binary(max_size=8))
def test_damaged_bytes_never_change_the_prediction(start, removed, inserted):
    with contextlib.suppress(ModelFileError):
        model = deserialize_model(FILE[:start] + inserted + FILE[start + removed :])
        assert model.predict_next(ROOM, NO_WEATHER) == pytest.approx([1, 2, np.exp(-1)])


@seeded
@given(st.data(), st.sampled_from(NAMES))
def test_every_accepted_file_gives_finite_predictions(data, name):
    shapes = st.just(np.load(io.BytesIO(FILE))[name].shape) | hnp.array_shapes(
        min_dims=0, min_side=0
    )
    small = hnp.arrays(int, shapes, elements=st.integers(-2, 3))
    array = data.draw(small | hnp.arrays(float, shapes) | hnp.arrays(hnp.scalar_dtypes(), shapes))
    with contextlib.suppress(ModelFileError):
        assert np.isfinite(
            deserialize_model(rewrite_model_file(FILE, **{name: array})).predict_next(
                ROOM, NO_WEATHER
            )
        ).all()
