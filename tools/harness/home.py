"""Play the simulated house to a Home Assistant whose clock is frozen, as plain states."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from pytest_homeassistant_custom_component.common import MockConfigEntry
from sqlalchemy import text

from custom_components.indoor_forecast.const import DOMAIN
from homeassistant.components.recorder import get_instance
from homeassistant.components.recorder.tasks import CommitTask
from homeassistant.config_entries import ConfigSubentryData
from homeassistant.core import Context, HomeAssistant, ServiceCall, State, SupportsResponse
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from homeassistant.util import slugify

from .house import STEP_SECONDS, SimulatedRoom, SimulatedWeather

type StateTuple = tuple[Any, dict[str, Any]]

WEATHER = "weather.home"
CELSIUS = {"device_class": "temperature", "unit_of_measurement": "°C"}
KWH = {"device_class": "energy", "unit_of_measurement": "kWh"}


class HomeHarness:
    """A room called "Den" is `sensor.den_temperature`, `climate.den`, `sensor.den_energy`,
    `binary_sensor.den_window` and `binary_sensor.den_presence`."""

    def __init__(self, hass: HomeAssistant, freezer: Any) -> None:
        self.hass, self.freezer = hass, freezer
        # A timer that is due at the very moment of a frozen clock would keep the loop spinning.
        hass.loop._clock_resolution = 0.001
        self.outdoors = SimulatedWeather()
        self.rooms = [SimulatedRoom()]
        self.state_filter: Callable[[datetime, dict[str, StateTuple]], object] = (
            lambda time, states: None
        )
        """Changes, adds or drops states before they are set."""
        self.forecasts: Callable[[str], list[dict[str, Any]]] = lambda kind: (
            self.build_hourly_forecast()
        )
        self.entry: Any = None
        register = hass.services.async_register
        register("weather", "get_forecasts", self._get_forecasts, None, SupportsResponse.ONLY)
        register("climate", "set_temperature", self._set_thermostat)
        register("climate", "set_hvac_mode", self._set_thermostat)

    @property
    def room(self) -> SimulatedRoom:
        return self.rooms[0]

    def build_states(self, time: datetime) -> dict[str, StateTuple]:
        states: dict[str, StateTuple] = {
            WEATHER: ("cloudy", {**self._get_weather_attributes(time), "supported_features": 2})
        }
        for room in self.rooms:
            slug = slugify(room.name)
            thermostat = {
                "current_temperature": round(room.air, 1),
                "temperature": room.setpoint,
                "hvac_action": room.action,
                "hvac_modes": ["off", "cool" if room.mode == "cool" else "heat"],
            }
            states |= {
                f"sensor.{slug}_temperature": (round(room.air, 1), dict(CELSIUS)),
                f"climate.{slug}": (room.mode, thermostat),
                f"sensor.{slug}_energy": (round(room.kwh, 2), dict(KWH)),
                f"binary_sensor.{slug}_window": ("on" if room.window_open else "off", {}),
                f"binary_sensor.{slug}_presence": ("on" if room.occupied else "off", {}),
            }
        self.state_filter(time, states)
        return states

    def build_hourly_forecast(self, hours: int = 49) -> list[dict[str, Any]]:
        first = dt_util.utcnow().replace(minute=0, second=0, microsecond=0)
        times = [dt_util.as_local(first + timedelta(hours=hour + 1)) for hour in range(hours)]
        return [
            {"datetime": time.isoformat(), **self._get_weather_attributes(time)} for time in times
        ]

    def _get_weather_attributes(self, time: datetime) -> dict[str, Any]:
        return {
            "temperature": round(self.outdoors.get_temperature(time), 1),
            "temperature_unit": "°C",
            "cloud_coverage": round(100 * self.outdoors.get_cloud_cover(time)),
        }

    async def _get_forecasts(self, call: ServiceCall) -> dict[str, Any]:
        return {WEATHER: {"forecast": self.forecasts(call.data["type"])}}

    async def _set_thermostat(self, call: ServiceCall) -> None:
        for room in self.rooms:
            if f"climate.{slugify(room.name)}" in call.data["entity_id"]:
                room.setpoint = float(call.data.get("temperature", room.setpoint))
                room.mode = call.data.get("hvac_mode", room.mode)
                room.regulate()
        self.publish(context=call.context)

    def publish(self, time: datetime | None = None, context: Context | None = None) -> None:
        time = time or dt_util.now()
        for entity_id, (state, attributes) in self.build_states(time).items():
            self.hass.states.async_set(
                entity_id, str(state), attributes, context=context, timestamp=time.timestamp()
            )

    def step(self, time: datetime) -> None:
        for room in self.rooms:
            room.step(time, self.outdoors)
        self.publish(time)

    async def populate_history(
        self, days: float, each: Callable[[datetime], object] | None = None
    ) -> None:
        """Put the days up to now into the recorder. `each` is called before every step."""
        end = dt_util.utcnow()
        for back in range(round(days * 86_400 / STEP_SECONDS), -1, -1):
            time = dt_util.as_local(end - timedelta(seconds=back * STEP_SECONDS))
            if each:
                each(time)
            self.step(time)
            if back % 40 == 0:
                await self.flush_recorder()

    async def insert_states(self, states: int) -> None:
        """Copy the one recorded temperature into the ten days before it, so many times."""
        copy = text(
            """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :count)
            INSERT INTO states (metadata_id, attributes_id, state, last_updated_ts)
            SELECT metadata_id, attributes_id, 20 + i % 9 / 10.0, last_updated_ts - i * :step
            FROM n, (SELECT * FROM states JOIN states_meta USING (metadata_id)
                     WHERE states_meta.entity_id LIKE '%temperature')"""
        )
        recorder = get_instance(self.hass)

        def insert() -> None:
            with recorder.engine.begin() as connection:
                connection.execute(copy, {"count": states, "step": 10 * 86_400 / states})

        await recorder.async_add_executor_job(insert)

    async def flush_recorder(self) -> None:
        """Call this often: a commit takes time with the square of its states."""
        if "recorder" in self.hass.config.components:
            await self.hass.async_block_till_done()
            recorder = get_instance(self.hass)
            recorder.queue_task(CommitTask())
            await self.hass.async_add_executor_job(recorder.block_till_done)

    async def advance_time(self, hours: float) -> None:
        """Let time pass, with the house and Home Assistant both at work."""
        for _ in range(round(hours * 3600 / STEP_SECONDS)):
            following = (dt_util.utcnow().timestamp() // STEP_SECONDS + 1) * STEP_SECONDS
            self.freezer.move_to(dt_util.utc_from_timestamp(following))
            self.step(dt_util.now())
            await self.settle(1)

    async def settle(self, seconds: float = 2) -> None:
        """Long enough, by default, for a changed state to reach the forecast."""
        await self.hass.async_block_till_done(wait_background_tasks=True)
        self.freezer.tick(seconds)
        # The frozen clock drives the loop's own timers, which need a turn to see that they are due.
        for _ in range(3):
            await asyncio.sleep(0)
        await self.hass.async_block_till_done(wait_background_tasks=True)

    async def set_up(self, home: dict[str, Any] | None = None, **inputs: Any) -> Any:
        """Each room gets its sensor and thermostat; `inputs` add to that, or with None take away.

        "{}" in an entity id stands for the room's slug.
        """
        inputs = {"temperature": "sensor.{}_temperature", "thermostats": ["climate.{}"], **inputs}

        def format_input(value: Any, slug: str) -> Any:
            if isinstance(value, list):
                return [format_input(item, slug) for item in value]
            return value.format(slug) if isinstance(value, str) else value

        rooms = [
            ConfigSubentryData(
                data={
                    k: format_input(v, slugify(room.name))
                    for k, v in inputs.items()
                    if v is not None
                },
                subentry_type="room",
                title=room.name,
                unique_id=None,
            )
            for room in self.rooms
        ]
        data = {"weather": WEATHER, **(home or {})}
        self.entry = MockConfigEntry(domain=DOMAIN, title="Home", data=data, subentries_data=rooms)
        self.entry.add_to_hass(self.hass)
        assert await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.settle(0)
        return self.entry

    async def reload(self) -> None:
        await self.flush_recorder()
        assert await self.hass.config_entries.async_reload(self.entry.entry_id)
        await self.settle(0)

    @property
    def coordinator(self) -> Any:
        """The first room's coordinator."""
        return self.entry.runtime_data.rooms[0]

    def get_entity_id(self, key: str, room: int | str = 0) -> str | None:
        """Of our entity with this translation key, in the room with this index or in "home"."""
        owner = room if isinstance(room, str) else list(self.entry.subentries)[room]
        entries = er.async_entries_for_config_entry(er.async_get(self.hass), self.entry.entry_id)
        return next(
            (each.entity_id for each in entries if each.unique_id == f"{owner}-{key}"), None
        )

    def get_state(self, key: str, room: int | str = 0) -> State:
        state = self.hass.states.get(self.get_entity_id(key, room) or "sensor.none")
        assert state, f"no entity {key}"
        return state

    async def call_action(self, action: str, **data: Any) -> Any:
        return await self.hass.services.async_call(
            DOMAIN, action, data, blocking=True, return_response=True
        )

    async def get_forecast(self, field: str = "temperature", **data: Any) -> list[Any]:
        """One field of the first room's forecast."""
        response = await self.call_action("get_forecast", **data)
        return [entry[field] for entry in response[slugify(self.room.name)]["forecast"]]
