"""The manifest, actions, icons and translations agree with the code."""

import json
import re
import tomllib
from pathlib import Path

import yaml

from custom_components.indoor_forecast.config.schemas import build_home_schema, build_room_schema
from custom_components.indoor_forecast.const import DOMAIN
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "custom_components" / DOMAIN
MANIFEST = json.loads((PACKAGE / "manifest.json").read_text())
TRANSLATIONS = json.loads((PACKAGE / "translations/en.json").read_text())
ICONS = json.loads((PACKAGE / "icons.json").read_text())
SOURCE = "".join(path.read_text() for path in PACKAGE.rglob("*.py"))


def test_manifest_requires_only_numpy_and_has_the_projects_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert MANIFEST["version"] == project["version"]
    assert [re.match(r"\w+", each)[0] for each in MANIFEST["requirements"]] == ["numpy"]
    assert list(MANIFEST) == ["domain", "name", *sorted(list(MANIFEST)[2:])]


def test_manifest_declares_every_imported_integration():
    imported = set(re.findall(r"homeassistant\.components(?:\.| import )(\w+)", SOURCE))
    platforms = {path.stem for path in PACKAGE.glob("*.py")}
    declared = {*MANIFEST["dependencies"], *MANIFEST["after_dependencies"], "websocket_api"}
    assert imported <= platforms | declared | {"homeassistant"}


def test_the_oldest_supported_release_is_the_one_that_is_tested():
    oldest = json.loads((ROOT / "hacs.json").read_text())["homeassistant"]
    assert f"\nhomeassistant=={oldest.removesuffix('0')}" in (ROOT / "constraints.txt").read_text()


def test_every_exception_is_translated():
    keys = set(re.findall(r'create_(?:validation_)?error\(\s*"(\w+)"', SOURCE))
    assert keys
    assert keys <= TRANSLATIONS["exceptions"].keys()


async def test_every_form_field_is_translated(hass):
    home_steps = TRANSLATIONS["config"]["step"]
    room_steps = TRANSLATIONS["config_subentries"]["room"]["step"]
    for schema, step in [
        (build_home_schema(hass, {"den": "Den"}), home_steps["user"]),
        (build_home_schema(hass), home_steps["reconfigure"]),
        *((build_room_schema(hass), step) for step in (home_steps["room"], *room_steps.values())),
    ]:
        assert set(map(str, schema.schema)) == {*step["data"], *step.get("sections", ())}
        assert step["data"].keys() == step["data_description"].keys()


async def test_every_action_and_entity_is_described(home):
    descriptions = yaml.safe_load((PACKAGE / "services.yaml").read_text())
    actions = home.hass.services.async_services_for_domain(DOMAIN)
    assert actions.keys() == descriptions.keys()
    assert actions.keys() == TRANSLATIONS["services"].keys() == ICONS["services"].keys()
    for name, description in descriptions.items():
        fields = (description or {}).get("fields", {}).keys()
        assert fields == TRANSLATIONS["services"][name].get("fields", {}).keys(), name
        if isinstance(accepted := getattr(actions[name].schema, "schema", None), dict):
            assert fields == set(map(str, accepted)) - set(map(str, cv.TARGET_SERVICE_FIELDS)), name
    for entity in er.async_get(home.hass).entities.values():
        assert "name" in TRANSLATIONS["entity"][entity.domain][entity.translation_key]
    for domain, icons in ICONS["entity"].items():
        assert icons.keys() <= TRANSLATIONS["entity"][domain].keys()
