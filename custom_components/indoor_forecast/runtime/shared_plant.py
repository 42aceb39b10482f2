"""What the rooms on the home's central plant have used, and plan to use."""

from collections.abc import Mapping

import numpy as np

from ..config.settings import HomeConfig, RoomConfig, ZoneConfig
from ..const import CONF_HEAT_SOURCE
from ..model.core.constants import STEP_SECONDS
from ..model.core.types import Floats, Readings
from ..model.energy.sharing import fit_plant_sharing
from ..model.planning.optimizer.capacity import PlantShare, Usage, compute_plant_share


class SharedPlant:
    """Each room is planned against the latest plans of the others."""

    def __init__(self, home: HomeConfig) -> None:
        self._home = home
        self._rooms: dict[str, tuple[Readings, Floats]] = {}
        """The readings and the planned run time of each room."""
        self._plant: Readings | None = None
        self._draws: tuple[object, Floats] | None = None

    @property
    def is_ready(self) -> bool:
        """Whether the central plant has been refreshed, which it is after the rooms."""
        return self._plant is not None

    def is_supplied(self, config: ZoneConfig) -> bool:
        """Return whether `config` is a room that controls its own share of the central plant."""
        has_own_plant = config.meter or CONF_HEAT_SOURCE in config.data
        is_room = isinstance(config, RoomConfig)
        return is_room and config.has_plant and self._home.has_plant and not has_own_plant

    def is_metered(self, config: ZoneConfig) -> bool:
        """Return whether the room's power can be derived from that of the central plant."""
        return self.is_supplied(config) and bool(self._home.meter or self._home.rated_power_kw)

    def record_usage(self, config: ZoneConfig, readings: Readings, planned: Floats) -> None:
        """Note a zone's history, and its `planned` run time from the end of `readings`."""
        if config.key == self._home.key:
            self._plant = readings
        elif self.is_supplied(config):
            self._rooms[config.key] = readings, planned

    def compute_share(self, config: ZoneConfig, origin: int) -> PlantShare:
        """Return the zone's share; the whole of its own plant if it has one. Blocks."""
        plant, rooms = self._plant, dict(self._rooms)
        if plant is None or config.key not in rooms:
            return PlantShare()
        draws = self._fit_draws(plant, rooms)
        usages = {
            key: Usage(_get_start(readings), np.r_[readings.run_time, planned], draw)
            for (key, (readings, planned)), draw in zip(rooms.items(), draws, strict=True)
        }
        plant_power = Usage(_get_start(plant), plant.hvac_power)
        return compute_plant_share(config.key, usages, plant_power, origin)

    def _fit_draws(self, plant: Readings, rooms: Mapping[str, tuple[Readings, Floats]]) -> Floats:
        """Fit each room's draw from `plant`, once for all the plans of a step."""
        key = plant.end, tuple(rooms)
        if self._draws is None or self._draws[0] != key:
            room_readings = [readings for readings, _ in rooms.values()]
            self._draws = key, fit_plant_sharing(plant, room_readings).draws
        return self._draws[1]


def _get_start(readings: Readings) -> int:
    """Return the time at which the step that ends at the first row starts."""
    return readings.end - len(readings) * STEP_SECONDS
