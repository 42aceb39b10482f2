"""Select the sentence that opens the card. The card has the translated text of each key."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..helpers.units import format_timestamp
from ..model.comfort import Alert, ComfortAssessment
from ..model.core.constants import STEP_SECONDS, STEPS_PER_DAY

OCCUPIED = 0.5
"""The probability of presence from which a step counts as occupied."""


def select_headline(
    assessment: ComfortAssessment, alert: Alert, return_time: int | None = None
) -> dict[str, Any]:
    """Describe the next 24 hours. Discomfort starts at the time that `next_discomfort` shows.

    `return_time` is the end of the household's absence, during which comfort does not matter.
    """
    if return_time:
        return {"key": "away_until", "time": format_timestamp(return_time)}
    first_day = slice(STEPS_PER_DAY + 1)
    classes, times = np.array(assessment.classes[first_day]), assessment.times[first_day]
    is_comfortable = classes == "comfortable"
    is_occupied = assessment.occupancy[first_day] >= OCCUPIED
    is_imminent = alert.start is not None and alert.start <= times[0] + STEP_SECONDS
    if not is_comfortable[0] and (is_imminent or is_occupied[0]):
        if not is_comfortable.any():
            return {"key": f"{classes[0]}_throughout"}
        end = times[is_comfortable.argmax()]
        return {"key": f"{classes[0]}_until", "time": format_timestamp(end)}
    if is_imminent:
        return {"key": f"{alert.direction}_soon"}
    if alert.start is not None and alert.start <= times[-1]:
        return _describe_future_discomfort(times, is_comfortable, alert.start, alert.direction)
    if is_comfortable.all():
        return {"key": "comfortable_throughout"}
    if (is_at_risk := ~is_comfortable & is_occupied).any():
        step = is_at_risk.argmax()
        return {"key": f"{classes[step]}_maybe", "time": format_timestamp(times[step])}
    return {"key": "comfortable_in_use"}


def _describe_future_discomfort(
    times: NDArray[np.int64], is_comfortable: NDArray[np.bool_], start: int, direction: str | None
) -> dict[str, Any]:
    time = format_timestamp(start)
    # The alert may start a little after the forecast has left the comfort band.
    if is_comfortable[0] and is_comfortable[times < start - 2 * STEP_SECONDS].all():
        return {"key": f"{direction}_next", "time": time}
    if (recovery_times := times[is_comfortable & (times > start)]).size:
        end = format_timestamp(recovery_times[0])
        return {"key": f"{direction}_between", "time": time, "end": end}
    return {"key": f"{direction}_from", "time": time}
