"""A zone's imported models: stored, evaluated in shadow mode, and served while they are better."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from homeassistant.core import HomeAssistant

from ..helpers.errors import create_error
from ..helpers.executor import async_add_batched_job
from ..model.comfort import ComfortModel
from ..model.core.types import Floats
from ..model.imported.model import ImportedModel, Target
from ..model.imported.shadow_evaluation import EvaluationResult, ShadowEvaluation
from ..model.imported.targets import (
    apply_comfort_band,
    apply_prediction,
    extract_prediction,
    get_comfort_band,
    is_off,
)
from ..storage import codecs
from ..storage.room_store import RoomStore
from .comfort_tracker import ComfortData
from .prediction import Prediction


@dataclass(frozen=True)
class Candidate:
    """An imported model, and how it compares with the built-in one."""

    model: ImportedModel
    evaluation: ShadowEvaluation = field(default_factory=ShadowEvaluation.create_empty)
    result: EvaluationResult = field(default_factory=EvaluationResult)


class ImportedModelManager:
    """Holds at most one candidate per target."""

    def __init__(self, hass: HomeAssistant, store: RoomStore) -> None:
        self._hass, self._store = hass, store
        self._candidates: dict[Target, Candidate] = {}
        self._lock = asyncio.Lock()

    @property
    def candidates(self) -> Mapping[Target, Candidate]:
        return dict(self._candidates)

    async def async_load(self) -> None:
        """Read the stored models and their evaluations."""
        read = self._store.async_read
        async with self._lock:
            for target in Target:
                if model := await read(f"imported-{target}", codecs.decode_imported_model):
                    evaluation = await read(f"trial-{target}", codecs.decode_shadow_evaluation)
                    self._candidates[target] = Candidate(
                        model, evaluation or ShadowEvaluation.create_empty()
                    )

    async def async_add(self, model: ImportedModel, content: bytes) -> None:
        """Store a model file's `content`, and replace the previous candidate for its target."""
        candidate, write = Candidate(model), self._store.async_write
        if self._store.files.from_newer_release:
            raise create_error("model_not_saved")
        async with self._lock:
            try:
                # The evaluation is reset first, so that a crash cannot credit it to the new model.
                evaluation = codecs.encode_shadow_evaluation(candidate.evaluation)
                await write(f"trial-{model.target}", evaluation)
                await write(f"imported-{model.target}", codecs.encode_imported_model(content))
            except OSError as error:
                raise create_error("model_not_saved") from error
            self._candidates[model.target] = candidate

    async def async_remove(self, target: Target | None) -> list[Target]:
        """Remove the candidate for `target`, or all; return the targets that had one."""
        async with self._lock:
            removed = [each for each in self._candidates if target in (None, each)]
            for each in removed:
                await self._store.async_remove(f"imported-{each}")
                await self._store.async_remove(f"trial-{each}")
                del self._candidates[each]
        return removed

    async def async_apply(
        self, prediction: Prediction, comfort: ComfortData | None
    ) -> tuple[Prediction, ComfortModel | None]:
        """Evaluate each candidate, and apply the outputs of those that serve.

        Return the corrected prediction, and the comfort model of a serving comfort candidate.
        """
        forecast, comfort_model = prediction.forecast, None
        temperature = float(prediction.readings.indoor_temperature[-1])
        async with self._lock:
            for target, previous in self._candidates.items():
                if target == Target.COMFORT and comfort is None:
                    continue
                candidate, output = await async_add_batched_job(
                    self._hass, _evaluate_candidate, previous, prediction, comfort
                )
                self._candidates[target] = candidate
                if candidate.evaluation is not previous.evaluation:
                    evaluation = codecs.encode_shadow_evaluation(candidate.evaluation)
                    await self._store.async_save(f"trial-{target}", evaluation)
                if not candidate.result.serving:
                    continue
                if target == Target.COMFORT and comfort:
                    comfort_model = apply_comfort_band(comfort.model, output, *comfort.conditions)
                else:
                    forecast = apply_prediction(target, forecast, temperature, output)
        return replace(prediction, forecast=forecast), comfort_model


def _evaluate_candidate(
    candidate: Candidate, prediction: Prediction, comfort: ComfortData | None
) -> tuple[Candidate, Floats]:
    """Record both models' outputs; return the updated candidate and its output."""
    model, readings = candidate.model, prediction.readings
    if model.target == Target.COMFORT and comfort:
        built_in = get_comfort_band(comfort.model, *comfort.conditions)
        output = model.predict_band(*comfort.conditions, (built_in[0], built_in[1]))
    else:
        forecast = prediction.built_in_forecast
        built_in = extract_prediction(model.target, forecast, readings.indoor_temperature[-1])
        output = model.predict_next(readings, prediction.weather)
        if model.target == Target.LOAD and is_off(forecast):
            # Only the built-in model knows that the plant is switched off.
            output = built_in
    evaluation = candidate.evaluation.add_predictions(readings.end, built_in, output)
    result = evaluation.evaluate(model.target, readings, comfort.votes if comfort else ())
    return Candidate(model, evaluation, result), output
