"""The baseline: a room's future if the household behaves as expected."""

from dataclasses import dataclass

import numpy as np

from ..core.constants import HORIZON_STEPS, STEPS_PER_DAY
from ..core.plan import HEAT, Plan, stack_setpoints
from ..core.types import Floats, Readings, Site
from ..forecaster.network import NetworkOutput
from ..forecaster.thermal_model import compute_reference_setpoints
from .horizon import apply_lag, compute_interval_growth, repeat_last_day
from .loads import BaselineLoads, find_served_modes
from .overrides import SetpointForecast
from .schedule import is_history_unrepresentative
from .simulation import (
    RoomTrajectory,
    apply_plan,
    average_trajectories,
    interpolate_trajectories,
    simulate_trajectories,
)
from .time_constant import MAX_PASSIVE_LIFT_KELVIN

MIN_REGULATED_DUTY = 0.05
"""The mean duty from which a plant that shows no setpoint is taken to hold a temperature."""
REVERSION_HOURS = 72.0
"""The time constant with which that temperature returns to its mean of the last two weeks."""
TRANSITION_HOURS = 1.0
"""The time constant with which the network's forecast enters after an override."""


@dataclass(frozen=True)
class Baseline:
    """A trajectory, and the setpoints that lead to it."""

    trajectory: RoomTrajectory
    setpoints: Floats
    """(step, mode) in °C, NaN for off. In a room without setpoints, equivalent ones."""


def build_baseline(
    output: NetworkOutput,
    loads: BaselineLoads,
    readings: Readings,
    site: Site,
    setpoint_forecast: SetpointForecast | None,
) -> Baseline:
    """Take the network's forecast, unless the history misleads it about the setpoints."""
    current = readings.indoor_temperature[-1]
    trajectory = RoomTrajectory(
        output.temperature[:, 0],
        output.lower_width[:, 0],
        output.upper_width[:, 0],
        loads.run_time,
        loads.power,
    )
    if setpoint_forecast is None:
        is_served = find_served_modes(readings)
        equivalent = current + compute_reference_setpoints(output.thermal_model)[:, 0]
        return Baseline(trajectory, np.where(is_served | ~is_served.any(), equivalent, np.nan))

    if setpoint_forecast.is_override:
        trajectory = _forecast_override(output, trajectory, setpoint_forecast, current)
        return Baseline(trajectory, setpoint_forecast.get_plan().setpoints)

    is_on = (output.on_logits[:, 0] > 0) & np.isfinite(stack_setpoints(readings)).any(axis=0)
    rows = np.where(is_on, (current + output.setpoints[:, 0].astype(float)).round(1), np.nan)
    predicted = Plan.from_reading_rows(readings, rows).setpoints
    if is_history_unrepresentative(readings, site):
        expected = setpoint_forecast.get_plan().setpoints
        trajectory = apply_plan(
            output, trajectory, predicted - current, expected - current, ~np.isnan(expected)
        )
        return Baseline(trajectory, expected)
    return Baseline(trajectory, predicted)


def _forecast_override(
    output: NetworkOutput,
    network_trajectory: RoomTrajectory,
    setpoint_forecast: SetpointForecast,
    current_temperature: float,
) -> RoomTrajectory:
    """Simulate each possible end of the override.

    After an irregular override, the schedule may not resume. The network has seen what followed
    the earlier ones, so from the earliest end on it has the same weight as the simulation.
    """
    plans = setpoint_forecast.get_possible_plans()
    setpoints = [plan.setpoints - current_temperature for plan in plans]
    simulated = average_trajectories(simulate_trajectories(output, *setpoints))
    if not setpoint_forecast.is_irregular:
        return simulated
    may_have_ended = np.arange(HORIZON_STEPS) >= min(setpoint_forecast.possible_hold_steps)
    return interpolate_trajectories(
        simulated,
        average_trajectories([simulated, network_trajectory]),
        apply_lag(may_have_ended.astype(float), TRANSITION_HOURS),
    )


def extend_baseline(
    baseline: Baseline,
    output: NetworkOutput,
    readings: Readings,
    setpoint_forecast: SetpointForecast | None,
    outdoor_temperature: Floats,
    weather_response: Floats,
) -> Baseline:
    """Continue `baseline` by simulation on `output`, whose thermal model has been extended."""
    model, current = output.thermal_model, readings.indoor_temperature[-1]
    known, step_count = baseline.trajectory, len(weather_response)
    is_regulated = model.duty[:, 0].mean(axis=0) > MIN_REGULATED_DUTY
    lift = current - outdoor_temperature[:HORIZON_STEPS].mean()
    is_regulated[HEAT] |= lift > MAX_PASSIVE_LIFT_KELVIN
    if setpoint_forecast:
        setpoints = setpoint_forecast.get_plan(step_count).setpoints
    else:
        shift = _compute_reversion(known, readings, step_count) - weather_response
        setpoints = (
            current + compute_reference_setpoints(model)[:, 0] + shift[:, None] * is_regulated
        )
        setpoints[:, np.isnan(baseline.setpoints[-1])] = np.nan
    setpoints[:HORIZON_STEPS] = baseline.setpoints

    # The model is linear, so raising the setpoints by the weather's effect removes that effect.
    relative = setpoints - current
    simulated, raised = simulate_trajectories(
        output, relative, relative + weather_response[:, None]
    )
    temperature = simulated.temperature
    if (is_regulated & np.isfinite(setpoints[-STEPS_PER_DAY:])).any():
        # In a heated or cooled room the weather changes the load, but hardly the temperature.
        temperature = raised.temperature - weather_response

    def add_residual(simulated_series: Floats, known_series: Floats) -> Floats:
        residual = known_series - simulated_series[:HORIZON_STEPS]
        return np.asarray(simulated_series + repeat_last_day(residual, step_count))

    def extend_width(known_width: Floats) -> Floats:
        width = repeat_last_day(known_width, step_count) * compute_interval_growth(step_count)
        return np.concatenate(
            [known_width, np.maximum(width, simulated.upper_width)[HORIZON_STEPS:]]
        )

    is_on = ~np.isnan(setpoints)
    is_on[:HORIZON_STEPS] = True
    trajectory = RoomTrajectory(
        add_residual(temperature, known.temperature),
        extend_width(known.lower_width),
        extend_width(known.upper_width),
        np.clip(add_residual(simulated.run_time, known.run_time), 0, 1) * is_on,
        np.maximum(add_residual(simulated.power, known.power), 0) * is_on,
    )
    return Baseline(trajectory, setpoints)


def _compute_reversion(trajectory: RoomTrajectory, readings: Readings, step_count: int) -> Floats:
    """Return the (step,) shift in K from the last forecast day towards the recent mean."""
    indoor = readings.indoor_temperature
    last_day_mean = indoor[-1] + trajectory.temperature[-STEPS_PER_DAY:].mean()
    distance = np.nanmean(indoor[-14 * STEPS_PER_DAY :]) - last_day_mean
    return apply_lag(distance * (np.arange(step_count) >= HORIZON_STEPS), REVERSION_HOURS)
