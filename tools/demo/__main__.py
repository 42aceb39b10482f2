"""Start a real Home Assistant on loopback, with a simulated home and Indoor Forecast set up."""

import argparse
import signal
import sys
from contextlib import suppress
from pathlib import Path

from .onboarding import set_up_integration, wait_until_trained
from .options import HOME_NAMES, UNIT_SYSTEMS, DemoOptions
from .server import ROOT, Server, find_free_port

_PRINTED_LEAD_HOURS = (1, 3, 12, 24, 48)


def parse_arguments() -> argparse.Namespace:
    """Parse the command line."""
    parser = argparse.ArgumentParser("scripts/demo", description=__doc__)
    parser.add_argument(
        "--home",
        choices=HOME_NAMES,
        default="winter",
        help="winter (the default): electric heaters on a time-of-use tariff; "
        "summer: no cooling, with windows and blinds; "
        "boiler: radiator valves, a flame sensor and a gas meter",
    )
    parser.add_argument("--unit", choices=UNIT_SYSTEMS, default="C", help="°C (the default) or °F")
    parser.add_argument(
        "--hour", type=int, choices=range(24), metavar="0..23", help="the local hour to start in"
    )
    parser.add_argument("--check", action="store_true", help="print each room's forecast and stop")
    parser.add_argument("--port", type=int, default=8123, help="if it is in use, a free one")
    parser.add_argument(
        "--config",
        type=Path,
        default=ROOT / ".demo",
        help="the configuration directory; an earlier demo's is replaced",
    )
    return parser.parse_args()


def print_forecasts(server: Server) -> None:
    """Print each room's temperature and prediction interval at a few lead times."""
    print(f"{'':14}" + "".join(f"{f'in {hours} h':>21}" for hours in _PRINTED_LEAD_HOURS))
    for room in server.call_action("get_forecast").values():
        entries = [room["forecast"][hours - 1] for hours in _PRINTED_LEAD_HOURS]
        if "temperature" in entries[0]:
            cells = map("{temperature:.1f} ({lower:.1f} to {upper:.1f})".format_map, entries)
            print(f"{room['name']:14}" + "".join(f"{cell:>21}" for cell in cells))


def main() -> None:
    """Run the demo until it is interrupted, or with `--check` until it has forecasts."""
    arguments = parse_arguments()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    options = DemoOptions(arguments.home, arguments.unit, arguments.hour)
    server = Server(arguments.config, find_free_port(arguments.port), options)
    print("Starting Home Assistant. Its first start installs its frontend.", flush=True)
    server.start()
    try:
        wait_until_trained(server, set_up_integration(server))
        print_forecasts(server)
        if not arguments.check:
            print(f"\nOpen {server.url}/indoor-forecast (Ctrl-C stops it)", flush=True)
            with suppress(KeyboardInterrupt):
                server.process.wait()
    finally:
        server.stop()


if __name__ == "__main__":
    main()
