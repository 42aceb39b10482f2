"""Load the cases of github.com/FedericoTartarini/validation-data-comfort-models."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from .conversion import convert_to_celsius

METERS_PER_FOOT = 0.3048
TEMPERATURE_COLUMNS = "^(tdb|tr|t_running_mean|tmp_cmf.*)$"


def load_reference_cases(path: Path) -> tuple[pd.DataFrame, dict[str, float]]:
    """Return one row per case in SI units, and the file's tolerance for each output."""
    content = json.loads(path.read_bytes())
    groups = [_expand_group(group["inputs"] | group["outputs"]) for group in content["data"]]
    cases = pd.concat(groups, ignore_index=True).infer_objects()
    is_imperial = cases.reindex(columns=["units"])["units"].isin(["ip"])
    for name in cases.filter(regex=TEMPERATURE_COLUMNS):
        cases[name] = cases[name].mask(is_imperial, convert_to_celsius(cases[name].astype(float)))
    if "vr" in cases:
        cases["vr"] = cases["vr"].mask(is_imperial, cases["vr"] * METERS_PER_FOOT)
    return cases, content["tolerance"]


def _expand_group(group: dict[str, Any]) -> pd.DataFrame:
    """Return one row per element of the group's lists, repeating its scalars."""
    list_columns = [name for name, value in group.items() if isinstance(value, list)]
    table = pd.DataFrame([group])
    return table.explode(list_columns) if list_columns else table
