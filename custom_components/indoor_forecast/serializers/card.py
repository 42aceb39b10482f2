"""A room as the card receives it. The card's source declares the same shapes.

A browser may run an older card for a while, so fields are only ever added.
"""

from itertools import groupby
from math import isfinite
from typing import Any

import numpy as np

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.components.automation import automations_with_blueprint, entities_in_automation
from homeassistant.const import STATE_ON
from homeassistant.core import HomeAssistant

from ..const import DOMAIN
from ..coordinator import ZoneCoordinator
from ..helpers.units import TemperatureFormatter, format_timestamp
from ..model.comfort import ComfortAssessment, update_alert
from ..model.core.constants import HOUR_SECONDS, STEPS_PER_DAY, STEPS_PER_HOUR
from ..model.core.plan import Plan
from ..model.core.types import Floats, Readings
from ..model.preprocessing.temperature import INDOOR_SPIKE_KELVIN
from ..registry import get_room_entities, get_room_name
from ..runtime.energy_tracker import REASON_HIGH_ENERGY_USE
from ..runtime.room_data import RoomData, Status
from ..runtime.vote_log import VOTE_OPTIONS
from .advice import serialize_advice
from .forecast import serialize_forecast
from .headline import OCCUPIED, select_headline
from .recommendation import serialize_recommendation

INTERVAL_MINUTES = 15
_FOLLOW_BLUEPRINT_PATH = f"{DOMAIN}/follow_recommendation.yaml"


def serialize_summary(zone: ZoneCoordinator) -> dict[str, Any]:
    """Return the room's row in the whole-home card."""
    data, entities = zone.data, get_room_entities(zone)
    formatter = TemperatureFormatter(zone.hass)
    summary: dict[str, Any] = {
        "key": zone.key,
        "name": get_room_name(zone),
        "entity_id": entities[0].entity_id if entities else None,
        "status": data.status.value,
        "unit": formatter.unit,
        "history_days": data.history_days,
    }
    if not (prediction := data.prediction):
        return summary
    first_day = prediction.forecast.temperature[:STEPS_PER_DAY]
    summary["now"] = {
        "datetime": format_timestamp(prediction.forecast.origin),
        "temperature": get_current_temperature(zone),
        "low": formatter.to_display(first_day.min()),
        "high": formatter.to_display(first_day.max()),
    }
    if data.fault:
        summary["problem"] = data.fault.reason
    elif data.energy.fault_since:
        summary["problem"] = REASON_HIGH_ENERGY_USE
    if data.recommendation:
        is_selected = _is_selected_in_blueprint(zone.hass, {each.entity_id for each in entities})
        summary["has_automation"] = data.recommendation.is_followed or is_selected
    if data.comfort and data.is_occupiable:
        assessment, return_time = data.comfort.assessment, zone.shared.absence.until
        summary["headline"] = select_headline(assessment, data.comfort.alert, return_time)
        summary["spells"] = _serialize_comfort_periods(assessment, return_time)
    return summary | serialize_advice(data, formatter)


def serialize_detail(zone: ZoneCoordinator, user: User) -> dict[str, Any]:
    """Return the summary, with the series of the single-room card."""
    data, summary = zone.data, serialize_summary(zone)
    if not (prediction := data.prediction):
        return summary
    formatter, score = TemperatureFormatter(zone.hass), prediction.score
    assessment = data.comfort.assessment if data.comfort and data.is_occupiable else None
    previous = data.forecast_log.get_previous_day_forecast(prediction.forecast.origin)
    return summary | {
        "past": _serialize_past(prediction.readings[-STEPS_PER_DAY - 1 :], formatter),
        "forecast": serialize_forecast(
            data, prediction.forecast, assessment, formatter, INTERVAL_MINUTES
        ),
        "yesterday": previous and _serialize_previous_forecast(*previous, formatter),
        "score": score
        and {
            "error": formatter.to_display_difference(score.error),
            "no_change_error": formatter.to_display_difference(score.no_change_error),
            "within_band": score.coverage,
        },
        "recommendation": serialize_recommendation(data, formatter),
        "votes": {
            entity.translation_key: entity.entity_id
            for entity in get_room_entities(zone)
            if entity.translation_key in VOTE_OPTIONS
            and user.permissions.check_entity(entity.entity_id, POLICY_CONTROL)
        },
    }


def get_current_temperature(zone: ZoneCoordinator) -> float | None:
    """Return the temperature now, in the display unit; None without a prediction.

    A state that has arrived since the prediction's origin replaces the prediction's reading,
    unless preprocessing would reject it. An older state may be stuck or frozen.
    """
    if not (prediction := zone.data.prediction):
        return None
    temperature = prediction.readings.indoor_temperature[-1]
    sensor = zone.config.temperature_sensor
    states = map(zone.hass.states.get, [sensor] if sensor else zone.config.thermostats)
    origin = prediction.forecast.origin
    has_new_state = any(state and state.last_updated_timestamp > origin for state in states)
    if has_new_state and zone.data.status is not Status.FALLBACK_TEMPERATURE:
        column = "sensor_temperature" if sensor else "thermostat_temperature"
        reading = zone.collector.get_current_values()[column]
        if abs(reading - temperature) < INDOOR_SPIKE_KELVIN:
            temperature = reading
    return TemperatureFormatter(zone.hass).to_display(temperature)


def serialize_plan_headline(
    data: RoomData, plan: Plan | None, return_time: int | None
) -> dict[str, Any]:
    """Return the headline that the room would have under `plan`. Blocks."""
    prediction, comfort = data.require_prediction(), data.require_comfort()
    assessment = comfort.assess(prediction, prediction.simulate(plan))
    alert = update_alert(comfort.alert, assessment, comfort.settings)
    return select_headline(assessment, alert, return_time)


def _is_selected_in_blueprint(hass: HomeAssistant, entity_ids: set[str]) -> bool:
    """Return whether an enabled automation follows the recommendation of one of `entity_ids`.

    `is_followed` is false until that automation first changes a setpoint, which can take hours.
    """
    return any(
        entity_ids.intersection(entities_in_automation(hass, automation_id))
        for automation_id in automations_with_blueprint(hass, _FOLLOW_BLUEPRINT_PATH)
        if hass.states.is_state(automation_id, STATE_ON)
    )


def _serialize_comfort_periods(
    assessment: ComfortAssessment, return_time: int | None
) -> list[dict[str, Any]]:
    """Split the next 24 hours into runs of equal comfort class and occupancy."""
    is_home = assessment.times >= (return_time or 0)
    is_occupied = (is_home & (assessment.occupancy >= OCCUPIED))[:STEPS_PER_DAY].tolist()
    steps = zip(assessment.classes[:STEPS_PER_DAY], is_occupied, strict=True)
    return [
        {"comfort": comfort, "occupied": occupied, "hours": len(list(run)) / STEPS_PER_HOUR}
        for (comfort, occupied), run in groupby(steps)
    ]


def _serialize_past(readings: Readings, formatter: TemperatureFormatter) -> list[dict[str, Any]]:
    """Return entries like those of the forecast, without the fields that are unknown."""
    # A rounded float32 would be serialized with 17 digits.
    heating, cooling, power = np.array(
        [readings.heating, readings.cooling, readings.hvac_power], float
    )
    columns = {
        "temperature": map(formatter.to_display, readings.indoor_temperature),
        "outdoor_temperature": map(formatter.to_display, readings.outdoor_temperature),
        "heating_time": np.round(heating / STEPS_PER_HOUR, 3).tolist(),
        "cooling_time": np.round(cooling / STEPS_PER_HOUR, 3).tolist(),
        "power": np.round(power, 3).tolist(),
        "occupancy": np.round(100 * readings.occupied).tolist(),
    }
    return [
        {"datetime": format_timestamp(time)}
        | {name: value for name, value in zip(columns, row, strict=True) if isfinite(value)}
        for time, *row in zip(readings.times, *columns.values(), strict=True)
    ]


def _serialize_previous_forecast(
    origin: float, is_live: bool, quantiles: Floats, formatter: TemperatureFormatter
) -> dict[str, Any]:
    """Serialize `quantiles`, shaped (temperature | lower | upper, lead hour)."""
    return {
        "made": format_timestamp(origin),
        "replayed": not is_live,
        "forecast": [
            {
                "datetime": format_timestamp(origin + HOUR_SECONDS * lead),
                "temperature": formatter.to_display(temperature),
                "lower": formatter.to_display(lower),
                "upper": formatter.to_display(upper),
            }
            for lead, (temperature, lower, upper) in enumerate(quantiles.T, 1)
        ],
    }
