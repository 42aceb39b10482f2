"""Read an entity's past from the recorder's states and hourly statistics."""

from functools import lru_cache
from math import inf, nan
from typing import Any

import numpy as np
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from homeassistant.components.recorder import statistics
from homeassistant.components.recorder.db_schema import (
    RecorderRuns,
    StateAttributes,
    States,
    StatesMeta,
)
from homeassistant.components.recorder.models import process_timestamp
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import DATA_INSTANCE, get_instance, session_scope
from homeassistant.util import dt as dt_util
from homeassistant.util.json import json_loads_object

from .. import const
from ..helpers.clock import get_timestamp
from ..model.core.constants import HOUR_SECONDS, STEP_SECONDS
from ..model.core.types import Floats
from ..model.preprocessing.climate import ClimateDevice
from ..model.preprocessing.meter import ENERGY, MAX_KW, POWER
from ..model.preprocessing.resampling import StateBuffer, StepSeries, resample_hourly_means
from .roles import Source, get_column_names

MAX_SILENCE_SECONDS = 3 * HOUR_SECONDS
"""If no entity at all changes for this long, the clock has jumped or the host has slept."""

_CHUNK_SIZE = 2000
"""States in one query. It bounds the memory, and lets others use the recorder in between."""
_MAX_RESTART_SECONDS = 2 * STEP_SECONDS

_UPDATED = States.last_updated_ts


async def async_has_recorder(hass: HomeAssistant) -> bool:
    """Return whether the recorder is loaded, once its database is ready."""
    return DATA_INSTANCE in hass.data and await get_instance(hass).async_db_ready


async def async_read_states(
    hass: HomeAssistant, source: Source, start: float, stop: float = inf
) -> StepSeries:
    """Return the source's states from `start` to `stop`, with NaN while Home Assistant was down."""
    buffer = StateBuffer(len(source.channels))
    if not await async_has_recorder(hass):
        return buffer.to_series()
    stop = min(stop, get_timestamp())
    run_job, device = get_instance(hass).async_add_executor_job, source.get_device(hass)
    decode_attributes = lru_cache(64)(json_loads_object)
    query = (
        select(_UPDATED, States.state, StateAttributes.shared_attrs)
        .join(StatesMeta, States.metadata_id == StatesMeta.metadata_id)
        .outerjoin(StateAttributes, States.attributes_id == StateAttributes.attributes_id)
        .where(StatesMeta.entity_id == source.entity_id, stop >= _UPDATED)
    )

    def fetch_rows(statement: Any) -> Any:
        with session_scope(hass=hass, read_only=True) as session:
            return session.connection().execute(statement).all()

    def read_chunk(statement: Any) -> float | None:
        """Buffer the rows of `statement`, and return the last one's time if more may follow."""
        rows = fetch_rows(statement)
        for time, state, attributes in rows:
            values = source.parse(state or "", decode_attributes(attributes or "{}"), device)
            buffer.append(time, values)
        return rows[-1][0] if len(rows) == _CHUNK_SIZE else None

    def build_series() -> StepSeries:
        series = buffer.to_series()
        if not len(series.times):
            return series
        # A purge between two chunks leaves a hole, which the state before it must not bridge.
        oldest_rows = fetch_rows(query.order_by(_UPDATED).limit(1))
        is_retained = series.times >= (oldest_rows[0][0] if oldest_rows else inf)
        retained = StepSeries(series.times[is_retained], series.values[is_retained])
        return _insert_outages(hass, retained, stop)

    await run_job(read_chunk, query.where(start >= _UPDATED).order_by(_UPDATED.desc()).limit(1))
    cursor: float | None = start
    while cursor is not None:
        chunk_query = query.where(cursor < _UPDATED).order_by(_UPDATED).limit(_CHUNK_SIZE)
        cursor = await run_job(read_chunk, chunk_query)
    return await run_job(build_series)


def _insert_outages(hass: HomeAssistant, series: StepSeries, stop: float) -> StepSeries:
    """Insert a row of NaN wherever the recorder stopped recording."""
    if not len(series.times):
        return series
    with session_scope(hass=hass, read_only=True) as session:
        times = sorted(
            {*_find_shutdowns(session, series.times[0]), *_find_silences(session, series, stop)}
        )
    indices = np.searchsorted(series.times, times)
    return StepSeries(
        np.insert(series.times, indices, times), np.insert(series.values, indices, nan, axis=0)
    )


def _get_last_change(session: Session, before: float) -> float | None:
    """Return the time of the last state of any entity before the time `before`."""
    return session.scalar(select(func.max(_UPDATED)).where(before > _UPDATED))


def _find_shutdowns(session: Session, start: float) -> list[float]:
    """Return the end of each run after `start`. A killed run ends at its last recorded state."""
    runs = select(RecorderRuns.start).where(RecorderRuns.start > dt_util.utc_from_timestamp(start))
    shutdowns = []
    for run_start in session.scalars(runs).all():
        restart = process_timestamp(run_start).timestamp()
        last_change = _get_last_change(session, restart)
        if last_change and restart - last_change > _MAX_RESTART_SECONDS:
            shutdowns.append(last_change + 1)
    return shutdowns


def _find_silences(session: Session, series: StepSeries, stop: float) -> list[float]:
    """Return the start of each period without a state of any entity, within gaps of `series`."""
    next_times = np.append(series.times[1:], stop)
    is_long_gap = next_times - series.times > MAX_SILENCE_SECONDS
    silences = []
    for gap_start, gap_stop in zip(series.times[is_long_gap], next_times[is_long_gap], strict=True):
        cursor = float(gap_start)
        while gap_stop - cursor > MAX_SILENCE_SECONDS:
            last_change = _get_last_change(session, cursor + MAX_SILENCE_SECONDS)
            if last_change is None or last_change <= cursor:
                silences.append(cursor + 1)
                break
            cursor = last_change
    return silences


async def async_read_statistics(
    hass: HomeAssistant, source: Source, ends: Floats
) -> dict[str, Floats]:
    """Return a sensor's column for the steps that end at `ends`, from long-term statistics."""
    is_sensor = source.entity_id.startswith("sensor.")
    if not (is_sensor and len(ends) and await async_has_recorder(hass)):
        return {}
    run_job = get_instance(hass).async_add_executor_job
    return await run_job(_read_statistics, hass, source, source.get_device(hass), ends)


def _read_statistics(
    hass: HomeAssistant, source: Source, device: ClimateDevice, ends: Floats
) -> dict[str, Floats]:
    statistic_ids = {source.entity_id}
    if not (metadata_by_id := statistics.get_metadata(hass, statistic_ids=statistic_ids)):
        return {}
    _, metadata = metadata_by_id[source.entity_id]
    unit, unit_class = metadata["unit_of_measurement"], metadata["unit_class"]
    hours = statistics.statistics_during_period(
        hass,
        dt_util.utc_from_timestamp(ends[0] - 2 * HOUR_SECONDS),
        dt_util.utc_from_timestamp(ends[-1] + HOUR_SECONDS),
        statistic_ids,
        "hour",
        {unit_class: unit} if unit_class and unit else None,
        {"mean", "change"},
    ).get(source.entity_id)
    if not hours:
        return {}
    starts = np.array([hour["start"] for hour in hours])

    def parse_statistic(key: str, channel: int) -> Floats:
        attributes = {ATTR_UNIT_OF_MEASUREMENT: unit}
        return np.array(
            [source.parse(str(hour.get(key)), attributes, device)[channel] for hour in hours]
        )

    if source.role == const.CONF_METER:
        # The change in the first hour after a gap is that of the whole gap.
        is_consecutive = np.diff(starts, prepend=-inf) == HOUR_SECONDS
        energy = parse_statistic("change", ENERGY)
        energy[~is_consecutive | (np.abs(energy) > MAX_KW)] = nan
        means = np.fmax(parse_statistic("mean", POWER), energy)
    else:
        means = parse_statistic("mean", 0)
    name = get_column_names(source.role)[0]
    return {name: resample_hourly_means(starts, means, name, ends)}
