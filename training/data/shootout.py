"""Load the hourly data of ASHRAE's 1993 Great Energy Predictor Shootout."""

from pathlib import Path

import pandas as pd

TIME_COLUMNS = ["month", "day", "year", "hour"]
COLUMNS = [*TIME_COLUMNS, "temperature", "humidity", "sun", "wind", "energy"]


def load_shootout(directory: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the training period and the test period."""
    return _read_period(directory / "atrain.dat"), _read_period(directory / "a_ans.dat")


def _read_period(path: Path) -> pd.DataFrame:
    # Only the training file has a header. It starts with MONTH, so it is skipped as a comment.
    table = pd.read_csv(path, sep=r"\s+", names=COLUMNS, usecols=range(len(COLUMNS)), comment="M")
    table["year"] += 1900
    table["hour"] //= 100
    return table.set_index(pd.to_datetime(table[TIME_COLUMNS]))
