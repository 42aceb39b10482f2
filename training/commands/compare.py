"""Compare the weather-normalised load of two periods in a file, and write a report."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date

from indoor_forecast_model.energy.comparison import ComparisonError, compare_periods
from indoor_forecast_model.energy.daily import DailyHistory, aggregate_days, to_date, to_day_number

from ..data.room_file import read_room_file
from ..errors import InputError
from .arguments import (
    add_output_argument,
    add_read_arguments,
    build_number_parser,
    build_read_options,
    get_room_name,
    parse_non_negative_integer,
)

type DayRange = tuple[int, int]
"""The first and the last day number."""

MAX_PRICE = 1_000_000


def _parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError as error:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2026-01-31") from error


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--date", type=_parse_date, help="the date of a change, such as 2026-11-15")
    add(
        "--days",
        type=parse_non_negative_integer,
        default=28,
        help="on each side of --date (default: 28)",
    )
    for name, adjective in (("--before", "earlier"), ("--after", "later")):
        description = f"the first and the last day of the {adjective} period"
        add(name, type=_parse_date, nargs=2, metavar=("FIRST", "LAST"), help=description)
    add(
        "--price",
        type=build_number_parser(0, MAX_PRICE),
        help="per kWh, to state the change in cost",
    )
    add_output_argument(parser)
    add_read_arguments(parser)


def run(arguments: Namespace) -> None:
    options = build_read_options(arguments)
    room = read_room_file(arguments.file, options)
    print(*room.notes, sep="\n", file=sys.stderr)
    history = aggregate_days(room.readings, options.site)
    if not len(history):
        raise InputError(
            f"{arguments.file} has no complete day with outdoor_temperature and a load:"
            " hvac_power, heating or cooling"
        )
    if arguments.price is not None and not history.is_metered:
        raise InputError(f"--price needs hvac_power, and {arguments.file} has only run time")
    before_days, after_days = _select_periods(arguments, history)
    try:
        comparison = compare_periods(history, before_days, after_days, options.site)
    except ComparisonError as error:
        raise InputError(f"{error}. {_describe_coverage(history)}") from error

    from ..evaluation.period_report import add_period_comparison, summarize_comparison
    from ..evaluation.report import Report

    summary = summarize_comparison(comparison, arguments.price)
    report = Report(f"Load before and after, from {arguments.file.name}")
    report.add_section("Result", " ".join(summary))
    add_period_comparison(report, comparison, arguments.price, options.temperature_unit or "C")
    report.add_paragraph(" ".join(room.notes))
    report_path = report.save(arguments.out, f"{get_room_name(arguments.file)}-compare")
    print(*summary, sep="\n")
    print(f"Wrote {report_path}", file=sys.stderr)


def _describe_coverage(history: DailyHistory) -> str:
    first, last = map(to_date, history.day_numbers[[0, -1]])
    return f"The file has {len(history)} complete days, from {first} to {last}"


def _select_periods(arguments: Namespace, history: DailyHistory) -> tuple[DayRange, DayRange]:
    """Return the earlier and the later period. The day of a change starts the later one."""
    if arguments.date and not (arguments.before or arguments.after):
        change_day = to_day_number(arguments.date)
        return (
            (change_day - arguments.days, change_day - 1),
            (change_day, change_day + arguments.days - 1),
        )
    if arguments.date or not (arguments.before and arguments.after):
        raise InputError("pass either --date, or both --before and --after")
    before = _validate_range("--before", arguments.before, history)
    after = _validate_range("--after", arguments.after, history)
    if arguments.after[0] <= arguments.before[1]:
        raise InputError(
            f"--after must start later than {arguments.before[1]}, where --before ends"
        )
    return before, after


def _validate_range(option: str, dates: list[date], history: DailyHistory) -> DayRange:
    first, last = dates
    if first > last:
        raise InputError(f"{option} {first} {last} is reversed: give the first day first")
    days = to_day_number(first), to_day_number(last)
    if not len(history.select_days(*days)):
        raise InputError(f"{option} {first} {last} is empty. {_describe_coverage(history)}")
    return days
