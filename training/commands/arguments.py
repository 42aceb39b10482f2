"""Define the arguments that several subcommands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from indoor_forecast_model.preprocessing.values import parse_float

from ..data.read_options import ROLES, ReadOptions, normalize_name

if TYPE_CHECKING:
    from ..evaluation.runner import Runner

MAX_INTEGER = 2**31 - 1


def _parse_time_zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise ArgumentTypeError(f"{name!r} is not a time zone such as Europe/Berlin") from error


def build_number_parser(low: int, high: int) -> Callable[[str], float]:
    """Return an argument type for a number from `low` to `high`, with either decimal mark."""

    def parse_number(text: str) -> float:
        number = parse_float(text.replace(",", "."), low, high)
        if isnan(number):
            raise ArgumentTypeError(f"{text!r} is not a number from {low} to {high}")
        return number

    return parse_number


def _parse_role_assignment(text: str) -> tuple[str, str]:
    role, _, source = text.partition("=")
    if role not in ROLES or not source:
        raise ArgumentTypeError(f"must be ROLE=SOURCE; roles: {', '.join(ROLES)}")
    return role, normalize_name(source)


def parse_non_negative_integer(text: str) -> int:
    """Parse an argument that is a count or a seed."""
    if not text.isdecimal() or int(text) > MAX_INTEGER:
        raise ArgumentTypeError(f"{text!r} is not an integer from 0 to {MAX_INTEGER}")
    return int(text)


def add_output_argument(parser: ArgumentParser) -> None:
    """Add `--out`."""
    parser.add_argument(
        "--out", type=Path, default=Path("runs"), help="output directory (default: runs)"
    )


def get_room_name(path: Path) -> str:
    """Return the file's name without `.csv` or `.csv.gz`, as the prefix of output files."""
    return path.stem.removesuffix(".csv")


def add_read_arguments(parser: ArgumentParser) -> None:
    """Add the input file, and the arguments of `ReadOptions`."""
    parser.add_argument(
        "file", type=Path, help="a CSV file: an export, a vendor's log or a history download"
    )
    add = parser.add_argument_group("location of the room and format of the file").add_argument
    add("--latitude", type=build_number_parser(-90, 90), help="degrees north, for the sun")
    add("--longitude", type=build_number_parser(-180, 180), help="degrees east, for the sun")
    add("--time-zone", type=_parse_time_zone, help="of the home, such as Europe/Berlin")
    add("--unit", type=str.upper, choices=["C", "F"], help="of the file's temperatures")
    add("--power-unit", choices=["W", "kW"], help="of the file's power")
    add("--day-first", action="store_const", const=True, help="01/02/2026 is 1 February")
    add(
        "--month-first",
        dest="day_first",
        action="store_const",
        const=False,
        help="01/02/2026 is 2 January",
    )
    add(
        "--use",
        type=_parse_role_assignment,
        action="append",
        default=[],
        metavar="ROLE=SOURCE",
        help="the entity or column for a role, such as outdoor_temperature=sensor.garden",
    )


def build_read_options(arguments: Namespace) -> ReadOptions:
    """Build the options from the arguments of `add_read_arguments`."""
    return ReadOptions(
        latitude=arguments.latitude,
        longitude=arguments.longitude,
        time_zone=arguments.time_zone,
        temperature_unit=arguments.unit,
        power_unit=arguments.power_unit,
        day_first=arguments.day_first,
        sources=dict(arguments.use),
    )


def add_runner_arguments(parser: ArgumentParser) -> None:
    """Add `--out`, and the arguments of `Runner`."""
    add_output_argument(parser)
    add = parser.add_argument
    add("--seed", type=parse_non_negative_integer, default=0, help="random seed (default: 0)")
    add(
        "--jobs",
        type=parse_non_negative_integer,
        default=1,
        help="number of processes; 0 is one per core (default: 1)",
    )
    add("--quick", action="store_true", help="smoke test with very small models")


def build_runner(arguments: Namespace, cache_directory: Path | None = None) -> Runner:
    """Build the runner from the arguments of `add_runner_arguments`."""
    from ..estimators.spec import FitBudget
    from ..evaluation.runner import Runner

    return Runner(FitBudget(arguments.seed, arguments.quick), arguments.jobs, cache_directory)
