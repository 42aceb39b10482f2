"""Fetch a weather entity's hourly and daily forecasts."""

import asyncio
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, time, timedelta
from math import isfinite, nan
from typing import Any

from homeassistant.components.weather.const import WeatherEntityFeature
from homeassistant.const import ATTR_SUPPORTED_FEATURES, STATE_UNAVAILABLE, UnitOfPrecipitationDepth
from homeassistant.core import HomeAssistant, State
from homeassistant.util import dt as dt_util

from ..const import LOGGER
from ..helpers.clock import get_timestamp
from ..model.preprocessing.weather_forecast import WeatherForecast, WeatherValues
from . import parsers

type TimedEntry = tuple[datetime, Mapping[str, Any]]

_TIMEOUT_SECONDS = 20
_MAX_ENTRY_COUNT = 400
_FEATURES_BY_TYPE = {
    "hourly": WeatherEntityFeature.FORECAST_HOURLY,
    "daily": WeatherEntityFeature.FORECAST_DAILY,
    "twice_daily": WeatherEntityFeature.FORECAST_TWICE_DAILY,
}
_LOW_TIME, _HIGH_TIME = time(5), time(15)
"""The local times at which a day's extremes are assumed."""

WET_CONDITIONS = ("hail", "lightning-rainy", "pouring", "rainy", "snowy", "snowy-rainy")
_WET_CONDITION_MM_PER_HOUR = 1.0
"""Light rain, for an entry that gives a wet condition and no amount."""
_MM_PER_INCH = 25.4


def get_supported_features(state: State) -> WeatherEntityFeature:
    """Return the forecast types that a weather entity offers."""
    features = state.attributes.get(ATTR_SUPPORTED_FEATURES)
    mask = sum(_FEATURES_BY_TYPE.values())
    return WeatherEntityFeature(features & mask if isinstance(features, int) else 0)


async def async_fetch_forecast(hass: HomeAssistant, entity_id: str) -> WeatherForecast | None:
    """Return the provider's forecast, or None if it has no point in the future."""
    if (state := hass.states.get(entity_id)) is None or state.state == STATE_UNAVAILABLE:
        return None
    now = get_timestamp()
    units = {"temperature_unit": hass.config.units.temperature_unit, **state.attributes}
    hours = await _async_fetch_entries(hass, state, "hourly")
    days = await _async_fetch_entries(hass, state, "daily")
    days = days or await _async_fetch_entries(hass, state, "twice_daily")
    hourly = _parse_entries(hours, units)
    has_coverage = any(entry.get("cloud_coverage") is not None for _, entry in hours)
    has_cloud_cover = any(isfinite(values.cloud_cover) for values in hourly.values())
    forecast = WeatherForecast(
        fetched_at=now,
        hourly=hourly,
        extremes=_parse_entries(_split_into_extremes(days), units),
        is_cloud_cover_inferred=has_cloud_cover and not has_coverage,
    )
    return None if forecast.has_run_out(now) else forecast


async def _async_fetch_entries(
    hass: HomeAssistant, state: State, forecast_type: str
) -> list[TimedEntry]:
    """Return the entries of one forecast type. A time without a zone is local."""
    if not get_supported_features(state) & _FEATURES_BY_TYPE[forecast_type]:
        return []
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            response: Any = await hass.services.async_call(
                "weather",
                "get_forecasts",
                {"entity_id": state.entity_id, "type": forecast_type},
                blocking=True,
                return_response=True,
            )
        entries = [
            (dt_util.parse_datetime(str(entry.get("datetime"))), entry)
            for entry in response[state.entity_id]["forecast"][:_MAX_ENTRY_COUNT]
        ]
    except Exception:  # Whatever another integration raises, the previous forecast stays in use.
        LOGGER.debug("No %s forecast from %s", forecast_type, state.entity_id, exc_info=True)
        return []
    time_zone = dt_util.get_default_time_zone()
    return [
        (start if start.tzinfo else start.replace(tzinfo=time_zone), entry)
        for start, entry in entries
        if start and 1970 < start.year < 9000
    ]


def _parse_entries(
    entries: Iterable[TimedEntry], units: Mapping[str, Any]
) -> dict[float, WeatherValues[float]]:
    """Return the entries that have a temperature, by Unix time. `units` has the entity's units."""
    points = {
        start.timestamp(): WeatherValues(
            parsers.parse_temperature(entry.get("temperature"), units["temperature_unit"]),
            parsers.parse_cloud_cover(entry.get("cloud_coverage"), entry.get("condition")),
            parsers.parse_humidity(entry.get("humidity")),
            _parse_precipitation(entry, units.get("precipitation_unit")),
        )
        for start, entry in entries
    }
    return {start: values for start, values in points.items() if isfinite(values.temperature)}


def _parse_precipitation(entry: Mapping[str, Any], unit: Any) -> float:
    """Return mm/h, from an hour's amount or else from the condition."""
    if isfinite(amount := parsers.parse_float(entry.get("precipitation"), 0, 500)):
        return amount * (_MM_PER_INCH if unit == UnitOfPrecipitationDepth.INCHES else 1)
    if not (condition := entry.get("condition")):
        return nan
    return _WET_CONDITION_MM_PER_HOUR if condition in WET_CONDITIONS else 0.0


def _split_into_extremes(entries: Iterable[TimedEntry]) -> Iterator[TimedEntry]:
    """Yield an entry for the low and one for the high of each daily or twice-daily entry."""
    for start, entry in entries:
        local_start, is_daytime = dt_util.as_local(start), entry.get("is_daytime")
        # A day that is stamped at midnight, in any time zone, means that date.
        is_date = is_daytime is None and start.time() == time()
        date = start.date() if is_date else local_start.date()
        high, low = entry.get("temperature"), entry.get("templow")
        if is_daytime is False:
            date += timedelta(days=local_start.hour >= 12)
            high, low = None, high if low is None else low
        elif is_daytime:
            low = None
        for time_of_day, temperature in ((_LOW_TIME, low), (_HIGH_TIME, high)):
            if temperature is not None:
                # A day's amount of precipitation does not say when it falls.
                extreme = {**entry, "temperature": temperature, "precipitation": None}
                yield datetime.combine(date, time_of_day, local_start.tzinfo), extreme
