"""A heat pump's coefficient of performance (COP) by outdoor temperature."""

import numpy as np
from numpy.typing import ArrayLike

from ..core.types import Floats

ZERO_CELSIUS_KELVIN = 273.15
CARNOT_FRACTION = 0.45
"""The share of the Carnot COP that a domestic air-source heat pump typically reaches."""
COIL_APPROACH_KELVIN = 5.0
"""The difference between the outdoor air and the refrigerant in the outdoor coil."""
RATING_OUTDOOR_CELSIUS = 7.0
RATING_CONDENSING_CELSIUS = 37.0
"""With `RATING_OUTDOOR_CELSIUS`, a low-temperature system at the usual rating point."""
WEATHER_CURVE_SLOPE = 0.25
"""The rise in condensing temperature, in K, per K that it is colder outdoors."""
COOLING_EVAPORATING_CELSIUS = 3.0
MIN_LIFT_KELVIN = 22.0
"""A compressor needs a minimum pressure ratio, so the COP stops rising in mild weather."""


def compute_cop(outdoor_temperature: ArrayLike, *, cooling: bool = False) -> Floats:
    """Return the heat moved per unit of electricity at `outdoor_temperature` in °C.

    The curve is that of a typical air-source heat pump: 4.0 at 7 °C and 2.5 at -10 °C when
    heating, 3.4 at 35 °C when cooling. Use it as a ratio between two temperatures, since a
    meter's history already fixes the level.
    """
    outdoor = np.asarray(outdoor_temperature, float)
    if cooling:
        indoor_coil = np.full_like(outdoor, COOLING_EVAPORATING_CELSIUS)
        lift = outdoor + COIL_APPROACH_KELVIN - indoor_coil
    else:
        curve_offset = WEATHER_CURVE_SLOPE * (RATING_OUTDOOR_CELSIUS - outdoor)
        indoor_coil = RATING_CONDENSING_CELSIUS + curve_offset
        lift = indoor_coil - (outdoor - COIL_APPROACH_KELVIN)
    carnot_cop = (indoor_coil + ZERO_CELSIUS_KELVIN) / np.maximum(lift, MIN_LIFT_KELVIN)
    return np.asarray(np.maximum(CARNOT_FRACTION * carnot_cop, 1.0))
