"""The inputs and the result of the optimizer. Temperatures are in °C and not signed."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from ...core.constants import STEP_SECONDS, STEPS_PER_DAY
from ...core.types import Floats
from ...forecasting.pipeline import ForecastContext

PLAN_STEPS = STEPS_PER_DAY
PAST_STEPS = 3 * STEPS_PER_DAY
"""How far back the schedule is replayed, so that its building mass has its own temperature."""
DEFAULT_MAX_BOOST_KELVIN = 1.5
ON_COURSE_KELVIN = 0.6
"""A thermostat's ripple stays within this of the planned temperature."""


class Reason(StrEnum):
    """Why a setpoint is recommended."""

    SCHEDULE = "schedule"
    PREHEAT = "preheat"
    STORE = "store"
    COAST = "coast"
    AWAY = "away"


@dataclass(frozen=True)
class SetpointLimits:
    """What the thermostat accepts."""

    step_kelvin: float = 0.5
    minimum: float = -np.inf
    maximum: float = np.inf


@dataclass(frozen=True, kw_only=True)
class OptimizerRequest:
    """One room's planning problem. Steps are those of a `Plan`."""

    context: ForecastContext
    schedule: Floats
    """(`PAST_STEPS` + `HORIZON_STEPS`, mode): the comfort schedule, with NaN for off."""
    prices: Floats
    """The same shape: per kWh. Where all are 1, the optimizer minimises the load."""
    limits: SetpointLimits = field(default_factory=SetpointLimits)
    max_boost: Floats | float = DEFAULT_MAX_BOOST_KELVIN
    """(`HORIZON_STEPS`,): kelvin beyond the schedule's most demanding setpoint."""
    capacity_share: Floats | float = 1.0
    """(`HORIZON_STEPS`,): the part of the room's full output that a shared plant can supply."""
    full_power_kw: float | None = None
    """The power while the room calls for heat, if it has no meter of its own."""
    is_heat_pump: bool = False
    interval_scale: float = 1.0
    """The factor on the model's error, from the errors of recent forecasts."""
    has_fault: bool = False
    """The model does not describe the room now, as with a broken plant or an open window."""
    fixed_steps: int = 0
    """The number of steps for which a person's change stands."""
    return_step: int | None = None
    """The step at which the household comes home, if it is away; negative just after it has."""
    previous_setpoints: Floats | None = None
    """The rest of the last plan, from the first step on."""


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What a series of setpoints does. Arrays are (step,), and totals cover `PLAN_STEPS`.

    The run time, load and cost are net of the change in the heat that the building stores.
    """

    setpoints: Floats
    temperature: Floats
    run_time_hours: float
    load: float
    """kWh or, where the power is unknown, hours of run time."""
    cost: float
    discomfort: float
    """Kelvin-hours outside the comfort schedule's tolerance."""

    def drop_steps(self, step_count: int) -> Outcome:
        """Return the series without their first steps. The totals stay those of all steps."""
        return replace(
            self,
            setpoints=self.setpoints[step_count:],
            temperature=self.temperature[step_count:],
        )


@dataclass(frozen=True, kw_only=True)
class OptimizedSchedule:
    """The recommended setpoints of one mode, beside the schedule that they replace."""

    origin: int
    mode: int
    is_optimized: bool
    """False while the model is new or wrong. The schedule is then recommended as it is."""
    recommended: Outcome
    baseline: Outcome
    """The comfort schedule, had it also been followed for the last `PAST_STEPS`."""
    reasons: tuple[Reason, ...]
    """One for each step."""
    prices: Floats
    past_savings: Floats
    """(`PAST_STEPS`,): the schedule's cost in each past step, less that of the real setpoints."""

    @property
    def saving(self) -> float:
        """The expected saving over the plan."""
        return self.baseline.cost - self.recommended.cost

    def is_on_course(self, origin: int, temperature: float) -> bool:
        """Return whether the room has the `temperature` that the plan expected at `origin`."""
        step = (origin - self.origin) // STEP_SECONDS - 1
        expected = self.recommended.temperature
        return 0 <= step < len(expected) and abs(temperature - expected[step]) < ON_COURSE_KELVIN

    def advance_to(self, origin: int) -> OptimizedSchedule:
        """Return the rest of the plan, from the step that starts at the later `origin`."""
        step_count = max(origin - self.origin, 0) // STEP_SECONDS
        return replace(
            self,
            origin=origin,
            recommended=self.recommended.drop_steps(step_count),
            baseline=self.baseline.drop_steps(step_count),
            reasons=self.reasons[step_count:],
            prices=self.prices[step_count:],
        )
