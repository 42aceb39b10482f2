"""A zone's load from the start of the month to a week ahead, or the month's end if later."""

from calendar import monthrange
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..core.constants import HOUR_SECONDS, STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.forecast import Forecast
from ..core.plan import COOL, HEAT
from ..core.time_series import coalesce
from ..core.types import Floats, Readings, Site, Weather
from ..forecasting.overrides import SetpointForecast
from .climate import ANOMALY_CORRELATION, ANOMALY_STD_KELVIN, Climate, fit_climate
from .daily import (
    LAG_WEIGHTS,
    DailyConditions,
    DailyHistory,
    DayGrid,
    compute_daily_irradiance,
    compute_day_number,
    compute_lagged_temperature,
    compute_midnights,
    get_step_load,
    to_date,
)
from .estimate import Estimate
from .setpoint_hold import LongSetbacks, apply_setback, detect_long_setbacks, find_hold_end
from .signature import EnergySignature, compute_demand, fit_energy_signature
from .steady_state import BuildingModel

OUTLOOK_DAYS = 7
MIN_OUTLOOK_HISTORY_DAYS = 2
FORECAST_ERROR_KELVIN, FORECAST_ERROR_GROWTH_KELVIN = 0.6, 0.25
"""The standard deviation of a provider's daily mean today, and its growth per day ahead."""
GAP_ERROR = 0.3
"""The relative standard deviation of the load that is assumed for unmeasured past steps."""
LOAD_TOLERANCE = 0.05
"""The relative change of the forecast's total load that makes an outlook obsolete."""
_MAX_OFF_LOAD_SHARE = 0.5
"""A plant that draws more of its usual load while its thermostat is off does not follow it."""
_PROFILE_STEPS = 14 * STEPS_PER_DAY
_PROFILE_SHRINKAGE = 0.1
"""The weight of a flat profile in the load's profile by hour of day."""


@dataclass(frozen=True)
class OutlookModel:
    """The load as a function of the weather alone, at the household's usual setpoints."""

    signature: EnergySignature
    indoor: float
    """The indoor temperature of the fit, on all days but those of `setbacks`."""
    setbacks: LongSetbacks
    climate: Climate


@dataclass(frozen=True)
class Span:
    """Some steps of a `LoadOutlook`, and the total over them."""

    step_mask: NDArray[np.bool_]
    amount: Estimate


@dataclass(frozen=True)
class LoadOutlook:
    """Measured and expected load over whole local days. Amounts are in kWh, or else in hours."""

    origin: int
    times: NDArray[np.int64]
    """Shape (step,): the end of each step."""
    load: Floats
    """Shape (step,): kW or the share of the time, measured up to `origin` and expected after."""
    is_cooling: NDArray[np.bool_]
    is_gap: NDArray[np.bool_]
    """Shape (step,): past steps without a measurement, whose `load` is the signature's."""
    grid: DayGrid
    outdoor: Floats
    """Shape (day,): the mean outdoor temperature, measured, forecast or usual."""
    today_index: int
    covariance: Floats
    """Of the mean loads of the days from today on."""
    month_day_indices: range

    @cached_property
    def next_week(self) -> Span:
        """The `OUTLOOK_DAYS` times 24 hours after `origin`."""
        return self.estimate_span(self.select_next_days(OUTLOOK_DAYS))

    @cached_property
    def month(self) -> Span:
        return self.estimate_span(self.select_days(self.month_day_indices))

    def estimate_span(self, step_mask: NDArray[np.bool_]) -> Span:
        """Return the steps in `step_mask` with their total."""
        return Span(step_mask, self.estimate_amount(step_mask))

    def select_days(self, day_indices: range) -> NDArray[np.bool_]:
        """Return the mask of the steps in `day_indices`."""
        indices = self.grid.day_indices
        return (day_indices.start <= indices) & (indices < day_indices.stop)

    def select_next_days(self, day_count: int) -> NDArray[np.bool_]:
        """Return the mask of the steps in the `day_count` times 24 hours after `origin`."""
        lead_steps = (self.times - self.origin) // STEP_SECONDS
        return (lead_steps > 0) & (lead_steps <= day_count * STEPS_PER_DAY)

    def replace_expected(self, load: Floats) -> Self:
        """Return this outlook with the (step,) `load` in the steps after `origin`."""
        return replace(self, load=np.where(self.times > self.origin, load, self.load))

    def select_share(self, past_share: float, expected_shares: Floats) -> Self:
        """Scale the load by `past_share` up to `origin`, then by the (step,) `expected_shares`."""
        shares = np.where(self.times > self.origin, expected_shares, past_share)
        day_shares = self.grid.compute_means(expected_shares)[self.today_index :]
        covariance = self.covariance * np.outer(day_shares, day_shares)
        return replace(self, load=shares * self.load, covariance=covariance)

    def matches(self, forecast: Forecast) -> bool:
        """Return whether a later `forecast` expects about the same load as this outlook."""
        if not (load := forecast.power or forecast.run_time):
            return False
        total = load.total + forecast.base_power
        expected = self.load[self.times > forecast.origin][: len(total)]
        # In a room that is turned down, `expected` is too small to be the reference.
        reference_load = max(expected.mean(), self.load.mean())
        return bool(abs(total.mean() - expected.mean()) <= LOAD_TOLERANCE * reference_load)

    def estimate_amount(self, step_mask: NDArray[np.bool_]) -> Estimate:
        """Return the total over the steps in `step_mask`."""
        amounts = self.load * (step_mask / STEPS_PER_HOUR)
        future_steps = self.grid.compute_sums(step_mask & (self.times > self.origin))
        future_hours = future_steps[self.today_index :] / STEPS_PER_HOUR
        variance = future_hours @ self.covariance @ future_hours
        variance += (GAP_ERROR * amounts[self.is_gap].sum()) ** 2
        measured = float(amounts[(self.times <= self.origin) & ~self.is_gap].sum())
        expected = max(float(amounts.sum()) - measured, 0)
        return Estimate.from_std(expected, float(np.sqrt(variance))).shift(measured)


def fit_outlook_model(
    history: DailyHistory,
    site: Site,
    is_heat_pump: bool | None,
    building: BuildingModel | None = None,
) -> OutlookModel | None:
    """Fit the days since `building` last changed; None with under `MIN_OUTLOOK_HISTORY_DAYS`."""
    if len(history) < MIN_OUTLOOK_HISTORY_DAYS:
        return None
    climate = fit_climate(history.day_numbers, history.conditions.outdoor, site)
    if building and building.changed_day is not None:
        history = history.select_days(building.changed_day, np.inf)
    setbacks = detect_long_setbacks(history)
    indoor = history[~setbacks.day_mask].compute_mean_indoor()
    fitted_indoor = np.where(setbacks.day_mask, history.conditions.indoor, indoor)
    signature = fit_energy_signature(history.fix_indoor(fitted_indoor), is_heat_pump)
    return OutlookModel(signature, indoor, setbacks, climate)


def forecast_load(
    model: OutlookModel,
    readings: Readings,
    weather: Weather,
    site: Site,
    forecast: Forecast | None = None,
    away_until: float | None = None,
    setpoint_forecast: SetpointForecast | None = None,
) -> LoadOutlook:
    """Extend the measured load by `forecast` as far as that reaches, and then by the signature.

    The last setpoints of `forecast` hold until the Unix time `away_until`, or else for as long as
    `setpoint_forecast` expects the thermostat to stay off or turned down.
    """
    today = compute_day_number(readings.end, site)
    date = to_date(today)
    month_start = today + 1 - date.day
    month_stop = month_start + monthrange(date.year, date.month)[1]
    first_day = min(month_start, today - len(LAG_WEIGHTS))
    times, grid = _build_grid(first_day, max(month_stop, today + OUTLOOK_DAYS + 2), site)
    today_index = today - first_day
    past_count = int(np.count_nonzero(times <= readings.end))

    def align_steps(past: Floats, future: Floats) -> Floats:
        """Place columns that end and start at the origin on `times`, with NaN elsewhere."""
        padding = np.full(len(times), np.nan)
        padded: Floats = np.concatenate([padding, past, future, padding])
        first_index = len(padding) + len(past) - past_count
        return padded[first_index : first_index + len(times)]

    outdoor_steps = align_steps(readings.outdoor_temperature, weather.outdoor_temperature)
    irradiance_steps = align_steps(readings.irradiance, weather.irradiance)
    outdoor, outdoor_std = _complete_outdoor(
        grid.compute_means(outdoor_steps),
        model.climate.compute_temperature(grid.day_numbers),
        today_index,
    )
    irradiance = compute_daily_irradiance(grid, irradiance_steps, outdoor_steps, site)
    conditions = replace(
        DailyConditions.from_steady_state(grid.day_numbers, outdoor, irradiance, model.indoor),
        lagged_outdoor=compute_lagged_temperature(outdoor),
    )
    off_steps = 0
    if forecast:
        hold_end = find_hold_end(forecast, setpoint_forecast, model.setbacks)
        if away_until and (forecast.plan or hold_end):
            hold_end = int(away_until)
        if hold_end > forecast.times[-1]:
            # Without known setpoints, the room's temperature stands for them.
            held = forecast.plan.setpoints if forecast.plan else forecast.temperature[:, None]
            held = held[-STEPS_PER_DAY:]
            if np.isfinite(held).any():
                return_day = compute_day_number(hold_end, site)
                conditions = apply_setback(conditions, held, today, return_day)
            if not forecast.plan or np.isnan(held).all():
                off_steps = int(min(hold_end, times[-1]) - readings.end) // STEP_SECONDS
    daily_load, covariance = _predict_days(model.signature, conditions, outdoor_std, today_index)

    measured_load, is_metered = get_step_load(readings)
    profile = _compute_hourly_profile(measured_load, readings.times)
    signature_load = daily_load[grid.day_indices] * profile[_compute_utc_hour(times)]
    # A room that has been off for weeks has no forecast of its run time.
    short_term_load: Floats = np.zeros(off_steps)
    short_term_cooling: Floats = np.empty(0)
    if forecast and (load := forecast.power if is_metered else forecast.run_time):
        short_term_load = load.total + forecast.base_power
        short_term_cooling = load.cooling - load.heating
        if off_steps:
            off_load = short_term_load[-STEPS_PER_DAY:].mean()
            if off_load < _MAX_OFF_LOAD_SHARE * daily_load[today_index:][:OUTLOOK_DAYS].mean():
                extra_steps = off_steps - len(short_term_load)
                short_term_load = np.append(short_term_load, np.full(extra_steps, off_load))
    known_load = align_steps(measured_load, short_term_load)

    cooling_excess = align_steps(readings.cooling - readings.heating, short_term_cooling)
    is_cooling_day = _find_cooling_days(model.signature, conditions)[grid.day_indices]
    return LoadOutlook(
        origin=readings.end,
        times=times,
        load=coalesce(known_load, signature_load).astype(np.float32),
        is_cooling=(cooling_excess > 0) | (is_cooling_day & ~(cooling_excess < 0)),
        is_gap=np.isnan(known_load) & (times <= readings.end),
        grid=grid,
        outdoor=outdoor,
        today_index=today_index,
        covariance=covariance,
        month_day_indices=range(month_start - first_day, month_stop - first_day),
    )


@lru_cache(maxsize=1)
def _build_grid(first_day: int, stop_day: int, site: Site) -> tuple[NDArray[np.int64], DayGrid]:
    """Return the days' step ends and their grid. Cached, because all zones share them."""
    start, stop = compute_midnights(np.array([first_day, stop_day]), site)
    times = np.arange(start + STEP_SECONDS, stop + 1, STEP_SECONDS)
    return times, DayGrid.from_step_ends(times, site)


def _complete_outdoor(known: Floats, usual: Floats, today_index: int) -> tuple[Floats, Floats]:
    """Fill the unknown days, whose anomaly decays to `usual`. Return °C and its error in K."""
    indices = np.arange(len(known))
    last_known = np.maximum.accumulate(np.where(np.isfinite(known), indices, 0))
    persistence = ANOMALY_CORRELATION ** (indices - last_known)
    anomaly = np.nan_to_num(known - usual)[last_known]
    lead_days = last_known - today_index
    known_std = (FORECAST_ERROR_KELVIN + FORECAST_ERROR_GROWTH_KELVIN * lead_days) * (
        lead_days >= 0
    )
    variance = (persistence * known_std) ** 2 + (1 - persistence**2) * ANOMALY_STD_KELVIN**2
    return usual + persistence * anomaly, np.sqrt(variance)


def _predict_days(
    signature: EnergySignature, conditions: DailyConditions, outdoor_std: Floats, today_index: int
) -> tuple[Floats, Floats]:
    """Return each day's mean load, and the covariance from today on, weather errors included."""
    past, future = conditions[:today_index], conditions[today_index:]
    prediction = signature.predict(future)
    warmer = replace(future, outdoor=future.outdoor + 1, lagged_outdoor=future.lagged_outdoor + 1)
    load_per_kelvin = signature.compute_load(warmer) - signature.compute_load(future)
    weather_std = load_per_kelvin * outdoor_std[today_index:]
    distance = np.abs(future.day_numbers[:, None] - future.day_numbers)
    weather_covariance = np.outer(weather_std, weather_std) * ANOMALY_CORRELATION**distance
    load = np.concatenate([signature.compute_load(past), prediction.load])
    return (
        np.minimum(load, signature.recent_history.max_load),
        prediction.covariance + weather_covariance,
    )


def _find_cooling_days(
    signature: EnergySignature, conditions: DailyConditions
) -> NDArray[np.bool_]:
    """Return the days on which the plant is more likely to cool than to heat."""
    history, demand = signature.recent_history, compute_demand(signature.parameters, conditions)
    # A meter alone allows both modes, and is priced as heating.
    is_cooling_known = history.cools and (np.isfinite(history.standby_load) or not history.heats)
    return np.asarray(((demand[COOL] > demand[HEAT]) | (not history.heats)) & is_cooling_known)


def _compute_utc_hour(step_ends: NDArray[np.int64]) -> NDArray[np.int64]:
    return (step_ends - STEP_SECONDS) // HOUR_SECONDS % 24


def _compute_hourly_profile(load: Floats, times: NDArray[np.int64]) -> Floats:
    """Return the recent load by hour of day, with shape (24,) and a mean of 1."""
    hours = _compute_utc_hour(times[-_PROFILE_STEPS:])
    load = load[-_PROFILE_STEPS:]
    counts = np.maximum(np.bincount(hours, np.isfinite(load), 24), 1)
    means = np.maximum(np.bincount(hours, np.nan_to_num(load), 24) / counts, 0)
    if not means.any():
        return np.ones(24)
    return np.asarray((1 - _PROFILE_SHRINKAGE) * means / means.mean() + _PROFILE_SHRINKAGE)
