"""Turn successive assessments into an alert with hysteresis and a stable start time."""

from dataclasses import dataclass

from ..core.constants import HOUR_SECONDS
from ..core.types import Floats
from .assessment import ComfortAssessment
from .settings import ComfortSettings

START_TOLERANCE_SECONDS = 1800
"""An announced start is kept until the forecast moves it by more than this."""


@dataclass(frozen=True)
class Alert:
    """The state of a room's alert. `Alert()` is no alert."""

    expected: bool = False
    """Whether discomfort is expected within the look-ahead."""
    cold_from: int | None = None
    warm_from: int | None = None
    """With `cold_from`, the Unix time of the next onset; in the past while an episode lasts."""

    @property
    def start(self) -> int | None:
        return min(filter(None, (self.cold_from, self.warm_from)), default=None)

    @property
    def direction(self) -> str | None:
        if self.start is None:
            return None
        return "cold" if self.start == self.cold_from else "warm"


def update_alert(previous: Alert, comfort: ComfortAssessment, settings: ComfortSettings) -> Alert:
    """Return the alert that follows `previous` under a new assessment."""
    threshold = settings.risk_off if previous.expected else settings.risk_on
    expected = comfort.risk >= threshold
    look_ahead_end = min(settings.look_ahead_steps, len(comfort.times) - 1)
    direction_risks = comfort.window_probability[:, look_ahead_end]  # (2,)
    alert_direction = int(direction_risks.argmax()) if expected else None
    cold_from, warm_from = (
        _find_start(
            comfort,
            comfort.window_probability[direction, 1:],
            settings,
            announced_start,
            fallback_threshold=(
                min(settings.risk_off, direction_risks[direction])
                if direction == alert_direction
                else None
            ),
        )
        for direction, announced_start in enumerate((previous.cold_from, previous.warm_from))
    )
    return Alert(expected, cold_from, warm_from)


def _find_start(
    comfort: ComfortAssessment,
    probability: Floats,
    settings: ComfortSettings,
    announced_start: int | None,
    fallback_threshold: float | None,
) -> int | None:
    """Find the onset in one direction, from its window `probability` at each forecast step.

    `fallback_threshold` is given for the direction of an active alert, which must have an onset
    within the look-ahead even if `probability` stays under `settings.risk_on`.
    """
    now, times = int(comfort.times[0]), comfort.times[1:]
    reference_time = max(announced_start or now, now)
    is_likely = probability >= settings.risk_on
    if announced_start is not None:
        is_near = times <= reference_time + settings.look_ahead_hours * HOUR_SECONDS
        if not is_likely[is_near].any():
            is_likely |= is_near & (probability >= settings.risk_off)
    if fallback_threshold is not None and not is_likely[: settings.look_ahead_steps].any():
        is_likely |= probability >= fallback_threshold
    if not is_likely.any():
        return None
    start = int(times[is_likely.argmax()])
    if announced_start is not None and abs(start - reference_time) <= START_TOLERANCE_SECONDS:
        return announced_start
    return start
