"""Find the start that brings a room to a temperature in time, and no earlier than needed."""

from dataclasses import dataclass

import numpy as np

from ..core.constants import STEP_SECONDS, STEPS_PER_HOUR
from ..core.plan import COOL, HEAT, MAX_PLAN_STEPS, MODE_SIGNS, Plan
from ..core.types import Floats
from ..forecasting.pipeline import ForecastContext
from ..forecasting.schedule import SetpointStep, find_next_setpoint_step
from ..forecasting.simulation import simulate_plans

TOLERANCE_KELVIN = 0.5
"""A thermostat holds a room only about this close to its setpoint."""
LEAD_STEPS = np.r_[0:32, 32:96:2, 96:193:8]
"""The candidate leads: up to two days, in finer steps for the shorter ones."""
LOGIT_AT_INTERVAL_BOUND = np.log(0.9 / 0.1)
PROBABILITY_PER_HOUR = 0.06
"""The gain in on-time probability that justifies an hour of lead. Tuned on simulated homes."""
MAX_SHORTFALL_KELVIN = 0.1
"""A start that misses the tolerance by more than this is rejected, if any start meets it."""
SLOW_ROOM_HOURS = 3.0
"""A room that needs longer than this gets a proportionally larger margin."""
KELVIN_PER_HOUR = 0.05
"""The gain that justifies an hour of lead if the temperature is out of reach."""


@dataclass(frozen=True)
class Preheat:
    """The start time, and the temperature and its 80% interval at the target time."""

    start: int
    reachable: bool
    temperature: float
    lower: float
    upper: float


def find_preheat_target(
    context: ForecastContext, known_plan: Plan | None, not_before: int = 0
) -> SetpointStep | None:
    """Return the next scheduled setpoint increase after `not_before`.

    The schedule is `known_plan`, or else the inferred one. The result is None while a person has
    turned the thermostat down or off, because a preheat would overrule that.
    """
    expected, origin = context.setpoint_forecast, context.readings.end
    if expected is None:
        return None
    if known_plan is None:
        if expected.is_turned_down:
            return None
        # A held setpoint above the schedule hides the increases that it already covers.
        scheduled = expected.schedule.get_plan(origin).setpoints
        setpoints = _select_higher_demand(scheduled, expected.get_plan().setpoints)
    else:
        setpoints = known_plan.setpoints
        is_current = np.asarray(np.isclose(setpoints, expected.current, equal_nan=True).all(axis=1))
        is_scheduled = (is_current[1:] & ~is_current[:-1]).any()
        if expected.is_turned_down and not is_scheduled:
            return None
    skipped_steps = max((not_before - origin) // STEP_SECONDS, 0)
    remaining = Plan.from_setpoints(setpoints[skipped_steps:])
    return find_next_setpoint_step(remaining, origin + skipped_steps * STEP_SECONDS)


def plan_preheat(
    context: ForecastContext, plan: Plan | None, target: SetpointStep, interval_scale: float = 1.0
) -> Preheat:
    """Simulate each candidate start, up to two days before `target.time`, and select one.

    Until the start the room follows `plan`, or else its expected setpoints. `target.time` may
    be up to 14 days after the origin.
    """
    origin, current = context.readings.end, context.current_temperature
    step_count = int(np.clip((target.time - origin) // STEP_SECONDS, 1, MAX_PLAN_STEPS))
    context = context.extend(step_count)
    if plan is None and context.setpoint_forecast:
        plan = context.setpoint_forecast.get_plan(context.step_count)
    setpoints = context.resolve_setpoints(plan) if plan else context.baseline.setpoints

    mode = COOL if target.cooling else HEAT
    requested = np.where(np.arange(2) == mode, target.temperature, np.nan)
    # Both have the axes (step, 1, mode), which broadcast over the candidates.
    unchanged = setpoints[:step_count, None]
    raised = _select_higher_demand(unchanged, requested)
    leads = np.unique(np.minimum(LEAD_STEPS, step_count))
    has_started = np.arange(step_count)[:, None] >= step_count - leads
    candidates = np.where(has_started[..., None], raised, unchanged)

    simulated = simulate_plans(context.output, candidates[:, :, None] - current)
    temperatures = current + simulated.temperature[-1, :, 0]
    half_widths = interval_scale * simulated.half_width[-1, :, 0]
    margins = MODE_SIGNS[mode] * (temperatures - target.temperature) + TOLERANCE_KELVIN
    index = _select_candidate(leads / STEPS_PER_HOUR, margins, half_widths)
    temperature, half_width = float(temperatures[index]), float(half_widths[index])
    return Preheat(
        start=origin + STEP_SECONDS * int(step_count - leads[index]),
        reachable=bool(margins.max() >= 0),
        temperature=temperature,
        lower=temperature - half_width,
        upper=temperature + half_width,
    )


def _select_higher_demand(first: Floats, second: Floats) -> Floats:
    """Return the (..., mode) setpoints that request more output. NaN is off."""
    return np.asarray(MODE_SIGNS * np.fmax(MODE_SIGNS * first, MODE_SIGNS * second))


def _select_candidate(lead_hours: Floats, margins: Floats, half_widths: Floats) -> int:
    """Trade the on-time probability against the lead. `margins` are K beyond the tolerance.

    A fixed probability would not do: near its setpoint a thermostat's cycling caps the
    probability, and the start that maximises it is then decided by noise.
    """
    if margins.max() < 0:
        return int(np.argmax(margins - KELVIN_PER_HOUR * lead_hours))
    probability = (1 + np.tanh(LOGIT_AT_INTERVAL_BOUND / 2 * margins / half_widths)) / 2
    is_close = margins >= -MAX_SHORTFALL_KELVIN
    needed_hours = lead_hours[is_close.argmax()]
    cost = PROBABILITY_PER_HOUR * lead_hours / max(needed_hours / SLOW_ROOM_HOURS, 1)
    return int(np.argmax(np.where(is_close, probability / probability.max() - cost, -np.inf)))
