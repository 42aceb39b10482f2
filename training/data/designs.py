"""Load the simulated building designs of Tsanas and Xifara (UCI data set 242)."""

from pathlib import Path

import pandas as pd

COLUMN_NAMES = {
    "X3": "wall_area",
    "X4": "roof_area",
    "X5": "overall_height",
    "X7": "glazing_area",
    "X6": "orientation",
    "X8": "glazing_distribution",
    "X1": "relative_compactness",
    "X2": "surface_area",
    "Y1": "heating",
    "Y2": "cooling",
}
SHAPE_COLUMNS = ["wall_area", "roof_area", "overall_height"]
DESIGN_COLUMNS = [*SHAPE_COLUMNS, "glazing_area", "orientation", "glazing_distribution"]
"""In the order of the fields of the integration's `Design`."""
FEATURE_COLUMNS = [*DESIGN_COLUMNS, "relative_compactness", "surface_area"]


def load_designs(path: Path) -> pd.DataFrame:
    """Return one row per design, with its heating and cooling load in kWh/m²."""
    return pd.read_excel(path, usecols=list(COLUMN_NAMES)).dropna().rename(columns=COLUMN_NAMES)
