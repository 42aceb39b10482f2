"""The three vote buttons. A press counts for the user who is signed in."""

from dataclasses import dataclass
from typing import override

from homeassistant.components.button import ButtonEntity, ButtonEntityDescription

from ..coordinator import RoomCoordinator
from ..runtime.vote_log import VOTE_OPTIONS, get_voter
from .base import RoomEntity, RoomEntityDescription


@dataclass(frozen=True, kw_only=True)
class VoteButtonDescription(RoomEntityDescription, ButtonEntityDescription):
    """`key` is one of `VOTE_OPTIONS`."""


BUTTONS = tuple(
    VoteButtonDescription(key=option, exists_fn=lambda data: data.is_occupiable)
    for option in VOTE_OPTIONS
)


class VoteButton(RoomEntity[RoomCoordinator], ButtonEntity):
    """Records a vote."""

    entity_description: VoteButtonDescription

    @override
    async def async_press(self) -> None:
        voter = get_voter(self.hass, self._context)
        await self.coordinator.async_record_vote(self.entity_description.key, voter)

    @override
    def _build_snapshot(self) -> object:
        return self.state
