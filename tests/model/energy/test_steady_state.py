from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from indoor_forecast_model.core.plan import COOL, HEAT
from indoor_forecast_model.core.types import Site
from indoor_forecast_model.energy.daily import aggregate_days, to_day_number
from indoor_forecast_model.energy.efficiency import compute_cop
from indoor_forecast_model.energy.steady_state import fit_building_model
from tools.harness.house import SimulatedRoom, SimulatedWeather, build_daily_schedule
from tools.harness.recording import record_house

END = datetime(2027, 1, 12, 12, tzinfo=UTC)
SITE = Site(52, 0, UTC)


def record_room(room, outdoor, day_count, before_step=lambda time: None):
    return record_house([room], SimulatedWeather(outdoor), END, day_count, before_step).rooms[0]


def fit_room(readings, is_heat_pump=False):
    return fit_building_model(aggregate_days(readings, SITE), is_heat_pump)


@pytest.mark.parametrize(
    ("mode", "outdoor", "setpoint", "design_outdoor", "expected_kw"),
    [(HEAT, 5, 20, -10, 1.4), (COOL, 29, 24, 35, 0.67)],
)
def test_heat_loss_and_steady_load_match_the_simulated_room(
    mode, outdoor, setpoint, design_outdoor, expected_kw
):
    schedule = build_daily_schedule((0, setpoint))
    room = SimulatedRoom(mode=("heat", "cool")[mode], program=schedule)
    building = fit_room(record_room(room, outdoor, 21))
    for estimate, expected in (
        (building.estimate_heat_loss(), 0.05),
        (building.estimate_steady_load(setpoint, design_outdoor, mode), expected_kw),
    ):
        assert estimate.value == pytest.approx(expected, rel=0.12)
        assert estimate.lower < expected < estimate.upper
    assert building.estimate_steady_load(setpoint, design_outdoor, 1 - mode) is None
    assert building.changed_day is None


def test_too_few_days_give_no_model():
    assert fit_room(record_room(SimulatedRoom(), 5, 3)) is None


@pytest.mark.parametrize("is_heat_pump", [True, None])
@pytest.mark.parametrize("cop_slope", [0.06, 0.08, 0.1])
def test_interval_holds_a_heat_pumps_draw_in_the_cold_after_mild_days(is_heat_pump, cop_slope):
    def get_cop(outdoor):
        return 3.8 + cop_slope * (outdoor - 7)

    readings = record_room(SimulatedRoom(), 9, 11)
    power = readings.hvac_power / get_cop(readings.outdoor_temperature)
    building = fit_room(replace(readings, hvac_power=power), is_heat_pump)
    estimate = building.estimate_steady_load(20, -10, HEAT)
    assert estimate.lower < 1.4 / get_cop(-10) < estimate.upper < 2.5 * estimate.lower


def test_heat_loss_of_a_heat_pump_is_in_delivered_heat():
    readings = record_room(SimulatedRoom(), 5, 21)
    power = readings.hvac_power / compute_cop(readings.outdoor_temperature)
    building = fit_room(replace(readings, hvac_power=power), is_heat_pump=True)
    assert building.estimate_heat_loss().value == pytest.approx(0.05, rel=0.12)


@pytest.mark.parametrize(("new_loss", "days_since"), [(0.035, 14), (0.035, 30), (0.065, 14)])
def test_model_follows_a_changed_building(new_loss, days_since):
    room, change_time = SimulatedRoom(), END - timedelta(days=days_since)

    def set_heat_loss(time):
        room.loss_kw_per_k = new_loss if time >= change_time else 0.05

    building = fit_room(record_room(room, 5, 60, set_heat_loss))
    assert building.changed_day == pytest.approx(to_day_number(change_time.date()), abs=2)
    assert building.estimate_heat_loss().value == pytest.approx(new_loss, rel=0.1)
    load = building.estimate_steady_load(20, -10, HEAT)
    assert load.lower < 30 * new_loss - 0.1 < load.upper
