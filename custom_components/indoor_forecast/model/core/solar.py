"""Solar position and irradiance."""

import numpy as np
from numpy.typing import ArrayLike

from .constants import DAY_SECONDS
from .types import Floats

_EQUINOX_UNIX_DAY = 79
"""The March equinox of 1970."""
_DAYS_PER_YEAR = 365.2422
_SIN_OBLIQUITY = 0.3978
_SOLAR_CONSTANT = 1367
_GROUND_ALBEDO = 0.2
_ERBS_CLEARNESS = (0, 0.22, 0.35, 0.5, 0.65, 0.8)
_ERBS_DIFFUSE_FRACTION = (1, 0.98, 0.9, 0.66, 0.33, 0.165)


def compute_sun_direction(
    times: ArrayLike, latitude: float | Floats, longitude: float | Floats
) -> tuple[Floats, Floats, Floats]:
    """Return the unit vector to the sun as (east, north, up), accurate to about a degree."""
    days = np.asarray(times) / DAY_SECONDS
    mean_longitude = 2 * np.pi * (days - _EQUINOX_UNIX_DAY) / _DAYS_PER_YEAR
    sin_mean_anomaly = np.sin(mean_longitude + 1.34)
    ecliptic_longitude = mean_longitude + 0.0334 * (sin_mean_anomaly - 0.97)
    declination = np.arcsin(_SIN_OBLIQUITY * np.sin(ecliptic_longitude))
    equation_of_time = 0.0431 * np.sin(2 * mean_longitude) - 0.0334 * sin_mean_anomaly
    hour_angle = 2 * np.pi * (days % 1 - 0.5) + np.radians(longitude) + equation_of_time

    polar, equatorial = np.sin(declination), np.cos(declination) * np.cos(hour_angle)
    sin_latitude, cos_latitude = np.sin(np.radians(latitude)), np.cos(np.radians(latitude))
    east = -np.cos(declination) * np.sin(hour_angle)
    north = cos_latitude * polar - sin_latitude * equatorial
    up = sin_latitude * polar + cos_latitude * equatorial
    return east, north, up


def compute_clear_sky_irradiance(sin_elevation: Floats) -> Floats:
    """Return the global horizontal irradiance in W/m² under a clear sky (Haurwitz, 1945)."""
    sin_elevation = np.maximum(sin_elevation, 1e-3)
    return np.asarray(1098 * sin_elevation * np.exp(-0.057 / sin_elevation))


def apply_cloud_cover(clear_sky: Floats, cloud_fraction: Floats) -> Floats:
    """Return the irradiance under a `cloud_fraction` of 0 to 1 (Kasten and Czeplak, 1980)."""
    return np.asarray(clear_sky * (1 - 0.75 * cloud_fraction**3.4))


def compute_facade_irradiance(
    global_horizontal: Floats, sun_direction: tuple[Floats, Floats, Floats]
) -> Floats:
    """Return (time, component): W/m² on vertical surfaces, from the global horizontal irradiance.

    The components are the beam on the east, west, south and north facades, and the diffuse
    irradiance on any of them. The diffuse fraction follows Erbs, Klein and Duffie (1982).
    """
    east, north, up = sun_direction
    sin_elevation = np.maximum(up, 0.1)
    clearness = global_horizontal / (_SOLAR_CONSTANT * sin_elevation)
    diffuse = global_horizontal * np.interp(clearness, _ERBS_CLEARNESS, _ERBS_DIFFUSE_FRACTION)
    beam = (global_horizontal - diffuse) / sin_elevation * (up > 0)
    beams = [beam * np.maximum(cosine, 0) for cosine in (east, -east, -north, north)]
    return np.stack([*beams, (diffuse + _GROUND_ALBEDO * global_horizontal) / 2], axis=-1)
