"""The losses of the load stage. Each error is relative to that of "same as yesterday"."""

import jax.numpy as jnp

from indoor_forecast_model.forecaster.features import Features
from indoor_forecast_model.forecaster.filters import HOURS_PER_DAY
from indoor_forecast_model.forecaster.layers import ParameterGetter
from indoor_forecast_model.forecaster.network import run_network
from indoor_forecast_model.forecaster.signals import HORIZON_HOURS, ON_THE_HOUR
from indoor_forecast_model.forecaster.thermal_model import Tensor

from .load_dataset import LoadTargets
from .loss import Losses, compute_pseudo_huber_loss

LOAD_LOSS_WEIGHTS = {
    "hourly": 1.0,
    "daily": 0.6,
    "daily_mean": 0.05,
    "run_time_split": 0.1,
}
_IS_RUN_TIME = jnp.array([1, 0])
"""By load kind."""
_LEAD_WEIGHTS = jnp.where(jnp.arange(HORIZON_HOURS) < HOURS_PER_DAY, 1, 0.3)[:, None, None] / 0.65


def compute_load_losses(
    get_parameter: ParameterGetter, features: Features, targets: LoadTargets
) -> Losses:
    """Run the network, and return each loss of `LOAD_LOSS_WEIGHTS`."""
    output = run_network(jnp, get_parameter, features)
    power = output.hvac_power.sum(axis=-1) + output.base_power
    mode_errors = targets.run_time - output.run_time[ON_THE_HOUR]
    # (hour, batch, load kind)
    errors = jnp.stack([mode_errors.sum(axis=-1), targets.power - power[ON_THE_HOUR]], axis=-1)
    daily = errors[:HOURS_PER_DAY].mean(axis=0) / targets.daily_scale
    split = compute_pseudo_huber_loss(mode_errors / targets.hourly_scale[:, :1])

    def average_reported(losses: Tensor) -> Tensor:
        return (losses * targets.has_load).mean() / targets.has_load.mean()

    losses = {
        "hourly": _LEAD_WEIGHTS * compute_pseudo_huber_loss(errors / targets.hourly_scale),
        "daily": jnp.abs(daily),
        "daily_mean": compute_pseudo_huber_loss(daily),
        "run_time_split": _LEAD_WEIGHTS * split.sum(axis=-1, keepdims=True) * _IS_RUN_TIME,
    }
    return {name: average_reported(loss) for name, loss in losses.items()}
