"""The result of a forecast."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .constants import STEP_SECONDS
from .plan import Plan
from .types import Floats


@dataclass(frozen=True)
class Load:
    """Expected heating and cooling per step, and an 80% interval for the first day's total."""

    heating: Floats
    cooling: Floats
    day_lower: float
    day_upper: float
    """Heating plus cooling over 24 hours: in hours for run time, in kWh for power."""

    @property
    def total(self) -> Floats:
        return np.asarray(self.heating + self.cooling)


@dataclass(frozen=True)
class Forecast:
    """The steps that follow `origin`: `HORIZON_STEPS`, or whole days for a longer plan."""

    origin: int
    temperature: Floats
    lower: Floats
    upper: Floats
    """With `lower`, the 80% prediction interval."""
    outdoor_temperature: Floats
    """The weather input, with its gaps filled."""
    plan: Plan | None
    """The given or expected setpoints; None in a room that has none."""
    run_time: Load | None
    """Fraction of the time, 0 to 1; None in a room with no sign of heating or cooling."""
    power: Load | None
    """kW; None in a room whose readings have no `hvac_power`."""
    base_power: Floats | float = 0.0
    """Metered kW that neither heat nor cool."""

    @property
    def times(self) -> NDArray[np.int64]:
        return self.origin + STEP_SECONDS * np.arange(1, len(self.temperature) + 1)

    def scale_interval(self, factor: float | Floats) -> Self:
        """Scale the prediction interval about the forecast temperature."""
        return replace(
            self,
            lower=self.temperature + factor * (self.lower - self.temperature),
            upper=self.temperature + factor * (self.upper - self.temperature),
        )
