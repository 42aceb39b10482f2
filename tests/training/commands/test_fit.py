import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from indoor_forecast_model.imported.file import deserialize_model
from indoor_forecast_model.imported.targets import compute_targets
from training.cli import main
from training.data.conversion import build_readings, build_weather


def run_fit(export_name, target, *options):
    """Return the saved model and the report's JSON."""
    main(["fit", export_name, "--quick", "--target", target, "--time-zone", "CET", *options])
    stem = Path("runs", f"{Path(export_name).stem}-{target}")
    assert "<b>" not in stem.with_suffix(".html").read_text()
    results = json.loads(stem.with_suffix(".json").read_text())
    return deserialize_model(stem.with_suffix(".npz").read_bytes()), results


@pytest.mark.parametrize("target", ["temperature", "load"])
def test_saved_model_predicts_a_held_out_day(room_table, export_name, target):
    model, results = run_fit(export_name, target)
    assert (model.room, model.name) == ("01ROOM", results["saved"])
    assert {"Indoor Forecast", "Nothing changes", "ExtraTrees"} <= results["race"].keys()
    readings, origins = build_readings(room_table), np.arange(-96, -12, 4)
    predictions = [
        model.predict_next(readings[: origin + 1], build_weather(room_table[origin + 1 :]))
        for origin in origins
    ]
    targets = compute_targets(model.target, readings)[origins]
    assert np.abs(predictions - targets).mean() < 0.4 * np.abs(targets - targets.mean()).mean()


def test_comfort_model_learns_the_band_of_the_votes(room_table, export_name):
    temperature = np.random.default_rng(0).uniform(17, 27, 90)
    feeling = np.array(["cold", "comfortable", "warm"])[np.digitize(temperature, [21, 24])]
    votes = pd.DataFrame({"feeling": feeling, "temperature": temperature}, room_table.index[:720:8])
    votes.to_csv("votes.csv")
    model, _ = run_fit(export_name, "comfort", "--votes", "votes.csv")
    assert model.predict_band(np.nan, np.nan, (18, 28)) == pytest.approx([21, 24], abs=0.7)


def test_too_little_history_is_rejected(room_table, export_name):
    room_table[:200].to_csv(export_name)
    with pytest.raises(SystemExit, match="needs 3 days of indoor_temperature"):
        main(["fit", export_name])
