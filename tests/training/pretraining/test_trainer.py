from pathlib import Path

import numpy as np
import pytest

from indoor_forecast_model.forecaster import inference
from indoor_forecast_model.forecaster.network import DECODER_WIDTH
from training.cli import main
from training.pretraining import dataset, load_dataset, trainer
from training.pretraining.stages import NETWORK_STAGE


@pytest.fixture(autouse=True)
def _use_small_shards(monkeypatch):
    monkeypatch.setattr(trainer.tqdm, "monitor_interval", 0)
    for module in (dataset, load_dataset):
        for name, value in [("HOMES_PER_SHARD", 8), ("BATCH_SIZE", 8), ("DAY_COUNT", 16)]:
            monkeypatch.setattr(module, name, value)
    for module in (dataset, load_dataset, trainer):
        monkeypatch.setattr(module, "BATCHES_PER_SHARD", 3)


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path):
    checkpoint, saved = tmp_path / "checkpoint.npz", []

    def save_weights(parameters):
        saved.append((parameters, checkpoint.read_bytes()))

    trainer.train_network(NETWORK_STAGE, 2, 0, 4e-3, {}, checkpoint, save_weights)
    checkpoint.write_bytes(saved[0][1])
    trainer.train_network(NETWORK_STAGE, 2, 0, 4e-3, {}, checkpoint, save_weights)

    first, uninterrupted, resumed = (parameters for parameters, _ in saved)
    assert not np.array_equal(first["ahead"], uninterrupted["ahead"])
    for name, array in uninterrupted.items():
        assert np.isfinite(array).all()
        np.testing.assert_array_equal(resumed[name], array)


def test_a_run_loads_initial_weights_and_initializes_the_missing_ones(tmp_path):
    initial_bias = np.full(DECODER_WIDTH, 5, np.float32)
    np.savez(tmp_path / "start.npz", **{"ahead.bias": initial_bias})

    main(["pretrain", str(tmp_path), "--crowds", "1", "--start", str(tmp_path / "start.npz")])

    with np.load(tmp_path / "weights.npz") as weights:
        np.testing.assert_allclose(weights["ahead.bias"], initial_bias, atol=0.1)
        assert 0 < np.abs(weights["ahead"]).max() < 1


def test_the_load_stage_changes_only_the_load_heads(tmp_path):
    shipped_path = Path(inference.__file__).with_name("weights.npz")

    main(["pretrain", str(tmp_path), "--crowds", "1", "--loads", "--start", str(shipped_path)])

    with np.load(shipped_path) as before, np.load(tmp_path / "weights.npz") as after:
        assert set(after) == set(before)
        changed = {name for name in before if not np.array_equal(before[name], after[name])}
    assert {"load.head", "load_lags.head"} <= changed
    assert all(name.startswith("load") for name in changed)


def test_saved_weights_are_the_mean_over_the_shards_of_the_decay_phase(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "CONSTANT_RATE_FRACTION", 0.4)
    checkpoint, saved, latest = tmp_path / "checkpoint.npz", [], []

    def save_weights(parameters):
        name = min(parameters)
        saved.append(parameters[name])
        with np.load(checkpoint) as stored:
            latest.append(stored["arr_0"])

    trainer.train_network(NETWORK_STAGE, 3, 0, 4e-3, {}, checkpoint, save_weights)

    assert np.abs(latest[2] - latest[1]).max() > 1e-5
    np.testing.assert_allclose(saved[-1], np.mean(latest[1:], axis=0), atol=1e-7)
