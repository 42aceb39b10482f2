"""The current time as a Unix timestamp, and its position on the 15-minute grid."""

from homeassistant.util import dt as dt_util

from ..model.core.constants import STEP_SECONDS


def get_timestamp() -> float:
    """Return the current Unix time."""
    return dt_util.utcnow().timestamp()


def floor_to_step(timestamp: float) -> int:
    """Return the last step boundary at or before `timestamp`."""
    return int(timestamp // STEP_SECONDS) * STEP_SECONDS
