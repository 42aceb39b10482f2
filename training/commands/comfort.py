"""Fit and evaluate the default comfort model, and print the results as JSON."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from ..data.room_directory import load_rooms
from ..data.surveys import PERSONAL_SURVEY_LOADERS, load_ashrae
from ..errors import InputError
from .study import ROOMS_HELP

type Results = dict[str, Any]

PRINTED_DECIMALS = 4


def _run_fit(arguments: Namespace) -> Results:
    from ..studies.comfort_model.population import evaluate_population_model

    return evaluate_population_model(load_ashrae(arguments.directory))


def _run_votes(arguments: Namespace) -> Results:
    from ..studies.comfort_model.personalization import evaluate_adaptation, evaluate_vote_requests

    results = {}
    for name, load_survey in tqdm(PERSONAL_SURVEY_LOADERS.items(), disable=None):
        votes = load_survey(arguments.directory / name)
        results[name] = {
            "adaptation": evaluate_adaptation(votes),
            "asking": evaluate_vote_requests(votes),
        }
    return results


def _run_standards(arguments: Namespace) -> Results:
    from ..studies.comfort_model.standards import validate_standards

    return validate_standards(arguments.directory)


def _run_occupancy(arguments: Namespace) -> Results:
    from ..studies.comfort_model.occupancy import evaluate_occupancy

    return {
        room.name: evaluate_occupancy(room)
        for room in load_rooms(arguments.directory)
        if np.isfinite(room.readings.occupied).any()
    }


def _run_risk(arguments: Namespace) -> Results:
    from ..studies.comfort_model.risk import replay_risk, summarize_risk

    rooms = tqdm(list(load_rooms(arguments.directory)), disable=None)
    tables = [replay_risk(room, arguments.days, arguments.first_day) for room in rooms]
    return summarize_risk(pd.concat(tables, ignore_index=True))


# Per subcommand: its function, its summary, and the help text of its directory.
SUBCOMMANDS = {
    "fit": (
        _run_fit,
        "fit the default model, and cross-validate it on held-out contributors",
        "the directory of github.com/CenterForTheBuiltEnvironment/ashrae-db-II, v2.1",
    ),
    "votes": (
        _run_votes,
        "measure the gain from personal votes, and from choosing when to request them",
        f"a directory with the subdirectories {', '.join(PERSONAL_SURVEY_LOADERS)}",
    ),
    "standards": (
        _run_standards,
        "validate PMV and the adaptive bands against reference values",
        "the directory of github.com/FedericoTartarini/validation-data-comfort-models",
    ),
    "occupancy": (_run_occupancy, "score the occupancy forecast", ROOMS_HELP),
    "risk": (_run_risk, "score the discomfort risk and its alerts, hour by hour", ROOMS_HELP),
}


def add_arguments(parser: ArgumentParser) -> None:
    subparsers = parser.add_subparsers(required=True)
    for name, (run_subcommand, summary, directory_help) in SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary)
        subparser.add_argument("directory", type=Path, help=directory_help)
        subparser.set_defaults(run_subcommand=run_subcommand)
    add = subparsers.choices["risk"].add_argument
    add("--days", type=int, default=21, help="days to score in each room (default: 21)")
    add("--first-day", type=int, default=7, help="first day to score (default: 7)")


def run(arguments: Namespace) -> None:
    try:
        results = arguments.run_subcommand(arguments)
    except EOFError as error:
        raise InputError(f"a .gz file in {arguments.directory} is truncated") from error
    rounded_results = json.loads(
        json.dumps(results), parse_float=lambda text: round(float(text), PRINTED_DECIMALS)
    )
    print(json.dumps(rounded_results, indent=1))
