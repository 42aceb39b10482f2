"""`export_history`: a room's readings and votes as CSV, under links that soon expire."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from aiohttp import hdrs, web

from homeassistant.components.http.auth import async_sign_path
from homeassistant.core import HomeAssistant, ServiceCall, callback
from homeassistant.helpers.http import KEY_HASS, HomeAssistantView
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..coordinator import RoomCoordinator
from ..helpers.errors import create_validation_error
from ..serializers.export import serialize_readings_csv, serialize_votes_csv
from .targets import Access, Zones, async_register_action, get_loaded_home

SERVICE_EXPORT_HISTORY = "export_history"
LINK_LIFETIME = timedelta(minutes=10)
_URL_PREFIX = f"/api/{DOMAIN}/export"


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register the action and its download view."""
    view = ExportView()
    hass.http.register_view(view)
    async_register_action(hass, SERVICE_EXPORT_HISTORY, view.async_create_links, {}, Access.ADMIN)


class ExportView(HomeAssistantView):
    """A download needs a login or a signature, and a token that only an administrator is given."""

    url = _URL_PREFIX + "/{token}/{kind:readings|votes}.csv"
    name = f"api:{DOMAIN}:export"

    def __init__(self) -> None:
        self._tokens: dict[str, tuple[str, datetime]] = {}
        """The zone's key and the expiry time of each token."""

    async def async_create_links(self, call: ServiceCall, zones: Zones) -> dict[str, Any]:
        """Handle the action."""
        self._prune_tokens()
        response, expiry = {}, dt_util.utcnow() + LINK_LIFETIME
        for key, zone in zones.items():
            if not zone.is_started:
                raise create_validation_error("no_forecast", room=zone.name)
            token = secrets.token_urlsafe()
            self._tokens[token] = zone.key, expiry
            links = {
                kind: async_sign_path(call.hass, f"{_URL_PREFIX}/{token}/{kind}.csv", LINK_LIFETIME)
                for kind in ("readings", "votes")
            }
            response[key] = {"name": zone.name, **links, "expires": expiry.isoformat()}
        return response

    async def get(self, request: web.Request, token: str, kind: str) -> web.Response:
        """Serve one file."""
        self._prune_tokens()
        hass = request.app[KEY_HASS]
        if token not in self._tokens or not hass.config_entries.async_loaded_entries(DOMAIN):
            raise web.HTTPNotFound
        home, (zone_key, _) = get_loaded_home(hass), self._tokens[token]
        zone = next((zone for zone in home.forecast_zones if zone.key == zone_key), None)
        if zone is None or not zone.is_started:
            raise web.HTTPNotFound
        if kind == "votes":
            votes = (
                await zone.vote_log.async_get_votes() if isinstance(zone, RoomCoordinator) else ()
            )
            text = await hass.async_add_executor_job(serialize_votes_csv, votes)
        else:
            readings = await zone.async_load_readings(mask_faults=False)
            text = await hass.async_add_executor_job(serialize_readings_csv, readings, zone.key)
        file_name = f"{home.response_keys[zone.key]}-{kind}.csv"
        headers = {
            hdrs.CONTENT_DISPOSITION: f'attachment; filename="{file_name}"',
            hdrs.CACHE_CONTROL: "no-store",
        }
        return web.Response(text=text, content_type="text/csv", headers=headers)

    def _prune_tokens(self) -> None:
        now = dt_util.utcnow()
        self._tokens = {
            token: (zone_key, expiry)
            for token, (zone_key, expiry) in self._tokens.items()
            if expiry > now
        }
