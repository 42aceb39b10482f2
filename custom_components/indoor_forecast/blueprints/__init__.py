"""Install the bundled automation blueprints into the configuration directory."""

from hashlib import sha256
from pathlib import Path

from homeassistant.components.automation import automations_with_blueprint
from homeassistant.components.automation.const import DOMAIN as AUTOMATION_DOMAIN
from homeassistant.components.automation.helpers import async_get_blueprints
from homeassistant.const import SERVICE_RELOAD
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.start import async_at_started
from homeassistant.util.file import WriteError, write_utf8_file_atomic

from ..const import DOMAIN, LOGGER

BUNDLE_DIRECTORY = Path(__file__).parent
CHECKSUM_FILE = ".checksums"
"""Lists "NAME CHECKSUM" for each installed blueprint, to detect later edits and deletions."""

_UNRECORDED_CHECKSUMS = {
    "alert_problem.yaml": "48d2435508b4b9f3",
    "ask_for_vote.yaml": "8a3ff0049591325c",
    "keep_cool.yaml": "bb5d73e69a6e5d21",
    "notify_discomfort.yaml": "18fd421ec9f5798d",
    "precondition.yaml": "5f48179a1de88c28",
}
"""The blueprints of release 0.1.0, which users copied by hand."""


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Install the blueprints after start-up, when no automation is being loaded from them."""
    async_at_started(hass, _async_install_and_reload)


async def _async_install_and_reload(hass: HomeAssistant) -> None:
    """Install the blueprints, and reload the automations if any uses one that was updated."""
    blueprints = async_get_blueprints(hass)
    directory = blueprints.blueprint_folder / DOMAIN
    try:
        written_names = await hass.async_add_executor_job(install_blueprints, directory)
    except (OSError, WriteError) as error:
        LOGGER.warning("Cannot install the blueprints in %s: %s", directory, error)
        return
    if written_names:
        await blueprints.async_reset_cache()
    paths = (f"{DOMAIN}/{name}" for name in written_names)
    if any(automations_with_blueprint(hass, path) for path in paths):
        await hass.services.async_call(AUTOMATION_DOMAIN, SERVICE_RELOAD)


def install_blueprints(directory: Path) -> list[str]:
    """Write the new and the outdated blueprints, and return their file names.

    A file that the user has edited or deleted is left as it is.
    """
    directory.mkdir(parents=True, exist_ok=True)
    checksums = _read_checksums(directory / CHECKSUM_FILE)
    previous_checksums = dict(checksums)
    written_names = []
    for source in sorted(BUNDLE_DIRECTORY.glob("*.yaml")):
        name, content = source.name, source.read_bytes()
        destination = directory / name
        current = _compute_checksum(destination.read_bytes()) if destination.exists() else None
        unedited = (checksums.get(name), _UNRECORDED_CHECKSUMS.get(name, ""))
        if current != (bundled := _compute_checksum(content)):
            if current not in unedited:
                continue
            write_utf8_file_atomic(str(destination), content, mode="wb")
            written_names.append(name)
        checksums[name] = bundled
    if checksums != previous_checksums:
        lines = (f"{name} {checksum}\n" for name, checksum in checksums.items())
        write_utf8_file_atomic(str(directory / CHECKSUM_FILE), "".join(lines).encode(), mode="wb")
    return written_names


def _read_checksums(path: Path) -> dict[str, str]:
    """Read the checksum of each blueprint as it was last installed, by file name."""
    text = path.read_text("utf-8", errors="replace") if path.exists() else ""
    return dict(fields for line in text.splitlines() if len(fields := line.split()) == 2)


def _compute_checksum(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
