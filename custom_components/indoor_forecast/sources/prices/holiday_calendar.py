"""Read the public holidays of the home's country from the Holiday integration."""

from datetime import date, timedelta
from typing import Any

from homeassistant.const import CONF_COUNTRY
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ...const import LOGGER
from ...model.core.constants import STEP_SECONDS
from .series import FUTURE_STEPS, PAST_STEPS


class HolidayCalendar:
    """Asks once a day, or when the calendars change."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._cache_key: tuple[date, list[str]] | None = None
        self._holidays: set[date] = set()

    async def async_get_holidays(self) -> set[date]:
        """Return the holidays within a `PriceGrid` that every calendar of the country lists.

        That drops another province's. A calendar with extras, such as school holidays, is ignored.
        """
        registry = er.async_get(self._hass)
        entity_ids = [
            entity.entity_id
            for entry in self._hass.config_entries.async_loaded_entries("holiday")
            if self._hass.config.country in (None, entry.data[CONF_COUNTRY])
            and not entry.options.get("categories")
            for entity in er.async_entries_for_config_entry(registry, entry.entry_id)
            if not entity.disabled
        ]
        cache_key = dt_util.now().date(), entity_ids
        if cache_key != self._cache_key:
            try:
                self._holidays = await self._async_fetch(entity_ids) if entity_ids else set()
                self._cache_key = cache_key
            except HomeAssistantError:
                LOGGER.debug("%s returned no holidays", entity_ids, exc_info=True)
        return self._holidays

    async def _async_fetch(self, entity_ids: list[str]) -> set[date]:
        now, step = dt_util.now(), timedelta(seconds=STEP_SECONDS)
        data = {
            "entity_id": entity_ids,
            "start_date_time": now - PAST_STEPS * step,
            "end_date_time": now + FUTURE_STEPS * step,
        }
        response: Any = await self._hass.services.async_call(
            "calendar", "get_events", data, blocking=True, return_response=True
        )
        return set.intersection(
            *(
                {date.fromisoformat(event["start"]) for event in calendar["events"]}
                for calendar in response.values()
            )
        )
