"""The model file: an uncompressed .npz of plain arrays, without pickles."""

import io
import zipfile
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from ..core.types import Readings, Site
from .model import COMFORT_INPUTS, OUTPUT_COUNTS, ImportedModel, Target
from .predictors import Arrays, ModelFileError, from_arrays, require, require_array, to_arrays
from .row_features import Scaler, build_feature_columns

VERSION = 1
MAX_BYTES = 16 * 2**20
MAX_ARRAYS = 40
MAX_TEXT_LENGTH = 255


def serialize_model(model: ImportedModel) -> bytes:
    """Encode a model as the contents of a model file."""
    arrays: dict[str, Any] = {
        "version": VERSION,
        "target": model.target.value,
        "name": model.name,
        "room": model.room,
        "time_zone": str(model.site.time_zone),
        "place": np.array([model.site.latitude, model.site.longitude], float),
        "inputs": model.inputs,
        "mean": model.scaler.mean,
        "gain": model.scaler.gain,
    }
    for output, predictor in enumerate(model.predictors):
        arrays |= to_arrays(predictor, str(output))
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def deserialize_model(data: bytes) -> ImportedModel:
    """Decode a model file. Raise only ModelFileError, whatever `data` holds."""
    require(len(data) <= MAX_BYTES, f"it is larger than {MAX_BYTES // 2**20} MB")
    try:
        return _decode_model(_read_arrays(data))
    except ModelFileError:
        raise
    except KeyError as error:
        raise ModelFileError(f"an array is missing or a value is unknown: {error}") from error
    # zipfile and numpy raise a dozen kinds of error for damaged bytes.
    except Exception as error:
        raise ModelFileError("it is damaged, or was not made by indoor-forecast fit") from error


def _read_arrays(data: bytes) -> Arrays:
    """Read the archive, after checks that bound its size in memory."""
    # Counted before zipfile builds an object for each entry of the directory.
    require(data.count(b"PK\x01\x02") <= MAX_ARRAYS, "it holds too many arrays")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        is_uncompressed = all(entry.compress_type == zipfile.ZIP_STORED for entry in entries)
        require(is_uncompressed, "it is compressed, which indoor-forecast fit never does")
        require(sum(entry.compress_size for entry in entries) <= len(data), "it is damaged")
        require(archive.testzip() is None, "it is damaged")
    return dict(np.load(io.BytesIO(data), allow_pickle=False))


def _decode_model(arrays: Arrays) -> ImportedModel:
    """Validate the arrays, and build the model."""

    def read_text(name: str) -> str:
        require_array(name, arrays[name], "U")
        require(len(str(arrays[name])) <= MAX_TEXT_LENGTH, f"its {name} is too long")
        return str(arrays[name])

    require_array("version", arrays["version"], "i")
    version = int(arrays["version"])
    require(version == VERSION, f"it is of version {version}, and this release reads {VERSION}")
    require_array("place", arrays["place"], "f", 2)
    latitude, longitude = arrays["place"].tolist()
    target, site = (
        Target(read_text("target")),
        Site(latitude, longitude, ZoneInfo(read_text("time_zone"))),
    )

    one_row = Readings.from_columns(0, indoor_temperature=[0])
    known_inputs = set(
        COMFORT_INPUTS if target == Target.COMFORT else build_feature_columns(one_row, site)
    )
    input_count = arrays["inputs"].size
    require_array("inputs", arrays["inputs"], "U", input_count)
    require(0 < input_count <= len(known_inputs), "it has no inputs, or too many")
    inputs = tuple(arrays["inputs"].tolist())
    require(known_inputs.issuperset(inputs), "it needs an input that this release lacks")
    require_array("mean", arrays["mean"], "f", input_count)
    require_array("gain", arrays["gain"], "f", input_count)
    scaler = Scaler(arrays["mean"], arrays["gain"])
    predictors = tuple(
        from_arrays(arrays, str(index), input_count) for index in range(OUTPUT_COUNTS[target])
    )
    return ImportedModel(
        target, read_text("name"), read_text("room"), site, inputs, scaler, predictors
    )
