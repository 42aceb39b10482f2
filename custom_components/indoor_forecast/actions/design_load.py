"""`estimate_design_load`: heating and cooling load from a building's design."""

from math import isclose
from typing import Any

import probatio

from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse, callback

from ..const import DOMAIN
from ..helpers.errors import create_validation_error
from ..model.energy.design_load import (
    DISTRIBUTIONS,
    ORIENTATIONS,
    Design,
    LoadRange,
    OutOfRangeError,
    estimate_design_load,
    load_weights,
)

SERVICE_ESTIMATE_DESIGN_LOAD = "estimate_design_load"
ATTR_WALL_AREA = "wall_area"
ATTR_ROOF_AREA = "roof_area"
ATTR_OVERALL_HEIGHT = "overall_height"
ATTR_GLAZING_AREA = "glazing_area"
ATTR_ORIENTATION = "orientation"
ATTR_GLAZING_DISTRIBUTION = "glazing_distribution"
ATTR_SURFACE_AREA = "surface_area"
ATTR_RELATIVE_COMPACTNESS = "relative_compactness"

_SCOPE = (
    "A simulated home of 771.75 m³ with 220.5 m² of floor and seven people, in the climate of"
    " Athens, Greece, built of the study's materials. Use it to compare designs; to size a plant"
    " for your own home, use get_steady_load."
)
_DERIVED_TOLERANCE = 0.02
_UNITS = {
    ATTR_WALL_AREA: " m²",
    ATTR_ROOF_AREA: " m²",
    ATTR_SURFACE_AREA: " m²",
    ATTR_OVERALL_HEIGHT: " m",
    "roof_area x overall_height": " m³",
}
"""For error messages. The other sizes are ratios."""
_NUMBER = probatio.Coerce(float)
_SCHEMA = probatio.Schema(
    {
        probatio.Required(ATTR_WALL_AREA): _NUMBER,
        probatio.Required(ATTR_ROOF_AREA): _NUMBER,
        probatio.Required(ATTR_OVERALL_HEIGHT): _NUMBER,
        probatio.Required(ATTR_GLAZING_AREA): _NUMBER,
        probatio.Optional(ATTR_ORIENTATION, default="north"): probatio.In(ORIENTATIONS),
        probatio.Optional(ATTR_GLAZING_DISTRIBUTION, default="uniform"): probatio.In(DISTRIBUTIONS),
        probatio.Optional(ATTR_SURFACE_AREA): _NUMBER,
        probatio.Optional(ATTR_RELATIVE_COMPACTNESS): _NUMBER,
    }
)


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the action."""
    hass.services.async_register(
        DOMAIN, SERVICE_ESTIMATE_DESIGN_LOAD, _async_estimate_load, _SCHEMA, SupportsResponse.ONLY
    )


async def _async_estimate_load(call: ServiceCall) -> dict[str, Any]:
    design = Design(
        wall_area=call.data[ATTR_WALL_AREA],
        roof_area=call.data[ATTR_ROOF_AREA],
        overall_height=call.data[ATTR_OVERALL_HEIGHT],
        glazing_area=call.data[ATTR_GLAZING_AREA],
        orientation=ORIENTATIONS[call.data[ATTR_ORIENTATION]],
        glazing_distribution=DISTRIBUTIONS[call.data[ATTR_GLAZING_DISTRIBUTION]],
    )
    try:
        estimate = await call.hass.async_add_executor_job(
            lambda: estimate_design_load(load_weights(), design)
        )
    except OutOfRangeError as error:
        raise create_validation_error(
            "design_out_of_reach",
            name=error.name,
            value=_format_size(error.name, error.value),
            low=_format_size(error.name, error.low),
            high=_format_size(error.name, error.high),
        ) from error
    for name, implied in (
        (ATTR_SURFACE_AREA, design.surface_area),
        (ATTR_RELATIVE_COMPACTNESS, design.relative_compactness),
    ):
        if not isclose(call.data.get(name, implied), implied, rel_tol=_DERIVED_TOLERANCE):
            raise create_validation_error(
                "design_contradicts", name=name, implied=_format_size(name, implied)
            )
    return {
        "heating": _serialize_load(estimate.heating),
        "cooling": _serialize_load(estimate.cooling),
        "unit": "kWh/m²",
        "model": "catboost" if estimate.is_studied_shape else "log_linear",
        "stands_for": _SCOPE,
    }


def _format_size(name: str, value: float) -> str:
    return f"{value:.4g}{_UNITS.get(name, '')}"


def _serialize_load(load: LoadRange) -> dict[str, float]:
    return {
        "load": round(load.load, 1),
        "lower": round(load.lower, 1),
        "upper": round(load.upper, 1),
    }
