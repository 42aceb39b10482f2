"""A model that was fitted on one room outside Home Assistant."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ..comfort import CLASSES
from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.types import Floats, Readings, Site, Weather
from .predictors import Predictor
from .row_features import LEAD_HOURS, Scaler, build_feature_columns

COMFORT_INPUTS = ("temperature", "humidity", "outdoor")
BAND_SEARCH = np.arange(10, 35, 0.25)
"""The temperatures, in °C, at which a comfort model is evaluated."""
_COLD_CLASS, _WARM_CLASS = 0, len(CLASSES) - 1


class Target(StrEnum):
    """The quantity that a model predicts."""

    TEMPERATURE = "temperature"
    LOAD = "load"
    COMFORT = "comfort"


OUTPUT_COUNTS = {Target.TEMPERATURE: len(LEAD_HOURS), Target.LOAD: 1, Target.COMFORT: len(CLASSES)}


@dataclass(frozen=True)
class ImportedModel:
    """A scaler and one predictor per output, with their metadata."""

    target: Target
    name: str
    room: str
    """The ID of the room, or of the entity that gave its temperature; empty if unknown."""
    site: Site
    """The site of the fit, so that clock and solar features match the training data."""
    inputs: tuple[str, ...]
    scaler: Scaler
    predictors: tuple[Predictor, ...]

    def __call__(self, columns: dict[str, Floats]) -> Floats:
        """Predict (row, output). Comfort outputs are class scores, not probabilities."""
        scores = self.scaler(np.column_stack([columns[name] for name in self.inputs]))
        return np.column_stack([predictor(scores) for predictor in self.predictors])

    def predict_next(self, readings: Readings, weather: Weather) -> Floats:
        """Predict the temperature changes, or the next hour's power, from the last step."""
        columns = build_feature_columns(
            readings[-STEPS_PER_DAY - STEPS_PER_HOUR :], self.site, weather
        )
        prediction: Floats = self({name: column[-1:] for name, column in columns.items()})[0]
        return np.maximum(prediction, 0) if self.target == Target.LOAD else prediction

    def predict_band(self, humidity: float, outdoor: float, default: tuple[float, float]) -> Floats:
        """Predict the comfort band's edges under the given conditions."""
        conditions = np.broadcast_arrays(BAND_SEARCH, humidity, outdoor)
        return compute_band(self(dict(zip(COMFORT_INPUTS, conditions, strict=True))), default)


def compute_band(scores: Floats, default: tuple[float, float]) -> Floats:
    """Find the comfort band that best agrees with class scores along `BAND_SEARCH`.

    A classifier may label any temperature without votes as comfortable, so an edge that it
    never crosses stays at `default`.
    """
    labels, step = scores.argmax(axis=1), BAND_SEARCH[1] - BAND_SEARCH[0]
    # The net count of labels that agree with an edge, from the cold end and from the warm end.
    cold = np.cumsum(np.where(labels == _COLD_CLASS, 1, -1))
    warm = np.cumsum(np.where(labels == _WARM_CLASS, 1, -1)[::-1])
    lower = BAND_SEARCH[cold.argmax()] + step / 2 if cold.max() > 0 else default[0]
    upper = BAND_SEARCH[::-1][warm.argmax()] - step / 2 if warm.max() > 0 else default[1]
    middle, half_width = (lower + upper) / 2, max((upper - lower) / 2, 0.5)
    return np.array([middle - half_width, middle + half_width])
