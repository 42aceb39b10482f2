"""Plan a zone's setpoints, and account for what following them has saved."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback

from ..config.settings import ZoneConfig
from ..helpers.clock import get_timestamp
from ..model.core.constants import STEP_SECONDS
from ..model.core.plan import COOL, HEAT, Plan, get_observed_setpoints
from ..model.core.types import Floats, Readings
from ..model.planning.comfort_schedule import ComfortSchedule
from ..model.planning.control_state import ControlState
from ..model.planning.optimizer.planner import optimize_schedule
from ..model.planning.optimizer.request import (
    PAST_STEPS,
    PLAN_STEPS,
    OptimizedSchedule,
    OptimizerRequest,
    Reason,
)
from ..sources.prices import HeatSource
from ..sources.schedule import WeeklySchedule
from ..storage.codecs import decode_control_state, encode_control_state
from ..storage.room_store import RoomStore
from . import optimizer_inputs as inputs
from .batch import PredictionResult
from .periods import find_covered_times
from .prediction import Prediction
from .recommendation import Recommendation
from .setpoint_monitor import SetpointMonitor
from .shared_inputs import SharedInputs
from .stored_plan import StoredPlan
from .tariff import Tariff
from .thermostat_settings import read_limits, read_target_offset

_FOLLOWED_KELVIN = 0.6
"""A step counts as followed if the thermostat was this near the recommendation."""


class ScheduleOptimizer:
    """Recommends setpoints. It never sets a thermostat."""

    def __init__(
        self, hass: HomeAssistant, store: RoomStore, config: ZoneConfig, shared: SharedInputs
    ) -> None:
        self._hass, self._store, self._config, self._shared = hass, store, config, shared
        self.monitor = SetpointMonitor(hass, config.thermostats, lambda: shared.site)
        self._saved_state: ControlState | None = None
        self._stored_plan: StoredPlan | None = None
        self._recommendation: Recommendation | None = None
        """That of `_stored_plan`, advanced to the current step."""

    async def async_load(self) -> None:
        """Read the comfort schedule, the total saving and who controlled the thermostat."""
        if state := await self._store.async_read("control", decode_control_state):
            self.monitor.restore(state)

    async def async_save(self) -> None:
        """Write what `async_load` reads, if it has changed."""
        state = self.monitor.state
        if state.schedule and state is not self._saved_state:
            self._saved_state = state
            await self._store.async_save("control", encode_control_state(state, state.schedule))

    @callback
    def async_listen(self, on_change: Callable[[], None]) -> CALLBACK_TYPE:
        """Call `on_change` when the control of the thermostat changes hands."""

        @callback
        def handle_change(is_raised_by_person: bool) -> None:
            on_change()
            self._hass.async_create_task(self.async_save())
            if is_raised_by_person:
                self._hass.async_create_task(self._shared.absence.async_end_absence())

        return self.monitor.async_listen(handle_change)

    def mask_columns(self, columns: dict[str, Floats], end: int) -> None:
        """Mark followed and away rows of the measured `columns`, so that no habit is learned."""
        times = end + STEP_SECONDS * np.arange(1 - len(columns["automated"]), 1)
        is_away = find_covered_times(self._shared.absence.periods, times)
        is_followed = find_covered_times(self.monitor.state.followed_periods, times)
        columns["automated"] = np.where(is_away | is_followed, 1.0, columns["automated"])
        columns["occupied"] = np.where(is_away, np.nan, columns["occupied"])

    def publish_recommendation(self) -> Recommendation | None:
        """Return the recommendation for this moment, which the monitor then expects to see."""
        state, planned, recommendation = self.monitor.state, self._stored_plan, self._recommendation
        if not (planned and recommendation):
            return None
        is_held = get_timestamp() < state.manual_until
        if _get_hold(state) != _get_hold(planned.state):
            # Until the next plan, the thermostat is left as it is.
            setpoints = state.manual if is_held else self.monitor.current_setpoints
            recommendation = replace(recommendation, setpoints=setpoints, reason=Reason.SCHEDULE)
        recommendation = replace(
            recommendation,
            is_followed=self.monitor.is_followed,
            manual_until=state.manual_until if is_held else None,
            program_step_time=state.program_step_time,
            total_saving=state.total_saving,
        )
        self.monitor.record_recommendation(recommendation.setpoints)
        return recommendation

    async def async_update(
        self, result: PredictionResult, tariff: Tariff, *, has_setpoints: bool, has_fault: bool
    ) -> PredictionResult:
        """Plan for a new prediction. Return it under the plan, if an automation follows that."""
        prediction, previous = result.prediction, self._stored_plan
        if prediction:
            self._record_usage(prediction)
        if not (prediction and has_setpoints):
            self._stored_plan = self._recommendation = None
            return result
        self._stored_plan = await self._async_plan(
            prediction, result.schedule, tariff, has_fault=has_fault
        )
        planned = self._stored_plan.recommendation
        recommendation = self._recommendation = planned.advance_to(prediction.readings.end)
        if previous:
            self._add_saving(previous.recommendation, planned, prediction.readings)
        if not (recommendation.result and self.monitor.is_followed):
            return result
        plan = recommendation.plan
        unscaled = await self._hass.async_add_executor_job(prediction.context.forecast, plan)
        forecast = unscaled.scale_interval(prediction.interval_scale)
        prediction = replace(prediction, plan=plan, built_in_forecast=forecast, forecast=forecast)
        self._record_usage(prediction)
        return replace(result, prediction=prediction, unscaled_forecast=unscaled)

    def apply_comfort_plan(self, prediction: Prediction) -> Prediction:
        """Return `prediction` with the household's own setpoints in place of recommended ones."""
        if self._recommendation and self.monitor.state.followed_periods:
            return replace(prediction, plan=self._recommendation.comfort_plan)
        return prediction

    def _record_usage(self, prediction: Prediction) -> None:
        run_time = prediction.built_in_forecast.run_time
        planned = run_time.total if run_time else np.empty(0)
        self._shared.plant.record_usage(self._config, prediction.readings, planned)

    async def _async_plan(
        self,
        prediction: Prediction,
        helper: WeeklySchedule | None,
        tariff: Tariff,
        *,
        has_fault: bool,
    ) -> StoredPlan:
        hass, config, shared = self._hass, self._config, self._shared
        context, readings, previous = (
            prediction.context,
            prediction.context.readings,
            self._stored_plan,
        )
        state, origin, return_time = self.monitor.state, readings.end, shared.absence.return_time
        prices = inputs.build_prices(tariff, origin)
        has_fault = has_fault or bool(readings.window_open[-1] > 0)
        modes_off = np.isnan(readings.heat_setpoint[-1]), np.isnan(readings.cool_setpoint[-1])
        conditions = (
            _get_hold(state),
            return_time,
            modes_off,
            helper,
            has_fault,
            shared.plant.is_ready,
        )
        is_followed = self.monitor.is_followed
        if previous and previous.is_valid(context, conditions, prices, is_followed=is_followed):
            return previous

        limits = read_limits(hass, config.thermostats)
        last_result = previous.recommendation.result if previous else None
        last_result = last_result and last_result.advance_to(origin)

        def plan() -> tuple[ComfortSchedule, OptimizerRequest, OptimizedSchedule | None]:
            schedule = inputs.infer_comfort_schedule(state.schedule, context, helper)
            share = shared.plant.compute_share(config, origin)
            request = OptimizerRequest(
                context=context,
                schedule=inputs.build_scheduled_setpoints(schedule, state, context),
                prices=prices,
                limits=limits,
                max_boost=inputs.build_max_boost(config, context),
                capacity_share=share.capacity_share,
                full_power_kw=share.full_power_kw,
                is_heat_pump=tariff.heat_source is HeatSource.HEAT_PUMP,
                interval_scale=prediction.interval_scale,
                has_fault=has_fault,
                fixed_steps=inputs.count_fixed_steps(state, origin),
                return_step=(return_time - origin) // STEP_SECONDS if return_time else None,
                previous_setpoints=last_result.recommended.setpoints if last_result else None,
            )
            return schedule, request, optimize_schedule(request)

        schedule, request, result = await hass.async_add_executor_job(plan)
        if self.monitor.state.schedule is state.schedule:
            self.monitor.state = replace(self.monitor.state, schedule=schedule)
        recommendation = self._build_recommendation(schedule, request, result, tariff)
        return StoredPlan(recommendation, state, origin, conditions, prices)

    def _build_recommendation(
        self,
        schedule: ComfortSchedule,
        request: OptimizerRequest,
        result: OptimizedSchedule | None,
        tariff: Tariff,
    ) -> Recommendation:
        mode = result.mode if result else HEAT
        offset = read_target_offset(self._hass, self._config.thermostats, mode)
        scheduled = request.schedule[PAST_STEPS:]
        setpoints = scheduled.copy()
        if result:
            setpoints[:PLAN_STEPS, mode] = result.recommended.setpoints
        if offset:
            # The two setpoints lie on either side of the device's single target.
            setpoints[:, 1 - mode] = setpoints[:, mode] + 2 * offset
        has_meter = np.isfinite(request.context.readings.hvac_power).any()
        return Recommendation(
            setpoints=setpoints[0],
            mode=mode,
            reason=result.reasons[0] if result else Reason.SCHEDULE,
            target_offset=offset,
            result=result,
            plan=Plan.from_setpoints(setpoints),
            comfort_plan=Plan.from_setpoints(scheduled),
            week=schedule.week,
            is_followed=False,
            manual_until=None,
            has_power=bool(has_meter or request.full_power_kw),
            currency=(tariff.cooling if mode == COOL else tariff.heating).currency,
            total_saving=0.0,
        )

    def _add_saving(
        self, before: Recommendation, after: Recommendation, readings: Readings
    ) -> None:
        """Add the saving of the steps between two plans in which the first one was followed."""
        if not (before.result and after.result) or after.saving is None:
            return
        step_count = (after.result.origin - before.result.origin) // STEP_SECONDS
        if not 0 < step_count < min(PLAN_STEPS, len(readings)):
            return
        observed = get_observed_setpoints(readings, np.array([step_count]), step_count)
        deviation = observed[:, 0, after.mode] - before.plan.setpoints[:step_count, after.mode]
        saving = after.result.past_savings[-step_count:] @ (np.abs(deviation) < _FOLLOWED_KELVIN)
        state = self.monitor.state
        self.monitor.state = replace(state, total_saving=state.total_saving + float(saving))


def _get_hold(state: ControlState) -> tuple[int, bytes]:
    """Return a value that changes with a person's setpoints, and with their duration."""
    return state.manual_until, state.manual.tobytes()
