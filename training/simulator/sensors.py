"""Models of sensors and meters: noise, quantization, delays and missing inputs."""

from dataclasses import dataclass

import numpy as np

from indoor_forecast_model.core.constants import STEPS_PER_HOUR
from indoor_forecast_model.core.types import Floats

from .building import ArrayRecord, Building
from .heat_balance import ThermalTrajectory
from .household import Household
from .sampler import Mask, Number, Sampler, apply_lag, apply_zero_order_hold
from .weather import SimulatedWeather


@dataclass(frozen=True)
class Meter(ArrayRecord):
    """The conversion of the plant's duty to run time and kW, as (step, home)."""

    run_time_gain: Floats
    heating_power: Floats
    cooling_power: Floats
    base_power: Floats
    backup: Floats
    """The relative extra power of a backup heater at full duty."""

    def compute_run_time(self, duty: Floats) -> Floats:
        """Return the reported run time."""
        return np.minimum(duty * self.run_time_gain, 1)

    def compute_heating_power(self, duty: Floats) -> Floats:
        """Return the kW drawn for heating."""
        return duty * self.heating_power * (1 + self.backup * duty**4)

    def compute_power(self, trajectory: ThermalTrajectory) -> Floats:
        """Return the kW drawn for heating and cooling together."""
        return (
            self.compute_heating_power(trajectory.heating) + trajectory.cooling * self.cooling_power
        )


def sample_meter(
    sampler: Sampler, weather: SimulatedWeather, household: Household, building: Building
) -> Meter:
    """Sample each plant's power and its reporting of run time."""
    # A heat pump draws more in the cold; some homes report only whether there is any demand.
    temperature_sensitivity = sampler.uniform(0.01, 0.045) * sampler.bernoulli(0.45)
    rated_power = sampler.log_uniform(0.5, 12)
    outdoor_anomaly = weather.temperature - weather.temperature.mean(axis=0)
    power_std = sampler.log_uniform(0.01, 0.25)
    log_drift = power_std * sampler.sample_disturbance(sampler.log_uniform(1, 20))
    full_power = rated_power * np.exp(log_drift)
    hot_water_rate = 3 * household.occupied * sampler.bernoulli(0.2)
    hot_water = sampler.sample_events(hot_water_rate, 0.4) * sampler.uniform(0.2, 1)
    median_flag_gain = sampler.log_uniform(2, 60)
    log_jumps = sampler.uniform(0, 0.6) * sampler.sample_jumps(sampler.log_uniform(1, 20))
    demand_flag_gain = median_flag_gain * np.exp(log_jumps)
    reports_demand_flag = sampler.bernoulli(np.where(building.is_on_off, 0.1, 0.5))
    proportional_gain = np.minimum(sampler.log_uniform(0.5, 8), 1)
    cooling_power = full_power * np.exp(0.02 * outdoor_anomaly) * sampler.uniform(0.4, 1)
    standby = sampler.log_uniform(0.002, 0.05) * sampler.bernoulli(0.5)
    backup = sampler.uniform(0.3, 2) * sampler.bernoulli(0.12)
    return Meter(
        run_time_gain=np.where(reports_demand_flag, demand_flag_gain, proportional_gain),
        heating_power=full_power * np.exp(-temperature_sensitivity * outdoor_anomaly),
        cooling_power=cooling_power,
        base_power=rated_power * (standby + hot_water),
        backup=np.broadcast_to(backup, full_power.shape),
    )


def _mask_absent(is_present: Mask, series: Floats) -> Floats:
    """Set the series to NaN in the homes that lack the sensor."""
    return np.where(is_present, series, np.float32(np.nan)).astype(np.float32)


def _quantize(series: Floats, resolution: Number) -> Floats:
    """Round to a multiple of `resolution`."""
    return np.round(series / resolution) * resolution


def _sample_indoor_sensor(
    sampler: Sampler, actual: Floats, weather: SimulatedWeather, household: Household
) -> Floats:
    """Add direct sun, turbulence, noise, a reporting threshold and quantization."""
    direct_sun = apply_lag(weather.window_sun**2, 0.4)
    solar_error = direct_sun * sampler.log_uniform(0.2, 2.5) * sampler.bernoulli(0.25)
    turbulence = sampler.log_uniform(0.01, 0.22) * sampler.sample_ar1(sampler.log_uniform(0.5, 4))
    fast_std = sampler.log_uniform(0.005, 0.15)
    turbulence += fast_std * apply_lag(sampler.sample_white_noise(), sampler.log_uniform(0.05, 0.5))
    vacancy_damping = sampler.uniform(0, 0.9) * (1 - household.occupied)
    turbulence *= sampler.disturbance_scale * (1 - vacancy_damping)
    spikes = apply_lag(household.sensor_spikes, sampler.log_uniform(0.1, 0.6))
    measured = actual + solar_error + turbulence + spikes
    measured += sampler.log_uniform(0.003, 0.06) * sampler.sample_white_noise()
    resolution = sampler.choice(
        {0.01: 0.33, 1 / 18: 0.12, 0.1: 0.33, 0.16: 0.07, 0.5: 0.08, 5 / 9: 0.07}
    )
    threshold = sampler.log_uniform(0.1, 0.5) * sampler.bernoulli(0.2)
    interval_steps = sampler.choice({1: 0.88, 2: 0.04, STEPS_PER_HOUR: 0.08})
    for step in range(1, len(measured)):
        has_changed = np.abs(measured[step] - measured[step - 1]) >= threshold
        is_reported = has_changed & (step % interval_steps == 0)
        measured[step] = np.where(is_reported, measured[step], measured[step - 1])
    return _quantize(measured, resolution)


def sample_readings(
    sampler: Sampler,
    weather: SimulatedWeather,
    household: Household,
    building: Building,
    meter: Meter,
    actual: ThermalTrajectory,
) -> dict[str, Floats]:
    """Sample the columns of `Readings` as (step, home), without outages."""
    outdoor: Floats = weather.temperature + sampler.normal(0, 0.8)
    direct_sun = apply_lag(weather.window_sun, 0.5)
    outdoor += direct_sun * sampler.log_uniform(1, 6) * sampler.bernoulli(0.15)
    interval_steps = sampler.choice({1: 0.4, STEPS_PER_HOUR: 0.5, 3 * STEPS_PER_HOUR: 0.1})
    is_sampled = np.arange(sampler.step_count)[:, None] % interval_steps == 0
    resolution = sampler.choice({0.1: 0.7, 5 / 9: 0.2, 1: 0.1})
    outdoor = _quantize(apply_zero_order_hold(outdoor, is_sampled), resolution)
    # Irradiance derived from cloud cover is much noisier than a sensor's.
    irradiance_std = sampler.choice({0.05: 0.5, 0.2: 0.25, 0.4: 0.25})
    irradiance_error = np.exp(irradiance_std * sampler.sample_ar1(3))
    irradiance = np.minimum(weather.irradiance * irradiance_error, 1.1 * weather.clear_sky)
    has_thermostat = sampler.bernoulli(np.where(building.is_single_zone, 0.7, 0.5))
    reports_early = sampler.bernoulli(0.5)
    has_run_time = sampler.bernoulli(np.where(building.is_single_zone, 0.8, 0.4))
    # A thermostat may keep its schedule but stop reporting it for days.
    outage_rate = sampler.bernoulli(0.15) / 18
    is_online = sampler.sample_events(outage_rate, sampler.log_uniform(30, 250)) == 0

    def report_setpoint(setpoint: Floats) -> Floats:
        shifted = np.where(reports_early, np.r_[setpoint[1:], setpoint[-1:]], setpoint)
        return _mask_absent(has_thermostat, apply_zero_order_hold(shifted, is_online))

    power = meter.compute_power(actual) + meter.base_power
    is_detected = sampler.bernoulli(0.5) | (sampler.sample_uniform_noise() < 0.4)
    detected = household.occupied * is_detected
    return {
        "indoor_temperature": _sample_indoor_sensor(
            sampler, actual.temperature, weather, household
        ),
        "outdoor_temperature": outdoor,
        "irradiance": _mask_absent(sampler.bernoulli(0.55), irradiance),
        "heat_setpoint": report_setpoint(household.heat_setpoint),
        "cool_setpoint": report_setpoint(household.cool_setpoint),
        "heating": _mask_absent(has_run_time, meter.compute_run_time(actual.heating)),
        "cooling": _mask_absent(
            has_run_time & sampler.bernoulli(0.6) | has_run_time & actual.cooling.any(0),
            actual.cooling,
        ),
        "hvac_power": _mask_absent(sampler.bernoulli(np.where(has_run_time, 0.5, 0.15)), power),
        "occupied": _mask_absent(sampler.bernoulli(0.3), detected),
        "window_open": _mask_absent(
            sampler.bernoulli(0.25), (household.window > 0).astype(np.float32)
        ),
    }
