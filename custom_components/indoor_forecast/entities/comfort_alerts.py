"""The binary sensors `discomfort_expected` and `vote_wanted`."""

from typing import Any, override

from homeassistant.helpers.restore_state import ExtraStoredData, RestoredExtraData, RestoreEntity

from ..config.settings import RoomConfig
from ..coordinator import RoomCoordinator
from ..helpers.units import format_timestamp
from ..model.comfort import Alert
from ..runtime.room_data import RoomData
from .binary_sensor import RoomBinarySensor, RoomBinarySensorDescription
from .discomfort_matcher import ATTR_DIRECTION, DISCOMFORT_EXPECTED


def _get_alert_attributes(data: RoomData, _: object) -> dict[str, Any]:
    alert = data.require_comfort().alert
    return {
        ATTR_DIRECTION: alert.direction,
        "cold_from": alert.cold_from and format_timestamp(alert.cold_from),
        "warm_from": alert.warm_from and format_timestamp(alert.warm_from),
    }


DISCOMFORT = RoomBinarySensorDescription(
    key=DISCOMFORT_EXPECTED,
    exists_fn=lambda data: data.is_occupiable,
    is_on_fn=lambda data: data.require_comfort().alert.expected,
    attributes_fn=_get_alert_attributes,
)

VOTE_REQUEST = RoomBinarySensorDescription(
    key="vote_wanted",
    exists_fn=lambda data: isinstance(data.config, RoomConfig) and data.config.asks_for_votes,
    is_on_fn=lambda data: data.require_comfort().should_request_vote,
)


class DiscomfortSensor(RoomBinarySensor[RoomCoordinator], RestoreEntity):
    """Restored, or a restart would end an alert whose risk lies between the two thresholds."""

    @override
    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        if extra_data := await self.async_get_last_extra_data():
            stored = extra_data.as_dict()
            alert = Alert(stored["expected"], stored["cold_from"], stored["warm_from"])
            self.coordinator.async_restore_alert(alert)

    @property
    @override
    def extra_restore_state_data(self) -> ExtraStoredData:
        alert = self.coordinator.alert
        return RestoredExtraData(
            {"expected": alert.expected, "cold_from": alert.cold_from, "warm_from": alert.warm_from}
        )
