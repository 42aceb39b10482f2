"""Fill a history's gaps from the recorder, and revise it when a role's entities change."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from sqlalchemy.exc import SQLAlchemyError

from homeassistant.core import HomeAssistant

from .. import const
from ..helpers.clock import floor_to_step, get_timestamp
from ..model.core.constants import DAY_SECONDS, STEP_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..model.core.time_series import Mask, run_length_encode
from ..model.core.types import Columns, Floats
from ..model.preprocessing.agreement import compare_sources
from ..model.preprocessing.resampling import StepSeries
from ..storage.history import RETENTION_DAYS, History, Provenance
from . import recorder
from .roles import ROLES, Source, combine_columns, get_column_names, get_entity_ids

_RETENTION_STEPS = RETENTION_DAYS * STEPS_PER_DAY
_REREAD_STEPS = 8 * STEPS_PER_HOUR
"""The steps before a gap are read again: they were stored before a slow meter had reported."""
_MAX_RANGE_COUNT = 4
"""Gaps are merged into at most this many queries for each entity."""
_UNFITTED_ROLES = (const.CONF_PRICE, const.CONF_HUMIDITY)
"""No fit depends on these."""


class Backfill:
    """Bring each role's columns up to date once, with a retry for as long as the recorder fails."""

    def __init__(
        self,
        hass: HomeAssistant,
        config: Mapping[str, Any],
        sources: Sequence[Source],
        history: History,
        on_recent_states: Callable[[Source, StepSeries], None],
    ) -> None:
        self._hass = hass
        self._config = config
        self._history = history
        self._on_recent_states = on_recent_states
        self._sources = {role: [each for each in sources if each.role == role] for role in ROLES}
        self._pending_roles: list[str] = []
        self._loaded: History = history

    def schedule(self) -> None:
        """Queue every role, and hide the columns of those without entities."""
        self._pending_roles = list(ROLES)
        self._history.hidden_columns = frozenset(
            name
            for role, sources in self._sources.items()
            if not sources
            for name in get_column_names(role)
        )
        # Live steps that are stored while the recorder fails must not count as older history.
        self._loaded = self._history.copy()

    async def async_run(self) -> bool:
        """Process the queued roles. Return whether a change of entities altered the history."""
        is_altered = False
        for role in list(self._pending_roles):
            try:
                is_role_altered = await self._async_update_role(role)
            except SQLAlchemyError as error:
                const.LOGGER.warning("Could not read the recorder, and will try again: %s", error)
                return is_altered
            self._pending_roles.remove(role)
            is_altered |= is_role_altered and role not in _UNFITTED_ROLES
        self._loaded = self._history
        return is_altered

    async def _async_update_role(self, role: str) -> bool:
        end = floor_to_step(get_timestamp())
        entity_ids = tuple(sorted(source.entity_id for source in self._sources[role]))
        # A history without provenance was filled by the entities as they are configured.
        previous = self._history.provenance.get(role) or Provenance(
            tuple(sorted(get_entity_ids(self._config, role))), since=0
        )
        since, is_altered = previous.since, entity_ids != previous.entity_ids
        if entity_ids and is_altered:
            since, is_altered = await self._async_replace_source(role, previous, end)
        elif entity_ids:
            await self._async_fill_gaps(role, end)
        self._history.provenance = {**self._history.provenance, role: Provenance(entity_ids, since)}
        return is_altered

    async def _async_fill_gaps(self, role: str, end: int) -> None:
        def find_missing_steps() -> Mask:
            stored = self._loaded.read_window(end, _RETENTION_STEPS, get_column_names(role))
            is_missing = np.ones(_RETENTION_STEPS, bool)
            for column in stored.values():
                is_missing &= np.isnan(column)
            last_known_index = np.flatnonzero(~is_missing)[-1:].sum()
            is_missing[max(last_known_index - _REREAD_STEPS, 0) :] = True
            return is_missing

        is_missing = await self._hass.async_add_executor_job(find_missing_steps)
        for start, stop in _merge_gaps(is_missing):
            range_end = end - (_RETENTION_STEPS - stop) * STEP_SECONDS
            columns = await self._async_read_role(role, range_end, stop - start, range_end == end)
            await self._async_store(range_end, columns, is_missing[start:stop])

    async def _async_replace_source(
        self, role: str, previous: Provenance, end: int
    ) -> tuple[int, bool]:
        """Reconcile the stored columns of `role` with the recorded history of its new entities.

        Returns:
            The time from which the new entities fill the columns, and whether a refit is needed.
        """
        names = get_column_names(role)
        recorded = await self._async_read_role(role, end, _RETENTION_STEPS, is_latest=True)
        stored = await self._hass.async_add_executor_job(
            self._loaded.read_window, end, _RETENTION_STEPS, names
        )
        agreement = await self._hass.async_add_executor_job(compare_sources, stored, recorded)
        first_time = end - (_RETENTION_STEPS - 1) * STEP_SECONDS
        times = first_time + STEP_SECONDS * np.arange(_RETENTION_STEPS)
        is_extended = bool(previous.entity_ids) and all(
            Source(role, entity_id) in self._sources[role] for entity_id in previous.entity_ids
        )
        if is_extended:
            await self._async_store(end, recorded, times >= previous.since)
            return previous.since, not agreement.is_consistent
        if not agreement.is_consistent:
            # Histories of version 1 mark faults, which a wrong source may have caused.
            erased_names = (*names, "problem")
            await self._hass.async_add_executor_job(
                self._history.erase, erased_names, previous.since
            )
            await self._async_store(end, recorded, np.ones(_RETENTION_STEPS, bool))
            return previous.since, True
        # A device was swapped. Its predecessor's history stays.
        is_missing = np.isnan([stored[name] for name in names]).all(axis=0)
        takeover = int(times[agreement.first_index])
        await self._async_store(end, recorded, is_missing | (times >= takeover))
        # An entity that was renamed, or that agrees, answers for its predecessor's steps too.
        return previous.since if agreement.has_overlap else takeover, not previous.entity_ids

    async def _async_store(self, end: int, columns: Columns, is_selected: Mask) -> None:
        def store_selected() -> None:
            selected = {name: np.where(is_selected, each, np.nan) for name, each in columns.items()}
            self._history.put(end, selected)

        await self._hass.async_add_executor_job(store_selected)

    async def _async_read_role(
        self, role: str, end: int, step_count: int, is_latest: bool
    ) -> dict[str, Floats]:
        """Return the `step_count` steps up to `end`, from states and, before those, statistics."""
        ends = end + STEP_SECONDS * np.arange(1.0 - step_count, 1)
        # A meter's reports on both sides of the range determine its steps.
        margin_seconds = DAY_SECONDS if role == const.CONF_METER else STEP_SECONDS
        parts = []
        for source in self._sources[role]:
            series = await recorder.async_read_states(
                self._hass, source, ends[0] - margin_seconds, end + margin_seconds
            )
            if is_latest:
                self._on_recent_states(source, series)
            columns = await self._hass.async_add_executor_job(source.resample, series, ends)
            older_ends = ends[ends < series.times[0]] if len(series.times) else ends
            statistics = await recorder.async_read_statistics(self._hass, source, older_ends)
            for name, column in statistics.items():
                columns[name][: len(older_ends)] = column
            parts.append(columns)
        return await self._hass.async_add_executor_job(combine_columns, parts)


def _merge_gaps(is_missing: Mask) -> list[tuple[int, int]]:
    """Return at most `_MAX_RANGE_COUNT` (start, stop) index ranges that cover the missing steps."""
    starts, lengths = run_length_encode(is_missing)
    is_gap = is_missing[starts]
    starts, stops = starts[is_gap], (starts + lengths)[is_gap]
    # The ranges are split at the longest stretches of known steps.
    known_lengths = starts[1:] - stops[:-1]
    splits = np.sort(np.argsort(-known_lengths)[: _MAX_RANGE_COUNT - 1])
    range_starts, range_stops = starts[np.r_[0, splits + 1]], stops[np.r_[splits, -1]]
    return list(zip(range_starts.tolist(), range_stops.tolist(), strict=True))
