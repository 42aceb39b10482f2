"""The optimizer's part of `RoomData`."""

from dataclasses import dataclass, replace
from math import isclose, isnan

import numpy as np

from ..model.core.constants import STEP_SECONDS, STEPS_PER_DAY
from ..model.core.plan import Plan
from ..model.core.types import Floats
from ..model.planning.optimizer.request import OptimizedSchedule, Reason


@dataclass(frozen=True, kw_only=True)
class Recommendation:
    """What a zone's thermostats should be set to. Setpoints are in °C, with NaN for off."""

    setpoints: Floats
    """(mode,): for this moment."""
    mode: int
    """The mode that is optimized. The other one keeps its schedule."""
    reason: Reason
    target_offset: float
    """Kelvin from a setpoint of `mode` to the target of a device that has one for both modes."""
    result: OptimizedSchedule | None
    """None while the thermostats are off."""
    plan: Plan
    """The recommended setpoints, followed by the comfort schedule."""
    comfort_plan: Plan
    week: Floats
    """(step since Monday 00:00, mode): the comfort schedule."""
    is_followed: bool
    manual_until: int | None
    """The end of a person's change."""
    program_step_time: int | None = None
    """When the thermostat's own program last replaced a recommendation."""
    has_power: bool
    """Whether the loads in `result` are in kWh."""
    currency: str | None
    """None if there is no price."""
    total_saving: float

    @property
    def target(self) -> float | None:
        """The value for the thermostat; None while it is off."""
        setpoint = float(self.setpoints[self.mode])
        return None if isnan(setpoint) else setpoint + self.target_offset

    @property
    def saving(self) -> float | None:
        """The money that the plan is expected to save; None without a price or a power."""
        if not (self.has_power and self.currency):
            return None
        return self.result.saving if self.result else 0.0

    @property
    def saving_percent(self) -> float | None:
        """The same in percent of the schedule's cost or, without a price, of its load."""
        if not self.result or self.result.baseline.cost <= 0:
            return None
        return 100 * self.result.saving / self.result.baseline.cost

    def advance_to(self, origin: int) -> Recommendation:
        """Return the recommendation of the same plan for a step less than a day later."""
        if not self.result or origin == self.result.origin:
            return self
        step_count = (origin - self.result.origin) // STEP_SECONDS
        result = self.result.advance_to(origin)

        def shift_plan(plan: Plan) -> Plan:
            next_day = self.comfort_plan.setpoints[-STEPS_PER_DAY:][:step_count]
            return Plan.from_setpoints(np.concatenate([plan.setpoints[step_count:], next_day]))

        plan = shift_plan(self.plan)
        return replace(
            self,
            setpoints=plan.setpoints[0],
            reason=result.reasons[0],
            result=result,
            plan=plan,
            comfort_plan=shift_plan(self.comfort_plan),
        )

    def find_next_change(self) -> tuple[int, float] | None:
        """Return the time and the target of the next change within the optimized steps."""
        if not self.result:
            return None
        current, *upcoming = self.result.recommended.setpoints.tolist()
        for step, setpoint in enumerate(upcoming, 1):
            stays_off = isnan(setpoint) and isnan(current)
            if not (stays_off or isclose(setpoint, current, rel_tol=1e-5)):
                return self.result.origin + step * STEP_SECONDS, setpoint + self.target_offset
        return None
