"""The optimizer, on a two-node room whose true response is known."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

import numpy as np
import pytest

from indoor_forecast_model.core.constants import (
    HORIZON_STEPS,
    STEP_SECONDS,
    STEPS_PER_DAY,
    STEPS_PER_HOUR,
)
from indoor_forecast_model.core.plan import COOL, HEAT
from indoor_forecast_model.core.types import Readings, Site, Weather
from indoor_forecast_model.forecasting.calibration import RoomModel
from indoor_forecast_model.forecasting.pipeline import ForecastContext
from indoor_forecast_model.planning.optimizer.planner import optimize_schedule
from indoor_forecast_model.planning.optimizer.request import (
    PAST_STEPS,
    PLAN_STEPS,
    OptimizerRequest,
    Reason,
    SetpointLimits,
)

START = int(datetime(2027, 1, 4, tzinfo=UTC).timestamp())
HOURS = np.arange(30 * STEPS_PER_DAY) / STEPS_PER_HOUR
CLOCK = HOURS % 24
TIME_OF_USE = np.select([CLOCK < 6, (CLOCK >= 16) & (CLOCK < 21)], [0.12, 0.45], 0.24)
FLAT = np.full(len(HOURS), 0.25)
FULL_POWER_KW = 4


class Room:
    """Air and walls under a proportional thermostat. Index 0 of each series is midnight."""

    def __init__(self, mode=HEAT, day_count=14, sensor_offset=0.0):
        self.mode, self.sign = mode, -1 if mode == COOL else 1
        mean_outdoor = 33 if mode == COOL else 3
        self.outdoor = mean_outdoor + 3 * np.sin((HOURS - 9) * np.pi / 12) + 2 * np.sin(HOURS / 27)
        comfort = 24 if mode == COOL else 21
        self.schedule = comfort - self.sign * 4.0 * ((CLOCK < 7) | (CLOCK >= 22))
        self.sensor_offset = sensor_offset
        self.air = self.walls = float(comfort)
        self.temperatures, self.duties, self.setpoints = [self.air], [0.0], []
        self.apply(self.schedule[: day_count * STEPS_PER_DAY])
        self.first_step = self.step

    @property
    def step(self):
        return len(self.setpoints)

    def apply(self, setpoints):
        for setpoint in setpoints:
            duties = []
            for _ in range(3):
                duties.append(min(max(2 * self.sign * (setpoint - self.air) + 0.5, 0), 1))
                exchange = 8 * (self.walls - self.air)
                gains = self.sign * 40 * duties[-1] + 3 + self.outdoor[self.step] - self.air
                self.air += (gains + exchange) / 120
                self.walls -= exchange / 480
            self.setpoints.append(setpoint)
            self.duties.append(np.mean(duties))
            self.temperatures.append(self.air)

    def build_request(self, prices=TIME_OF_USE, **fields):
        duty = np.array(self.duties)
        names = ("cool_setpoint", "cooling") if self.mode == COOL else ("heat_setpoint", "heating")
        readings = Readings.from_columns(
            START + self.step * STEP_SECONDS,
            indoor_temperature=np.round(self.temperatures, 1) + self.sensor_offset,
            outdoor_temperature=self.outdoor[: self.step + 1],
            irradiance=0 * duty,
            hvac_power=FULL_POWER_KW * duty,
            automated=np.arange(self.step + 1) >= self.first_step,
            **{
                "heating": 0 * duty,
                names[0]: [*self.setpoints, self.setpoints[-1]],
                names[1]: duty,
            },
        )
        outdoor = self.outdoor[self.step + 1 :][:HORIZON_STEPS]
        weather, site = Weather(outdoor, 0 * outdoor), Site(52, 0, UTC)
        steps = np.arange(self.step - PAST_STEPS, self.step + HORIZON_STEPS)
        schedule = np.full((len(steps), 2), np.nan)
        schedule[:, self.mode] = self.schedule[steps]
        return OptimizerRequest(
            context=ForecastContext.from_readings(RoomModel(), readings, weather, site),
            schedule=schedule,
            prices=np.c_[prices[steps], prices[steps]],
            **fields,
        )

    def compute_cost(self):
        steps = slice(self.first_step, self.step)
        energy = FULL_POWER_KW * np.array(self.duties[1:]) / STEPS_PER_HOUR
        return energy[steps] @ TIME_OF_USE[steps]

    def compute_discomfort(self):
        shortfall = self.sign * (self.schedule[: self.step] - self.temperatures[:-1]) - 0.5
        return shortfall[self.first_step :].clip(0).sum() / STEPS_PER_HOUR


@cache
def get_request():
    return Room().build_request()


def plan(**fields):
    return optimize_schedule(replace(get_request(), **fields))


@pytest.mark.parametrize("mode", [HEAT, COOL])
def test_following_is_cheaper_and_as_comfortable_and_states_its_saving(mode):
    room, reference = Room(mode), Room(mode)
    interval_steps = 3 * STEPS_PER_HOUR
    for _ in range(16):
        room.apply(optimize_schedule(room.build_request()).recommended.setpoints[:interval_steps])
    stated_saving = optimize_schedule(room.build_request()).past_savings.sum()
    reference.apply(reference.schedule[reference.step : room.step])

    true_saving = reference.compute_cost() - room.compute_cost()
    assert true_saving > 0.08 * reference.compute_cost()
    assert room.compute_discomfort() <= reference.compute_discomfort()
    assert stated_saving == pytest.approx(true_saving, abs=0.05 * reference.compute_cost())
    assert np.count_nonzero(np.diff(room.setpoints[room.first_step :])) <= 2 * 10


@pytest.mark.parametrize("hour", [6, 9, 18])
def test_the_expected_saving_credits_heat_that_is_left_at_the_end_of_the_plan(hour):
    room = Room()
    room.apply(room.schedule[: hour * STEPS_PER_HOUR])
    room.first_step = room.step
    assert optimize_schedule(room.build_request()).saving == pytest.approx(plan().saving, rel=0.2)


def test_stores_heat_before_the_peak_price_and_coasts_during_it():
    result = plan()
    assert result.reasons[16 * STEPS_PER_HOUR - 1] is Reason.STORE
    assert result.recommended.setpoints[16 * STEPS_PER_HOUR] <= 21
    assert result.saving > 0


def test_preheats_without_storing_heat_on_a_flat_price():
    result = optimize_schedule(Room().build_request(FLAT))
    assert result.reasons[7 * STEPS_PER_HOUR - 1] in (Reason.PREHEAT, Reason.STORE)
    assert result.recommended.temperature[7 * STEPS_PER_HOUR : 22 * STEPS_PER_HOUR].mean() < 21
    assert result.recommended.discomfort < result.baseline.discomfort / 4


@pytest.mark.parametrize("max_boost", [0, 0.5, 3])
def test_keeps_within_max_boost(max_boost):
    assert 21 + min(max_boost, 1.5) <= plan(max_boost=max_boost).recommended.setpoints.max()
    assert plan(max_boost=max_boost).recommended.setpoints.max() <= 21 + max_boost


def test_keeps_to_the_step_and_limits_of_the_thermostat():
    limits = SetpointLimits(step_kelvin=1, minimum=17, maximum=22)
    setpoints = plan(limits=limits, max_boost=3).recommended.setpoints
    assert {17, 22} <= set(setpoints) <= {17, 18, 19, 20, 21, 22}


def test_a_boost_stays_clear_of_the_cooling_setpoint():
    schedule = get_request().schedule.copy()
    schedule[:, COOL] = 23.5
    assert plan(schedule=schedule).recommended.setpoints.max() == 21.5


def test_a_scheduled_off_period_stays_off():
    schedule = np.where(get_request().schedule == 17, np.nan, get_request().schedule)
    setpoints = plan(schedule=schedule).recommended.setpoints
    expected = np.isnan(schedule[PAST_STEPS:, HEAT][:PLAN_STEPS])
    np.testing.assert_array_equal(np.isnan(setpoints), expected)
    assert plan(schedule=np.full_like(schedule, np.nan)) is None


def test_a_manual_change_is_kept_for_its_steps():
    schedule = get_request().schedule.copy()
    schedule[PAST_STEPS : PAST_STEPS + 28, HEAT] = 19.3
    result = plan(schedule=schedule, fixed_steps=28)
    assert set(result.recommended.setpoints[:28]) == {19.3}
    assert set(result.reasons[:28]) == {Reason.SCHEDULE}


@pytest.mark.parametrize(
    "build_request",
    [
        lambda: Room(day_count=3).build_request(),
        lambda: replace(get_request(), has_fault=True),
        lambda: replace(get_request(), interval_scale=3),
    ],
    ids=["new", "fault", "large errors"],
)
def test_falls_back_to_the_schedule(build_request):
    result = optimize_schedule(build_request())
    assert not result.is_optimized
    np.testing.assert_array_equal(result.recommended.setpoints, result.baseline.setpoints)
    assert result.saving == 0


def test_a_sensor_offset_does_not_change_what_is_comfortable():
    result = optimize_schedule(Room(sensor_offset=-2).build_request())
    difference = result.recommended.temperature - plan().recommended.temperature
    assert difference.mean() == pytest.approx(-2, abs=0.4)


def test_a_heat_pump_stores_heat_in_a_warm_afternoon():
    room = Room()
    room.outdoor[room.step :] += 8 * np.sin((HOURS[room.step :] - 9) * np.pi / 12)
    request = room.build_request(FLAT)
    afternoon = slice(13 * STEPS_PER_HOUR, 17 * STEPS_PER_HOUR)
    resistive, heat_pump = (
        optimize_schedule(replace(request, is_heat_pump=is_heat_pump)).recommended.temperature
        for is_heat_pump in (False, True)
    )
    assert heat_pump[afternoon].mean() > resistive[afternoon].mean() + 0.3


def test_a_smaller_share_of_the_plant_starts_the_preheat_earlier():
    request = Room().build_request(FLAT)
    full, shared = (
        np.argmax(
            optimize_schedule(replace(request, capacity_share=share)).recommended.setpoints > 18
        )
        for share in (1.0, 0.6)
    )
    assert shared < full - 2


def test_the_previous_plan_is_kept_unless_prices_change_enough():
    previous, prices = plan().recommended.setpoints, get_request().prices

    def count_revised_steps(prices, **fields):
        return np.count_nonzero(plan(prices=prices, **fields).recommended.setpoints != previous)

    rng = np.random.default_rng(0)
    noisy_prices = [prices * rng.normal(1, 0.005, prices.shape) for _ in range(6)]
    free_count = sum(map(count_revised_steps, noisy_prices))
    kept_count = sum(count_revised_steps(p, previous_setpoints=previous) for p in noisy_prices)
    assert kept_count < free_count / 2
    assert count_revised_steps(0 * prices + 0.25, previous_setpoints=previous) > 20


@pytest.mark.parametrize("scale", [0, -1, 1e-6, 1e6])
def test_any_prices_give_a_comfortable_plan_within_the_limits(scale):
    result = plan(prices=scale * get_request().prices)
    assert 16 <= result.recommended.setpoints.min() <= result.recommended.setpoints.max() <= 22.5
    assert result.recommended.discomfort < 0.5


def test_any_room_gets_a_plan_within_its_limits(simulated_rooms):
    rng, planned_count = np.random.default_rng(0), 0
    for site, readings, weather, _ in simulated_rooms[:40]:
        readings = readings[-rng.choice([1, 2, 100, 2000, 2000]) :]
        if np.isnan(readings.indoor_temperature[-1]):
            continue
        context = ForecastContext.from_readings(RoomModel(), readings, weather, site)
        if not context.setpoint_forecast:
            continue
        step_count = PAST_STEPS + HORIZON_STEPS
        start = readings.end - PAST_STEPS * STEP_SECONDS
        schedule = context.setpoint_forecast.schedule.get_plan(start, step_count).setpoints
        request = OptimizerRequest(
            context=context,
            schedule=schedule,
            prices=rng.normal(0.2, 0.2, (step_count, 2)),
            fixed_steps=rng.choice([0, 10, 500]),
            return_step=rng.choice([None, None, -3, 0, 50, 1000]),
        )
        if result := optimize_schedule(request):
            planned_count += 1
            sign = -1 if result.mode == COOL else 1
            scheduled = sign * schedule[PAST_STEPS:, result.mode]
            setpoints = sign * result.recommended.setpoints
            np.testing.assert_array_equal(np.isnan(setpoints), np.isnan(scheduled[:PLAN_STEPS]))
            assert np.nanmax(setpoints) <= np.nanmax(scheduled) + 1.57
            assert np.isfinite([result.saving, *result.past_savings]).all()
    assert planned_count >= 10


def test_sets_back_during_a_week_away_and_is_warm_on_return():
    room = Room()
    return_step = room.step + 7 * STEPS_PER_DAY + 3 * STEPS_PER_HOUR
    reasons = []
    while (remaining_steps := return_step - room.step) > 0:
        result = optimize_schedule(room.build_request(return_step=remaining_steps))
        step_count = min(PLAN_STEPS if remaining_steps > 2 * PLAN_STEPS else 12, remaining_steps)
        room.apply(result.recommended.setpoints[:step_count])
        reasons.append(result.reasons[0])
    assert reasons[0] is Reason.AWAY
    assert reasons[-1] is not Reason.AWAY
    assert 12.3 < min(room.temperatures) < 16
    assert room.air >= 20.5
