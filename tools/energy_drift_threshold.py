"""Choose the drift fault's thresholds on simulated homes whose plants have no fault.

python -m tools.energy_drift_threshold [--seed N]

Each threshold is the lowest from which on the homes raise at most `MAX_FALSE_ALARMS_PER_YEAR`.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from indoor_forecast_model.core.types import Readings, Site
from indoor_forecast_model.energy.daily import aggregate_days
from indoor_forecast_model.energy.drift_days import aggregate_drift_days
from training.simulator import WARM_UP_STEPS, simulate
from training.simulator.metered_loads import sample_metered_loads
from training.simulator.sampler import Sampler

from .energy_drift import build_windows, choose_threshold, count_alarms

HOME_COUNT, DAY_COUNT = 200, 150


def simulate_rooms(seed: int, *, is_metered: bool) -> Iterator[tuple[Readings, Site]]:
    """Yield the simulated homes that have a plant of their own, with a meter or only a run time."""
    rng = np.random.default_rng(seed)
    homes = simulate(rng, HOME_COUNT, DAY_COUNT)
    loads = sample_metered_loads(Sampler(rng, HOME_COUNT, DAY_COUNT), homes)
    for index in np.flatnonzero(homes.building.is_single_zone).tolist():
        site, readings = homes.get_room(index)
        heating, cooling = loads.run_time[WARM_UP_STEPS:, index].astype(float).T
        power = loads.power[WARM_UP_STEPS:, index].astype(float)
        if np.isfinite(readings.heating).any() or not is_metered:
            readings = replace(readings, heating=heating, cooling=cooling)
        yield replace(readings, hvac_power=np.where(is_metered, power, np.nan)), site


def calibrate_threshold(seed: int, *, is_metered: bool) -> tuple[float, int]:
    """Return the threshold, and the number of assessed days that it rests on."""
    rooms = []
    for readings, site in simulate_rooms(seed, is_metered=is_metered):
        days = aggregate_drift_days(aggregate_days(readings, site), readings, site)
        scores = {day: window.score_loss()[0] for day, window in build_windows(days).items()}
        rooms.append((days, scores))
    day_count = sum(len(scores) for _, scores in rooms)
    threshold = choose_threshold(
        lambda threshold: sum(count_alarms(days, scores, threshold) for days, scores in rooms),
        day_count,
    )
    return threshold, day_count


def main() -> None:
    """Print the threshold for a meter, and that for a run time."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    seed = parser.parse_args().seed
    for is_metered in (True, False):
        threshold, day_count = calibrate_threshold(seed, is_metered=is_metered)
        print(f"is_metered={is_metered}: {threshold}, from {day_count} days", flush=True)


if __name__ == "__main__":
    main()
