import json

from custom_components.indoor_forecast.diagnostics import async_get_config_entry_diagnostics


async def test_diagnostics_name_no_place_room_or_person(harness):
    harness.hass.states.async_set("person.anna", "home")
    await harness.populate_history(days=2)
    await harness.set_up(occupancy=["person.anna"])
    report = await async_get_config_entry_diagnostics(harness.hass, harness.entry)
    assert report["rooms"][0]["status"] == "learning"
    assert report["rooms"][0]["known_rows"]["indoor_temperature"] == 193
    text = json.dumps(report, allow_nan=False).lower()
    assert not [word for word in ("anna", "living", "52.1", "amsterdam") if word in text]
