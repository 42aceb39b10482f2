"""An integration that simulates a home in real time, with three weeks of recorded history."""

from datetime import datetime, timedelta
from pathlib import Path

from homeassistant.auth.const import GROUP_ID_ADMIN
from homeassistant.auth.models import TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN, User
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import async_track_time_change
from homeassistant.helpers.recorder import get_instance
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util
from tools.harness.house import STEP_SECONDS

from .homes import HOME_BUILDERS, SimulatedHome

DOMAIN = "simulated_home"
HISTORY_DAYS = 21


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    """Add the home's entities. On the first start, also create its history and an owner."""
    # The simulation always starts at the same time, so its meters continue after a restart.
    created = dt_util.utc_from_timestamp(config[DOMAIN]["created"] // STEP_SECONDS * STEP_SECONDS)
    start = dt_util.as_local(created - timedelta(days=HISTORY_DAYS))
    home = HOME_BUILDERS[config[DOMAIN]["home"]](start)

    @callback
    def update_entities(now: datetime) -> None:
        _advance_simulation(home, now)
        for entity in home.entities:
            entity.async_write_ha_state()

    def start_updates() -> None:
        async_track_time_change(hass, update_entities, minute=f"/{STEP_SECONDS // 60}", second=0)

    if any(user.is_owner for user in await hass.auth.async_get_users()):
        _advance_simulation(home, dt_util.utcnow())
        await _async_add_entities(hass, home)
        start_updates()
        return True

    owner = await hass.auth.async_create_user("Demo", group_ids=[GROUP_ID_ADMIN])
    await _async_add_entities(hass, home)

    async def async_initialize(_: HomeAssistant) -> None:
        await _async_record_history(hass, home)
        update_entities(dt_util.utcnow())
        start_updates()
        await _async_write_token(hass, owner)

    async_at_started(hass, async_initialize)
    return True


def _advance_simulation(home: SimulatedHome, until: datetime) -> None:
    while home.simulation.advance(until):
        pass


async def _async_add_entities(hass: HomeAssistant, home: SimulatedHome) -> None:
    for entity in home.entities:
        await hass.data[entity.platform_domain].async_add_entities([entity])
        if entity.area_name:
            area = ar.async_get(hass).async_get_or_create(entity.area_name)
            er.async_get(hass).async_update_entity(entity.entity_id, area_id=area.id)


async def _async_record_history(hass: HomeAssistant, home: SimulatedHome) -> None:
    """Run the simulation up to now, and write each step's states with its own timestamp."""
    for days_ago in reversed(range(HISTORY_DAYS)):
        while home.simulation.advance(dt_util.utcnow() - timedelta(days=days_ago)):
            timestamp = home.simulation.time.timestamp()
            for entity in home.entities:
                state = hass.states.get(entity.entity_id)
                attributes = {**state.attributes, **(entity.state_attributes or {})}
                hass.states.async_set(
                    entity.entity_id, entity.state, attributes, timestamp=timestamp
                )
        await get_instance(hass).async_block_till_done()
    # Each entity's initial state has a later timestamp than this history, so supersede it.
    for entity in home.entities:
        state = hass.states.get(entity.entity_id)
        hass.states.async_set(entity.entity_id, state.state, state.attributes, force_update=True)


async def _async_write_token(hass: HomeAssistant, owner: User) -> None:
    """Write an access token for the launcher. The file also signals that the history is ready."""
    refresh_token = await hass.auth.async_create_refresh_token(
        owner,
        client_name="demo",
        token_type=TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN,
        access_token_expiration=timedelta(days=30),
    )
    access_token = hass.auth.async_create_access_token(refresh_token)
    await hass.async_add_executor_job(Path(hass.config.path("token")).write_text, access_token)
