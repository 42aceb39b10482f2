"""Compare the advice for windows and blinds with a fixed rule, in closed loop over a summer.

The rooms are the pretraining simulator's, without heating or cooling. The advice comes from the
integration's code, with weekly refits, the room's sensor, and weather forecasts that have errors.
"""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass, replace
from datetime import UTC
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from indoor_forecast_model.core.constants import (
    DAY_SECONDS,
    HORIZON_STEPS,
    STEP_SECONDS,
    STEPS_PER_DAY,
    STEPS_PER_HOUR,
)
from indoor_forecast_model.core.types import Floats, Readings, Site, Weather
from indoor_forecast_model.forecaster.openings.inputs import BLINDS, WINDOW
from indoor_forecast_model.forecasting.calibration import RoomModel, fit_room_model
from indoor_forecast_model.forecasting.pipeline import ForecastRequest, build_forecast_contexts
from indoor_forecast_model.planning.opening_advice import Advice, AdviceRequest, advise_openings
from training.simulator.building import Building, ExogenousInputs, sample_building, sample_inputs
from training.simulator.heat_balance import build_initial_state, integrate_heat_balance
from training.simulator.household import sample_household
from training.simulator.sampler import Sampler
from training.simulator.weather import SimulatedWeather, add_forecast_error, sample_weather

COMFORT_LOWER, COMFORT_UPPER = 19.0, 26.0
RULE_DIFFERENCE_KELVIN = 2
CAREFUL_RULE_CELSIUS = 22
DECISION_STEPS = 2
HISTORY_STEPS = 7 * STEPS_PER_DAY
"""Every controller takes over after a week of the careful rule, which is not scored."""
WEATHER_ERROR_KELVIN = 1.5
MIN_OVERHEATED_FRACTION = 0.25
"""A room takes part if, left closed and unshaded, it is above 26 °C for this much of the time."""
_CANDIDATES_PER_HOME = 5
_CLIMATES_PER_CANDIDATE = 60
"""About one sampled climate in 45 is a temperate summer."""
_MID_JULY_DAY_OF_YEAR = 196
_SEASON_TOLERANCE_DAYS = 20


@dataclass(frozen=True)
class SummerHomes:
    """A batch of rooms. Series are (step, home)."""

    weather: SimulatedWeather
    building: Building
    inputs: ExogenousInputs
    """With the windows closed, and without the sun through them."""
    solar_gain: Floats
    precipitation: Floats
    window_conductance: Floats
    shading_fraction: Floats

    @property
    def home_count(self) -> int:
        return len(self.window_conductance)

    @property
    def step_count(self) -> int:
        return len(self.solar_gain) - HORIZON_STEPS


@dataclass(frozen=True)
class Log:
    """What has happened in a run: (step, home) and (step, opening, home)."""

    temperature: Floats
    openings: Floats


type Controller = Callable[[SummerHomes, Log, int], Floats]
"""Returns (opening, home) for the steps after the given one."""


def _select_homes(value: Any, indices: NDArray[np.intp]) -> Any:
    """Index the last axis of an array, or of each array in nested dataclasses."""
    if not is_dataclass(value):
        return value[..., indices]
    return type(value)(**{name: _select_homes(item, indices) for name, item in vars(value).items()})


def sample_homes(seed: int, home_count: int, day_count: int) -> SummerHomes:
    """Sample up to `home_count` rooms that overheat if nothing is done."""
    candidates = _sample_candidates(seed, _CANDIDATES_PER_HOME * home_count, day_count)
    is_too_warm = run_controller(candidates, apply_nothing).temperature > COMFORT_UPPER
    overheats = is_too_warm.mean(axis=0) > MIN_OVERHEATED_FRACTION
    return _select_homes(candidates, np.flatnonzero(overheats)[:home_count])


def _sample_candidates(seed: int, home_count: int, day_count: int) -> SummerHomes:
    """Sample rooms north of 40°, in a period around July with a mean of 17 to 23 °C outdoors."""
    candidate_count = _CLIMATES_PER_CANDIDATE * home_count
    total_days = day_count + (HISTORY_STEPS + HORIZON_STEPS) // STEPS_PER_DAY
    rng = np.random.default_rng(seed)
    candidates = sample_weather(Sampler(rng, candidate_count, total_days))
    middle_day = candidates.start // DAY_SECONDS + total_days // 2
    is_summer = abs(middle_day - _MID_JULY_DAY_OF_YEAR) < _SEASON_TOLERANCE_DAYS
    is_temperate = (abs(candidates.temperature.mean(axis=0) - 20) < 3) & (candidates.latitude > 40)
    indices = np.flatnonzero(is_summer & is_temperate)[:home_count]
    weather = _select_homes(candidates, indices)

    sampler = Sampler(rng, len(indices), total_days)
    household = sample_household(sampler, weather)
    household = replace(household, window=0 * household.window)
    building = sample_building(sampler, weather)
    sunless = replace(weather, window_sun=0 * weather.window_sun)
    inputs = sample_inputs(sampler, building, sunless, household)
    is_overcast = weather.irradiance.reshape(total_days, STEPS_PER_DAY, -1).sum(axis=1) < (
        0.5 * weather.clear_sky.reshape(total_days, STEPS_PER_DAY, -1).sum(axis=1)
    )
    rain = sampler.sample_events(is_overcast.repeat(STEPS_PER_DAY, axis=0) * 1.0, 2)
    never = np.full_like(rain, np.nan)
    return SummerHomes(
        weather=weather,
        building=building,
        inputs=replace(
            inputs,
            heat_setpoint=never,
            cool_setpoint=never,
            compensation_demand=0 * rain,
            venting_threshold=np.full_like(rain, np.inf),
        ),
        solar_gain=weather.window_sun * sampler.log_uniform(15, 40),
        precipitation=2.0 * (rain > 0),
        window_conductance=sampler.log_uniform(1.5, 8),
        shading_fraction=sampler.uniform(0.3, 0.85),
    )


def apply_nothing(homes: SummerHomes, log: Log, step: int) -> Floats:
    """Leave the windows closed and the blinds open."""
    return np.zeros((2, homes.home_count))


def apply_rule(homes: SummerHomes, log: Log, step: int) -> Floats:
    """Open when it is 2 K cooler outside, and shade while the sun is up."""
    difference = log.temperature[step] - homes.weather.temperature[step]
    return np.array(
        [difference >= RULE_DIFFERENCE_KELVIN, homes.weather.clear_sky[step] > 1], float
    )


def apply_careful_rule(homes: SummerHomes, log: Log, step: int) -> Floats:
    """Apply the rule only to a room above 22 °C, and keep the window closed in rain."""
    openings = apply_rule(homes, log, step) * (log.temperature[step] > CAREFUL_RULE_CELSIUS)
    openings[WINDOW] *= homes.precipitation[step] == 0
    return openings


class AdviceController:
    """Follows `ventilation_advised` and `shading_advised`."""

    def __init__(self, home_count: int, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._models = [RoomModel()] * home_count
        self._advice = [{WINDOW: Advice(), BLINDS: Advice()}] * home_count
        self._weather_error: tuple[Floats, Floats]

    def __call__(self, homes: SummerHomes, log: Log, step: int) -> Floats:
        requests = [
            ForecastRequest(model, _build_readings(homes, log, step, index), weather, site)
            for index, (model, weather, site) in enumerate(
                zip(
                    self._models,
                    self._forecast_weather(homes, step),
                    _list_sites(homes),
                    strict=True,
                )
            )
        ]
        if step % (7 * STEPS_PER_DAY) == 0:
            self._models = [fit_room_model(each.readings, each.site) for each in requests]
            requests = [
                replace(request, model=model)
                for request, model in zip(requests, self._models, strict=True)
            ]
        for index, context in enumerate(build_forecast_contexts(requests)):
            request = AdviceRequest(
                context=context,
                plan=None,
                forecast=context.forecast(),
                comfort_lower=np.full(HORIZON_STEPS, COMFORT_LOWER),
                comfort_upper=np.full(HORIZON_STEPS, COMFORT_UPPER),
                is_raining=bool(homes.precipitation[step, index]),
                previous=self._advice[index],
            )
            self._advice[index] = advise_openings(request)
        return np.array(
            [[room[opening].is_active for room in self._advice] for opening in (WINDOW, BLINDS)],
            float,
        )

    def _forecast_weather(self, homes: SummerHomes, step: int) -> list[Weather]:
        """Add errors to the true weather. They are redrawn every 6 hours, as a provider's are."""
        horizon = slice(step + 1, step + 1 + HORIZON_STEPS)
        outdoor, irradiance = homes.weather.temperature[horizon], homes.weather.irradiance[horizon]
        if step % (6 * STEPS_PER_HOUR) == 0:
            error = np.full(outdoor.shape[1], WEATHER_ERROR_KELVIN)
            self._weather_error = add_forecast_error(
                self._rng, 0 * outdoor, 1 + 0 * irradiance, error
            )
        offset, factor = self._weather_error
        columns = (outdoor + offset).T, (irradiance * factor).T, homes.precipitation[horizon].T
        return [
            Weather(temperature, sun, precipitation=rain)
            for temperature, sun, rain in zip(*columns, strict=True)
        ]


def _list_sites(homes: SummerHomes) -> list[Site]:
    coordinates = zip(
        homes.weather.latitude.tolist(), homes.weather.longitude.tolist(), strict=True
    )
    return [Site(latitude, longitude, UTC) for latitude, longitude in coordinates]


def _build_readings(homes: SummerHomes, log: Log, step: int, index: int) -> Readings:
    past = slice(step + 1)
    return Readings.from_columns(
        int(homes.weather.start[index]) + STEP_SECONDS * step,
        indoor_temperature=log.temperature[past, index],
        outdoor_temperature=homes.weather.temperature[past, index],
        irradiance=homes.weather.irradiance[past, index],
        window_open=log.openings[past, WINDOW, index],
        blinds_closed=log.openings[past, BLINDS, index],
    )


def run_controller(homes: SummerHomes, controller: Controller) -> Log:
    """Simulate the summer, with a decision every half hour and a sensor that reads to 0.1 K."""
    shape = homes.step_count + 1, homes.home_count
    log = Log(np.full(shape, 23.0), np.zeros((shape[0], 2, homes.home_count)))
    state = build_initial_state(log.temperature[0])
    for step in range(0, homes.step_count, DECISION_STEPS):
        steps = slice(step + 1, step + 1 + DECISION_STEPS)
        openings = (controller if step >= HISTORY_STEPS else apply_careful_rule)(homes, log, step)
        sun = homes.solar_gain[steps] * (1 - homes.shading_fraction * openings[BLINDS])
        inputs = homes.inputs[steps]
        air_flow = homes.window_conductance * openings[WINDOW] * homes.weather.wind[steps] ** 0.6
        inputs = replace(
            inputs,
            ventilation=inputs.ventilation + air_flow,
            air_gains=inputs.air_gains + 0.3 * sun,
            surface_gains=inputs.surface_gains + 0.7 * sun,
        )
        trajectory = integrate_heat_balance(homes.building, inputs, state)
        state = trajectory.states[-1]
        log.temperature[steps], log.openings[steps] = trajectory.temperature.round(1), openings
    return log


def score_log(homes: SummerHomes, log: Log) -> pd.DataFrame:
    """Return a row of scores for each home."""
    steps = slice(HISTORY_STEPS + 1, homes.step_count + 1)
    temperature, openings = log.temperature[steps], log.openings[steps]
    series = {
        "K·h above 26 °C": np.maximum(temperature - COMFORT_UPPER, 0),
        "hours below 19 °C": temperature < COMFORT_LOWER,
        "hours open in rain": openings[:, WINDOW] * (homes.precipitation[steps] > 0),
        "hours shaded": openings[:, BLINDS],
    }
    scores = {name: values.sum(axis=0) / STEPS_PER_HOUR for name, values in series.items()}
    move_counts = np.abs(np.diff(openings, axis=0)).sum(axis=(0, 1))
    return pd.DataFrame(scores | {"moves a day": move_counts * STEPS_PER_DAY / len(openings)})


def main() -> None:
    """Print each controller's mean scores, and its degree-hours in each home."""
    parser = argparse.ArgumentParser("python -m tools.summer", description=__doc__)
    parser.add_argument("--homes", type=int, default=6)
    parser.add_argument("--days", type=int, default=92)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    homes = sample_homes(options.seed, options.homes, options.days)
    controllers: dict[str, Controller] = {
        "nothing": apply_nothing,
        "rule": apply_rule,
        "rule above 22 °C, not in rain": apply_careful_rule,
        "advice": AdviceController(homes.home_count, options.seed),
    }
    scores = pd.concat(
        {name: score_log(homes, run_controller(homes, each)) for name, each in controllers.items()}
    )
    print(scores.groupby(level=0, sort=False).mean().round(1).to_string())
    print(scores.iloc[:, 0].unstack().round().to_string())


if __name__ == "__main__":
    main()
