"""The outcome of the checks that preprocessing applies to a zone's inputs."""

from dataclasses import dataclass
from typing import Self

from ..model.preprocessing.pipeline import PreprocessedRoom


@dataclass(frozen=True, kw_only=True)
class InputChecks:
    """The flags of `PreprocessedRoom`, without its columns, which can then be freed."""

    is_sensor_working: bool
    has_room_setpoints: bool
    is_heating_unserved: bool
    is_cooling_unserved: bool
    is_demand_cooling: bool
    is_demand_contradicted: bool
    is_meter_contradicted: bool

    @classmethod
    def from_history(cls, history: PreprocessedRoom) -> Self:
        """Copy the flags of `history`."""
        plant = history.plant
        return cls(
            is_sensor_working=history.is_sensor_working,
            has_room_setpoints=plant.has_room_setpoints,
            is_heating_unserved=plant.is_heating_unserved,
            is_cooling_unserved=plant.is_cooling_unserved,
            is_demand_cooling=plant.run_time.is_demand_cooling,
            is_demand_contradicted=plant.is_demand_contradicted,
            is_meter_contradicted=plant.is_meter_contradicted,
        )
