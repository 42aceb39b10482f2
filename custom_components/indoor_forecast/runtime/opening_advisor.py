"""A room's advice on its windows and blinds, kept from one refresh to the next."""

from collections.abc import Iterable, Mapping

from homeassistant.core import HomeAssistant

from ..const import CONF_BLINDS, CONF_WINDOWS
from ..helpers.executor import async_add_batched_job
from ..model.comfort import ComfortAssessment
from ..model.forecaster.openings.inputs import BLINDS, WINDOW, stack_openings
from ..model.planning.opening_advice import Advice, AdviceRequest, advise_openings
from ..sources.roles import Source
from ..sources.weather import WET_CONDITIONS
from .prediction import Prediction

_OPENINGS = {CONF_WINDOWS: WINDOW, CONF_BLINDS: BLINDS}


class OpeningAdvisor:
    """Advises on the openings among `sources`."""

    def __init__(self, hass: HomeAssistant, sources: Iterable[Source], weather_id: str) -> None:
        self._hass, self._weather_id = hass, weather_id
        roles = {source.role for source in sources}
        self.advice: Mapping[int, Advice] = {
            opening: Advice() for role, opening in _OPENINGS.items() if role in roles
        }
        self._has_updated = False

    async def async_update(self, prediction: Prediction, assessment: ComfortAssessment) -> None:
        """Advise from the forecast of `prediction`."""
        if not self.advice:
            return
        previous = self.advice
        if not self._has_updated:
            # After a restart, an opening that is in use stands for advice that was active.
            (states,) = stack_openings(prediction.readings[-1:])
            previous = {opening: Advice(bool(states[opening] > 0.5)) for opening in previous}
        weather = self._hass.states.get(self._weather_id)
        request = AdviceRequest(
            context=prediction.context,
            plan=prediction.plan,
            forecast=prediction.built_in_forecast,
            # Step 0 of an assessment is the present.
            comfort_lower=assessment.lower[1:],
            comfort_upper=assessment.upper[1:],
            is_raining=weather is not None and weather.state in WET_CONDITIONS,
            previous=previous,
        )
        self.advice = await async_add_batched_job(self._hass, advise_openings, request)
        self._has_updated = True
