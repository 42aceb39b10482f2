"""The forward pass of the encoder-decoder network, in numpy for inference and JAX for training.

The encoder reads 14 days of two-hour tokens. The decoder processes the 2 days of the horizon in
parallel. Its heads give the forecast under the usual setpoints, and a `ThermalModel` that
simulates any other plan.
"""

from typing import Any, NamedTuple

from .features import Features
from .heads import Heads, interpolate_change, interpolate_steps, repeat_steps
from .layers import HEAD_COUNT, POSITION_SCALE, TOKENS_PER_DAY, Layers, ParameterGetter
from .thermal_model import Tensor, ThermalModel

ENCODER_WIDTH = 64
DECODER_WIDTH = 96
DECODER_HIDDEN_WIDTH = 160
EMBEDDING_WIDTH = 192
BLOCK_COUNT = 6


class NetworkOutput(NamedTuple):
    """A batch of forecasts. Temperatures are in K from the latest reading."""

    temperature: Tensor
    """(step, batch): the median."""
    lower_width: Tensor
    """(step, batch): the distance from the median to the 10% quantile."""
    upper_width: Tensor
    """(step, batch): the distance from the median to the 90% quantile."""
    run_time: Tensor
    """(step, batch, mode): the fraction of the time."""
    hvac_power: Tensor
    """(step, batch, mode), in kW."""
    base_power: Tensor
    """(step, batch): metered kW that neither heat nor cool."""
    daily_load_interval: Tensor
    """(batch, run time | power, lower | upper): the widths about the first day's mean load."""
    setpoints: Tensor
    """(step, batch, mode): the expected setpoints."""
    on_logits: Tensor
    """(step, batch, mode): the log-odds that each setpoint is active."""
    thermal_model: ThermalModel


class Encoding(NamedTuple):
    """The encoder's output."""

    room_embedding: Tensor
    """(batch, EMBEDDING_WIDTH)."""
    keys: Tensor
    """(past token, batch, ENCODER_WIDTH)."""
    values: Tensor
    """(past token, batch, ENCODER_WIDTH)."""


def _encode_context(layers: Layers, features: Features) -> Encoding:
    """Encode the past tokens and the static features."""
    xp = layers.xp
    static = layers.apply_relu(layers.apply_linear("summary", features.static, EMBEDDING_WIDTH))

    # (past token, batch, ENCODER_WIDTH)
    x = layers.apply_linear("past", features.past_tokens, ENCODER_WIDTH)
    x += layers.apply_linear("past.room", static, ENCODER_WIDTH)
    increments = layers.apply_relu(xp.diff(x, axis=0, prepend=x[:1]))
    x += layers.apply_linear("past.before.out", increments, ENCODER_WIDTH)
    x = layers.apply_rms_norm(x + layers.apply_gated_mlp("past.mlp", x, ENCODER_WIDTH))
    keys = layers.apply_linear("keys", x, ENCODER_WIDTH)
    values = layers.apply_linear("values", x, ENCODER_WIDTH)

    # Each is (batch, width).
    summaries = [
        static,
        layers.apply_attention_pooling("pool", x, values, 2 * HEAD_COUNT),
        x.mean(axis=0),
        x[-TOKENS_PER_DAY:].mean(axis=0),
        *(x[-age] for age in (1, 2, 3)),
    ]
    embedding = layers.apply_linear("room", xp.concatenate(summaries, axis=-1), EMBEDDING_WIDTH)
    embedding += layers.apply_gated_mlp("room.mlp", embedding, EMBEDDING_WIDTH)
    return Encoding(layers.apply_rms_norm(embedding), keys, values)


def _decode_horizon(layers: Layers, features: Features, encoding: Encoding) -> Tensor:
    """Decode the future tokens to (future token, batch, DECODER_WIDTH)."""
    x = layers.apply_linear("ahead", features.future_tokens, DECODER_WIDTH)
    x += POSITION_SCALE * layers.get_parameter("lead", (len(x), 1, DECODER_WIDTH))
    for block in range(BLOCK_COUNT):
        x += layers.apply_linear(f"{block}.room", encoding.room_embedding, DECODER_WIDTH) / 2
        if block % 2:
            x += layers.apply_cross_attention(f"{block}.days", x, encoding.keys, encoding.values)
        x += layers.apply_causal_mixing(f"{block}.time", x)
        x += layers.apply_gated_mlp(f"{block}.mlp", x, DECODER_HIDDEN_WIDTH)
    return layers.apply_rms_norm(x)


def _encode_and_decode(layers: Layers, features: Features) -> tuple[Tensor, Tensor]:
    """Return the room embedding and the decoded tokens, which frees the keys and the values."""
    encoding = _encode_context(layers, features)
    return encoding.room_embedding, _decode_horizon(layers, features, encoding)


def run_network(xp: Any, get_parameter: ParameterGetter, features: Features) -> NetworkOutput:
    """Run the forward pass. `xp` is `numpy` or `jax.numpy`."""
    layers = Layers(xp, get_parameter)
    room_embedding, decoded = _encode_and_decode(layers, features)
    heads = Heads(layers, features, decoded)

    temperature = heads.predict_temperature()
    loads = heads.predict_loads()
    plant = heads.predict_plant()
    setpoints, on_logits = heads.predict_setpoints(plant)
    thermal_model = heads.predict_thermal_model(room_embedding, temperature.change, plant)
    return NetworkOutput(
        temperature=interpolate_change(temperature.change),
        lower_width=interpolate_steps(temperature.lower_width),
        upper_width=interpolate_steps(temperature.upper_width),
        run_time=repeat_steps(loads.run_time),
        hvac_power=repeat_steps(loads.hvac_power),
        base_power=repeat_steps(loads.base_power),
        daily_load_interval=heads.predict_daily_load_interval(),
        setpoints=setpoints,
        on_logits=on_logits,
        thermal_model=thermal_model,
    )
