"""Measure the error of the spot price estimate on a file of published prices."""

import argparse
from datetime import UTC
from pathlib import Path

import numpy as np
import pandas as pd

from custom_components.indoor_forecast.model.core.constants import (
    STEP_SECONDS,
    STEPS_PER_DAY,
    STEPS_PER_WEEK,
)
from custom_components.indoor_forecast.model.energy.estimate import Z_SCORE_80
from custom_components.indoor_forecast.sources.prices.estimation import estimate_prices
from custom_components.indoor_forecast.sources.prices.series import (
    PAST_STEPS,
    PriceGrid,
    Prices,
)

_KWH_PER_MWH = 1000
_LEAD_RANGES = {"day 1": slice(STEPS_PER_DAY), "days 2 to 7": slice(STEPS_PER_DAY, None)}


def read_prices(path: Path) -> pd.Series:
    """Read a CSV file's first two columns, local time and price, as 15-minute steps."""
    prices = pd.read_csv(path, index_col=0, parse_dates=True).iloc[:, 0].tz_localize(None)
    return prices.resample(f"{STEP_SECONDS}s").mean().ffill()


def estimate_from_origin(past_prices: np.ndarray, origin: pd.Timestamp) -> Prices:
    """Return the prices around `origin`, at which `past_prices` end."""
    # The file's local times stand in for UTC, so that hours and weekdays are the local ones.
    grid = PriceGrid.from_time(int(origin.timestamp()), UTC)
    known = grid.create_unknown()
    recent_prices = past_prices[-PAST_STEPS:]
    known[PAST_STEPS - len(recent_prices) : PAST_STEPS] = recent_prices
    return estimate_prices(grid, known, "")


def measure_errors(prices: pd.Series, start: pd.Timestamp | None) -> pd.DataFrame:
    """Return mean absolute errors per MWh and the coverage, over the midnights from `start`."""
    values = prices.to_numpy()
    estimate_errors, baseline_errors, half_widths = [], [], []
    for index in range(STEPS_PER_DAY, len(values) - STEPS_PER_WEEK + 1):
        origin = prices.index[index]
        if origin == origin.normalize() and (start is None or origin >= start):
            actual = values[index : index + STEPS_PER_WEEK]
            estimate = estimate_from_origin(values[:index], origin)
            estimate_errors.append(estimate.values[PAST_STEPS:][:STEPS_PER_WEEK] - actual)
            half_widths.append(Z_SCORE_80 * estimate.error_std)
            baseline_errors.append(np.tile(values[index - STEPS_PER_DAY : index], 7) - actual)
    if not estimate_errors:
        raise SystemExit("No midnight from --start has a day of prices before it and a week after.")
    errors = {"estimate": estimate_errors, "repeating the last day": baseline_errors}
    table = _KWH_PER_MWH * pd.DataFrame(
        {
            method: {name: np.abs(rows)[:, leads].mean() for name, leads in _LEAD_RANGES.items()}
            for method, rows in errors.items()
        }
    )
    table["mean within the interval, %"] = [
        100 * np.mean(np.abs(np.array(estimate_errors)[:, leads].mean(axis=1)) <= half_widths)
        for leads in _LEAD_RANGES.values()
    ]
    return table


def main() -> None:
    """Print the errors for the file on the command line."""
    parser = argparse.ArgumentParser("python -m tools.price_estimate", description=__doc__)
    parser.add_argument("path", type=Path, help="a CSV file of local time and price per kWh")
    parser.add_argument("--start", type=pd.Timestamp, help="the date of the first origin")
    arguments = parser.parse_args()
    print(measure_errors(read_prices(arguments.path), arguments.start).round(1))


if __name__ == "__main__":
    main()
