"""A pytest plugin that runs the tests that drive Home Assistant on its newest release.

pytest-homeassistant-custom-component is built for the oldest supported release. Load this module
before it, with `-p`: it supplies what that plugin expects and the newest release has moved.
"""

from collections.abc import Iterable, Mapping
from typing import Any

# Home Assistant refuses to be imported after httpx, which the other plugins import.
import homeassistant  # noqa: F401  # isort: skip
import habluetooth.util
import pytest

from homeassistant.components import logger
from homeassistant.components.logger.helpers import _clear_logger_overwrites
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import restore_state
from homeassistant.util import dt as dt_util

logger._clear_logger_overwrites = _clear_logger_overwrites
# The plugin only replaces this attribute with a mock.
habluetooth.util.recover_adapter = None


def mock_restore_cache_with_extra_data(
    hass: HomeAssistant, states: Iterable[tuple[State, Mapping[str, Any] | None]]
) -> None:
    """Load `states` and their extra data as if they had been stored at the last shutdown."""
    now = dt_util.utcnow()
    restore_state.async_get(hass)._async_load_stored_states(
        [
            {"state": state.as_dict(), "extra_data": extra_data, "last_seen": now}
            for state, extra_data in states
        ]
    )


def mock_restore_cache(hass: HomeAssistant, states: Iterable[State]) -> None:
    """Load `states` as if they had been stored at the last shutdown."""
    mock_restore_cache_with_extra_data(hass, [(state, None) for state in states])


def pytest_configure() -> None:
    """Replace the plugin's restore mocks, which fill an attribute that no longer exists."""
    from pytest_homeassistant_custom_component import common

    common.mock_restore_cache = mock_restore_cache
    common.mock_restore_cache_with_extra_data = mock_restore_cache_with_extra_data


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    """Deselect the tests that start no Home Assistant, since its release cannot affect them."""
    config.hook.pytest_deselected(items=[item for item in items if "hass" not in item.fixturenames])
    items[:] = [item for item in items if "hass" in item.fixturenames]
