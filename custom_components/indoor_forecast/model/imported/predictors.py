"""Fitted models as plain arrays, evaluated in numpy. Each maps (row, input) to (row,)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.types import Floats

type Arrays = Mapping[str, NDArray[Any]]
type Integers = NDArray[np.integer[Any]]

MAX_TREES = 5_000
MAX_DEPTH = 64
LEAF = -1


class ModelFileError(ValueError):
    """The arrays are not a valid model. The message gives the reason."""


def require(condition: object, reason: str) -> None:
    """Raise ModelFileError with `reason` unless `condition` holds."""
    if not condition:
        raise ModelFileError(reason)


def require_array(name: str, array: NDArray[Any], kind: str, *shape: int) -> None:
    """Check an array's shape and its dtype `kind`: "f" float, "i" integer or "U" text."""
    is_expected = array.dtype.kind == kind and array.shape == shape
    require(is_expected, f"the array {name} has the wrong shape or type")
    # No fitted number comes near this, and below it no sum or square overflows.
    is_in_range = kind != "f" or (np.abs(array.astype(float)) < 1e12).all()
    require(is_in_range, f"a value of {name} is out of range")


@dataclass(frozen=True)
class Linear:
    """A linear model."""

    weights: Floats
    bias: Floats

    def validate(self, input_count: int) -> None:
        """Raise ModelFileError unless the arrays are consistent."""
        require_array("weights", self.weights, "f", input_count)

    def __call__(self, inputs: Floats) -> Floats:
        return inputs @ self.weights + self.bias


@dataclass(frozen=True)
class Kernel:
    """A weighted sum of Gaussians: a support vector machine, or kernel ridge regression."""

    vectors: Floats
    weights: Floats
    gamma: Floats
    bias: Floats

    def validate(self, input_count: int) -> None:
        """Raise ModelFileError unless the arrays are consistent."""
        require_array("weights", self.weights, "f", self.weights.size)
        require_array("vectors", self.vectors, "f", self.weights.size, input_count)
        require_array("gamma", self.gamma, "f")
        require(self.gamma > 0, "the kernel's gamma is not positive")

    def __call__(self, inputs: Floats) -> Floats:
        distances = np.array([((self.vectors - row) ** 2).sum(1) for row in inputs])
        return np.asarray(np.exp(-self.gamma * distances) @ self.weights + self.bias)


@dataclass(frozen=True)
class Trees:
    """A sum of trees. A node sends a row to its second child if the input is above its value.

    A leaf has the children `LEAF`, and its value is the prediction.
    """

    roots: Integers
    children: Integers
    feature: Integers
    value: Floats
    bias: Floats

    def validate(self, input_count: int) -> None:
        """Raise ModelFileError unless the arrays are consistent."""
        node_count = self.value.size
        require_array("value", self.value, "f", node_count)
        require_array("roots", self.roots, "i", self.roots.size)
        require_array("children", self.children, "i", node_count, 2)
        require_array("feature", self.feature, "i", node_count)
        require(0 < self.roots.size <= MAX_TREES, f"it must have 1 to {MAX_TREES} trees")
        require(
            ((self.feature >= 0) & (self.feature < input_count)).all(),
            "a tree uses an unknown input",
        )
        is_visited, level = np.zeros(node_count, bool), self.roots
        for _ in range(MAX_DEPTH + 1):
            require(((level >= 0) & (level < node_count)).all(), "a node index is out of range")
            expected = np.count_nonzero(is_visited) + len(level)
            is_visited[level] = True
            require(
                np.count_nonzero(is_visited) == expected, "a tree has a cycle, or shares a node"
            )
            children = self.children[level]
            level = children[children[:, 0] != LEAF].ravel()
        require(not level.size, f"a tree is deeper than {MAX_DEPTH} levels")

    def __call__(self, inputs: Floats) -> Floats:
        # scikit-learn and CatBoost both compare in single precision.
        single_precision, rows = inputs.astype(np.float32), np.arange(len(inputs))[:, None]
        nodes = np.tile(self.roots, (len(inputs), 1))
        while (is_inner := self.children[nodes, 0] != LEAF).any():
            is_above = single_precision[rows, self.feature[nodes]] > self.value[nodes]
            nodes = np.where(is_inner, self.children[nodes, is_above.astype(int)], nodes)
        return np.asarray(self.value[nodes].sum(1) + self.bias)


type Predictor = Linear | Kernel | Trees

_FORMATS: dict[str, tuple[type[Predictor], dict[str, str]]] = {
    "linear": (Linear, {"weights": "weights", "bias": "bias"}),
    "kernel": (
        Kernel,
        {"vectors": "vectors", "weights": "weights", "gamma": "gamma", "bias": "bias"},
    ),
    "trees": (
        Trees,
        {
            "roots": "roots",
            "children": "children",
            "feature": "feature",
            "value": "value",
            "bias": "bias",
        },
    ),
}
"""For each `kind` of the file format: its class, and the field that each stored key holds."""
_KINDS = {predictor_type: kind for kind, (predictor_type, _) in _FORMATS.items()}


def to_arrays(predictor: Predictor, prefix: str) -> Arrays:
    """Encode a predictor as arrays whose keys start with `prefix`."""
    kind = _KINDS[type(predictor)]
    _, fields = _FORMATS[kind]
    arrays = {f"{prefix}.{key}": getattr(predictor, field) for key, field in fields.items()}
    return {f"{prefix}.kind": np.array(kind), **arrays}


def from_arrays(arrays: Arrays, prefix: str, input_count: int) -> Predictor:
    """Decode a predictor. Raise KeyError for a missing array, and ModelFileError for a bad one."""
    kind = arrays[f"{prefix}.kind"]
    require_array(f"{prefix}.kind", kind, "U")
    require(str(kind) in _FORMATS, "it holds an unknown kind of model")
    predictor_type, fields = _FORMATS[str(kind)]
    predictor = predictor_type(
        **{field: arrays[f"{prefix}.{key}"] for key, field in fields.items()}
    )
    require_array("bias", predictor.bias, "f")
    predictor.validate(input_count)
    return predictor
