"""A refresh writes the states that it has changed, and no others."""

from homeassistant.const import STATE_UNAVAILABLE


async def test_a_refresh_does_not_write_an_unchanged_state(home):
    reported_at = home.get_state("problem").last_reported
    forecast = home.get_state("temperature_1h")
    home.room.setpoint += 4
    await home.advance_time(0.25)
    assert home.get_state("temperature_1h").state != forecast.state
    assert home.get_state("problem").last_reported == reported_at


async def test_an_unchanged_state_returns_after_it_was_unavailable(home):
    home.coordinator.async_publish_error(RuntimeError())
    assert home.get_state("problem").state == STATE_UNAVAILABLE
    await home.coordinator.async_refresh()
    assert home.get_state("problem").state == "off"
