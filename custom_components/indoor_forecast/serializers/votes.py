"""Votes, and the comfort band of each voter, as `list_votes` returns them."""

from collections.abc import Sequence
from typing import Any

from homeassistant.util import ensure_unique_string

from ..helpers.units import TemperatureFormatter, format_timestamp
from ..model.comfort import Vote
from ..model.comfort.household import adapt_band
from ..runtime.room_data import RoomData
from ..runtime.vote_log import USER_PREFIX, VOTE_OPTIONS


def get_person_entity_id(voter: str | None) -> str | None:
    """Return None for a voter without a person entity, whose user ID stays private."""
    return None if voter is None or voter.startswith(USER_PREFIX) else voter


def serialize_votes(
    data: RoomData, votes: Sequence[Vote], formatter: TemperatureFormatter
) -> dict[str, Any]:
    """Return `votes`, and the daytime band of each of their voters."""
    bands: dict[str, dict[str, float]] = {}
    for voter in dict.fromkeys(vote.person for vote in votes):
        if data.comfort and (posterior := data.comfort.model.posteriors.get(voter)):
            lower, upper = adapt_band(*data.comfort.model.day_band, posterior.offsets)
            key = get_person_entity_id(voter) or ensure_unique_string("anonymous", bands)
            bands[key] = {
                "lower": formatter.to_display(lower, 1),
                "upper": formatter.to_display(upper, 1),
            }
    return {
        "name": data.name,
        "votes": [
            {
                "datetime": format_timestamp(vote.time),
                "person": get_person_entity_id(vote.person),
                "vote": VOTE_OPTIONS[vote.feeling],
                "temperature": formatter.to_display(vote.temperature),
            }
            for vote in votes
        ],
        "bands": bands,
    }
