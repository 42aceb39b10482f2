"""Forecast a room, under its baseline or under any plan."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import batched

import numpy as np
from numpy.typing import NDArray

from ..core.constants import HORIZON_STEPS, STEPS_PER_DAY
from ..core.forecast import Forecast
from ..core.plan import MAX_PLAN_STEPS, Plan, stack_setpoints
from ..core.time_series import replace_nan
from ..core.types import Floats, Readings, SetpointState, Site, Weather
from ..forecaster.batching import concatenate_batches, slice_batch
from ..forecaster.context import CONTEXT_STEPS, ContextWindow
from ..forecaster.features import Features, derive_features
from ..forecaster.inference import ROOM_BATCH_SIZE, run_forward_pass
from ..forecaster.network import NetworkOutput
from ..forecaster.openings.fit import OpeningModel
from ..forecaster.openings.forecast import OpeningForecaster
from ..forecaster.signals import WindowSignals
from . import horizon
from .baseline import Baseline, build_baseline, extend_baseline
from .calibration import RoomModel, calibrate_output, find_stored_modes, prepare_readings
from .full_power import estimate_full_power
from .loads import POWER, RUN_TIME, BaselineLoads, build_load, find_served_modes, postprocess_loads
from .overrides import SetpointForecast, forecast_setpoints
from .simulation import RoomTrajectory, apply_plan

ROUGH_WEATHER_ERROR_KELVIN = 1.5
"""The standard deviation of an outdoor temperature made from a daily or an old forecast."""
DEFAULT_TIME_CONSTANT_HOURS = 80.0


@dataclass(frozen=True)
class ForecastRequest:
    """The inputs of one room's forecast. The last indoor temperature must be known."""

    model: RoomModel
    readings: Readings
    weather: Weather
    site: Site


@dataclass(frozen=True)
class ForecastContext:
    """The network's output for one origin, so that plans can be simulated without inference."""

    readings: Readings
    """The context window, after `prepare_readings`."""
    site: Site
    weather: Weather
    output: NetworkOutput
    """Calibrated. `extend` lengthens only its thermal model. For loads, read `baseline`."""
    outdoor_temperature: Floats
    """(step,), with gaps filled."""
    weather_width: Floats
    """(step,): the interval half width in K that rough or missing weather adds."""
    setpoint_forecast: SetpointForecast | None
    """None in a room without setpoints."""
    loads: BaselineLoads
    baseline: Baseline
    opening_model: OpeningModel

    @classmethod
    def from_readings(
        cls, model: RoomModel, readings: Readings, weather: Weather, site: Site
    ) -> ForecastContext:
        """Build the context at the last row, whose indoor temperature must be known."""
        (context,) = build_forecast_contexts([ForecastRequest(model, readings, weather, site)])
        return context

    @property
    def step_count(self) -> int:
        return len(self.outdoor_temperature)

    @property
    def current_temperature(self) -> float:
        return float(self.readings.indoor_temperature[-1])

    @property
    def opening_forecaster(self) -> OpeningForecaster:
        return OpeningForecaster(
            self.opening_model, self.readings, self.site, self.weather, self.outdoor_temperature
        )

    def extend(self, step_count: int, weather: Weather | None = None) -> ForecastContext:
        """Return a context that covers `step_count` steps, rounded up to whole days.

        `weather` starts at the origin and defaults to the context's own. Only its steps after
        48 hours are read; where it has none, the recent daily cycle applies.
        """
        if step_count > MAX_PLAN_STEPS:
            raise ValueError(f"step_count is {step_count}, above the limit of {MAX_PLAN_STEPS}")
        if step_count <= self.step_count:
            return self
        if self.step_count > HORIZON_STEPS:
            raise ValueError(f"The context was already extended to {self.step_count} steps")
        step_count += -step_count % STEPS_PER_DAY
        weather = weather or self.weather
        outdoor = _pad_with_nan(weather.outdoor_temperature, step_count)
        outdoor[:HORIZON_STEPS] = self.outdoor_temperature
        outdoor = horizon.fill_outdoor_temperature(self.readings.outdoor_temperature, outdoor)
        thermal_model = horizon.add_structure_lag(
            self.output.thermal_model, self.current_temperature - self.outdoor_temperature
        )
        response = horizon.compute_weather_response(thermal_model, outdoor)
        thermal_model = horizon.extend_thermal_model(thermal_model, response)
        output = self.output._replace(thermal_model=thermal_model)
        return replace(
            self,
            weather=weather,
            output=output,
            outdoor_temperature=outdoor,
            weather_width=np.pad(self.weather_width, (0, step_count - HORIZON_STEPS), "edge"),
            baseline=extend_baseline(
                self.baseline, output, self.readings, self.setpoint_forecast, outdoor, response
            ),
        )

    def resolve_setpoints(self, plan: Plan) -> Floats:
        """Return the (step, mode) setpoints in °C that `plan` stands for, with NaN for off."""
        setpoints = plan.resolve_setpoints(self.baseline.setpoints)
        if self.setpoint_forecast is None:
            # An equivalent setpoint must not work against the one given for the other mode.
            is_opposed = (plan.states == SetpointState.BASELINE) & (
                plan.states[:, ::-1] == SetpointState.SETPOINT
            )
            setpoints[: len(plan)][is_opposed] = np.nan
        return setpoints

    def forecast(self, plan: Plan | None = None) -> Forecast:
        """Forecast under `plan`, or under the baseline. A longer plan extends the horizon."""
        if plan and len(plan) > self.step_count:
            return self.extend(len(plan)).forecast(plan)
        current, baseline = self.current_temperature, self.baseline.trajectory
        trajectory, setpoints = baseline, self.baseline.setpoints
        # Where the baseline is only probably off, a step that follows it keeps its load.
        is_on = np.ones(setpoints.shape, bool)
        if plan:
            setpoints = self.resolve_setpoints(plan)
            is_on &= np.isfinite(setpoints) | np.isnan(self.baseline.setpoints)
            is_on[: len(plan)] &= plan.states != SetpointState.OFF
            trajectory = apply_plan(
                self.output, baseline, self.baseline.setpoints - current, setpoints - current, is_on
            )
        trajectory = self._apply_openings(plan, trajectory, setpoints - current, is_on)

        temperature = current + trajectory.temperature.astype(float)
        widths = self.loads.interval_widths
        run_time = power = None
        if find_served_modes(self.readings).any() or np.isfinite(self.readings.run_time).any():
            run_time = build_load(trajectory.run_time, baseline.run_time, widths[RUN_TIME])
        if np.isfinite(self.readings.hvac_power).any():
            power = build_load(trajectory.power, baseline.power, widths[POWER])
        return Forecast(
            origin=self.readings.end,
            temperature=temperature,
            lower=temperature - np.hypot(trajectory.lower_width, self.weather_width),
            upper=temperature + np.hypot(trajectory.upper_width, self.weather_width),
            outdoor_temperature=self.outdoor_temperature,
            plan=Plan.from_setpoints(setpoints) if self.setpoint_forecast else plan,
            run_time=run_time,
            power=power,
            base_power=horizon.repeat_last_day(self.loads.base_power, self.step_count),
        )

    def _apply_openings(
        self,
        plan: Plan | None,
        trajectory: RoomTrajectory,
        setpoints: Floats,
        is_on: NDArray[np.bool_],
    ) -> RoomTrajectory:
        """Add the effect of windows and blinds, and the thermostat's response to it."""
        current, baseline = self.current_temperature, self.baseline.trajectory
        effect = self.opening_forecaster.predict_effect(
            plan,
            current + baseline.temperature,
            current + trajectory.temperature,
            baseline.run_time,
        )
        if effect is None:
            return trajectory
        if self.setpoint_forecast or not effect.is_free_running:
            # The model is linear, so shifting the room equals shifting its setpoints back.
            shifted = setpoints - effect.shift[:, None]
            trajectory = apply_plan(self.output, trajectory, setpoints, shifted, is_on)
        return replace(
            trajectory,
            temperature=trajectory.temperature + effect.shift,
            lower_width=effect.correct_width(trajectory.lower_width),
            upper_width=effect.correct_upper_width(trajectory.upper_width),
        )


def build_forecast_contexts(requests: Sequence[ForecastRequest]) -> list[ForecastContext]:
    """Build the contexts of several rooms.

    Each stage runs on all rooms before the next one starts, which keeps its code in the CPU's
    caches. The network takes `ROOM_BATCH_SIZE` rooms at a time, which bounds the memory in use.
    """
    rooms = [
        replace(request, readings=prepare_readings(request.readings[-CONTEXT_STEPS:]))
        for request in requests
    ]
    outputs: list[NetworkOutput] = []
    outdoor_temperatures: list[Floats] = []
    for chunk in batched(rooms, ROOM_BATCH_SIZE, strict=False):
        features, outdoor_temperature = _build_network_inputs(chunk)
        outputs.extend(_run_calibrated_network(chunk, features))
        outdoor_temperatures.extend(outdoor_temperature)
        del features
    outputs = list(map(_apply_full_power, rooms, outputs, outdoor_temperatures, strict=True))
    loads = list(map(_build_loads, rooms, outputs, strict=True))
    setpoints = list(map(_forecast_known_setpoints, rooms))
    return list(
        map(_build_context, rooms, outdoor_temperatures, outputs, loads, setpoints, strict=True)
    )


def forecast_room(
    model: RoomModel, readings: Readings, weather: Weather, site: Site, plan: Plan | None = None
) -> Forecast:
    """Forecast from the last row, whose indoor temperature must be known."""
    return ForecastContext.from_readings(model, readings, weather, site).forecast(plan)


def _build_network_inputs(requests: Sequence[ForecastRequest]) -> tuple[Features, Floats]:
    """Return the features and the (room, step) outdoor temperature of the horizon."""
    window = concatenate_batches(
        [ContextWindow.from_readings(each.readings, each.weather, each.site) for each in requests]
    )
    outdoor_temperatures = window.outdoor_temperature[:, CONTEXT_STEPS:].astype(float)
    signals = WindowSignals.from_window(window)
    del window  # The regressions set the peak memory of a refresh.
    return derive_features(signals), outdoor_temperatures


def _run_calibrated_network(
    requests: Sequence[ForecastRequest], features: Features
) -> Iterator[NetworkOutput]:
    """Run one forward pass, and yield each room's calibrated output."""
    outputs = run_forward_pass(features)
    for index, room in enumerate(requests):
        item = slice(index, index + 1)
        yield calibrate_output(
            room.model, room.readings, slice_batch(features, item), slice_batch(outputs, item)
        )


def _apply_full_power(
    request: ForecastRequest, output: NetworkOutput, outdoor_temperature: Floats
) -> NetworkOutput:
    full_power = estimate_full_power(output.thermal_model, request.readings, outdoor_temperature)
    return output._replace(thermal_model=output.thermal_model._replace(full_power=full_power))


def _build_loads(request: ForecastRequest, output: NetworkOutput) -> BaselineLoads:
    model, readings = request.model, request.readings
    stored_power_kw = np.where(find_stored_modes(model, readings), model.full_power, np.nan)
    return postprocess_loads(
        output, readings, model.load_scale_factor, model.load_interval_scale, stored_power_kw
    )


def _forecast_known_setpoints(request: ForecastRequest) -> SetpointForecast | None:
    has_setpoints = np.isfinite(stack_setpoints(request.readings)).any()
    return forecast_setpoints(request.readings, request.site) if has_setpoints else None


def _build_context(
    request: ForecastRequest,
    outdoor_temperature: Floats,
    output: NetworkOutput,
    loads: BaselineLoads,
    setpoint_forecast: SetpointForecast | None,
) -> ForecastContext:
    model, readings, site = request.model, request.readings, request.site
    return ForecastContext(
        readings=readings,
        site=site,
        weather=request.weather,
        output=output,
        outdoor_temperature=outdoor_temperature,
        weather_width=_compute_weather_width(model, request.weather),
        setpoint_forecast=setpoint_forecast,
        loads=loads,
        opening_model=model.openings,
        baseline=build_baseline(output, loads, readings, site, setpoint_forecast),
    )


def _pad_with_nan(series: Floats, step_count: int) -> Floats:
    """Cut or pad `series` to `step_count`."""
    return np.concatenate([series[:step_count], np.full(max(step_count - len(series), 0), np.nan)])


def _compute_weather_width(model: RoomModel, weather: Weather) -> Floats:
    """Propagate the error of rough or missing weather through the room's time constant."""
    is_missing = np.isnan(_pad_with_nan(weather.outdoor_temperature, HORIZON_STEPS))
    error = np.where(
        is_missing, horizon.WEATHER_ERROR_KELVIN, ROUGH_WEATHER_ERROR_KELVIN * weather.rough
    )
    hours = float(replace_nan(model.time_constant, DEFAULT_TIME_CONSTANT_HOURS))
    return horizon.Z_80 * horizon.apply_lag(error, hours)
