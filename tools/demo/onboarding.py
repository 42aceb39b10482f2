"""Set up Indoor Forecast in the demo through its forms, as a user would."""

import json
from typing import Any

from .server import Server

_HOME_FLOW_PATH = "config/config_entries/flow"
_ROOM_FLOW_PATH = "config/config_entries/subentries/flow"

# What the user enters in addition to the forms' suggestions, by home.
_OUTDOOR_INPUT = {"outdoor_temperature": "sensor.garden_temperature"}
_HOME_INPUTS = {"winter": {"price": "sensor.electricity_price"}}
_ROOM_INPUTS = {
    "winter": {
        "Living room": {"meter": "sensor.living_room_energy"},
        "Bedroom": {"rated_power": 1.2},
        "Study": {"rated_power": 2.0},
    }
}


def set_up_integration(server: Server) -> int:
    """Submit the home's form and the rooms' forms, and return the number of rooms."""
    server.wait_until("Home Assistant to start", lambda: server.request_api("config"))
    home = server.options.home
    home_inputs = _OUTDOOR_INPUT | _HOME_INPUTS.get(home, {})
    result = _submit_form(server, _HOME_FLOW_PATH, {"handler": "indoor_forecast"}, home_inputs)
    server.wait_until("the first forecast", lambda: server.call_action("get_forecast"))
    subentry_ids = server.wait_until("the rooms to be saved", lambda: _read_subentry_ids(server))
    handler = [result["result"]["entry_id"], "room"]
    for name, inputs in _ROOM_INPUTS.get(home, {}).items():
        flow = {"handler": handler, "subentry_id": subentry_ids[name]}
        _submit_form(server, _ROOM_FLOW_PATH, flow, inputs)
    return len(subentry_ids)


def wait_until_trained(server: Server, room_count: int) -> None:
    """Wait until `room_count` rooms, and any central plant, have a model and a forecast."""

    def is_trained() -> bool:
        states = server.request_api("states")
        trained_count = sum(bool(state["attributes"].get("trained")) for state in states)
        return trained_count == len(server.call_action("get_forecast")) >= room_count

    server.wait_until("a model and a forecast in every room", is_trained)


def _read_subentry_ids(server: Server) -> dict[str, str]:
    """Return the stored rooms' subentry IDs by name."""
    stored = json.loads((server.config_directory / ".storage/core.config_entries").read_text())
    return {
        subentry["title"]: subentry["subentry_id"]
        for entry in stored["data"]["entries"]
        for subentry in entry["subentries"]
    }


def _submit_form(server: Server, path: str, flow: dict[str, Any], inputs: dict[str, Any]) -> Any:
    """Start `flow`, and submit its form with the suggested values and `inputs`."""
    form = server.request_api(path, flow)
    suggestions = {
        field["name"]: field["description"]["suggested_value"]
        for field in form["data_schema"]
        if "suggested_value" in field.get("description", {})
    }
    result = server.request_api(f"{path}/{form['flow_id']}", suggestions | inputs)
    if result["type"] == "form":
        raise SystemExit(f"The form {form['step_id']!r} returned errors: {result['errors']}")
    return result
