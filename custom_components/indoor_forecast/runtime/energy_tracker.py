"""A zone's energy signatures and drift, fitted once a day, and its hourly results."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from homeassistant.core import HomeAssistant

from ..config.settings import ZoneConfig
from ..helpers.clock import get_timestamp
from ..helpers.executor import async_add_batched_job
from ..model.core.constants import HOUR_SECONDS
from ..model.core.plan import get_current_setpoints
from ..model.core.types import Floats, Readings, Site
from ..model.energy.daily import aggregate_days, compute_day_number, compute_midnights
from ..model.energy.drift import Drift, assess_drift
from ..model.energy.drift_days import aggregate_drift_days
from ..model.energy.outlook import LoadOutlook, OutlookModel, fit_outlook_model, forecast_load
from ..model.energy.sharing import PlantSharing
from ..model.energy.steady_state import BuildingModel, fit_building_model
from ..storage import codecs
from ..storage.room_store import RoomStore
from .prediction import Prediction
from .shared_inputs import SharedInputs
from .tariff import Tariff

REASON_HIGH_ENERGY_USE = "high_energy_use"
_DRIFT_FILE = "drift"


@dataclass(frozen=True)
class EnergyData:
    """What is known of a zone's load. A field is None while its history is too short."""

    building: BuildingModel | None = None
    outlook_model: OutlookModel | None = None
    outlook: LoadOutlook | None = None
    """Only for the central plant, and for a room whose power is known."""
    room_loads: Mapping[str, Floats] = field(default_factory=dict)
    """If `outlook` is the sum of rooms: what each draws in its steps, by the room's key."""
    is_drift_monitored: bool = False
    drift: Drift = field(default_factory=Drift)
    fault_since: int | None = None
    """The Unix time from which the plant has used much more than expected."""
    away_until: float | None = None

    def compute_outlook(self, prediction: Prediction) -> LoadOutlook | None:
        """Return the outlook from the origin of `prediction`. Blocks."""
        if self.outlook_model is None:
            return None
        return forecast_load(
            self.outlook_model,
            prediction.readings,
            prediction.weather,
            prediction.site,
            prediction.forecast,
            self.away_until,
            prediction.context.setpoint_forecast,
        )


class EnergyTracker:
    """Fits on the readings that `load_history` returns."""

    def __init__(
        self,
        hass: HomeAssistant,
        config: ZoneConfig,
        store: RoomStore,
        shared: SharedInputs,
        load_history: Callable[[], Awaitable[Readings]],
    ) -> None:
        self._hass, self._store, self._shared = hass, store, shared
        self._load_history = load_history
        self._config = config
        has_power = bool(config.meter or config.rated_power_kw)
        # A valve's run time depends on the central plant, which is monitored itself.
        is_valve = config is not shared.config and shared.config.has_plant and not has_power
        self._is_drift_monitored = config.has_plant and not is_valve
        self._data = EnergyData()
        self._fit_key: tuple[int, int, bool | None] | None = None
        self._outlook_key: tuple[object, ...] = ()
        self._sharing: tuple[object, PlantSharing] | None = None

    async def async_load(self) -> None:
        """Read the ongoing fault, whose baseline must not include its own days."""
        fault_day = await self._store.async_read(_DRIFT_FILE, codecs.decode_drift_fault_day)
        self._data = EnergyData(drift=Drift(fault_day=fault_day))

    async def async_ensure_fitted(
        self, revision: int, tariff: Tariff, *, force: bool = False
    ) -> bool:
        """Fit if the day, the history's `revision` or the heat source is new; return if it did."""
        if not self._config.has_plant:
            return False
        site, is_heat_pump = self._shared.site, tariff.is_heat_pump
        fit_key = compute_day_number(get_timestamp(), site), revision, is_heat_pump
        if fit_key == self._fit_key and not force:
            return False
        fault_day = self._data.drift.fault_day
        if self._fit_key and self._fit_key[1] != revision:
            fault_day = None
        async with self._shared.fit_lock:
            data = await self._hass.async_add_executor_job(
                _fit_energy_data, await self._load_history(), site, is_heat_pump, fault_day
            )
        if not self._is_drift_monitored:
            data = replace(data, drift=Drift(), fault_since=None)
        previous, self._data, self._fit_key = self._data, data, fit_key
        if data.drift.fault_day != previous.drift.fault_day:
            arrays = codecs.encode_drift_fault_day(data.drift.fault_day)
            await self._store.async_save(_DRIFT_FILE, arrays)
        return True

    @property
    def data(self) -> EnergyData:
        """The fits, and the last outlook from them."""
        return replace(
            self._data,
            is_drift_monitored=self._is_drift_monitored,
            away_until=self._shared.absence.until,
        )

    async def async_compute_data(self, prediction: Prediction | None) -> EnergyData:
        """Return the fits, with the outlook from `prediction` if it is needed at each refresh."""
        is_central_plant = self._config is self._shared.config
        if not (prediction and (prediction.forecast.power or is_central_plant)):
            return replace(self.data, outlook=None)
        return replace(self.data, outlook=await self.async_get_outlook(prediction))

    async def async_get_outlook(self, prediction: Prediction) -> LoadOutlook | None:
        """Return the outlook from `prediction`, or an earlier one that is still valid."""
        fitted, key = self._data, self._build_outlook_key(prediction)
        if fitted.outlook_model is None:
            return None
        outlook = fitted.outlook
        if outlook and key == self._outlook_key and outlook.matches(prediction.forecast):
            return outlook
        outlook = await async_add_batched_job(self._hass, self.data.compute_outlook, prediction)
        if self._data is fitted:  # Otherwise a refit has ended meanwhile.
            self._data, self._outlook_key = replace(fitted, outlook=outlook), key
        return outlook

    async def async_get_sharing(
        self, room_keys: Sequence[str], fit: Callable[[], PlantSharing]
    ) -> PlantSharing:
        """Return the result of `fit`, which runs once an hour for the same `room_keys`."""
        key = get_timestamp() // HOUR_SECONDS, self._fit_key, room_keys
        if self._sharing is None or self._sharing[0] != key:
            self._sharing = key, await self._hass.async_add_executor_job(fit)
        return self._sharing[1]

    def _build_outlook_key(self, prediction: Prediction) -> tuple[object, ...]:
        """Return a value that changes each hour, and with the weather and the user's settings."""
        readings, weather = prediction.readings, self._shared.weather_forecast
        return (
            readings.end // HOUR_SECONDS,
            compute_day_number(readings.end, prediction.site),
            get_current_setpoints(readings).tobytes(),
            self._shared.absence.until,
            weather.hourly,
            weather.extremes,
        )


def _fit_energy_data(
    readings: Readings, site: Site, is_heat_pump: bool | None, fault_day: int | None
) -> EnergyData:
    today = compute_day_number(readings.end, site)
    history = aggregate_days(readings, site).select_days(-np.inf, today - 1)
    drift_days = aggregate_drift_days(history, readings, site)
    drift = assess_drift(drift_days, today - 1, is_heat_pump, fault_day)
    fault_since = None
    if drift.fault_day is not None:
        fault_since = int(compute_midnights(np.array([drift.fault_day]), site)[0])
    building = fit_building_model(history, is_heat_pump)
    return EnergyData(
        building=building,
        outlook_model=fit_outlook_model(history, site, is_heat_pump, building),
        drift=drift,
        fault_since=fault_since,
    )
