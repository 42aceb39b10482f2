"""One coordinator per zone: it runs the zone's components, and publishes one `RoomData`.

A zone is a room or the home's central plant.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from itertools import batched, groupby
from typing import Any, override

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util.async_ import create_eager_task
from homeassistant.util.signal_type import SignalType

from .config.settings import RoomConfig, ZoneConfig
from .const import DOMAIN, LOGGER
from .helpers.clock import get_timestamp
from .helpers.errors import create_validation_error
from .model.comfort import Alert, Vote
from .model.core.types import Readings
from .model.forecaster.inference import ROOM_BATCH_SIZE
from .model.forecasting.evaluation import RetrainResult
from .runtime.batch import PredictionRequest, PredictionResult, compute_predictions
from .runtime.capabilities import detect_capabilities
from .runtime.comfort_tracker import ComfortTracker
from .runtime.energy_tracker import EnergyTracker
from .runtime.fault_monitor import FaultMonitor
from .runtime.imported_models import ImportedModelManager
from .runtime.input_checks import InputChecks
from .runtime.model_manager import ModelManager
from .runtime.opening_advisor import OpeningAdvisor
from .runtime.plant_baseline import async_apply_room_setbacks, get_setback_key
from .runtime.prediction import Prediction
from .runtime.preheat_scheduler import PreheatScheduler
from .runtime.room_data import LEARNING_DAYS, RoomData, Status
from .runtime.schedule_optimizer import ScheduleOptimizer
from .runtime.sensor_monitor import SensorMonitor
from .runtime.shared_inputs import LiveWindowCache, SharedInputs
from .runtime.tariff import Tariff
from .runtime.vote_log import VOTE_OPTIONS, VoteLog
from .runtime.zone_history import ZoneHistory
from .sources.collector import HistoryCollector
from .sources.roles import Source
from .sources.schedule import async_fetch_schedule
from .storage.history import History
from .storage.room_store import RoomStore

FORECAST_HISTORY_DAYS = 32
"""The history that a refresh reads: the context, and the month so far. A fit reads all of it."""
BATCH_SIZE = ROOM_BATCH_SIZE
"""Zones per executor job: bounds the memory, and how long a single refresh has to wait."""
SIGNAL_ZONES_REFRESHED: SignalType[()] = SignalType(f"{DOMAIN}_zones_refreshed")
_MAX_CONCURRENT_ZONES = 20
"""Bounds how long the start of a short job on every zone holds the event loop."""
_DEBOUNCE_SECONDS = 1
_MAX_VOTE_READING_AGE_SECONDS = 3600


class ZoneCoordinator(DataUpdateCoordinator[RoomData]):
    """What a room and the central plant have in common."""

    config_entry: ConfigEntry

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        config: ZoneConfig,
        shared: SharedInputs,
        store: RoomStore,
        collector: HistoryCollector,
        room_histories: Sequence[History] = (),
    ) -> None:
        debouncer: Debouncer[Any] = Debouncer(
            hass, LOGGER, cooldown=_DEBOUNCE_SECONDS, immediate=False
        )
        super().__init__(
            hass, LOGGER, config_entry=entry, name=config.name, request_refresh_debouncer=debouncer
        )
        self.config, self.shared, self.store, self.collector = config, shared, store, collector
        self.model_manager = ModelManager(hass, store, shared, self.async_load_readings)
        self.imported_models = ImportedModelManager(hass, store)
        self.optimizer = ScheduleOptimizer(hass, store, config, shared)
        self._fault_monitor = FaultMonitor(store)
        self._history = ZoneHistory(
            hass,
            config,
            shared,
            collector,
            self._fault_monitor,
            self.optimizer.mask_columns,
            room_histories,
        )
        self.energy_tracker = EnergyTracker(
            hass, config, store, shared, self.async_load_meter_history
        )
        self._preheat_scheduler = PreheatScheduler(hass, store)
        self._retrain_task: asyncio.Task[RetrainResult | None] | None = None
        self._trained_revision = 0
        self.is_loaded = False
        """Whether the stored files have been read. Nothing is saved before."""
        self.is_started = False
        """Whether the history has also been filled from the recorder."""
        self.data = RoomData(
            config=config,
            capabilities=detect_capabilities(hass, config),
            energy=self.energy_tracker.data,
        )

    @property
    def key(self) -> str:
        return self.config.key

    async def async_start(self) -> None:
        """Read the stored files, and backfill the history. After a failure, call it again."""
        if not self.is_loaded:
            await self._async_load()
            self.store.report_load_issues()
            self.is_loaded = True
        await self.collector.async_start()
        self.is_started = True

    async def async_load_readings(self, *, mask_faults: bool = True) -> Readings:
        """Return all measured readings; with `mask_faults`, only those that may be learned from."""
        return (await self._history.async_load(mask_faults=mask_faults)).measured

    async def async_load_meter_history(self) -> Readings:
        """Return all measured readings, including those before the first indoor temperature."""
        return (await self._history.async_load()).untrimmed

    async def async_ensure_trained(self) -> bool:
        """Fit what is due, from scratch if a source was corrected. Return whether it fitted."""
        revision = self.collector.revision + self.shared.collector.revision
        if revision == self._trained_revision:
            is_trained = await self.model_manager.async_ensure_trained()
        else:
            await self._fault_monitor.async_reset()
            is_trained = await self.model_manager.async_train_from_scratch()
            self._trained_revision = revision
        return (
            await self.energy_tracker.async_ensure_fitted(revision, self.data.tariff) or is_trained
        )

    async def async_retrain(self) -> RetrainResult | None:
        """Refit now. Concurrent callers share one fit."""

        async def retrain() -> RetrainResult | None:
            result = await self.model_manager.async_retrain()
            await self.energy_tracker.async_ensure_fitted(
                self._trained_revision, self.data.tariff, force=True
            )
            await self.async_refresh()
            return result

        if self._retrain_task is None or self._retrain_task.done():
            self._retrain_task = self.config_entry.async_create_background_task(
                self.hass, retrain(), f"{DOMAIN} retrain"
            )
        return await asyncio.shield(self._retrain_task)

    @callback
    def async_handle_source_change(self, source: Source, is_adjustment: bool) -> None:
        """Refresh soon if a control was adjusted, or if a missing source has appeared."""
        if self.is_started and (is_adjustment or self.data.prediction is None):
            self._debounced_refresh.async_schedule_call()

    @callback
    def async_publish_prices(self) -> None:
        """Publish prices that have changed between two refreshes."""
        tariff = Tariff.from_provider(self.shared.price_provider, self.config)
        self._async_publish(replace(self.data, tariff=tariff))

    @callback
    def async_publish_recommendation(self) -> None:
        """Publish at once that the thermostat has changed hands, before an automation acts."""
        if self.data.recommendation:
            recommendation = self.optimizer.publish_recommendation()
            self._async_publish(replace(self.data, recommendation=recommendation))

    @callback
    def async_publish_error(self, error: Exception) -> None:
        """Withdraw the prediction until a refresh succeeds."""
        if self.data.status is not Status.ERROR:
            LOGGER.error("Unexpected error in %s", self.name, exc_info=error)
        self._async_publish(
            replace(
                self.data, status=Status.ERROR, prediction=None, comfort=None, recommendation=None
            )
        )

    @callback
    def _async_publish(self, data: RoomData) -> None:
        # `async_set_updated_data` would cancel a refresh that a newer state change has requested.
        self.data = data
        self.async_update_listeners()

    @override
    async def _async_update_data(self) -> RoomData:
        await async_refresh_zones([self])
        return self.data

    async def _async_load(self) -> None:
        await self.store.async_load_history()
        await self.model_manager.async_load()
        await self.imported_models.async_load()
        await self._fault_monitor.async_load()
        await self._preheat_scheduler.async_load()
        await self.energy_tracker.async_load()
        await self.optimizer.async_load()

    async def async_create_request(self) -> PredictionRequest:
        """Capture the state that the executor needs for a prediction."""
        entity_id = self.config.schedule
        schedule = await async_fetch_schedule(self.hass, entity_id) if entity_id else None
        # This refresh includes every state change that has asked for one.
        self._debounced_refresh.async_cancel()
        current = self.collector.get_current_values()
        return PredictionRequest(
            preprocess=lambda window: self._history.preprocess(window, current),
            model=self.model_manager.model,
            forecast_log=self.model_manager.forecast_log,
            schedule=schedule,
            fault=self._fault_monitor.fault,
        )

    async def async_publish_result(self, result: PredictionResult) -> None:
        """Run the components on a new prediction, and publish their state."""
        capabilities = detect_capabilities(self.hass, self.config, result.checks)
        tariff = Tariff.from_provider(self.shared.price_provider, self.config)
        async with self.shared.planning_lock:
            result = await self.optimizer.async_update(
                result,
                tariff,
                has_setpoints=capabilities.has_setpoints,
                has_fault=self._fault_monitor.fault is not None,
            )
        is_away = self.shared.absence.until is not None
        if (prediction := result.prediction) and result.unscaled_forecast:
            self.model_manager.record_forecast(result.unscaled_forecast, prediction.interval_scale)
            await self._fault_monitor.async_update(result.fault, prediction.readings.end)
            if capabilities.has_setpoints and not is_away:
                scheduled = self.optimizer.apply_comfort_plan(prediction)
                await self._preheat_scheduler.async_update(scheduled)
                if self._preheat_scheduler.has_just_ended:
                    # From its scheduled time on, a preheat's setpoint is the household's own.
                    self.collector.async_clear_automation()
            prediction = await self._async_finalize_prediction(prediction)
        self._history.report_contradictions(result.checks)
        history_days = self._history.count_days()
        data = RoomData(
            config=self.config,
            capabilities=capabilities,
            status=self._get_status(prediction, history_days),
            history_days=history_days,
            tariff=tariff,
            readings=result.readings,
            prediction=prediction,
            trained_at=self.model_manager.trained_at,
            forecast_log=self.model_manager.forecast_log,
            energy=await self.energy_tracker.async_compute_data(prediction),
            candidates=self.imported_models.candidates,
            fault=self._fault_monitor.fault,
            preheat=None if is_away else self._preheat_scheduler.next,
            recommendation=self.optimizer.publish_recommendation(),
            has_metered_supply=self.shared.plant.is_metered(self.config),
        )
        self._async_publish(await self._async_extend_data(data, result.checks))

    async def _async_finalize_prediction(self, prediction: Prediction) -> Prediction:
        prediction, _ = await self.imported_models.async_apply(prediction, comfort=None)
        return prediction

    async def _async_extend_data(self, data: RoomData, checks: InputChecks) -> RoomData:
        """Add the fields that only a subclass knows."""
        return data

    def _get_status(self, prediction: Prediction | None, history_days: float) -> Status:
        weather, now = self.shared.weather_forecast, get_timestamp()
        if prediction is None:
            return Status.NO_TEMPERATURE
        if weather.has_run_out(now):
            return Status.NO_WEATHER
        if weather.is_stale(now):
            return Status.OLD_WEATHER
        return Status.LEARNING if history_days < LEARNING_DAYS else Status.OK


class RoomCoordinator(ZoneCoordinator):
    """A room, which also has occupants and their votes."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, config: RoomConfig, shared: SharedInputs
    ) -> None:
        store = RoomStore(hass, config.key, config.name)
        collector = HistoryCollector(hass, config.data, store.history)
        super().__init__(hass, entry, config, shared, store, collector)
        self.vote_log = VoteLog(store)
        self._comfort_tracker = ComfortTracker(
            hass, config.comfort, self.async_load_readings, shared.fit_lock
        )
        self._sensor_monitor = SensorMonitor(hass, config)
        sources = collector.sources if config.is_occupiable else ()
        self._opening_advisor = OpeningAdvisor(hass, sources, shared.config.weather)
        self.data = replace(self.data, advice=self._opening_advisor.advice)

    @property
    def alert(self) -> Alert:
        """The discomfort alert, which outlives a gap in the predictions."""
        return self._comfort_tracker.alert

    @callback
    def async_restore_alert(self, alert: Alert) -> None:
        """Continue from the alert that was active before a restart."""
        self._comfort_tracker.restore_alert(alert)
        if self.data.comfort:
            self._async_publish(replace(self.data, comfort=self._comfort_tracker.data))

    async def async_record_vote(self, option: str, voter: str | None) -> None:
        """Store one of `VOTE_OPTIONS` with the current conditions, and learn from it."""
        comfort, now = self.data.require_comfort(), int(get_timestamp())
        if now - comfort.assessment.times[0] > _MAX_VOTE_READING_AGE_SECONDS:
            raise create_validation_error("vote_without_temperature")
        temperature = float(comfort.assessment.temperature[0])
        vote = Vote(now, voter, VOTE_OPTIONS.index(option), temperature, *comfort.conditions)
        await self.vote_log.async_add(vote)
        await self.async_refresh()

    async def async_erase_votes(self, matches: Callable[[Vote], bool]) -> int:
        """Delete the matching votes, and return their count."""
        if erased_count := await self.vote_log.async_erase(matches):
            await self.async_refresh()
        return erased_count

    @override
    async def _async_load(self) -> None:
        await super()._async_load()
        await self.vote_log.async_get_votes()

    @override
    async def _async_finalize_prediction(self, prediction: Prediction) -> Prediction:
        tracker, votes = self._comfort_tracker, await self.vote_log.async_get_votes()
        if tracker.data is None and self.imported_models.candidates:
            # An imported comfort model is compared with the built-in one, which must exist first.
            await tracker.async_update(prediction, votes, None)
        prediction, comfort_model = await self.imported_models.async_apply(prediction, tracker.data)
        await tracker.async_update(prediction, votes, comfort_model, self.shared.absence.until)
        if tracker.data:
            await self._opening_advisor.async_update(prediction, tracker.data.assessment)
        return prediction

    @override
    async def _async_extend_data(self, data: RoomData, checks: InputChecks) -> RoomData:
        self._sensor_monitor.async_update(is_valid=checks.is_sensor_working)
        if self._sensor_monitor.is_down and data.status in (Status.LEARNING, Status.OK):
            data = replace(data, status=Status.FALLBACK_TEMPERATURE)
        comfort = self._comfort_tracker.data if data.prediction else None
        return replace(data, comfort=comfort, advice=self._opening_advisor.advice)


class PlantCoordinator(ZoneCoordinator):
    """The home's central plant. Without a thermostat, its temperature is the rooms' mean."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        shared: SharedInputs,
        rooms: Sequence[RoomCoordinator],
    ) -> None:
        config, self._rooms = shared.config, rooms
        averaged_rooms = () if config.thermostats else [room.store.history for room in rooms]
        super().__init__(
            hass, entry, config, shared, shared.store, shared.collector, averaged_rooms
        )
        self._setback_key: dict[str, bytes] = {}
        """The setbacks that the last refresh included."""

    @callback
    def async_handle_refresh(self) -> None:
        """Refresh soon if a valve that controls the plant has been turned down, or up again."""
        rooms = [room.data for room in self._rooms]
        if self.data.prediction and get_setback_key(self.data, rooms) != self._setback_key:
            self._debounced_refresh.async_schedule_call()

    @override
    async def _async_load(self) -> None:
        await self.shared.absence.async_load()
        await super()._async_load()

    @override
    async def _async_extend_data(self, data: RoomData, checks: InputChecks) -> RoomData:
        rooms = [room.data for room in self._rooms]
        self._setback_key = get_setback_key(data, rooms)
        trackers = {zone.key: zone.energy_tracker for zone in (self, *self._rooms)}
        return await async_apply_room_setbacks(data, rooms, trackers)


async def async_refresh_zones(zones: Sequence[ZoneCoordinator]) -> None:
    """Refresh the started zones of one home in batches. A failure affects only its own zone."""
    if not (zones := [zone for zone in zones if zone.is_started and zone.data.is_forecast]):
        return
    windows = LiveWindowCache(zones[0].shared, FORECAST_HISTORY_DAYS)
    for batch in batched(zones, BATCH_SIZE, strict=False):
        async with zones[0].shared.refresh_lock:
            await _async_refresh_batch(batch, windows)
    async_dispatcher_send(zones[0].hass, SIGNAL_ZONES_REFRESHED)


async def _async_refresh_batch(zones: Sequence[ZoneCoordinator], windows: LiveWindowCache) -> None:
    try:
        requests = [await zone.async_create_request() for zone in zones]
        read_window = windows.get_job()
        results = await zones[0].hass.async_add_executor_job(
            lambda: compute_predictions(requests, read_window())
        )
    except Exception as error:
        if len(zones) == 1:
            zones[0].async_publish_error(error)
        else:
            for zone in zones:
                await _async_refresh_batch([zone], windows)
        return
    zone_results = dict(zip(zones, results, strict=True))
    # The central plant comes last, and reads the rooms' new data.
    for _, group in groupby(zones, lambda zone: zone.data.is_room):
        await async_run_concurrently(
            group, lambda zone: zone.async_publish_result(zone_results[zone])
        )


async def async_run_concurrently[Z: ZoneCoordinator](
    zones: Iterable[Z], job: Callable[[Z], Awaitable[object]]
) -> None:
    """Run `job` on a batch of zones at a time, so that they share their executor jobs."""
    for batch in batched(zones, _MAX_CONCURRENT_ZONES, strict=False):
        await asyncio.gather(*(create_eager_task(async_run_isolated(zone, job)) for zone in batch))


async def async_run_isolated[Z: ZoneCoordinator](
    zone: Z, job: Callable[[Z], Awaitable[object]]
) -> None:
    """Run `job` on `zone`. A failure affects only that zone."""
    try:
        await job(zone)
    except Exception as error:
        zone.async_publish_error(error)
