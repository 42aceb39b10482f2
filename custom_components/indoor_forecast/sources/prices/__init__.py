"""Energy prices: published lists, schedules, price history and estimates."""

from .heat_source import HeatSource
from .series import Prices

__all__ = ["HeatSource", "Prices"]
