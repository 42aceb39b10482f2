"""Read past prices from the recorder's hourly long-term statistics."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from homeassistant.components.recorder import statistics
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import get_instance
from homeassistant.util import dt as dt_util

from ...model.core.constants import HOUR_SECONDS
from ...model.core.types import Floats
from ..parsers import parse_energy, parse_float
from ..price_units import compute_price_scale
from ..recorder import async_has_recorder
from .dashboard import SupplyMeter
from .series import PriceGrid

_MIN_HOURLY_KWH = 0.05
"""Below this, rounding dominates the ratio of cost to energy."""


async def async_read_mean_prices(hass: HomeAssistant, entity_id: str, grid: PriceGrid) -> Floats:
    """Return a price sensor's hourly mean at each step, per kWh."""
    means, unit = await _async_read_hourly(hass, entity_id, "mean", grid)
    return means * compute_price_scale({ATTR_UNIT_OF_MEASUREMENT: unit})


async def async_read_paid_prices(
    hass: HomeAssistant, rates: Mapping[SupplyMeter, Floats], grid: PriceGrid
) -> Floats:
    """Return the meters' cost over their energy at each step. `rates` are per kWh and step."""
    total_cost, total_kwh = np.zeros((2, len(grid.start_times)))
    for supply, rate in rates.items():
        usage, unit = await _async_read_hourly(hass, supply.statistic_id, "change", grid)
        kwh = usage * parse_energy(1, unit)
        if supply.cost_statistic_id:
            cost, _ = await _async_read_hourly(hass, supply.cost_statistic_id, "change", grid)
        else:
            cost = kwh * rate
        is_valid = np.isfinite(cost) & (kwh > 0)
        total_cost[is_valid] += cost[is_valid]
        total_kwh[is_valid] += kwh[is_valid]
    has_usage = total_kwh >= _MIN_HOURLY_KWH
    return np.divide(total_cost, total_kwh, out=grid.create_unknown(), where=has_usage)


async def _async_read_hourly(
    hass: HomeAssistant, statistic_id: str, kind: Literal["mean", "change"], grid: PriceGrid
) -> tuple[Floats, str | None]:
    """Return the value of the hour that contains each step, and the statistic's unit."""

    def read_rows() -> tuple[list[statistics.StatisticsRow], str | None]:
        if not (found := statistics.get_metadata(hass, statistic_ids={statistic_id})):
            return [], None
        _, metadata = found[statistic_id]
        unit, unit_class = metadata["unit_of_measurement"], metadata["unit_class"]
        start = dt_util.utc_from_timestamp(float(grid.start_times[0]))
        units = {unit_class: unit} if unit_class and unit else None
        rows = statistics.statistics_during_period(
            hass, start, None, {statistic_id}, "hour", units, {kind}
        )
        return rows.get(statistic_id, []), unit

    if not await async_has_recorder(hass):
        return grid.create_unknown(), None
    rows, unit = await get_instance(hass).async_add_executor_job(read_rows)
    by_hour = {int(row["start"] // HOUR_SECONDS): parse_float(row.get(kind)) for row in rows}
    hours = (grid.start_times // HOUR_SECONDS).tolist()
    return np.array([by_hour.get(hour, np.nan) for hour in hours]), unit
