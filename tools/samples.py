"""Generate synthetic data in the formats that the command line reads."""

import io
import json
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

SITE = {"latitude": 52.1, "longitude": 5.2, "time_zone": "Europe/Amsterdam"}


def build_room_table(days: int, seed: int = 0) -> pd.DataFrame:
    """Simulate a room under a proportional thermostat with a night setback, as an export."""
    rng = np.random.default_rng(seed)
    step_count = 96 * days
    times = pd.date_range("2026-01-13", periods=step_count, freq="15min", tz="UTC", name="time")
    hours = np.arange(step_count) / 4
    outdoor = 4 - 4 * np.cos(hours / 24 * 2 * np.pi) + rng.normal(0, 0.1, step_count).cumsum()
    setpoint = np.where(hours % 24 >= 6, 21.0, 17.0)
    indoor, heating = np.full(step_count, 19.0), np.zeros(step_count)
    for step in range(1, step_count):
        heating[step] = np.clip(setpoint[step] - indoor[step - 1], 0, 1)
        change = 0.4 * heating[step] + 0.008 * (outdoor[step] - indoor[step - 1])
        indoor[step] = indoor[step - 1] + change + rng.normal(0, 0.02)
    columns = {
        "indoor_temperature": indoor,
        "outdoor_temperature": outdoor,
        "heat_setpoint": setpoint,
        "heating": heating,
        "hvac_power": 2 * heating,
    }
    return pd.DataFrame(columns, times).round(2)


def write_rooms(directory: Path, days: int, room_count: int) -> Path:
    """Write a room directory with `sites.json`, and return its path."""
    sites = {f"room{seed}": SITE for seed in range(room_count)}
    for seed, name in enumerate(sites):
        build_room_table(days, seed).to_csv(directory / f"{name}.csv.gz")
    (directory / "sites.json").write_text(json.dumps(sites))
    return directory


def write_shootout(directory: Path) -> Path:
    """Write the Shootout's files for an office whose energy use follows the working hours."""
    rng = np.random.default_rng(0)
    times = pd.date_range("1989-09-01", periods=24 * 21, freq="h")
    energy = 500 + 300 * np.isin(times.hour, range(8, 18)) + rng.normal(0, 5, len(times))
    calendar = {
        "MONTH": times.month,
        "DAY": times.day,
        "YEAR": times.year - 1900,
        "HOUR": times.hour * 100,
    }
    weather = {name: rng.random(len(times)) for name in ("TEMP", "HUMID", "SOLAR", "WIND")}
    table = pd.DataFrame(calendar | weather | {"WBE": energy})
    train_count = 400
    (directory / "atrain.dat").write_text(table[:train_count].to_string(index=False))
    (directory / "a_ans.dat").write_text(table[train_count:].to_string(index=False, header=False))
    return directory


def write_designs(directory: Path) -> Path:
    """Write designs in the columns of UCI data set 242, with log-linear loads plus 1% noise."""
    # Wall area, roof area and height.
    shapes = [(245, 220.5, 3.5), (294, 220.5, 3.5), (343, 220.5, 3.5), (294, 147, 7), (416, 122, 7)]
    combinations = product(shapes, (2, 3), (0, 0.1, 0.25, 0.4), (1, 2))
    rows = [
        (*shape, orientation, glazing_area, distribution * (glazing_area > 0))
        for shape, orientation, glazing_area, distribution in combinations
    ]
    table = pd.DataFrame(rows, columns=["X3", "X4", "X5", "X6", "X7", "X8"])
    table["X2"] = table["X3"] + 2 * table["X4"]
    table["X1"] = 505 / table["X2"]
    noise = np.random.default_rng(0).normal(0, 0.01, len(table))
    table["Y1"] = table["X3"] ** 0.5 * np.exp(0.2 * table["X5"] + table["X7"] + noise - 1)
    table["Y2"] = 1.1 * table["Y1"]
    table.to_excel(directory / "designs.xlsx", index=False)
    return directory / "designs.xlsx"


def write_sensations(
    directory: Path, numeric_columns: list[str], categorical_columns: list[str]
) -> Path:
    """Write an ASHRAE database whose votes depend on the air temperature alone."""
    rng = np.random.default_rng(0)
    vote_count, building_count = 600, 8
    votes = pd.DataFrame({name: rng.lognormal(0, 0.5, vote_count) for name in numeric_columns})
    votes["ta"] = rng.normal(23, 3, vote_count)
    votes["thermal_sensation"] = (votes["ta"] - 23) / 5 + rng.normal(0, 1, vote_count)
    votes["building_id"] = rng.integers(building_count, size=vote_count)
    votes.to_csv(directory / "db_measurements_v2.1.0.csv.gz")
    categories = {name: list("abcdefgh") for name in [*categorical_columns, "contributor"]}
    buildings = pd.DataFrame({"building_id": range(building_count), "database": 1, **categories})
    buildings.to_csv(directory / "db_metadata.csv", index=False)
    return directory


def rewrite_model_file(model_file: bytes, **changes: Any) -> bytes:
    """Return `model_file` with the arrays in `changes` replaced. None removes an array."""
    arrays = dict(np.load(io.BytesIO(model_file))) | changes
    file = io.BytesIO()
    np.savez(file, **{name: array for name, array in arrays.items() if array is not None})
    return file.getvalue()
