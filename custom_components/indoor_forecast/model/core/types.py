"""The model's inputs: series of 15-minute steps in °C, kW, W/m² and Unix seconds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import tzinfo
from enum import IntEnum
from operator import attrgetter
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .constants import STEP_SECONDS

type Floats = NDArray[np.floating[Any]]
type Columns = Mapping[str, Floats]


class SetpointState(IntEnum):
    """What a thermostat does during a step."""

    SETPOINT = 0
    """It regulates to the step's setpoint."""
    OFF = 1
    """It was switched off."""
    PAUSED = 2
    """It is suspended by an open window, and resumes by itself."""
    UNKNOWN = 3
    """It is unavailable, or shows no room setpoint."""
    BASELINE = 4
    """In a plan only: it does what the household usually does."""


@dataclass(frozen=True)
class Site:
    """The home's position, for the sun, and its time zone, for schedules."""

    latitude: float
    longitude: float
    time_zone: tzinfo


@dataclass(frozen=True)
class Readings:
    """A room's past, a row every 15 minutes up to `end`. NaN is unknown.

    Temperatures, humidity, irradiance and setpoints hold at the row's time; a NaN setpoint is
    off or absent. The columns from `heating` on are means over the 15 minutes just ended, from
    0 to 1, but for `hvac_power` in kW.
    """

    end: int
    indoor_temperature: Floats
    indoor_humidity: Floats
    outdoor_temperature: Floats
    irradiance: Floats
    heat_setpoint: Floats
    cool_setpoint: Floats
    heating: Floats
    cooling: Floats
    hvac_power: Floats
    occupied: Floats
    window_open: Floats
    automated: Floats
    """An automation set the setpoint: it trains the thermal model, but not the schedule."""
    setpoint_state: Floats
    """A `SetpointState` per step. Where the source gives none, it follows from the setpoints."""
    outdoor_humidity: Floats
    blinds_closed: Floats
    run_time_inferred: Floats
    """1 if the run time is only inferred from the thermostat and there is a meter, else NaN."""

    @classmethod
    def from_columns(cls, end: int, **columns: ArrayLike) -> Self:
        """Build readings from the columns that a room has; the others are unknown."""
        unknown = np.full(np.shape(columns["indoor_temperature"]), np.nan)
        arrays = {name: np.asarray(columns.get(name, unknown), float) for name in _FIELD_NAMES}
        if (is_missing := np.isnan(arrays["setpoint_state"])).any():
            inferred_state = _infer_setpoint_state(arrays)
            arrays["setpoint_state"] = np.where(
                is_missing, inferred_state, arrays["setpoint_state"]
            )
        return cls(end, **arrays)

    def __len__(self) -> int:
        return len(self.indoor_temperature)

    def __getitem__(self, rows: slice) -> Self:
        """Return a slice of consecutive steps."""
        row_count = len(self)
        end = self.end - (row_count - rows.indices(row_count)[1]) * STEP_SECONDS
        return type(self)(end, *[column[rows] for column in _get_columns(self)])

    def discard_inferred_run_time(self) -> Self:
        """Return the readings for a model that learns more from the meter alone."""
        if 1 not in self.run_time_inferred[-1:]:
            return self
        unknown = np.broadcast_to(np.nan, len(self))
        return replace(self, heating=unknown, cooling=unknown)

    @property
    def columns(self) -> dict[str, Floats]:
        return {name: getattr(self, name) for name in _FIELD_NAMES}

    @property
    def run_time(self) -> Floats:
        """The sum of heating and cooling. Unknown cooling counts as none."""
        return np.where(np.isnan(self.cooling), self.heating, self.heating + self.cooling)

    @property
    def times(self) -> NDArray[np.int64]:
        return self.end + STEP_SECONDS * np.arange(1 - len(self), 1)


_FIELD_NAMES = tuple(each.name for each in fields(Readings) if each.name != "end")
_get_columns = attrgetter(*_FIELD_NAMES)


def _infer_setpoint_state(columns: Columns) -> NDArray[np.int64]:
    has_setpoint = np.isfinite(columns["heat_setpoint"]) | np.isfinite(columns["cool_setpoint"])
    is_observed = np.isfinite(columns["indoor_temperature"])
    return np.select(
        [has_setpoint, is_observed],
        [SetpointState.SETPOINT, SetpointState.OFF],
        SetpointState.UNKNOWN,
    )


COLUMNS = (
    "indoor_temperature",
    "indoor_humidity",
    "outdoor_temperature",
    "irradiance",
    "heat_setpoint",
    "cool_setpoint",
    "heating",
    "cooling",
    "hvac_power",
    "occupied",
    "window_open",
    "automated",
    "blinds_closed",
    "outdoor_humidity",
)
"""The public names of the columns, in the order of an export. Each is a field of `Readings`."""


@dataclass(frozen=True)
class Weather:
    """The steps after the readings. The model extrapolates where they are NaN or have ended."""

    outdoor_temperature: Floats
    irradiance: Floats
    rough: bool = False
    """Whether it is from daily or stale forecasts, which widens the prediction interval."""
    outdoor_humidity: Floats = field(default_factory=lambda: np.empty(0))
    precipitation: Floats = field(default_factory=lambda: np.empty(0))
    """In mm/h."""


NO_WEATHER = Weather(np.empty(0), np.empty(0))
