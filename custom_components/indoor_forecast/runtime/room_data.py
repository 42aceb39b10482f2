"""The immutable snapshot that entities, actions and the card read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from ..config.settings import RoomConfig, ZoneConfig
from ..helpers.errors import create_validation_error
from ..model.core.types import Readings
from ..model.energy.outlook import LoadOutlook
from ..model.faults.detection import Fault
from ..model.forecasting.evaluation import ForecastLog
from ..model.forecasting.schedule import SetpointStep
from ..model.imported.model import Target
from ..model.planning.opening_advice import Advice
from ..model.planning.preheat import Preheat
from .capabilities import HvacCapabilities
from .comfort_tracker import ComfortData
from .energy_summary import (
    EnergySummary,
    Usage,
    compute_next_day_usage,
    compute_usages,
    summarize_outlook,
)
from .energy_tracker import EnergyData
from .imported_models import Candidate
from .prediction import Prediction
from .recommendation import Recommendation
from .tariff import Tariff

LEARNING_DAYS = 7
"""The days of history below which the status is `learning`."""


class Status(StrEnum):
    """The states of the `status` sensor, in order of precedence."""

    STARTING = "starting"
    ERROR = "error"
    NO_TEMPERATURE = "no_temperature"
    NO_WEATHER = "no_weather"
    OLD_WEATHER = "old_weather"
    FALLBACK_TEMPERATURE = "fallback_temperature"
    LEARNING = "learning"
    OK = "ok"


@dataclass(frozen=True, kw_only=True)
class RoomData:
    """The state of a room, or of the central plant, after a refresh."""

    config: ZoneConfig
    capabilities: HvacCapabilities
    status: Status = Status.STARTING
    history_days: float = 0.0
    tariff: Tariff = field(default_factory=Tariff)
    readings: Readings | None = None
    """The last weeks, also while there is no prediction. None before the first refresh."""
    prediction: Prediction | None = None
    """None while there is no temperature to forecast from."""
    trained_at: float | None = None
    forecast_log: ForecastLog = field(default_factory=ForecastLog)
    energy: EnergyData = field(default_factory=EnergyData)
    candidates: Mapping[Target, Candidate] = field(default_factory=dict)
    """The imported models, with the results of their shadow evaluations."""
    fault: Fault | None = None
    preheat: tuple[SetpointStep, Preheat] | None = None
    recommendation: Recommendation | None = None
    """None without setpoints, and while there is no prediction."""
    has_metered_supply: bool = False
    """Whether the room's power can be derived from the central plant's."""
    advice: Mapping[int, Advice] = field(default_factory=dict)
    """By opening, for the windows and blinds that the room has."""
    comfort: ComfortData | None = None
    """None for the central plant, and while there is no prediction."""

    @property
    def name(self) -> str:
        return self.config.name

    @property
    def is_room(self) -> bool:
        return isinstance(self.config, RoomConfig)

    @property
    def is_occupiable(self) -> bool:
        return isinstance(self.config, RoomConfig) and self.config.is_occupiable

    @property
    def is_forecast(self) -> bool:
        """False for the home, if it has no central plant."""
        return self.is_room or self.config.has_plant

    @cached_property
    def next_day_usage(self) -> Usage | None:
        prediction = self.prediction
        return compute_next_day_usage(prediction.forecast, self.tariff) if prediction else None

    @property
    def next_week_usage(self) -> Usage | None:
        return self._outlook_usages[0]

    @property
    def month_usage(self) -> Usage | None:
        return self._outlook_usages[1]

    @cached_property
    def _outlook_usages(self) -> Sequence[Usage | None]:
        if not (outlook := self._power_outlook):
            return None, None
        return compute_usages(outlook, self.tariff, [outlook.next_week, outlook.month])

    @cached_property
    def energy_summary(self) -> EnergySummary | None:
        return summarize_outlook(self._power_outlook, self.tariff) if self._power_outlook else None

    @property
    def _power_outlook(self) -> LoadOutlook | None:
        """The outlook if it is in kW, and not in run time."""
        return self.energy.outlook if self.prediction and self.prediction.forecast.power else None

    def require_prediction(self) -> Prediction:
        """Return the prediction, or raise the error that tells the user that there is none."""
        if self.prediction is None:
            raise create_validation_error("no_forecast", room=self.name)
        return self.prediction

    def require_comfort(self) -> ComfortData:
        """Return the comfort data, or raise as `require_prediction` does."""
        if self.comfort is None:
            raise create_validation_error("no_forecast", room=self.name)
        return self.comfort
