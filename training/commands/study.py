"""Run one of the four studies, and write its report."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from .arguments import add_runner_arguments, build_runner

if TYPE_CHECKING:
    from ..evaluation.report import Report
    from ..evaluation.runner import Runner

ROOMS_HELP = (
    "a directory of rooms: NAME.csv.gz with the columns of an export, and sites.json with each"
    " NAME's latitude, longitude and time_zone. docs/studies.md lists public rooms"
)


def _run_indoor_temperature(arguments: Namespace, runner: Runner) -> Report:
    from ..studies.indoor_temperature import run_study

    return run_study(arguments.data, runner)


def _run_comfort_class(arguments: Namespace, runner: Runner) -> Report:
    from ..studies.comfort_class import run_study

    return run_study(arguments.data, runner)


def _run_hourly_energy(arguments: Namespace, runner: Runner) -> Report:
    from ..studies.hourly_energy.study import run_study

    return run_study(arguments.data, runner, arguments.rooms)


def _run_design_load(arguments: Namespace, runner: Runner) -> Report:
    from ..studies.design_load.study import run_study

    return run_study(arguments.data, runner, arguments.weights)


@dataclass(frozen=True)
class Study:
    """A study's entry point and help texts."""

    run: Callable[[Namespace, Runner], Report]
    summary: str
    data_help: str


STUDIES = {
    "indoor-temperature": Study(
        _run_indoor_temperature, "temperature 1 to 3 hours ahead", ROOMS_HELP
    ),
    "comfort-class": Study(
        _run_comfort_class,
        "thermal sensation: cold, neutral or warm",
        "the directory with db_measurements_v2.1.0.csv.gz and db_metadata.csv, from"
        " https://github.com/CenterForTheBuiltEnvironment/ashrae-db-II",
    ),
    "hourly-energy": Study(
        _run_hourly_energy,
        "energy in the next hour",
        "the directory with atrain.dat and a_ans.dat of ASHRAE's 1993 contest, from"
        " https://github.com/jeffheaton/proben1",
    ),
    "design-load": Study(
        _run_design_load,
        "heating and cooling load from a building's design",
        "ENB2012_data.xlsx, from https://archive.ics.uci.edu/dataset/242",
    ),
}


def add_arguments(parser: ArgumentParser) -> None:
    subparsers = parser.add_subparsers(title="studies", dest="name", required=True, metavar="NAME")
    for name, study in STUDIES.items():
        subparser = subparsers.add_parser(name, help=study.summary)
        subparser.add_argument("data", nargs="?", type=Path, help=study.data_help)
        add_runner_arguments(subparser)
        subparser.add_argument(
            "--cache", type=Path, help="directory that caches finished fits, to resume a run"
        )
    subparsers.choices["hourly-energy"].add_argument(
        "--rooms", type=Path, help=f"also model the metered rooms in {ROOMS_HELP}"
    )
    subparsers.choices["design-load"].add_argument(
        "--weights", type=Path, help="also write the integration's design_load.npz to this path"
    )


def run(arguments: Namespace) -> None:
    study = STUDIES[arguments.name]
    requirement = f"{arguments.name} needs {study.data_help}"
    if arguments.data is None:
        raise InputError(requirement)
    try:
        report = study.run(arguments, build_runner(arguments, arguments.cache))
    except (OSError, EOFError, KeyError, ValueError) as error:
        raise InputError(f"{type(error).__name__}: {error}\n{requirement}") from error
    print(f"Wrote {report.save(arguments.out, arguments.name)}, and its tables as JSON beside it")
