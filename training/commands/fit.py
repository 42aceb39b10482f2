"""Compare models on a user's room, and save the best for import into Home Assistant."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from indoor_forecast_model.imported.file import serialize_model
from indoor_forecast_model.imported.model import Target

from ..data.room_file import read_room_file
from ..data.votes import read_votes
from ..errors import InputError
from .arguments import (
    add_read_arguments,
    add_runner_arguments,
    build_read_options,
    build_runner,
    get_room_name,
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--target",
        type=Target,
        choices=list(Target),
        default=Target.TEMPERATURE,
        help="temperature 1 to 3 hours ahead (the default), the next hour's load, or comfort",
    )
    parser.add_argument("--votes", type=Path, help="the exported votes, for --target comfort")
    add_runner_arguments(parser)
    add_read_arguments(parser)


def run(arguments: Namespace) -> None:
    options, target = build_read_options(arguments), arguments.target
    if (target == Target.COMFORT) != bool(arguments.votes):
        raise InputError("--target comfort and --votes FILE require each other")
    room = read_room_file(arguments.file, options)
    votes = read_votes(arguments.votes, options) if arguments.votes else []
    print(*room.notes, sep="\n")

    from ..evaluation.comfort_comparison import compare_comfort_models
    from ..evaluation.report import Report
    from ..evaluation.series_comparison import compare_series_models

    runner = build_runner(arguments)
    report = Report(f"The best {target} model for {arguments.file.name}")
    report.add_paragraph(" ".join(room.notes))
    if target == Target.COMFORT:
        comparison = compare_comfort_models(report, room, votes, options.site, runner)
    else:
        comparison = compare_series_models(report, room, target, options.site, runner)
    report_path = report.save(arguments.out, f"{get_room_name(arguments.file)}-{target}")
    model_path = report_path.with_suffix(".npz")
    model_path.write_bytes(serialize_model(comparison.exported_model))
    print(comparison.scores.to_string(float_format="{:.3f}".format))
    print(comparison.summarize())
    print(f"Wrote {report_path}, and the model {model_path}")
