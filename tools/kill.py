"""Kill the demo's Home Assistant at random times, and check that no stored data is lost."""

import argparse
import random
import tempfile
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

from .demo.onboarding import set_up_integration, wait_until_trained
from .demo.server import Server, find_free_port
from .demo.simulated_home import HISTORY_DAYS

STATUS_ENTITY_ID = "sensor.living_room_status"
MAX_KILL_DELAY_SECONDS = 2.0


def main() -> None:
    """Set up the demo, then alternate between checking its data and killing it."""
    parser = argparse.ArgumentParser("python -m tools.kill", description=__doc__)
    parser.add_argument("--times", type=int, default=50, help="the number of kills")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)

    with tempfile.TemporaryDirectory() as config_directory:
        server = Server(Path(config_directory), find_free_port())
        server.start()
        try:
            room_count = set_up_integration(server)
            wait_until_trained(server, room_count)
            # Home Assistant delays saving its registries and tokens; a shutdown flushes them.
            server.stop()
            server.start()
            voters: set[str] = set()
            for kill_count in range(arguments.times + 1):
                server.wait_until(
                    "forecasts", lambda: len(server.call_action("get_forecast")) == room_count
                )
                check_stored_data(server, voters)
                print(f"after {kill_count} kills: all {len(voters)} votes, history and model")
                if kill_count < arguments.times:
                    kill_during_writes(server, voters, rng)
                    server.start()
        finally:
            server.stop()


def kill_during_writes(server: Server, voters: set[str], rng: random.Random) -> None:
    """Trigger writes until a SIGKILL, sent after a random delay, ends the process."""
    threading.Timer(rng.uniform(0, MAX_KILL_DELAY_SECONDS), server.process.kill).start()
    while server.process.poll() is None:
        with suppress(OSError, HTTPException):
            trigger_writes(server, voters, rng)


def trigger_writes(server: Server, voters: set[str], rng: random.Random) -> None:
    """Record a vote and add its person to `voters`. Sometimes also refit or reload."""
    person = f"person.p{time.time_ns()}"
    server.request_api(f"states/{person}", {"state": "home"})
    target = {"entity_id": STATUS_ENTITY_ID}
    vote = target | {"vote": "just_right", "person": person}
    server.request_api("services/indoor_forecast/record_vote", vote)
    voters.add(person)
    if rng.random() < 0.2:
        server.call_action("retrain", **target)
    elif rng.random() < 0.1:
        (entry,) = server.request_api("config/config_entries/entry?domain=indoor_forecast")
        server.request_api(f"config/config_entries/entry/{entry['entry_id']}/reload", {})


def check_stored_data(server: Server, voters: set[str]) -> None:
    """Exit with an error if a vote of `voters`, the history or the model is missing."""
    votes = str(server.call_action("list_votes", entity_id=STATUS_ENTITY_ID))
    status = server.request_api(f"states/{STATUS_ENTITY_ID}")["attributes"]
    quarantined_files = list(server.config_directory.glob(".storage/indoor_forecast/*/*damaged*"))
    missing_voters = [person for person in voters if person not in votes]
    is_complete = status["history_days"] >= HISTORY_DAYS and status["trained"]
    if missing_voters or quarantined_files or not is_complete:
        raise SystemExit(
            f"Missing votes: {missing_voters}; quarantined: {quarantined_files}; status: {status}"
        )


if __name__ == "__main__":
    main()
