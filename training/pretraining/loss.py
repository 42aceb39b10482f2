"""The pretraining losses. Each error is relative to that of a naive forecast of the same room."""

import jax
import jax.numpy as jnp

from indoor_forecast_model.core.constants import HORIZON_STEPS, STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.forecaster.features import Features
from indoor_forecast_model.forecaster.layers import ParameterGetter
from indoor_forecast_model.forecaster.network import NetworkOutput, run_network
from indoor_forecast_model.forecaster.thermal_model import Tensor, Trajectory, simulate_closed_loop

from .dataset import ACTUAL_PLAN, RANDOM_PLAN, Targets

LOSS_WEIGHTS = {
    "temperature": 1.0,
    "interval": 1.0,
    "hourly_load": 0.5,
    "daily_load": 0.3,
    "load_interval": 0.1,
    "load_split": 0.03,
    "setpoint": 0.05,
    "predicted_plan": 0.1,
    "actual_plan": 0.3,
    "random_plan": 0.35,
    "plan_effect": 0.35,
    "plan_interval": 0.2,
    "plan_load": 0.15,
    "duty": 0.3,
}

# Most decisions depend on the first hours, and few on the second day.
_STEPS = jnp.arange(HORIZON_STEPS)
_LEAD_WEIGHTS = jnp.where(
    _STEPS < STEPS_PER_DAY, 1 + 2.5 * jnp.exp(-_STEPS / (3 * STEPS_PER_HOUR)), 0.3
)
_LEAD_WEIGHTS /= _LEAD_WEIGHTS.mean()

# The simulation adds the plan that the network predicts to the two of `Targets`.
_PREDICTED_PLAN = 2
_TARGET_PLANS = slice(_PREDICTED_PLAN)
_THERMOSTAT_FRACTION = 0.6
"""The approximate fraction of simulated rooms that report setpoints."""

type Losses = dict[str, Tensor]


def _average_over_leads(errors: Tensor) -> Tensor:
    """Return the lead-weighted mean of (step, ...)."""
    return (jnp.moveaxis(errors, 0, -1) * _LEAD_WEIGHTS).mean()


def _average_within_hours(series: Tensor) -> Tensor:
    """Replace each step of (step, ...) by the mean of its hour."""
    hourly = series.reshape(-1, STEPS_PER_HOUR, *series.shape[1:]).mean(axis=1)
    return hourly.repeat(STEPS_PER_HOUR, axis=0)


def _compute_pinball_loss(residuals: Tensor, lower_width: Tensor, upper_width: Tensor) -> Tensor:
    """Sum the losses of the 10% and 90% quantiles, with no gradient to the median."""
    residuals = jax.lax.stop_gradient(residuals)
    exceedance = jax.nn.relu(-lower_width - residuals) + jax.nn.relu(residuals - upper_width)
    return 0.1 * (lower_width + upper_width) + exceedance


def compute_pseudo_huber_loss(residuals: Tensor) -> Tensor:
    """Square small residuals, so that a load is a mean, and keep outliers from dominating."""
    return 32 * (jnp.sqrt(1 + residuals**2 / 16) - 1)


def _compute_temperature_losses(output: NetworkOutput, targets: Targets) -> Losses:
    # An error counts for more where uncertainty is low, as in a geometric mean over rooms.
    widths = jax.lax.stop_gradient(output.lower_width + output.upper_width)
    uncertainty = widths[:STEPS_PER_DAY].mean(axis=0) / 2
    scale = jnp.sqrt(targets.scale * jnp.clip(uncertainty, targets.scale / 4, 2 * targets.scale))
    residuals = (targets.temperature[:, ACTUAL_PLAN] - output.temperature) / scale
    pinball = _compute_pinball_loss(
        residuals, output.lower_width / scale, output.upper_width / scale
    )
    return {
        "temperature": _average_over_leads(jnp.abs(residuals)),
        "interval": _average_over_leads(pinball),
    }


def _compute_load_losses(output: NetworkOutput, targets: Targets) -> Losses:
    weights = targets.has_load / targets.has_load.mean()  # (batch, run time | power)
    base_residuals = (targets.base_power - output.base_power)[..., None]
    components = [
        targets.run_time[:, ACTUAL_PLAN] - output.run_time,
        jnp.concatenate([targets.power[:, ACTUAL_PLAN] - output.hvac_power, base_residuals], -1),
    ]
    totals, split_loss = [], 0
    for kind, component in enumerate(components):
        residuals = _average_within_hours(component) / targets.load_scale[:, kind, None]
        totals.append(residuals.sum(axis=-1))
        split_loss += compute_pseudo_huber_loss(residuals).sum(axis=-1) * weights[:, kind]

    hourly = jnp.stack(totals, axis=-1)
    daily = hourly[:STEPS_PER_DAY].mean(axis=0)
    widths = output.daily_load_interval / targets.load_scale[..., None]
    pinball = _compute_pinball_loss(daily, widths[..., 0], widths[..., 1])
    return {
        "hourly_load": _average_over_leads(compute_pseudo_huber_loss(hourly) * weights),
        "daily_load": ((jnp.abs(daily) + compute_pseudo_huber_loss(daily)) * weights).mean(),
        "load_interval": (pinball * weights).mean(),
        "load_split": _average_over_leads(split_loss),
    }


def _compute_setpoint_losses(output: NetworkOutput, targets: Targets) -> Losses:
    is_on = targets.is_on[:, ACTUAL_PLAN]
    errors = is_on * jnp.abs(output.setpoints - targets.setpoints[:, ACTUAL_PLAN])
    cross_entropy = jax.nn.softplus(jnp.where(is_on, -output.on_logits, output.on_logits))
    losses = (errors + cross_entropy) * targets.has_thermostat[:, None]
    return {"setpoint": 2 * _average_over_leads(losses)}


def _compute_plan_weights(targets: Targets) -> Tensor:
    """Return (step, plan, batch). A room without setpoints counts only while all is off."""
    has_been_on = jnp.cumsum(targets.is_on[:, RANDOM_PLAN].any(axis=-1), axis=0) > 0
    has_thermostat = jnp.broadcast_to(targets.has_thermostat, has_been_on.shape)
    masks = [has_thermostat, has_thermostat | ~has_been_on, has_thermostat]
    return jnp.stack(masks, axis=1) / _THERMOSTAT_FRACTION


def _compute_plan_losses(trajectory: Trajectory, targets: Targets, weights: Tensor) -> Losses:
    scale = (targets.scale + 0.5) / 1.5
    expected = targets.temperature[:, [ACTUAL_PLAN, RANDOM_PLAN, ACTUAL_PLAN]]
    residuals = (expected - trajectory.temperature) / scale
    errors = weights * jnp.abs(residuals)
    effect_errors = jnp.abs(residuals[:, RANDOM_PLAN] - residuals[:, ACTUAL_PLAN])
    half_width = trajectory.half_width / scale
    pinball = weights * _compute_pinball_loss(residuals, half_width, half_width)
    return {
        "actual_plan": _average_over_leads(errors[:, ACTUAL_PLAN]),
        "random_plan": _average_over_leads(errors[:, RANDOM_PLAN]),
        "predicted_plan": _average_over_leads(errors[:, _PREDICTED_PLAN]),
        "plan_effect": _average_over_leads(weights[:, ACTUAL_PLAN] * effect_errors),
        "plan_interval": _average_over_leads(pinball[:, _TARGET_PLANS]),
    }


def _compute_plan_load_loss(trajectory: Trajectory, targets: Targets) -> Tensor:
    run_time = (targets.run_time - trajectory.run_time[:, _TARGET_PLANS]).sum(axis=-1)
    power = (targets.power - trajectory.power[:, _TARGET_PLANS]).sum(axis=-1)
    hourly = _average_within_hours(jnp.stack([run_time, power], axis=-1)) / targets.load_scale
    hourly *= targets.has_load & targets.has_thermostat[:, None]
    daily = hourly[:STEPS_PER_DAY].mean(axis=0)
    effect_error = jnp.abs(daily[RANDOM_PLAN] - daily[ACTUAL_PLAN]).mean()
    return 4 * (_average_over_leads(jnp.abs(hourly)) + jnp.abs(daily).mean() + 2 * effect_error)


def _compute_duty_loss(
    output: NetworkOutput, trajectory: Trajectory, targets: Targets, weights: Tensor
) -> Tensor:
    reference = _average_within_hours(targets.duty[:, ACTUAL_PLAN]) - output.thermal_model.duty
    simulated = _average_within_hours(targets.duty - trajectory.duty[:, _TARGET_PLANS])
    simulated_errors = weights[:, _TARGET_PLANS, :, None] * jnp.abs(simulated)
    return _average_over_leads(jnp.abs(reference)) + _average_over_leads(simulated_errors)


def compute_losses(get_parameter: ParameterGetter, features: Features, targets: Targets) -> Losses:
    """Run the network and the thermal model, and return each loss of `LOSS_WEIGHTS`."""
    output = run_network(jnp, get_parameter, features)
    setpoints = jnp.concatenate([targets.setpoints, output.setpoints[:, None]], axis=1)
    is_on = jnp.concatenate([targets.is_on, output.on_logits[:, None] > 0], axis=1)
    trajectory = simulate_closed_loop(jnp, jax.lax.scan, output.thermal_model, setpoints, is_on)
    plan_weights = _compute_plan_weights(targets)
    return {
        **_compute_temperature_losses(output, targets),
        **_compute_load_losses(output, targets),
        **_compute_setpoint_losses(output, targets),
        **_compute_plan_losses(trajectory, targets, plan_weights),
        "plan_load": _compute_plan_load_loss(trajectory, targets),
        "duty": _compute_duty_loss(output, trajectory, targets, plan_weights),
    }
