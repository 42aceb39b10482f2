"""Run the `indoor-forecast` command. A subcommand's libraries are imported only when it is used."""

import argparse
import io
import sys
from importlib import import_module

from .errors import InputError

# Each module defines `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "forecast": (".commands.forecast", "print and plot a forecast from a file"),
    "fit": (".commands.fit", "compare models on your own room, and save the best"),
    "compare": (".commands.compare", "compare the load of two periods in the same weather"),
    "study": (".commands.study", "run a study as published, and without leakage"),
    "comfort": (".commands.comfort", "fit and evaluate the default comfort model"),
    "pretrain": (".pretrain", "pretrain the forecaster on simulated homes"),
}


def main(argv: list[str] | None = None) -> None:
    """Run the subcommand that `argv` names. Invalid input exits with a message and status 1."""
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        # The output has degree signs, which the locale's encoding may lack.
        sys.stdout.reconfigure(errors="replace")
    parser = argparse.ArgumentParser(
        "indoor-forecast", description="Forecast, fit and evaluate rooms outside Home Assistant."
    )
    subparsers = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=summary, description=f"{summary.capitalize()}."
        )
        if argv[:1] == [name]:
            module = import_module(module_name, __package__)
            module.add_arguments(subparser)
            subparser.set_defaults(run_command=module.run)
    arguments = parser.parse_args(argv)
    try:
        arguments.run_command(arguments)
    except (InputError, OSError) as error:
        sys.exit(f"indoor-forecast: {error}")


if __name__ == "__main__":
    main()
