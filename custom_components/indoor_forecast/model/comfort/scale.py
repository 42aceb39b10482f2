"""An ordinal logistic model of cold, comfortable and warm votes.

It is parameterized by the edges of its band: at an edge, half of all people want a change.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.types import Floats
from .standards import ADAPTIVE_RANGE

CLASSES = ("cold", "comfortable", "warm")
REFERENCE_OUTDOOR = 15.0
"""The running mean outdoor temperature, in °C, at which the band is not shifted."""
REFERENCE_HUMIDITY = 50.0
"""The relative humidity, in %, at which the band is not shifted."""


def apply_sigmoid(logit: Floats) -> Floats:
    """Convert log-odds to probabilities, without overflow."""
    return np.asarray(0.5 + 0.5 * np.tanh(logit / 2))


def compute_class_probabilities(cold_logit: Floats, warm_logit: Floats) -> Floats:
    """Compute the probability of each of `CLASSES`, along a new last axis."""
    cold, warm = apply_sigmoid(cold_logit), apply_sigmoid(warm_logit)
    return np.stack([cold, 1 - cold - warm, warm], axis=-1)


@dataclass(frozen=True)
class OrdinalLogitModel:
    """The votes of a population."""

    lower: float
    upper: float
    """With `lower`, the band in °C at `REFERENCE_OUTDOOR` and `REFERENCE_HUMIDITY`."""
    slope: float
    """Logits per kelvin."""
    per_outdoor: float
    """The band's shift in K per kelvin of running mean outdoor temperature."""
    per_humidity: float
    """The band's shift in K per percentage point of relative humidity."""

    @property
    def width_logits(self) -> float:
        return self.slope * (self.upper - self.lower)

    def compute_shift(self, outdoor: ArrayLike, humidity: ArrayLike) -> Floats:
        """Compute the band's shift in K. A NaN `outdoor` or `humidity` contributes none."""
        adapted_outdoor = np.minimum(np.maximum(outdoor, ADAPTIVE_RANGE[0]), ADAPTIVE_RANGE[1])
        outdoor_shift = self.per_outdoor * (adapted_outdoor - REFERENCE_OUTDOOR)
        humidity_shift = self.per_humidity * np.subtract(humidity, REFERENCE_HUMIDITY)
        return np.asarray(_replace_nan(outdoor_shift) + _replace_nan(humidity_shift))

    def compute_logits(
        self, temperature: ArrayLike, lower: ArrayLike, upper: ArrayLike
    ) -> tuple[Floats, Floats]:
        """Compute the log-odds of cold and of warm. A narrower band has a steeper slope."""
        slope = self.width_logits / np.subtract(upper, lower)
        return slope * np.subtract(lower, temperature), slope * np.subtract(temperature, upper)

    def predict_probabilities(
        self, temperature: ArrayLike, outdoor: ArrayLike, humidity: ArrayLike
    ) -> Floats:
        """Predict each of `CLASSES` for a person who has not voted: (..., 3)."""
        shift = self.compute_shift(outdoor, humidity)
        logits = self.compute_logits(temperature, self.lower + shift, self.upper + shift)
        return compute_class_probabilities(*logits)


def _replace_nan(values: Floats) -> Floats:
    """Replace NaN by 0, several times faster than `np.nan_to_num` on a scalar."""
    return np.where(np.isnan(values), 0.0, values)


PREFERENCE = OrdinalLogitModel(
    lower=17.85, upper=28.02, slope=0.289, per_outdoor=0.009, per_humidity=0.003
)
"""Fitted by `indoor-forecast comfort fit` to the ASHRAE Global Thermal Comfort Database II."""
