"""Run one measurement of the forecaster, and print its tables."""

import argparse
from pathlib import Path

import pandas as pd

from . import alarms, hard_cases, leads, long_range, preheating, realism, speed

SIMULATED_CHECKS = {
    "colder-weather": hard_cases.measure_colder_weather,
    "heat-wave": hard_cases.measure_heat_wave,
    "preheat": preheating.measure_preheat_timing,
    "speed": speed.measure_cpu_time,
}
RECORDED_CHECKS = {
    "realism": realism.compare_statistics,
    "cold-start": hard_cases.measure_cold_start,
    "wrong-weather": hard_cases.measure_weather_error,
    "long-range": long_range.measure_long_range,
    "false-alarms": alarms.count_false_alarms,
    "failures": alarms.count_detected_failures,
}


def parse_arguments() -> argparse.Namespace:
    """Parse the name of the check, and its directory of rooms if it takes one."""
    parser = argparse.ArgumentParser(description=__doc__)
    subparsers = parser.add_subparsers(dest="check", required=True)
    for name in (*SIMULATED_CHECKS, *RECORDED_CHECKS, "leads"):
        subparser = subparsers.add_parser(name)
        if name not in SIMULATED_CHECKS:
            subparser.add_argument("directory", type=Path, help="the directory of room tables")
        if name == "leads":
            subparser.add_argument("--plot", type=Path, help="the output path of the error plot")
    return parser.parse_args()


def run_check(arguments: argparse.Namespace) -> list[pd.DataFrame]:
    """Return the tables of the selected check."""
    if arguments.check in SIMULATED_CHECKS:
        return [SIMULATED_CHECKS[arguments.check]()]
    if arguments.check in RECORDED_CHECKS:
        return [RECORDED_CHECKS[arguments.check](arguments.directory)]
    return leads.measure_leads(arguments.directory, arguments.plot)


for table in run_check(parse_arguments()):
    print(table.round(3).to_string(), end="\n\n")
