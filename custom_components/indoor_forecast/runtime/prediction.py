"""A zone's forecast, with the inputs that what-if questions need."""

from dataclasses import dataclass

from ..model.core.forecast import Forecast
from ..model.core.plan import Plan
from ..model.core.types import Readings, Site, Weather
from ..model.forecasting.calibration import RoomModel
from ..model.forecasting.evaluation import Score
from ..model.forecasting.pipeline import ForecastContext
from ..model.forecasting.schedule import SetpointStep
from ..model.planning.preheat import Preheat, plan_preheat


@dataclass(frozen=True, kw_only=True)
class Prediction:
    """The model's inputs and outputs at one origin. Call its methods in the executor."""

    model: RoomModel
    site: Site
    readings: Readings
    """The last weeks, with the current states in the last step."""
    weather: Weather
    context: ForecastContext
    plan: Plan | None
    """The setpoints that are known ahead, if any are."""
    interval_scale: float
    """The factor on the prediction interval, from the errors of recent live forecasts."""
    built_in_forecast: Forecast
    """The built-in model's forecast under `plan`: the baseline of every what-if."""
    forecast: Forecast
    """The forecast that is shown, which an imported model may have corrected."""
    score: Score | None

    def simulate(self, plan: Plan | None, weather: Weather | None = None) -> Forecast:
        """Forecast under another plan, or other weather."""
        context = self.context
        if weather:
            context = ForecastContext.from_readings(self.model, self.readings, weather, self.site)
        return context.forecast(plan).scale_interval(self.interval_scale)

    def plan_preheat(self, target: SetpointStep) -> Preheat:
        """Find the latest start that reaches `target` in time."""
        return plan_preheat(self.context, self.plan, target, self.interval_scale)
