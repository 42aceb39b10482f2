"""Run each study in quick mode on synthetic data with a known result."""

import json

import numpy as np
import pytest

from indoor_forecast_model.energy.design_load import Design, estimate_design_load
from tools import samples
from training.cli import main
from training.studies.comfort_class import CATEGORICAL_FEATURES, NUMERIC_FEATURES


@pytest.fixture
def run_study(tmp_path):
    def run_quick_study(name, data_path, *options):
        main(["study", name, str(data_path), "--quick", "--out", str(tmp_path), *map(str, options)])
        page = (tmp_path / f"{name}.html").read_text()
        assert page.count(" src=") == page.count(' src="data:image/png') > 0
        return json.loads((tmp_path / f"{name}.json").read_text())

    return run_quick_study


def test_temperature_study_ranks_every_model_under_both_splits(run_study, tmp_path):
    results = run_study("indoor-temperature", samples.write_rooms(tmp_path, 6, 2))
    for split_name in ("random", "forward"):
        rows = results[split_name]
        assert len(rows) >= 22
        assert sum(row["rank"] for row in rows.values()) == len(rows) * (len(rows) + 1) / 2
        assert rows["Ridge"]["RMSE 3 h"] < rows["Nothing changes"]["RMSE 3 h"]
        assert rows["Indoor Forecast"]["RMSE 3 h"] < rows["Nothing changes"]["RMSE 3 h"]


def test_comfort_study_shows_that_smote_before_the_split_leaks(run_study, tmp_path):
    directory = samples.write_sensations(tmp_path, NUMERIC_FEATURES, CATEGORICAL_FEATURES)
    results = run_study("comfort-class", directory)
    assert results["accuracy"]["ExtraTrees"]["as published, labels shuffled"] > 0.6
    losses = {name: row["log-loss"] for name, row in results["new_contributors"].items()}
    assert min(losses, key=losses.get) == "Indoor Forecast"


def test_energy_study_selects_its_model_without_the_test_period(run_study, tmp_path):
    directory = samples.write_shootout(tmp_path)
    results = run_study("hourly-energy", directory, "--rooms", samples.write_rooms(tmp_path, 5, 1))
    assert results["contest"][results["chosen"]]["test period / CV %"] < 2
    assert next(iter(results["sensitivity"])) == "energy_1h_ago"
    assert "room0 / 15 minutes / with" in results["rooms"]
    assert "room0 / day / with" not in results["rooms"]

    test_period = np.loadtxt(directory / "a_ans.dat")
    test_period[:, -1] *= 3
    np.savetxt(directory / "a_ans.dat", test_period, "%g")
    rerun = run_study("hourly-energy", directory)
    assert (rerun["chosen"], rerun["search"]) == (results["chosen"], results["search"])


def test_design_load_study_holds_out_shapes_and_writes_usable_weights(run_study, tmp_path):
    weights_path = tmp_path / "weights.npz"
    results = run_study("design-load", samples.write_designs(tmp_path), "--weights", weights_path)
    r_squared = {name: row["heating / R²"] for name, row in results["unseen_shapes"].items()}
    assert r_squared["Log-linear"] > 0.99 > r_squared["CatBoost"]
    assert len(results["mae_by_shape"]) == 5
    estimate = estimate_design_load(dict(np.load(weights_path)), Design(320, 220.5, 3.5, 0.2, 2, 1))
    assert estimate.heating.load == pytest.approx(320**0.5 * np.exp(-0.1), rel=0.02)


@pytest.mark.parametrize("data_arguments", [[], ["missing.xlsx"], [__file__]])
def test_study_without_its_data_names_the_source(data_arguments):
    with pytest.raises(SystemExit, match=r"archive\.ics\.uci\.edu"):
        main(["study", "design-load", *data_arguments])
