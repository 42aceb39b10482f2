"""Predict occupancy and comfort in a room.

`fit_comfort_model` learns the band and the occupancy, `assess_comfort` applies them to a forecast,
and `update_alert` turns successive assessments into a stable alert.
"""

from .alerts import Alert, update_alert
from .assessment import ComfortAssessment, assess_comfort
from .household import ComfortModel, fit_comfort_model
from .scale import CLASSES
from .settings import ComfortSettings, Standard, Use
from .votes import Vote

__all__ = [
    "CLASSES",
    "Alert",
    "ComfortAssessment",
    "ComfortModel",
    "ComfortSettings",
    "Standard",
    "Use",
    "Vote",
    "assess_comfort",
    "fit_comfort_model",
    "update_alert",
]
