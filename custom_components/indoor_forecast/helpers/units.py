"""Convert temperatures and times between the model's units and the user's."""

from math import isfinite

from homeassistant.const import UnitOfTemperature
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_conversion import TemperatureConverter, TemperatureDeltaConverter

from ..model.core.types import Floats


class TemperatureFormatter:
    """Converts between °C and `unit`, which defaults to the system's."""

    def __init__(self, hass: HomeAssistant, unit: str | None = None) -> None:
        self.unit = unit or hass.config.units.temperature_unit
        self._convert = TemperatureConverter.converter_factory(UnitOfTemperature.CELSIUS, self.unit)

    def to_display(self, celsius: float, digits: int = 2) -> float:
        """Convert and round a temperature."""
        return round(self._convert(float(celsius)), digits)

    def to_display_list(self, celsius: Floats) -> list[float | None]:
        """Convert and round a series. An unknown value becomes None."""
        return [self.to_display(value) if isfinite(value) else None for value in celsius.tolist()]

    def to_display_difference(self, kelvin: float, digits: int = 2) -> float:
        """Convert and round a temperature difference."""
        difference = TemperatureDeltaConverter.convert(kelvin, UnitOfTemperature.KELVIN, self.unit)
        return round(float(difference), digits)

    def to_kelvin(self, difference: float) -> float:
        """Convert a difference that the user gave."""
        return TemperatureDeltaConverter.convert(difference, self.unit, UnitOfTemperature.KELVIN)


def format_timestamp(timestamp: float) -> str:
    """Format a Unix time as ISO 8601 in UTC."""
    return dt_util.utc_from_timestamp(float(timestamp)).isoformat()
