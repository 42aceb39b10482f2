"""Estimate heating and cooling load from a building's design.

Fitted on the 768 simulated designs of Tsanas and Xifara (2012; UCI data set 242, CC BY 4.0).
"""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ..core.types import Floats
from ..imported.predictors import Arrays, from_arrays

WEIGHTS_PATH = Path(__file__).with_name("design_load.npz")
LOADS = ("heating", "cooling")
ORIENTATIONS = {"north": 2, "east": 3, "south": 4, "west": 5}
DISTRIBUTIONS = {"uniform": 1, "north": 2, "east": 3, "south": 4, "west": 5}
"""With `ORIENTATIONS`, the data set's codes."""
GLAZINGS = np.array([0, 0.1, 0.25, 0.4])
"""The studied glazing areas, as shares of the floor area."""
VOLUME_CUBIC_METERS = 771.75
"""Of every studied design."""
SHAPE_TOLERANCE = 0.01
"""The relative difference up to which a size counts as a studied one."""
MAX_EXTRAPOLATION = 0.15
"""How far past the studied range a size may lie: about the widest step between two shapes."""
_NO_GLAZING_DISTRIBUTION = 0


class OutOfRangeError(ValueError):
    """A size of the design lies too far outside the studied range."""

    def __init__(self, name: str, value: float, low: float, high: float) -> None:
        super().__init__(f"{name} is {value:g}, outside {low:.3g} to {high:.4g}")
        self.name, self.value, self.low, self.high = name, value, low, high


@dataclass(frozen=True)
class Design:
    """A building, in m and m²."""

    wall_area: float
    roof_area: float
    overall_height: float
    glazing_area: float
    """As a share of the floor area."""
    orientation: int
    """A value of `ORIENTATIONS`."""
    glazing_distribution: int
    """A value of `DISTRIBUTIONS`."""

    @property
    def surface_area(self) -> float:
        return self.wall_area + 2 * self.roof_area

    @property
    def relative_compactness(self) -> float:
        """The surface of a cube of the studied volume, as a share of this design's."""
        return float(6 * VOLUME_CUBIC_METERS ** (2 / 3) / self.surface_area)

    def to_features(self) -> Floats:
        """Return the models' inputs, in the order in which they were fitted."""
        sizes = self.wall_area, self.roof_area, self.overall_height
        return np.array([*sizes, self.glazing_area, self.orientation, self.glazing_distribution])


@dataclass(frozen=True)
class LoadRange:
    """A load in kWh/m², with its 80% interval."""

    load: float
    lower: float
    upper: float


@dataclass(frozen=True)
class DesignLoad:
    """The estimates for one design."""

    heating: LoadRange
    cooling: LoadRange
    is_studied_shape: bool


def build_log_terms(features: Floats) -> Floats:
    """Return the log-linear model's (design, 5) terms, from rows of `Design.to_features`."""
    wall_area, _, height, glazing_area, *_ = features.T
    is_glazed = np.minimum(glazing_area / GLAZINGS[1], 1)
    terms = [height, np.log(wall_area), glazing_area, is_glazed, height * glazing_area]
    return np.column_stack(terms)


def load_weights() -> Arrays:
    """Read the shipped models from disk."""
    with np.load(WEIGHTS_PATH) as file:
        return dict(file)


def estimate_design_load(weights: Arrays, design: Design) -> DesignLoad:
    """Use CatBoost for a studied shape and the log-linear model near one.

    Raises `OutOfRangeError` for a design further away.
    """
    shapes = weights["shapes"]  # (shape, wall area | roof area | height)
    _validate_sizes(design, shapes)
    sizes = design.wall_area, design.roof_area, design.overall_height
    matches = shapes[np.isclose(sizes, shapes, rtol=SHAPE_TOLERANCE).all(axis=1)]
    if len(matches) and design.glazing_area <= GLAZINGS[-1]:
        wall_area, roof_area, height = matches[0]
        design = replace(design, wall_area=wall_area, roof_area=roof_area, overall_height=height)
        heating, cooling = (_predict_studied_shape(weights, name, design) for name in LOADS)
        return DesignLoad(heating, cooling, is_studied_shape=True)
    heating, cooling = (_predict_new_shape(weights, name, design) for name in LOADS)
    return DesignLoad(heating, cooling, is_studied_shape=False)


def _predict_studied_shape(weights: Arrays, load_name: str, design: Design) -> LoadRange:
    """Interpolate between the studied glazings, because trees are constant between them."""
    variants = [replace(design, glazing_area=glazing_area) for glazing_area in GLAZINGS]
    variants[0] = replace(variants[0], glazing_distribution=_NO_GLAZING_DISTRIBUTION)
    features = np.array([variant.to_features() for variant in variants])
    loads = from_arrays(weights, f"{load_name}.catboost", features.shape[1])(features)
    interval_name = "studied" if np.isclose(design.glazing_area, GLAZINGS).any() else "between"
    load = float(np.interp(design.glazing_area, GLAZINGS, loads))
    return _add_interval(load, weights[f"{load_name}.band.{interval_name}"])


def _predict_new_shape(weights: Arrays, load_name: str, design: Design) -> LoadRange:
    terms = build_log_terms(design.to_features()[None])
    (log_load,) = from_arrays(weights, f"{load_name}.log_linear", terms.size)(terms)
    return _add_interval(float(np.exp(log_load)), weights[f"{load_name}.band.unseen"])


def _add_interval(load: float, factors: Floats) -> LoadRange:
    lower, upper = (load * factors).tolist()
    return LoadRange(load, lower, upper)


def _validate_sizes(design: Design, shapes: Floats) -> None:
    wall_areas, roof_areas, heights = shapes.T
    volume = design.roof_area * design.overall_height
    for name, value, studied in (
        ("wall_area", design.wall_area, wall_areas),
        ("roof_area", design.roof_area, roof_areas),
        ("overall_height", design.overall_height, heights),
        ("roof_area x overall_height", volume, roof_areas * heights),
        ("glazing_area", design.glazing_area, GLAZINGS),
    ):
        low = float(studied.min() * (1 - MAX_EXTRAPOLATION))
        high = float(studied.max() * (1 + MAX_EXTRAPOLATION))
        if not low <= value <= high:
            raise OutOfRangeError(name, value, low, high)
