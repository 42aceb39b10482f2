"""A room's comfort votes. A change is on disk before it is confirmed."""

import asyncio
from collections.abc import Callable

from homeassistant.core import Context, HomeAssistant

from ..helpers.errors import create_error, create_validation_error
from ..model.comfort import Vote
from ..storage import codecs
from ..storage.room_store import RoomStore

VOTE_OPTIONS = ("too_cold", "just_right", "too_warm")
"""The public name of each value of `Vote.feeling`."""
MAX_VOTES = 5000
USER_PREFIX = "user."
"""With a user ID, identifies a voter who has no person entity."""

_CORRECTION_SECONDS = 900
"""A voter's second vote within this time replaces the first."""


def get_voter(hass: HomeAssistant, context: Context | None) -> str | None:
    """Return the person entity of the user behind `context`, or else an ID for that user."""
    if not (user_id := context and context.user_id):
        return None
    for person in hass.states.async_all("person"):
        if person.attributes.get("user_id") == user_id:
            return person.entity_id
    return f"{USER_PREFIX}{user_id}"


class VoteLog:
    """Reads its file on first use, so that it is complete even during start-up."""

    def __init__(self, store: RoomStore) -> None:
        self._store = store
        self._votes: tuple[Vote, ...] | None = None
        self._lock = asyncio.Lock()

    async def async_get_votes(self) -> tuple[Vote, ...]:
        """Return all votes, oldest first."""
        async with self._lock:
            return await self._async_load()

    async def async_add(self, vote: Vote) -> None:
        """Store a vote."""
        async with self._lock:
            votes = [
                other
                for other in await self._async_load()
                if other.person != vote.person or abs(vote.time - other.time) >= _CORRECTION_SECONDS
            ]
            if len(votes) >= MAX_VOTES:
                raise create_validation_error("too_many_votes", limit=MAX_VOTES)
            await self._async_write(sorted([*votes, vote], key=lambda each: each.time))

    async def async_erase(self, matches: Callable[[Vote], bool]) -> int:
        """Delete the matching votes, and return their count."""
        async with self._lock:
            votes = await self._async_load()
            remaining = [vote for vote in votes if not matches(vote)]
            if erased_count := len(votes) - len(remaining):
                await self._async_write(remaining)
                # The second write overwrites the backup that the first one made.
                await self._async_write(remaining)
            return erased_count

    async def _async_load(self) -> tuple[Vote, ...]:
        if self._votes is None:
            stored = await self._store.async_read("votes", codecs.decode_votes)
            self._votes = tuple(stored or ())
        return self._votes

    async def _async_write(self, votes: list[Vote]) -> None:
        if self._store.files.from_newer_release:
            raise create_error("votes_read_only")
        try:
            await self._store.async_write("votes", codecs.encode_votes(votes))
        except OSError as error:
            raise create_error("votes_not_saved", reason=error.strerror) from error
        self._votes = tuple(votes)
