"""Validate PMV and the adaptive comfort bands against published reference values."""

from pathlib import Path

import numpy as np

from indoor_forecast_model.comfort import standards
from indoor_forecast_model.core.types import Floats

from ...data.reference_cases import load_reference_cases

STILL_AIR_SPEED = 0.11
"""m/s. ASHRAE's PMV equals ISO's only below this speed."""

# Per standard: its band, the reference column prefix, and the kelvin from lower edge to neutral.
ADAPTIVE_STANDARDS = {
    "adaptive_ashrae": (standards.compute_ashrae_55_band, "tmp_cmf_80", 3.5),
    "adaptive_en": (standards.compute_en_16798_band, "tmp_cmf_cat_ii", 4.0),
}


def validate_standards(directory: Path) -> dict[str, dict[str, float]]:
    """Return the largest error of each standard, with the reference's tolerance."""
    results = {"pmv": _validate_pmv(directory / "ts_pmv_ppd.json")}
    for name, (compute_band, prefix, neutral_offset) in ADAPTIVE_STANDARDS.items():
        cases, tolerances = load_reference_cases(directory / f"ts_{name}.json")
        lower, upper = np.transpose([compute_band(outdoor) for outdoor in cases["t_running_mean"]])
        actual = np.column_stack([lower, upper, lower + neutral_offset])
        expected = cases[[f"{prefix}_low", f"{prefix}_up", "tmp_cmf"]].to_numpy(float)
        results[name] = _summarize_errors(actual - expected, tolerances["tmp_cmf"])
    return results


def _validate_pmv(path: Path) -> dict[str, float]:
    cases, tolerances = load_reference_cases(path)
    cases = cases[(cases["standard"] != "ASHRAE") | (cases["vr"] < STILL_AIR_SPEED)]
    actual = [
        standards.compute_pmv(
            case["tdb"],
            case["rh"],
            case["clo"],
            radiant=case["tr"],
            air_speed=case["vr"],
            met=case["met"],
        )
        for case in cases.to_dict("records")
    ]
    return _summarize_errors(np.array(actual) - cases["pmv"].to_numpy(float), tolerances["pmv"])


def _summarize_errors(errors: Floats, tolerance: float) -> dict[str, float]:
    absolute_errors = np.abs(errors[np.isfinite(errors)])
    return {"values": len(absolute_errors), "worst": absolute_errors.max(), "tolerance": tolerance}
