"""`import_model` and `remove_model`, for the files that `indoor-forecast fit` writes."""

from pathlib import Path
from typing import Any

import probatio

from homeassistant.core import HomeAssistant, ServiceCall, SupportsResponse, callback
from homeassistant.helpers import config_validation as cv

from ..coordinator import ZoneCoordinator
from ..helpers.errors import create_validation_error
from ..model.imported.file import MAX_BYTES, deserialize_model
from ..model.imported.model import ImportedModel, Target
from ..model.imported.predictors import ModelFileError
from ..model.imported.shadow_evaluation import MIN_SAMPLES
from .targets import Access, Zones, async_register_action, get_loaded_home, get_single_zone

SERVICE_IMPORT_MODEL = "import_model"
SERVICE_REMOVE_MODEL = "remove_model"
ATTR_PATH = "path"
ATTR_PREDICTS = "predicts"


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the actions."""
    import_fields = {probatio.Required(ATTR_PATH): cv.string}
    remove_fields = {probatio.Optional(ATTR_PREDICTS): probatio.Coerce(Target)}
    for name, handler, fields in (
        (SERVICE_IMPORT_MODEL, _async_import_model, import_fields),
        (SERVICE_REMOVE_MODEL, _async_remove_model, remove_fields),
    ):
        async_register_action(hass, name, handler, fields, Access.ADMIN, SupportsResponse.OPTIONAL)


def _read_model_file(hass: HomeAssistant, path_text: str) -> tuple[ImportedModel, bytes]:
    path = Path(hass.config.path(path_text.strip()))
    try:
        if not hass.config.is_allowed_path(str(path)):
            directories = ", ".join(sorted(hass.config.allowlist_external_dirs))
            raise create_validation_error("folder_not_allowed", path=path, folders=directories)
        if not path.is_file():
            raise create_validation_error("bad_model", path=path, reason="there is no such file")
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        return deserialize_model(content), content
    except (ModelFileError, OSError, ValueError) as error:
        raise create_validation_error("bad_model", path=path, reason=error) from error


def _get_loaded_zone(zones: Zones) -> ZoneCoordinator:
    zone = get_single_zone(zones)
    if not zone.is_loaded:
        raise create_validation_error("no_forecast", room=zone.name)
    return zone


async def _async_import_model(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    hass, zone = call.hass, _get_loaded_zone(zones)
    model, content = await hass.async_add_executor_job(_read_model_file, hass, call.data[ATTR_PATH])
    if model.room not in ("", zone.key, zone.config.temperature_sensor, *zone.config.thermostats):
        names = {other.key: other.name for other in get_loaded_home(hass).forecast_zones}
        fitted_on = names.get(model.room, model.room)
        raise create_validation_error("wrong_room", room=zone.name, fitted_on=fitted_on)
    is_supported = {
        Target.TEMPERATURE: True,
        Target.LOAD: zone.data.capabilities.has_power,
        Target.COMFORT: zone.data.is_room,
    }
    if not is_supported[model.target]:
        raise create_validation_error("nothing_to_serve", room=zone.name, predicts=model.target)
    await zone.imported_models.async_add(model, content)
    await zone.async_refresh()
    sample_key = "trial_votes" if model.target == Target.COMFORT else "trial_hours"
    return {
        "name": zone.name,
        "model": model.name,
        ATTR_PREDICTS: model.target.value,
        sample_key: MIN_SAMPLES[model.target],
    }


async def _async_remove_model(call: ServiceCall, zones: Zones) -> dict[str, Any]:
    zone = _get_loaded_zone(zones)
    removed = await zone.imported_models.async_remove(call.data.get(ATTR_PREDICTS))
    await zone.async_refresh()
    return {"name": zone.name, "removed": [target.value for target in removed]}
