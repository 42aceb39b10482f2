"""Installing and updating the bundled blueprints."""

import re
import shutil
from pathlib import Path
from urllib.parse import quote

import pytest
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.indoor_forecast import blueprints
from homeassistant.components.automation.helpers import async_get_blueprints
from tools.harness.blueprints import install_automation

ROOT = Path(__file__).parents[2]
IMPORTABLE_FILES = sorted(ROOT.glob("blueprints/automation/indoor_forecast/*.yaml"))
BUNDLED_NAMES = sorted(path.name for path in blueprints.BUNDLE_DIRECTORY.glob("*.yaml"))


@pytest.fixture
def directory(tmp_path):
    return tmp_path / "blueprints/automation/indoor_forecast"


@pytest.fixture
def update_bundle(tmp_path, monkeypatch):
    """Replace the bundle by a release in which every blueprint has another name."""

    def update_bundle():
        bundle = shutil.copytree(blueprints.BUNDLE_DIRECTORY, tmp_path / "bundle")
        for path in bundle.glob("*.yaml"):
            path.write_text(path.read_text().replace("  name: ", "  name: New ", 1))
        monkeypatch.setattr(blueprints, "BUNDLE_DIRECTORY", bundle)

    return update_bundle


async def test_set_up_lists_every_blueprint(harness):
    await harness.set_up()
    listed = await async_get_blueprints(harness.hass).async_get_blueprints()
    assert sorted(listed) == [f"indoor_forecast/{name}" for name in BUNDLED_NAMES]
    assert all(blueprint.domain == "automation" for blueprint in listed.values())


def test_an_update_keeps_edits_and_deletions(directory, update_bundle):
    assert blueprints.install_blueprints(directory) == BUNDLED_NAMES
    assert blueprints.install_blueprints(directory) == []
    (directory / "precondition.yaml").write_text("edited")
    (directory / "keep_cool.yaml").unlink()
    update_bundle()
    written_names = blueprints.install_blueprints(directory)
    assert set(BUNDLED_NAMES) - set(written_names) == {"precondition.yaml", "keep_cool.yaml"}
    assert blueprints.install_blueprints(directory) == []
    assert (directory / "precondition.yaml").read_text() == "edited"
    assert "name: New" in (directory / "alert_problem.yaml").read_text()


def test_a_damaged_checksum_file_overwrites_nothing(directory):
    blueprints.install_blueprints(directory)
    (directory / "precondition.yaml").write_text("edited")
    (directory / blueprints.CHECKSUM_FILE).write_bytes(b"\xff\x00\n a b c")
    assert blueprints.install_blueprints(directory) == []


async def test_an_update_reloads_the_automations_that_use_it(harness, update_bundle):
    hass = harness.hass
    await harness.set_up()
    await install_automation(hass, "alert_problem", problems=[harness.get_entity_id("status")])
    reloads = async_mock_service(hass, "automation", "reload")
    await hass.async_add_executor_job(update_bundle)
    blueprints.async_setup(hass)
    await harness.settle()
    path = "indoor_forecast/alert_problem.yaml"
    assert (await async_get_blueprints(hass).async_get_blueprint(path)).name.startswith("New")
    assert len(reloads) == 1


async def test_an_unwritable_directory_does_not_stop_set_up(harness, tmp_path, caplog):
    (tmp_path / "blueprints").touch()
    await harness.set_up()
    assert "Cannot install the blueprints" in caplog.text


@pytest.mark.parametrize("path", IMPORTABLE_FILES, ids=lambda path: path.stem)
def test_an_import_link_serves_the_bundled_blueprint(path):
    bundled = blueprints.BUNDLE_DIRECTORY / path.name
    assert path.read_text() == bundled.read_text(), f"Run: cp {bundled} {path}"
    source_url = re.search(r"source_url: (\S+)", path.read_text())[1]
    assert source_url.endswith(path.relative_to(ROOT).as_posix())
    link = f"blueprint_import/?blueprint_url={quote(source_url, safe='')}"
    assert link in (ROOT / "docs/blueprints.md").read_text()
