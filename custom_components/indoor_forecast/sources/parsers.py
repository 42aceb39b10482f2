"""Parse an entity's state to numbers in fixed units. An implausible value is NaN."""

from collections.abc import Mapping
from math import isfinite, nan
from typing import Any

from homeassistant.const import (
    ATTR_DEVICE_CLASS,
    ATTR_UNIT_OF_MEASUREMENT,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
    UnitOfEnergy,
    UnitOfPower,
    UnitOfTemperature,
    UnitOfVolume,
)
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_conversion import (
    BaseUnitConverter,
    EnergyConverter,
    PowerConverter,
    TemperatureConverter,
    VolumeConverter,
)

from ..model.preprocessing.climate import ClimateDevice
from ..model.preprocessing.values import INDOOR_RANGE, OUTDOOR_RANGE
from ..model.preprocessing.values import parse_float as parse_float

type Attributes = Mapping[str, Any]
type Values = tuple[float, ...]

GAS_KWH_PER_M3 = 10.55
"""Natural gas at 38 MJ/m³, the middle of the range that networks deliver."""

BLIND_DEVICE_CLASSES = ("awning", "blind", "curtain", "shade", "shutter")

_MAX_POWER_KW = 1e5
"""It admits watts that are labeled as kilowatts, which preprocessing rescales."""
_MAX_ENERGY_KWH = 1e12
_MAX_DEMAND = 255
"""Some valves report a byte. Preprocessing infers the full scale from the history."""
_WATTS_PER_BTU_FLUX = 3.1546

_BINARY_STATES = {
    **dict.fromkeys(("on", "home", "open", "opening", "closing"), 1.0),
    **dict.fromkeys(("off", "not_home", "closed"), 0.0),
}
_CLOUD_COVER_BY_CONDITION = {
    **dict.fromkeys(("sunny", "clear-night"), 0.1),
    **dict.fromkeys(("partlycloudy", "windy"), 0.5),
    **dict.fromkeys(("cloudy", "windy-variant", "lightning"), 0.9),
    **dict.fromkeys(("fog", "hail", "lightning-rainy", "pouring", "rainy"), 1.0),
    **dict.fromkeys(("snowy", "snowy-rainy"), 1.0),
}


def _convert_unit(
    converter: type[BaseUnitConverter], value: Any, unit: Any, target_unit: str
) -> float:
    if isinstance(unit, str) and unit in converter.VALID_UNITS:
        return converter.convert(parse_float(value), unit, target_unit)
    return nan


def parse_temperature(value: Any, unit: Any, limits: tuple[float, float] = OUTDOOR_RANGE) -> float:
    """Return `value` in °C, or NaN if `unit` is invalid or the result is outside `limits`."""
    celsius = _convert_unit(TemperatureConverter, value, unit, UnitOfTemperature.CELSIUS)
    return parse_float(celsius, *limits)


def parse_energy(value: Any, unit: Any) -> float:
    """Return `value` in kWh. A volume is taken to be natural gas."""
    if isfinite(volume := _convert_unit(VolumeConverter, value, unit, UnitOfVolume.CUBIC_METERS)):
        return volume * GAS_KWH_PER_M3
    return _convert_unit(EnergyConverter, value, unit, UnitOfEnergy.KILO_WATT_HOUR)


def parse_humidity(value: Any) -> float:
    """Return the relative humidity in percent. Sensors that fail report 0, which is NaN."""
    return parse_float(value, 1, 100)


def parse_cloud_cover(coverage: Any, condition: Any) -> float:
    """Return the cloud cover from 0 to 1, from the percentage `coverage` or else `condition`."""
    cover = parse_float(coverage, 0, 100) / 100
    return cover if isfinite(cover) else _CLOUD_COVER_BY_CONDITION.get(str(condition), nan)


def parse_indoor_temperature_state(state: str, attributes: Attributes, _: ClimateDevice) -> Values:
    """Return (°C,)."""
    return (parse_temperature(state, attributes.get(ATTR_UNIT_OF_MEASUREMENT), INDOOR_RANGE),)


def parse_outdoor_temperature_state(state: str, attributes: Attributes, _: ClimateDevice) -> Values:
    """Return (°C,)."""
    return (parse_temperature(state, attributes.get(ATTR_UNIT_OF_MEASUREMENT)),)


def parse_humidity_state(state: str, *_: object) -> Values:
    """Return (percent,)."""
    return (parse_humidity(state),)


def parse_irradiance_state(state: str, attributes: Attributes, _: ClimateDevice) -> Values:
    """Return (W/m²,). A pyranometer reads slightly below 0 at night."""
    is_imperial = "BTU" in str(attributes.get(ATTR_UNIT_OF_MEASUREMENT))
    irradiance = parse_float(state) * (_WATTS_PER_BTU_FLUX if is_imperial else 1)
    return (max(parse_float(irradiance, -50, 1500), 0.0),)


def parse_occupancy_state(state: str, *_: object) -> Values:
    """Return (1,) for presence or a positive count. A person in any other zone is away."""
    if state in ("", STATE_UNKNOWN, STATE_UNAVAILABLE):
        return (nan,)
    return (_BINARY_STATES.get(state, float(parse_float(state) > 0)),)


def parse_window_state(state: str, attributes: Attributes, _: ClimateDevice) -> Values:
    """Return (1,) for an open window. An open blind is not one."""
    is_blind = attributes.get(ATTR_DEVICE_CLASS) in BLIND_DEVICE_CLASSES
    return (nan if is_blind else _BINARY_STATES.get(state, nan),)


def parse_blind_state(state: str, attributes: Attributes, _: ClimateDevice) -> Values:
    """Return (the shaded fraction,). An awning shades while it is open."""
    opening = _BINARY_STATES.get(state, nan)
    position = parse_float(attributes.get("current_position"), 0, 100) / 100
    if isfinite(opening + position):
        opening = position
    return (opening if attributes.get(ATTR_DEVICE_CLASS) == "awning" else 1 - opening,)


def parse_demand_state(state: str, attributes: Attributes, _: ClimateDevice) -> Values:
    """Return (the fraction of full output,), from a percentage, a valve position or a switch."""
    fraction = parse_float(attributes.get("current_position", state), 0, _MAX_DEMAND) / 100
    return (fraction if isfinite(fraction) else _BINARY_STATES.get(state, nan),)


def parse_meter_state(state: str, attributes: Attributes, _: ClimateDevice) -> Values:
    """Return `METER_CHANNELS`, with their signs: kWh and the time of the last reset, or kW."""
    unit = attributes.get(ATTR_UNIT_OF_MEASUREMENT)
    energy = parse_float(parse_energy(state, unit), -_MAX_ENERGY_KWH, _MAX_ENERGY_KWH)
    if isfinite(energy):
        return energy, _parse_timestamp(attributes.get("last_reset")), nan
    power = _convert_unit(PowerConverter, state, unit, UnitOfPower.KILO_WATT)
    return nan, nan, parse_float(power, -_MAX_POWER_KW, _MAX_POWER_KW)


def _parse_timestamp(value: Any) -> float:
    try:
        parsed = dt_util.parse_datetime(str(value)) if value else None
        return parsed.timestamp() if parsed else nan
    except ValueError, OverflowError:
        return nan


def parse_weather_state(state: str, attributes: Attributes, device: ClimateDevice) -> Values:
    """Return (°C, cloud cover from 0 to 1, relative humidity in percent)."""
    unit = attributes.get("temperature_unit", device.system_unit)
    return (
        parse_temperature(attributes.get("temperature"), unit),
        parse_cloud_cover(attributes.get("cloud_coverage"), state),
        parse_humidity(attributes.get("humidity")),
    )
