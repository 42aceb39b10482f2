"""Compare the simulator's statistics with those of real rooms."""

from pathlib import Path

import numpy as np
import pandas as pd

from indoor_forecast_model.core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from indoor_forecast_model.core.types import Floats

from ..data.room_directory import load_rooms
from ..simulator import simulate

HOME_COUNT, DAY_COUNT = 300, 40


def compute_statistics(columns: dict[str, Floats]) -> dict[str, float]:
    """Summarise one room's readings."""
    table = pd.DataFrame(columns)
    indoor, outdoor = table["indoor_temperature"], table["outdoor_temperature"]
    change = {
        steps: indoor.diff(steps).abs().mean()
        for steps in (1, STEPS_PER_HOUR, STEPS_PER_DAY // 2, STEPS_PER_DAY, 3 * STEPS_PER_DAY)
    }
    duty = table[["heating", "cooling"]].sum(axis=1, min_count=1)
    daily = table.rolling(STEPS_PER_DAY).mean().diff(STEPS_PER_DAY)
    return {
        "mean, °C": indoor.mean(),
        "change in 12 h, K": change[STEPS_PER_DAY // 2],
        "15 min / 1 h": change[1] / change[STEPS_PER_HOUR],
        "1 h / 12 h": change[STEPS_PER_HOUR] / change[STEPS_PER_DAY // 2],
        "24 h / 12 h": change[STEPS_PER_DAY] / change[STEPS_PER_DAY // 2],
        "72 h / 24 h": change[3 * STEPS_PER_DAY] / change[STEPS_PER_DAY],
        "skew of hourly change": pd.to_numeric(indoor.diff(STEPS_PER_HOUR).skew()),
        "kurtosis of hourly change": pd.to_numeric(indoor.diff(STEPS_PER_HOUR).kurt()),
        "follows outdoors by day": daily["indoor_temperature"].corr(daily["outdoor_temperature"]),
        "outdoor change in 12 h, K": outdoor.diff(STEPS_PER_DAY // 2).abs().mean(),
        "outdoor change in 24 h, K": outdoor.diff(STEPS_PER_DAY).abs().mean(),
        "run time": duty.mean(),
    }


def compare_statistics(directory: Path) -> pd.DataFrame:
    """Return the 10th, 50th and 90th percentile over rooms of each statistic."""
    homes = simulate(np.random.default_rng(0), HOME_COUNT, DAY_COUNT)
    kinds = {
        "real": [room.readings.columns for room in load_rooms(directory)],
        "simulated": [homes.get_room(home)[1].columns for home in range(HOME_COUNT)],
    }
    tables = {kind: pd.DataFrame(map(compute_statistics, rooms)) for kind, rooms in kinds.items()}
    return pd.concat(
        {kind: table.quantile([0.1, 0.5, 0.9]).T for kind, table in tables.items()}, axis=1
    )
