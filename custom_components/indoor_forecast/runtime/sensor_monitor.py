"""The repair issue for a room's temperature sensor that has stopped reporting."""

from math import inf

from homeassistant.core import HomeAssistant, callback

from ..config.settings import RoomConfig
from ..helpers import repairs
from ..helpers.clock import get_timestamp

SENSOR_TIMEOUT_SECONDS = 3600
_ISSUE = "dead_sensor"


class SensorMonitor:
    """Raises the issue after `SENSOR_TIMEOUT_SECONDS`, and keeps it across a reload."""

    def __init__(self, hass: HomeAssistant, config: RoomConfig) -> None:
        self._hass, self._config = hass, config
        reported = repairs.async_get_placeholders(hass, _ISSUE, config.key).get("entity_id")
        is_reported = reported is not None and reported == config.temperature_sensor
        self._last_valid_at = -inf if is_reported else get_timestamp()
        self.is_down = False

    @callback
    def async_update(self, *, is_valid: bool) -> None:
        """Record whether the sensor has given a valid reading in the last hour."""
        config, now = self._config, get_timestamp()
        self.is_down = bool(config.temperature_sensor) and not is_valid
        if not self.is_down:
            self._last_valid_at = now
        repairs.async_set_issue(
            self._hass,
            _ISSUE,
            config.key,
            now - self._last_valid_at >= SENSOR_TIMEOUT_SECONDS,
            room=config.name,
            entity_id=config.temperature_sensor or "",
        )
