"""Convert the measured columns of a room and its home to the readings that the model takes.

Measured columns have one value per step, with NaN for unknown, and any of them may be absent:

- `sensor_temperature` (°C), `sensor_humidity` (%)
- `CLIMATE_COLUMNS`, from `parse_climate_state`
- `demand`, `occupied`, `window_open`, `blinds_closed`, `automated` (0 to 1), and `power` (kW)
- `problem`, which is 1 in the steps of a detected fault
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf, nan

import numpy as np

from ..core.constants import STEPS_PER_DAY, STEPS_PER_HOUR
from ..core.time_series import coalesce, forward_fill, get_constant_column
from ..core.types import Columns, Floats, Readings
from .power import (
    correct_stale_power,
    normalize_power_sign,
    remove_dead_power,
    rescale_power,
    subtract_base_load,
)
from .run_time import RunTime, RunTimeEvidence, estimate_run_time
from .setpoints import (
    Setpoints,
    is_reading_room_air,
    is_target_room_air,
    mark_pauses,
    remove_unserved_setpoints,
)
from .temperature import (
    correct_thermostat_offset,
    estimate_frozen_steps,
    find_frozen_steps,
    remove_spikes,
    remove_stuck_values,
)

_MAX_DROPOUT_STEPS = STEPS_PER_HOUR
"""For this long, the last known temperature serves as the current one."""


@dataclass(frozen=True)
class RoomInputs:
    """Describe which inputs a room is configured with."""

    has_sensor: bool = True
    """Whether it has a temperature sensor besides any thermostat's."""
    has_plant: bool = True
    """Whether it has its own thermostat, demand signal or meter. If not, it follows the home's."""
    rated_power_kw: float = nan


@dataclass(frozen=True)
class PlantReadings:
    """Hold the checked operation of a room's own plant, or of the home's central one."""

    thermostat_temperature: Floats
    """NaN where it is not a current reading of the room's air."""
    sensor_temperature: Floats
    estimated_temperature: Floats
    """`thermostat_temperature`, with an estimate where the reading is frozen."""
    setpoints: Setpoints
    run_time: RunTime
    power: Floats
    has_room_setpoints: bool
    is_heating_unserved: bool
    """Whether the thermostat offers heating that evidently does not exist."""
    is_cooling_unserved: bool
    is_demand_contradicted: bool
    """Whether the demand signal is currently ignored, because the other evidence contradicts it."""
    is_meter_contradicted: bool


@dataclass(frozen=True)
class PreprocessedRoom:
    """Hold a room's readings, from its first known temperature on, and what they show."""

    readings: Readings
    """The input of a forecast: the thermostat replaces a failed sensor, and a dropout is filled."""
    measured: Readings
    """The data to fit and to score on: no temperature in it is a substitute."""
    untrimmed: Readings
    """`measured` with the steps before the first temperature, which a meter may well cover."""
    central: Readings | None
    """For a room that follows the central plant, `readings` with that plant's setpoints."""
    is_sensor_working: bool
    plant: PlantReadings


def _with_default(columns: Columns, step_count: int) -> Columns:
    """Return `columns` as a mapping in which an absent column is all NaN."""
    return defaultdict(lambda: get_constant_column(nan, step_count), columns)


def _is_rejected(raw: Floats, checked: Floats) -> bool:
    """Return whether the checks removed the latest value of the last day."""
    known_indices = np.flatnonzero(np.isfinite(raw[-STEPS_PER_DAY:]))
    return bool(np.isnan(checked[-STEPS_PER_DAY:][known_indices[-1:]]).any())


def preprocess_plant(measured: Columns, outdoor: Columns) -> PlantReadings:
    """Check a plant's thermostat, demand signal and meter against each other.

    `outdoor` has `outdoor_temperature`, and may have `irradiance`.
    """
    step_count = len(outdoor["outdoor_temperature"])
    measured, outdoor = _with_default(measured, step_count), _with_default(outdoor, step_count)
    thermostat = remove_spikes(measured["thermostat_temperature"])
    is_frozen = find_frozen_steps(thermostat, measured["regulates"] == 0)
    thermostat = remove_stuck_values(np.where(is_frozen, np.nan, thermostat))
    sensor = remove_stuck_values(remove_spikes(measured["sensor_temperature"]), thermostat)

    setpoints = Setpoints.from_columns(measured)
    if not is_target_room_air(setpoints, measured["regulates"] > 0, thermostat, sensor):
        setpoints = setpoints.discard()
    if not is_reading_room_air(thermostat, sensor):
        thermostat = np.full(step_count, np.nan)
    # The thermostat regulates by its own reading.
    temperature = coalesce(thermostat, sensor)
    setpoints, is_heating_unserved, is_cooling_unserved = remove_unserved_setpoints(
        setpoints, measured, temperature, outdoor["outdoor_temperature"]
    )

    power = normalize_power_sign(rescale_power(measured["power"]))
    evidence = RunTimeEvidence(
        setpoints, temperature, outdoor["outdoor_temperature"], outdoor["irradiance"], power
    )
    run_time = estimate_run_time(measured, evidence)
    if np.isfinite(power).any():
        power = remove_dead_power(power, run_time.reported, evidence.deficit)
        power = correct_stale_power(power, run_time.reported)
        power = subtract_base_load(power, run_time.reported)
    # A thermostat that has only been off may yet show a setpoint.
    hides_setpoints = (measured["regulates"] > 0).any() and not setpoints.is_set.any()
    return PlantReadings(
        thermostat_temperature=thermostat,
        sensor_temperature=sensor,
        estimated_temperature=estimate_frozen_steps(thermostat, is_frozen),
        setpoints=setpoints,
        run_time=run_time,
        power=power,
        has_room_setpoints=not hides_setpoints or is_cooling_unserved,
        is_heating_unserved=is_heating_unserved,
        is_cooling_unserved=is_cooling_unserved,
        is_demand_contradicted=_is_rejected(measured["demand"], run_time.demand),
        is_meter_contradicted=_is_rejected(measured["power"], power),
    )


def preprocess_room(
    end: int,
    inputs: RoomInputs,
    measured: Columns,
    outdoor: Columns,
    central: PlantReadings | None = None,
    fault_since: float = inf,
) -> PreprocessedRoom:
    """Preprocess one room.

    Args:
        end: The Unix time of the last step.
        inputs: The room's configuration.
        measured: The room's measured columns.
        outdoor: `outdoor_temperature`, and optionally `irradiance` and `outdoor_humidity`.
        central: The home's central plant, if it has one and this room is not that plant.
        fault_since: The start of the ongoing fault. Its steps are masked only in `measured`.
    """
    measured = _with_default(measured, len(outdoor["outdoor_temperature"]))
    plant = preprocess_plant(measured, outdoor)
    heating, cooling, power = _compute_loads(inputs, plant, central)

    sensor = plant.sensor_temperature
    has_reading = np.isfinite(sensor)
    temperature = sensor
    if not has_reading.all():
        substitute = correct_thermostat_offset(plant.estimated_temperature, sensor, heating)
        temperature = coalesce(sensor, substitute)
    # After the sensor's first reading, its gaps stay gaps.
    has_started = np.logical_or.accumulate(has_reading) & inputs.has_sensor
    is_substitute = ~has_reading & (has_started | np.isnan(plant.thermostat_temperature))
    is_fault = measured["problem"] > 0

    window_open = np.fmax(measured["window_open"], measured["thermostat_window_open"])
    setpoints, window_open = mark_pauses(plant.setpoints, window_open, temperature)
    is_inferred = plant.run_time.is_inferred and np.isfinite(plant.power).any()
    observed = Readings.from_columns(
        end,
        indoor_temperature=np.where(is_substitute | is_fault, np.nan, temperature),
        indoor_humidity=coalesce(measured["sensor_humidity"], measured["thermostat_humidity"]),
        heat_setpoint=setpoints.heat,
        cool_setpoint=setpoints.cool,
        setpoint_state=setpoints.state,
        heating=heating,
        cooling=cooling,
        run_time_inferred=get_constant_column(1 if is_inferred else nan, len(power)),
        hvac_power=power,
        occupied=measured["occupied"],
        window_open=window_open,
        blinds_closed=measured["blinds_closed"],
        automated=measured["automated"],
        **outdoor,
    )

    recent = temperature[-_MAX_DROPOUT_STEPS - 1 :]
    filled = np.where(is_fault & (observed.times <= fault_since), np.nan, temperature)
    filled[-1] = forward_fill(recent, np.isfinite(recent), _MAX_DROPOUT_STEPS)[-1]
    readings = replace(observed, indoor_temperature=filled)
    first_index = int(np.isfinite(filled).argmax())
    followed = None
    if central and not inputs.has_plant:
        setpoints, _ = mark_pauses(central.setpoints, window_open, temperature)
        followed = replace(
            readings,
            heat_setpoint=setpoints.heat,
            cool_setpoint=setpoints.cool,
            setpoint_state=setpoints.state,
        )[first_index:]
    return PreprocessedRoom(
        readings=readings[first_index:],
        measured=observed[first_index:],
        untrimmed=observed,
        central=followed,
        is_sensor_working=bool(has_reading[-_MAX_DROPOUT_STEPS - 1 :].any()),
        plant=plant,
    )


def _compute_loads(
    inputs: RoomInputs, plant: PlantReadings, central: PlantReadings | None
) -> tuple[Floats, Floats, Floats]:
    """Return a room's heating and cooling run time, and its power in kW."""
    if central and not inputs.has_plant:
        return central.run_time.heating, central.run_time.cooling, plant.power
    heating, cooling = plant.run_time.heating, plant.run_time.cooling
    if central:
        # An open valve delivers no heat while the boiler is off.
        heating = np.where(central.run_time.demand < heating, central.run_time.demand, heating)
    return heating, cooling, coalesce(plant.power, inputs.rated_power_kw * (heating + cooling))


def compute_mean_temperature(rooms: Sequence[Columns]) -> Floats:
    """Return the mean temperature of `rooms`, without a jump where one sensor drops out."""
    temperatures = np.array(  # (room, step)
        [
            remove_spikes(coalesce(room["sensor_temperature"], room["thermostat_temperature"]))
            for room in rooms
        ]
    )
    is_known = np.isfinite(temperatures)
    if not is_known.any():
        return np.asarray(temperatures[0])
    temperatures = temperatures[is_known.any(axis=1)]
    room_means = np.nanmean(temperatures, axis=1, keepdims=True)
    known_counts = is_known.sum(axis=0)
    anomaly = np.nansum(temperatures - room_means, axis=0)
    return np.asarray(room_means.mean() + anomaly / np.where(known_counts, known_counts, np.nan))
