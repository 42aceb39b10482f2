"""A zone's model and its forecast log: loaded, refitted and saved."""

from collections.abc import Awaitable, Callable
from datetime import date, timedelta

import numpy as np

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..helpers.clock import get_timestamp
from ..model.core.forecast import Forecast
from ..model.core.types import Readings
from ..model.forecasting.calibration import RoomModel, fit_room_model
from ..model.forecasting.evaluation import (
    ForecastLog,
    RetrainResult,
    retrain_room_model,
    run_backtest,
)
from ..storage import codecs
from ..storage.room_store import RoomStore
from .shared_inputs import SharedInputs

REFIT_TIME = timedelta(hours=3)
"""The local time from which the daily refit is due."""


def _get_refit_date(timestamp: float) -> date:
    return (dt_util.as_local(dt_util.utc_from_timestamp(timestamp)) - REFIT_TIME).date()


class ModelManager:
    """Fits on the readings that `load_history` returns."""

    def __init__(
        self,
        hass: HomeAssistant,
        store: RoomStore,
        shared: SharedInputs,
        load_history: Callable[[], Awaitable[Readings]],
    ) -> None:
        self._hass, self._store, self._shared = hass, store, shared
        self._load_history = load_history
        self.model = RoomModel()
        self.trained_at: float | None = None
        self.forecast_log = ForecastLog()
        self._validated_model: RoomModel | None = None
        """The last accepted fit without its held-out days, which the next fit must beat."""
        self._attempted_at: float | None = None

    async def async_load(self) -> None:
        """Read the stored models and the forecast log."""
        read = self._store.async_read
        if stored := await read("model", codecs.decode_model):
            self.model, self.trained_at = stored
        if stored := await read("tested", codecs.decode_model):
            self._validated_model, _ = stored
        if log := await read("scorecard", codecs.decode_forecast_log):
            self.forecast_log = log
        self._attempted_at = self.trained_at

    async def async_save_forecast_log(self) -> None:
        await self._store.async_save("scorecard", codecs.encode_forecast_log(self.forecast_log))

    def record_forecast(self, forecast: Forecast, interval_scale: float) -> None:
        """Log a forecast, before `interval_scale` is applied, to be scored later."""
        if self.trained_at is not None:
            self.forecast_log = self.forecast_log.add_forecast(forecast, interval_scale)

    async def async_ensure_trained(self) -> bool:
        """Fit whatever is missing or due, and return whether anything was fitted."""
        if self._attempted_at is None:
            return await self.async_train_from_scratch()
        if _get_refit_date(self._attempted_at) != _get_refit_date(get_timestamp()):
            return await self.async_retrain() is not None
        return False

    async def async_train_from_scratch(self) -> bool:
        """Replace the model and the forecast log by a fit and a backtest on the whole history."""
        run, site = self._hass.async_add_executor_job, self._shared.site
        async with self._shared.fit_lock:
            if (readings := await self._async_start_fit()) is None:
                return False
            self.forecast_log = await run(run_backtest, readings, site)
            await self.async_save_forecast_log()
            await self._async_activate_model(await run(fit_room_model, readings, site))
            self._validated_model = None
            await self._store.async_remove("tested")
        return True

    async def async_retrain(self) -> RetrainResult | None:
        """Refit, and keep the result unless it is worse. Return None if there are no readings."""
        async with self._shared.fit_lock:
            if (readings := await self._async_start_fit()) is None:
                return None
            result = await self._hass.async_add_executor_job(
                retrain_room_model, self._validated_model or self.model, readings, self._shared.site
            )
            if result.kept:
                self._validated_model = result.tested
                await self._async_save_model("tested", result.tested)
                await self._async_activate_model(result.model)
        return result

    async def _async_start_fit(self) -> Readings | None:
        readings = await self._load_history()
        if not np.isfinite(readings.indoor_temperature).any():
            return None
        self._attempted_at = get_timestamp()
        return readings

    async def _async_activate_model(self, model: RoomModel) -> None:
        self.model, self.trained_at = model, get_timestamp()
        await self._async_save_model("model", model)

    async def _async_save_model(self, name: str, model: RoomModel) -> None:
        await self._store.async_save(name, codecs.encode_model(model, get_timestamp()))
