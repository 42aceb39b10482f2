"""A timer for each new 15-minute step, which follows the clock when it is set."""

from collections.abc import Callable, Iterable

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later, async_track_state_change_event

from ..helpers.clock import floor_to_step, get_timestamp
from ..model.core.constants import STEP_SECONDS


@callback
def async_track_steps(
    hass: HomeAssistant, entity_ids: Iterable[str], action: Callable[[], None]
) -> CALLBACK_TYPE:
    """Call `action` whenever the step changes, and return a function that stops it.

    The timer waits for a duration, not for a time of day, which a clock set back would postpone.
    A state change of `entity_ids` reveals a jump of the clock before the timer does.
    """
    step = floor_to_step(get_timestamp())
    cancel_timer: CALLBACK_TYPE

    def start_timer() -> CALLBACK_TYPE:
        delay = step + STEP_SECONDS - get_timestamp()
        return async_call_later(hass, delay, HassJob(check_step, cancel_on_shutdown=True))

    @callback
    def check_step(_: object) -> None:
        nonlocal step, cancel_timer
        previous_step, step = step, floor_to_step(get_timestamp())
        cancel_timer()
        cancel_timer = start_timer()
        if step != previous_step:
            action()

    @callback
    def check_for_jump(event: object) -> None:
        if not step <= get_timestamp() < step + 2 * STEP_SECONDS:
            check_step(event)

    @callback
    def stop() -> None:
        cancel_timer()
        cancel_listener()

    cancel_listener = async_track_state_change_event(hass, entity_ids, check_for_jump)
    cancel_timer = start_timer()
    return stop
