from dataclasses import replace

import numpy as np
import pytest

from indoor_forecast_model.core.types import Readings
from indoor_forecast_model.energy.daily import aggregate_days
from indoor_forecast_model.energy.drift import MAX_FAULT_DAYS, assess_drift
from indoor_forecast_model.energy.drift_days import DriftDays, aggregate_drift_days
from indoor_forecast_model.energy.drift_power import compute_power_log_ratio

DAYS = np.arange(90)


def build_days(history, running_power=np.nan):
    """Extend `history` by its indoor temperature as the only covariate, and by `running_power`."""
    covariates = history.conditions.indoor[:, None]
    return DriftDays(history, covariates, running_power + np.zeros(len(history)))


def replay_drift(days, first_day):
    """Return each day's assessment from `first_day` on, by day number."""
    results, fault_day = {}, None
    for day in range(first_day, len(days)):
        results[day] = assess_drift(days[: day + 1], day, None, fault_day)
        fault_day = results[day].fault_day
    return results


def has_fault(days, first_day):
    return any(drift.fault_day is not None for drift in replay_drift(days, first_day).values())


@pytest.mark.parametrize("running_power", [np.nan, 3.0], ids=["unknown power", "longer runs"])
@pytest.mark.parametrize("loss_factor", [1.5, 1.75, 3.5])
def test_loss_is_reported_until_it_is_repaired(build_history, loss_factor, running_power):
    factor = np.where((DAYS >= 30) & (DAYS < 50), loss_factor, 1)[:60]
    results = replay_drift(build_days(build_history(60, factor=factor), running_power), 25)
    fault_days = [day for day, drift in results.items() if drift.fault_day is not None]
    assert fault_days == list(range(fault_days[0], fault_days[-1] + 1))
    assert 30 <= fault_days[0] <= 34
    assert 49 <= fault_days[-1] <= 52
    assert results[49].ratio == pytest.approx(loss_factor, rel=0.1)


def test_lasting_loss_becomes_the_new_baseline(build_history):
    history = build_history(90, factor=np.where(DAYS >= 20, 1.75, 1))
    results = replay_drift(build_days(history), 20)
    assert results[18 + MAX_FAULT_DAYS].fault_day is not None
    assert all(results[day].fault_day is None for day in range(21 + MAX_FAULT_DAYS, 90))


@pytest.mark.parametrize(
    "changes",
    [
        {"outdoor": np.where(DAYS >= 70, -8, 7)},
        {"indoor": np.where(DAYS >= 70, 24, 17)},
        {"outdoor": np.where(DAYS >= 70, 5, 25)},
        {"factor": np.where(DAYS == 70, 2.5, 1)},
    ],
    ids=["cold spell", "higher setpoint", "first heating after summer", "one high day"],
)
def test_explained_or_brief_rise_is_no_fault(build_history, changes):
    assert not has_fault(build_days(build_history(90, **changes)), 65)


def test_higher_running_power_reveals_a_loss_in_a_noisy_load(build_history):
    factor = np.where(DAYS >= 85, 1.75, 1)
    histories = [build_history(90, seed, factor=factor, noise=0.4) for seed in range(10)]
    found_without_power = sum(has_fault(build_days(history), 87) for history in histories)
    found_with_power = sum(has_fault(build_days(history, 3 * factor), 87) for history in histories)
    assert found_without_power <= 6
    assert found_with_power >= 9


def test_higher_running_power_without_more_energy_is_no_fault(build_history):
    assert not has_fault(build_days(build_history(90), np.where(DAYS >= 75, 6, 3)), 75)


def compute_last_days_power_ratio(history, running_power):
    """Return the running power's log-likelihood ratio of a loss on the last 5 of 7 days."""
    days = build_days(history, running_power)
    return compute_power_log_ratio(days, history.load.mean(), np.arange(7)[None] >= 2).item()


def test_past_step_in_running_power_is_no_evidence_and_hides_no_loss(build_history):
    history = build_history(90)
    power = np.where(DAYS >= 80, 4, 2) * np.random.default_rng(0).lognormal(0, 0.1, 90)
    assert compute_last_days_power_ratio(history, power) < 0
    assert compute_last_days_power_ratio(history, power * np.where(DAYS >= 85, 1.75, 1)) > 4


def test_modulating_plant_shows_a_loss_by_running_longer_instead_of_harder(build_history):
    factor = np.where(DAYS >= 85, 1.75, 1)
    history = build_history(90, factor=factor, noise=0.3)
    power = history.load * np.random.default_rng(1).lognormal(0, 0.05, 90)
    assert compute_last_days_power_ratio(history, power) < 0
    assert compute_last_days_power_ratio(history, power / factor) > 2


def test_backup_heater_in_the_baseline_does_not_hide_a_higher_running_power(build_history):
    power = np.where(np.isin(DAYS, (20, 45, 70)), 12, 2) * np.where(DAYS >= 85, 1.75, 1)
    assert compute_last_days_power_ratio(build_history(90), power) > 4


def test_covariates_are_finite_despite_gaps_and_rise_after_a_setback(site):
    indoor = np.full((5, 96), 20.0)
    indoor[1, 30:60] = np.nan
    indoor[3, 20:40] = 16
    readings = Readings.from_columns(
        5 * 86400,
        indoor_temperature=indoor.ravel(),
        outdoor_temperature=np.full(5 * 96, 5.0),
        hvac_power=np.ones(5 * 96),
    )
    covariates = aggregate_drift_days(aggregate_days(readings, site), readings, site).covariates
    np.testing.assert_allclose(covariates[1], covariates[0])
    assert (covariates[3] > covariates[0] + 0.3).any()


def test_weekly_peak_does_not_hide_a_loss(build_history):
    factor = np.where(DAYS >= 85, 1.75, 1) * np.where(DAYS % 7 == 0, 3, 1)
    days = build_days(build_history(90, factor=factor))
    fault_days = [day for day, drift in replay_drift(days, 70).items() if drift.fault_day]
    assert 85 <= fault_days[0] <= 89


def test_valve_leakage_is_no_baseline_for_the_first_heating(build_history):
    history = build_history(90, factor=np.where(DAYS >= 70, 0.3, 0.002))
    days = build_days(replace(history, is_metered=False))[:80]
    assert not has_fault(days, 65)
    assert assess_drift(days, 75, None).ratio is None


@pytest.mark.parametrize("has_run_time", [True, False])
def test_running_power_excludes_standby_and_the_run_length(site, has_run_time):
    running_steps = np.repeat([10, 40, 0], 96)
    heating = (np.arange(3 * 96) % 96 < running_steps).astype(float)
    readings = Readings.from_columns(
        3 * 86400,
        indoor_temperature=np.full(3 * 96, 20.0),
        outdoor_temperature=np.full(3 * 96, 5.0),
        hvac_power=0.0625 + 2 * heating,
        **({"heating": heating} if has_run_time else {}),
    )
    days = aggregate_drift_days(aggregate_days(readings, site), readings, site)
    np.testing.assert_allclose(days.running_power, [2, 2, np.nan])
