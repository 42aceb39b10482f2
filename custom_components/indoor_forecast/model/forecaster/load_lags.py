"""A correction of each hour's load from the same hour on every past day.

Timers repeat to the hour, as for hot water or its weekly disinfection. The decoder's two-hour
tokens and the mean profiles blur them.
"""

import numpy as np

from .context import CONTEXT_DAYS
from .features import Features, compress_range
from .filters import HOURS_PER_DAY
from .layers import Layers
from .signals import CONTEXT_HOURS, HORIZON_HOURS, Profile
from .thermal_model import Tensor

LAG_WIDTH = 64
_MAX_SCALED_LOAD = 30

_LAG_DAYS = np.arange(1, CONTEXT_DAYS + 1)
_LAG_HOURS = CONTEXT_HOURS + np.arange(HORIZON_HOURS)[:, None] - HOURS_PER_DAY * _LAG_DAYS
"""(hour, lag): indices of context hours. For the second day, the first lag is in the future."""

# Indices on the `lag` axis.
_SINGLE_LAGS = np.array([1, 2, 7]) - 1
_WEEKLY_LAGS = np.array([7, 14, 21]) - 1
_FLAGGED_LAGS = np.union1d(_SINGLE_LAGS, _WEEKLY_LAGS)
_RECENT_LAGS = slice(9)


def _gather_lags(layers: Layers, features: Features) -> tuple[Tensor, Tensor]:
    """Return the lagged loads with gaps filled, and their mask, as (hour, batch, load, lag)."""
    xp = layers.xp
    lags = features.load_history[..., np.minimum(_LAG_HOURS, CONTEXT_HOURS - 1)]
    lags = lags.transpose(2, 0, 1, 3)
    is_known = ~xp.isnan(lags) & (_LAG_HOURS < CONTEXT_HOURS)[:, None, None]
    profile = features.load_baselines[..., Profile.RECENT_WEEKS, None]
    return xp.where(is_known, xp.clip(lags, 0, _MAX_SCALED_LOAD), profile), is_known


def predict_load_correction(
    layers: Layers, features: Features, loads: Tensor, decoded: Tensor
) -> Tensor:
    """Return a correction of `loads`, which is (hour, batch, load) in units of `load_scale`.

    `decoded` is (hour, batch, 1, LAG_WIDTH).
    """
    xp = layers.xp
    lags, is_known = _gather_lags(layers, features)
    # A low quantile is large only for an event that recurs reliably.
    weekly_min_and_median = xp.sort(lags[..., _WEEKLY_LAGS], axis=-1)[..., :2]
    daily_low_and_median = xp.sort(lags[..., _RECENT_LAGS], axis=-1)[..., [1, 4]]
    candidates = xp.concatenate(
        [weekly_min_and_median, daily_low_and_median, lags[..., _SINGLE_LAGS], loads[..., None]],
        axis=-1,
    )
    profiles = features.load_baselines[..., : len(Profile)]
    inputs = xp.concatenate([lags, candidates, profiles, is_known[..., _FLAGGED_LAGS]], axis=-1)

    # (hour, batch, load, LAG_WIDTH)
    x = layers.apply_linear("load_lags", compress_range(inputs), LAG_WIDTH)
    x += decoded + layers.get_parameter("load_lags.kind", (1, loads.shape[-1], LAG_WIDTH))
    for block in range(2):
        x += layers.apply_gated_mlp(f"load_lags.{block}.mlp", x, LAG_WIDTH)

    output_count = candidates.shape[-1] + 1
    outputs = layers.apply_linear("load_lags.head", layers.apply_rms_norm(x), output_count)
    weights, offset = outputs[..., :-1], outputs[..., -1]
    return (offset + xp.vecdot(weights, candidates)) / 4
