"""The checks of a room's inputs against each other, on the simulated house."""

from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.indoor_forecast.model.core.types import SetpointState
from custom_components.indoor_forecast.model.preprocessing.pipeline import (
    RoomInputs,
    preprocess_room,
)
from tools.harness.house import SimulatedRoom, SimulatedWeather, build_daily_schedule

STEP_COUNT = 6 * 96
INDICES = np.arange(STEP_COUNT)
MISSING = np.full(STEP_COUNT, np.nan)
NO_THERMOSTAT = dict.fromkeys(
    ("thermostat_temperature", "heat_setpoint", "cool_setpoint", "regulates", "heating", "cooling"),
    MISSING,
)
ROOMS = {
    "setback": {},
    "constant": {"program": build_daily_schedule((0, 20))},
    "underfloor": {"lag_hours": 3},
    "cooled": {"mode": "cool", "program": build_daily_schedule((9, 23), (22, 27)), "air": 26},
}


@cache
def simulate_columns(kind="setback"):
    """Return the measured and the outdoor columns of a room whose devices report correctly."""
    is_cooled = kind == "cooled"
    room, weather = SimulatedRoom(**ROOMS[kind]), SimulatedWeather(30 if is_cooled else 5)
    room.structure = room.air
    rows = []
    for index in range(3 * STEP_COUNT):
        time = datetime(2027, 1, 6, 12, 5, tzinfo=UTC) + timedelta(minutes=5 * index)
        was_running = room.running
        room.step(time, weather)
        rows.append((round(room.air, 1), room.setpoint, weather.get_temperature(time), was_running))
    temperature, setpoint, outdoor, _ = np.array(rows)[2::3].T
    run_time = np.array(rows)[:, 3].reshape(-1, 3).mean(axis=1)
    measured = {
        "sensor_temperature": temperature,
        "thermostat_temperature": temperature,
        "regulates": np.ones(STEP_COUNT),
        "heat_setpoint": MISSING if is_cooled else setpoint,
        "cool_setpoint": setpoint if is_cooled else MISSING,
        "heating": run_time * (not is_cooled),
        "cooling": run_time * is_cooled,
    }
    return measured, {"outdoor_temperature": outdoor}


def get_run_time(kind="setback"):
    measured, _ = simulate_columns(kind)
    return measured["heating"] + measured["cooling"]


def preprocess(kind="setback", **overrides):
    measured, outdoor = simulate_columns(kind)
    return preprocess_room(0, RoomInputs(), measured | overrides, outdoor)


def replace_steps(column, steps, value):
    column = column.copy()
    column[steps] = value
    return column


@pytest.mark.parametrize("kind", ROOMS)
@pytest.mark.parametrize("has_thermostat", [True, False])
def test_correct_signals_are_not_changed(kind, has_thermostat):
    run_time = get_run_time(kind)
    thermostat = {} if has_thermostat else NO_THERMOSTAT
    result = preprocess(kind, demand=run_time, power=2 * run_time, **thermostat)
    direction = "cooling" if kind == "cooled" else "heating"
    assert result.measured.columns[direction] == pytest.approx(run_time)
    assert result.measured.hvac_power == pytest.approx(2 * run_time)
    assert not result.plant.is_demand_contradicted
    assert not result.plant.is_meter_contradicted


STUCK_CASES = list(
    product(["setback", "constant", "cooled"], [True, False], [0, 1], ["demand", "action"])
)
# A modulating heat pump truthfully reports the same as this one.
STUCK_CASES.remove(("constant", False, 1, "action"))


@pytest.mark.parametrize(("kind", "has_meter", "level", "signal"), STUCK_CASES)
def test_a_stuck_signal_yields_to_the_other_evidence(kind, has_meter, level, signal):
    run_time = get_run_time(kind)
    name = "cooling" if kind == "cooled" else "heating"
    stuck = {"demand" if signal == "demand" else name: np.full(STEP_COUNT, float(level))}
    result = preprocess(kind, power=2 * run_time if has_meter else MISSING, **stuck)
    is_exact = has_meter or signal == "demand"
    actual = np.nanmean(result.measured.columns[name])
    assert actual == pytest.approx(run_time.mean(), abs=0.02 if is_exact else 0.2)
    assert result.plant.is_demand_contradicted == (signal == "demand")


@pytest.mark.parametrize("kind", ["setback", "constant"])
@pytest.mark.parametrize("evidence", ["meter", "thermostat", "room"])
def test_an_inverted_demand_is_turned_upright(kind, evidence):
    run_time = get_run_time(kind)
    overrides = {} if evidence == "thermostat" else dict(NO_THERMOSTAT)
    overrides["power"] = 2 * run_time if evidence == "meter" else MISSING
    result = preprocess(kind, demand=1 - run_time, **overrides)
    assert result.measured.heating == pytest.approx(run_time)


def test_an_inverted_action_is_turned_upright():
    result = preprocess(heating=1 - get_run_time())
    assert result.measured.heating == pytest.approx(get_run_time())


@pytest.mark.parametrize("full_scale", [1, 10, 255])
def test_a_demand_on_another_scale_is_rescaled(full_scale):
    result = preprocess(demand=get_run_time() * full_scale / 100)
    assert result.measured.heating == pytest.approx(get_run_time())


def test_a_demand_that_is_unrelated_to_the_meter_is_ignored():
    unrelated = np.repeat(np.random.default_rng(0).integers(0, 2, STEP_COUNT // 2), 2).astype(float)
    result = preprocess(demand=unrelated, power=2 * get_run_time())
    assert result.measured.heating == pytest.approx(get_run_time())
    assert result.plant.is_demand_contradicted


def test_a_demand_that_stays_on_while_the_thermostat_is_off_is_ignored():
    zeros = np.zeros(STEP_COUNT)
    result = preprocess(regulates=zeros, heating=zeros, demand=zeros + 1)
    assert (result.measured.heating == 0).all()


def test_a_heating_failure_contradicts_nothing():
    measured, _ = simulate_columns()
    is_failed = INDICES >= 4 * 96
    temperature = measured["sensor_temperature"].copy()
    temperature[is_failed] = np.linspace(16.5, 11, is_failed.sum())
    heating = np.where(is_failed, 1, get_run_time())
    result = preprocess(
        sensor_temperature=temperature,
        thermostat_temperature=temperature,
        heating=heating,
        power=2 * heating * ~is_failed,
    )
    assert result.measured.heating == pytest.approx(heating)
    assert (result.measured.hvac_power[is_failed] == 0).all()


def test_a_reversed_clamp_is_consumption_and_solar_export_is_not():
    power = 2 * get_run_time()
    assert preprocess(power=-power).measured.hvac_power == pytest.approx(power)
    exporting = preprocess(power=np.where(power > 0, power, -0.5 * (INDICES % 96 < 12)))
    assert exporting.measured.hvac_power == pytest.approx(power)


@pytest.mark.parametrize(
    ("kind", "variation"), [("setback", 0), ("setback", 0.3), ("constant", 0.01)]
)
def test_power_that_stays_at_its_last_value_counts_only_while_the_plant_runs(kind, variation):
    run_time = get_run_time(kind)
    last_running_index = np.maximum.accumulate(np.where(run_time > 0, INDICES, 0))
    power = 2 + variation * np.sin(last_running_index / 9)
    assert preprocess(kind, power=power).measured.hvac_power == pytest.approx(power * run_time)


def test_a_large_base_load_is_not_a_stale_value():
    power = 2 * get_run_time()
    assert preprocess(power=power + 1.5).measured.hvac_power == pytest.approx(power)


def test_watts_that_are_labeled_as_kilowatts_are_rescaled():
    power = 2 * get_run_time()
    assert preprocess(power=1000 * power).measured.hvac_power == pytest.approx(power)


def test_a_meter_that_stopped_counting_is_unknown():
    result = preprocess(power=2 * get_run_time() * (INDICES < 4 * 96))
    assert np.isnan(result.measured.hvac_power[4 * 96 :]).all()
    assert result.plant.is_meter_contradicted


@pytest.mark.parametrize("reading", ["water", "room", "none"])
@pytest.mark.parametrize("setpoint", [28, 35])
def test_a_water_setpoint_is_unknown(reading, setpoint):
    water = setpoint - 1 + get_run_time("constant")
    thermostat = {"water": {"thermostat_temperature": water}, "room": {}}
    result = preprocess(
        "constant",
        heat_setpoint=np.full(STEP_COUNT, setpoint),
        **thermostat.get(reading, {"thermostat_temperature": MISSING}),
    )
    assert not result.plant.has_room_setpoints
    assert (result.readings.setpoint_state == SetpointState.UNKNOWN).all()
    assert result.measured.heating == pytest.approx(get_run_time("constant"))


@pytest.mark.parametrize("kind", ["setback", "cooled"])
def test_a_direction_without_equipment_is_removed(kind):
    measured, _ = simulate_columns(kind)
    target = np.fmax(measured["heat_setpoint"], measured["cool_setpoint"])
    result = preprocess(kind, heat_setpoint=target - 0.5, cool_setpoint=target + 0.5)
    for name in ("heat_setpoint", "cool_setpoint"):
        assert result.measured.columns[name] == pytest.approx(measured[name], nan_ok=True)


def test_a_constant_reading_while_off_is_kept_if_the_room_was_constant():
    is_off = INDICES % 96 < 24
    temperature = np.round(
        simulate_columns("constant")[0]["sensor_temperature"] + INDICES // 90 % 2
    )
    result = preprocess(
        "constant",
        sensor_temperature=MISSING,
        thermostat_temperature=temperature,
        regulates=1.0 * ~is_off,
    )
    assert result.measured.indoor_temperature == pytest.approx(temperature)


OFF, PAUSED, UNKNOWN = SetpointState.OFF, SetpointState.PAUSED, SetpointState.UNKNOWN


@pytest.mark.parametrize(
    ("regulates", "setpoint", "step_count", "open_steps", "expected"),
    [
        pytest.param(np.nan, np.nan, 60, slice(0), UNKNOWN, id="unavailable"),
        pytest.param(0, np.nan, 1, slice(0), OFF, id="off"),
        pytest.param(0, np.nan, 12, slice(-12, None), PAUSED, id="off for a window"),
        pytest.param(1, 5, 12, slice(-13, None), PAUSED, id="frost setting for a window"),
        pytest.param(0, np.nan, 4, slice(-4, -1), PAUSED, id="window just closed"),
        pytest.param(0, np.nan, 12, slice(-12, -6), OFF, id="stays off after the window"),
        pytest.param(0, np.nan, 60, slice(-2, None), OFF, id="window opened while off"),
    ],
)
def test_the_current_setpoint_state(regulates, setpoint, step_count, open_steps, expected):
    measured, _ = simulate_columns()
    steps = slice(-step_count, None)
    result = preprocess(
        regulates=replace_steps(measured["regulates"], steps, regulates),
        heat_setpoint=replace_steps(measured["heat_setpoint"], steps, setpoint),
        window_open=replace_steps(np.zeros(STEP_COUNT), open_steps, 1),
    )
    assert result.readings.setpoint_state[-1] == expected


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 400), st.integers(0, 2**32 - 1))
def test_arbitrary_columns_give_valid_readings(step_count, seed):
    rng = np.random.default_rng(seed)

    def sample_column(*values):
        levels = rng.choice([np.nan, *values], step_count)
        return np.repeat(levels, rng.choice([1, 5, 200]))[:step_count]

    fractions = ("regulates", "heating", "cooling", "demand", "window_open")
    temperatures = (
        "sensor_temperature",
        "thermostat_temperature",
        "heat_setpoint",
        "cool_setpoint",
    )
    measured = {name: sample_column(0, 1) for name in fractions}
    measured |= {name: sample_column(0, 5, 19, 21, 35) for name in temperatures}
    measured["power"] = sample_column(-1, 0, 2)
    outdoor = {"outdoor_temperature": sample_column(0, 30)}
    readings = preprocess_room(0, RoomInputs(), measured, outdoor).readings
    assert not ((readings.run_time < 0) | (readings.run_time > 1) | (readings.hvac_power < 0)).any()
    assert np.isin(readings.setpoint_state, list(SetpointState)).all()


def test_a_cooler_without_an_action_that_never_reaches_its_setpoint_still_cools():
    measured, _ = simulate_columns("cooled")
    measured = measured | {
        "cool_setpoint": np.full(STEP_COUNT, 18),
        "heating": MISSING,
        "cooling": MISSING,
    }
    result = preprocess_room(
        0, RoomInputs(), measured, {"outdoor_temperature": np.full(STEP_COUNT, 15)}
    )
    assert (result.measured.cooling == 1).all()


@pytest.mark.parametrize("has_action", [True, False])
@pytest.mark.parametrize("has_meter", [True, False])
def test_only_a_meter_replaces_an_inferred_run_time(has_action, has_meter):
    action = {} if has_action else {"heating": MISSING, "cooling": MISSING}
    readings = preprocess(power=2 * get_run_time() if has_meter else MISSING, **action).readings
    assert np.isfinite(readings.heating).all()
    is_discarded = np.isnan(readings.discard_inferred_run_time().heating).all()
    assert is_discarded == (has_meter and not has_action)
