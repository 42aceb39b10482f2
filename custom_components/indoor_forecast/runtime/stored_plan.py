"""A zone's latest plan, and the rules by which it becomes obsolete."""

from dataclasses import dataclass

import numpy as np

from ..model.core.constants import HOUR_SECONDS, STEP_SECONDS
from ..model.core.types import Floats
from ..model.forecasting.pipeline import ForecastContext
from ..model.planning.control_state import ControlState
from ..model.planning.optimizer.request import PAST_STEPS, PLAN_STEPS
from .recommendation import Recommendation

_FOLLOWED_PERIOD_SECONDS = HOUR_SECONDS
_UNFOLLOWED_PERIOD_SECONDS = 3 * HOUR_SECONDS
"""With the above, the period of the searches while the inputs stay the same."""
_PRICE_TOLERANCE = 0.05
"""The relative change of a price that makes a plan obsolete."""


@dataclass(frozen=True)
class StoredPlan:
    """A recommendation with the inputs from which it was planned at `origin`."""

    recommendation: Recommendation
    state: ControlState
    origin: int
    conditions: tuple[object, ...]
    """Every input other than the prices whose change needs a new search."""
    prices: Floats

    def is_valid(
        self,
        context: ForecastContext,
        conditions: tuple[object, ...],
        prices: Floats,
        *,
        is_followed: bool,
    ) -> bool:
        """Return whether the plan still stands at the origin of `context`."""
        origin, result = context.readings.end, self.recommendation.result
        period = _FOLLOWED_PERIOD_SECONDS if is_followed else _UNFOLLOWED_PERIOD_SECONDS
        step_count = (origin - self.origin) // STEP_SECONDS
        if origin // period != self.origin // period or step_count < 0:
            return False
        planned_prices = self.prices[PAST_STEPS + step_count :][:PLAN_STEPS]
        price_changes = np.abs(prices[PAST_STEPS:][:PLAN_STEPS] - planned_prices)
        if (price_changes > _PRICE_TOLERANCE * np.abs(planned_prices)).any():
            return False
        if conditions != self.conditions:
            return False
        # Applying a recommendation causes a refresh in its step, which must not cause a search.
        if result and result.is_optimized and is_followed and step_count > 0:
            return result.is_on_course(origin, context.current_temperature)
        return True
