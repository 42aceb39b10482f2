import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from training.cli import main

HEAVY_MODULES = {"sklearn", "catboost", "matplotlib", "jax", "homeassistant"}
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_forecast_prints_48_hours_under_the_given_weather(room_table, export_name, capsys):
    last_day = room_table[-96:]
    pd.concat([room_table[:-96], last_day[["outdoor_temperature"]]]).to_csv(export_name)
    main(["forecast", export_name, "--latitude", "52", "--longitude", "5", "--time-zone", "UTC"])
    output = capsys.readouterr()
    rows = [line.split() for line in output.out.splitlines()[1:]]
    assert len(rows) == 48
    assert "24 hours of weather" in output.err
    indoor, _, _, outdoor = np.array([row[3:7] for row in rows[:24]], float).T
    expected = last_day[3::4]
    assert outdoor == pytest.approx(expected["outdoor_temperature"])
    assert np.abs(indoor - expected["indoor_temperature"]).mean() < 0.5
    assert "data:image/png" in Path("runs/<b>=1+1-forecast.html").read_text()


def test_forecast_rejects_a_blinds_column_in_percent(room_table, export_name, capsys):
    room_table.assign(blinds_closed=70).to_csv(export_name)
    with pytest.raises(SystemExit) as error:
        main(["forecast", export_name, "--no-plot"])
    assert "is not from 0 to 1" in f"{error.value}{capsys.readouterr().err}"


def test_forecast_runs_in_an_ascii_locale_without_heavy_imports(room_table, tmp_path):
    path = tmp_path / "küche.csv"
    room_table.rename(columns={"indoor_temperature": "Luft (°C)"}).to_csv(path)
    script = "import sys; from training.cli import main; main(); print(*sys.modules)"
    arguments = ["forecast", path, "--no-plot", "--use", "indoor_temperature=Luft (°C)"]
    output = subprocess.check_output(
        [sys.executable, "-c", script, *arguments], text=True, env=os.environ | ASCII_LOCALE
    )
    _header, *rows, module_names = output.splitlines()
    assert len(rows) == 48
    assert not HEAVY_MODULES.intersection(module_names.split())
