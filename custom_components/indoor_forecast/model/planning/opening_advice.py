"""Advise when to open the windows and close the blinds, so that a room does not overheat."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..core.constants import HORIZON_STEPS, STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.forecast import Forecast
from ..core.plan import Plan
from ..core.time_series import run_length_encode
from ..core.types import Floats
from ..forecaster.openings.inputs import BLINDS, WINDOW, Drivers, stack_openings
from ..forecaster.openings.rc_model import RcModel, simulate_effect
from ..forecasting.pipeline import ForecastContext
from .opening_limits import compute_lower_limit, find_ventilation_steps, is_heat_needed
from .opening_policies import MIN_ACTIVE_STEPS, PolicyProblem, select_schedule

MIN_BENEFIT_KELVIN = 0.3

_TARGET_MARGIN_KELVIN = 2.5
"""The target is this far below the comfort band's upper edge, because forecasts have errors."""
_START_MARGIN_KELVIN, _STOP_MARGIN_KELVIN = 1.0, 2.0
"""How close to that edge the forecast must come for advice to start, and to continue."""
_MIN_BLOCKED_GAIN_KELVIN = 0.05
_MAX_CLOUD_GAP_STEPS = 3 * STEPS_PER_HOUR
"""Blinds stay closed through a shorter gap in the sunshine."""


@dataclass(frozen=True)
class AdvisedPeriod:
    """A period of open windows or closed blinds, in Unix time."""

    start: int
    end: int
    benefit: float
    """The most K by which it cools the room within a day, while that would be too warm."""


@dataclass(frozen=True)
class Advice:
    """The advice for one opening."""

    is_active: bool = False
    changed_at: int | None = None
    """The origin at which `is_active` last changed, if that is known."""
    period: AdvisedPeriod | None = None
    """The current period or else the next one, within 48 hours."""
    is_in_use: bool | None = None
    """Whether a window was open, or a blind closed, during the last step; None if unknown."""


@dataclass(frozen=True, kw_only=True)
class AdviceRequest:
    """The inputs of one room's advice."""

    context: ForecastContext
    plan: Plan | None
    """The setpoints that are known ahead."""
    forecast: Forecast
    """The forecast under `plan`."""
    comfort_lower: Floats
    comfort_upper: Floats
    """(step,): the comfort band in °C."""
    is_raining: bool
    previous: Mapping[int, Advice]
    """The last advice for each opening that the room has."""


def advise_openings(request: AdviceRequest) -> dict[int, Advice]:
    """Return the advice for each opening in `request.previous`."""
    origin, periods = request.forecast.origin, _plan_periods(request)
    (usage,) = stack_openings(request.context.readings[-1:])
    advice = {}
    for opening, previous in request.previous.items():
        period = periods.get(opening)
        is_active = period is not None and period.start == origin
        changed_at = previous.changed_at if is_active == previous.is_active else origin
        if period and is_active:
            changed_at = changed_at or origin
            period = replace(period, start=changed_at)
        is_in_use = None if np.isnan(usage[opening]) else bool(usage[opening] > 0)
        advice[opening] = Advice(is_active, changed_at, period, is_in_use)
    return advice


def _plan_periods(request: AdviceRequest) -> dict[int, AdvisedPeriod | None]:
    """Return the first worthwhile period of each opening."""
    context, forecast = request.context, request.forecast
    if is_heat_needed(context.readings, forecast):
        return {}
    unused = [
        np.full(HORIZON_STEPS, 0.0 if opening in request.previous else np.nan)
        for opening in (WINDOW, BLINDS)
    ]
    plan = request.plan or Plan.create_baseline()
    plan = replace(plan, window_open=unused[WINDOW], blinds_closed=unused[BLINDS])
    temperature = context.forecast(plan).temperature
    is_active = any(advice.is_active for advice in request.previous.values())
    margin = _STOP_MARGIN_KELVIN if is_active else _START_MARGIN_KELVIN
    if (temperature < request.comfort_upper - margin).all():
        return {}

    _, drivers = context.opening_forecaster.build_drivers()
    problem = _build_problem(request, drivers, temperature)
    schedule = select_schedule(problem)
    return {
        opening: next(_iter_periods(problem, drivers, schedule, opening, forecast.origin), None)
        for opening in request.previous
    }


def _build_problem(request: AdviceRequest, drivers: Drivers, temperature: Floats) -> PolicyProblem:
    context, forecast = request.context, request.forecast
    model = RcModel.from_vector(context.opening_model.parameters)
    blocked_gain = model.shading_fraction * (drivers.facade_irradiance @ model.solar_gains)
    is_allowed = {
        WINDOW: find_ventilation_steps(
            context.readings, context.weather, forecast, is_raining=request.is_raining
        ),
        BLINDS: _fill_cloud_gaps(
            blocked_gain > _MIN_BLOCKED_GAIN_KELVIN, request.previous.get(BLINDS)
        ),
    }
    previous = [request.previous.get(opening, Advice()) for opening in is_allowed]
    changed_at = np.array([advice.changed_at or 0 for advice in previous])
    band_centre = (request.comfort_lower + request.comfort_upper) / 2
    return PolicyProblem(
        model=model,
        current_temperature=context.current_temperature,
        temperature=temperature,
        outdoor_temperature=forecast.outdoor_temperature,
        blocked_solar_gain=blocked_gain,
        lower_limit=compute_lower_limit(request.comfort_lower, forecast),
        upper_limit=request.comfort_upper,
        target=np.maximum(request.comfort_upper - _TARGET_MARGIN_KELVIN, band_centre),
        is_allowed=np.column_stack(
            [mask & (opening in request.previous) for opening, mask in is_allowed.items()]
        ),
        is_active=np.array([advice.is_active for advice in previous]),
        age_steps=(forecast.origin - changed_at) / STEP_SECONDS,
    )


def _fill_cloud_gaps(is_sunny: NDArray[np.bool_], previous: Advice | None) -> NDArray[np.bool_]:
    """Fill the short gaps between sunny steps, and between an active period and the next."""
    is_active = previous is not None and previous.is_active
    bridged = is_sunny.copy()
    for start, length in zip(*run_length_encode(is_sunny.astype(float)), strict=True):
        is_enclosed = (start > 0 or is_active) and start + length < len(is_sunny)
        bridged[start : start + length] |= is_enclosed and length <= _MAX_CLOUD_GAP_STEPS
    return bridged


def _iter_periods(
    problem: PolicyProblem, drivers: Drivers, schedule: NDArray[np.bool_], opening: int, origin: int
) -> Iterator[AdvisedPeriod]:
    """Yield the periods of `opening` that continue the advice, or that are worth starting."""
    unused = np.zeros(schedule.shape)
    is_too_warm = problem.temperature > problem.target
    for start, length in zip(*run_length_encode(schedule[:, opening].astype(float)), strict=True):
        if not schedule[start, opening]:
            continue
        openings = unused.copy()
        openings[start : start + length, opening] = 1
        effect = simulate_effect(problem.model, drivers, problem.temperature, unused, openings)
        benefit = (-effect * is_too_warm)[start : start + STEPS_PER_DAY].max(initial=0)
        is_continued = start == 0 and problem.is_active[opening]
        if is_continued or (length >= MIN_ACTIVE_STEPS and benefit >= MIN_BENEFIT_KELVIN):
            start_time = origin + STEP_SECONDS * int(start)
            yield AdvisedPeriod(start_time, start_time + STEP_SECONDS * int(length), float(benefit))
