"""An imported model is tried in a live room, and serves only while it does better."""

from dataclasses import replace
from unittest.mock import patch
from zoneinfo import ZoneInfo

import numpy as np
import pytest

from custom_components.indoor_forecast.const import DOMAIN
from custom_components.indoor_forecast.model.forecasting.pipeline import ForecastContext
from custom_components.indoor_forecast.model.imported.shadow_evaluation import MIN_SAMPLES
from homeassistant.exceptions import ServiceValidationError
from indoor_forecast_model.core.types import Site
from indoor_forecast_model.imported.file import serialize_model
from indoor_forecast_model.imported.model import ImportedModel, Target
from indoor_forecast_model.imported.predictors import Linear
from indoor_forecast_model.imported.row_features import Scaler

BUILT_IN = dict.fromkeys(("temperature", "load", "comfort"), "built_in")


@pytest.fixture(autouse=True)
def short_trials():
    with patch.dict(MIN_SAMPLES, dict.fromkeys(MIN_SAMPLES, 2)):
        yield


@pytest.fixture
def media(hass, tmp_path):
    (directory := tmp_path / "media").mkdir()
    hass.config.allowlist_external_dirs = {str(directory)}
    return directory


def build_model_file(target, *lines, room=""):
    """A model whose outputs are each a (slope, bias) on the temperature."""
    inputs = ("temperature" if target == "comfort" else "indoor_temperature",)
    plain = tuple(Linear(np.array([slope], float), np.array(float(bias))) for slope, bias in lines)
    scaler, site = Scaler(np.array([20.0]), np.ones(1)), Site(52, 5, ZoneInfo("UTC"))
    return serialize_model(ImportedModel(Target(target), "Mine", room, site, inputs, scaler, plain))


async def import_model(home, media, file):
    (media / "model.npz").write_bytes(file)
    return await home.call_action("import_model", path=str(media / "model.npz"))


def get_status(home):
    return home.get_state("status").attributes


def add_built_in_error(kelvin=0, kilowatts=0):
    forecast_plan = ForecastContext.forecast

    def forecast(*arguments):
        result = forecast_plan(*arguments)
        power = replace(result.power, heating=result.power.heating + kilowatts)
        moved = {name: getattr(result, name) + kelvin for name in ("temperature", "lower", "upper")}
        return replace(result, power=power, **moved)

    return patch.object(ForecastContext, "forecast", forecast)


async def test_a_better_model_serves_after_its_trial_and_a_restart_until_removed(home, media):
    with add_built_in_error(kelvin=5, kilowatts=50):
        steady = build_model_file("temperature", *[(0, 0)] * 3, room=home.coordinator.key)
        assert (await import_model(home, media, steady))["predicts"] == "temperature"
        await import_model(
            home, media, build_model_file("load", (0, 0.5), room="climate.living_room")
        )
        assert get_status(home)["serving"] == BUILT_IN
        assert float(home.get_state("temperature_1h").state) > home.room.air + 3

        await home.advance_time(4.5)
        await home.reload()
        assert get_status(home)["serving"] == BUILT_IN | {"temperature": "Mine", "load": "Mine"}
        assert float(home.get_state("temperature_1h").state) == pytest.approx(
            home.room.air, abs=0.3
        )
        other_use = home.coordinator.data.prediction.forecast.base_power[:4].mean()
        assert float(home.get_state("power_next_hour").state) == pytest.approx(
            0.5 - other_use, abs=0.06
        )

        assert (await home.call_action("remove_model", predicts="temperature"))["removed"] == [
            "temperature"
        ]
        assert float(home.get_state("temperature_1h").state) > home.room.air + 3
        await home.reload()
        assert list(get_status(home)["imported"]) == ["load"]


async def test_a_worse_model_is_scored_but_never_serves(home, media):
    await import_model(home, media, build_model_file("temperature", *[(0, 9)] * 3))
    await home.advance_time(4.5)
    trial = get_status(home)["imported"]["temperature"]
    assert (trial["scored"], trial["error"]) == (2, pytest.approx(9, abs=1.5))
    assert get_status(home)["serving"] == BUILT_IN
    assert float(home.get_state("temperature_1h").state) < home.room.air + 3


async def test_a_comfort_model_that_foresees_the_votes_sets_the_band(home, media):
    cold_below_24_warm_above_25 = build_model_file("comfort", (-1, 4), (0, 0), (1, -5))
    await import_model(home, media, cold_below_24_warm_above_25)
    assert home.get_state("comfort").state == "comfortable"
    for _ in range(2):
        await home.advance_time(0.5)
        await home.hass.services.async_call(DOMAIN, "record_vote", {"vote": "too_cold"}, True)
    await home.advance_time(0.25)
    assert get_status(home)["serving"]["comfort"] == "Mine"
    assert home.get_state("comfort").state == "cold"
    assert home.coordinator.data.comfort.assessment.lower[0] == pytest.approx(24, abs=0.3)


async def test_a_refused_file_changes_nothing(home, media, tmp_path):
    good = build_model_file("temperature", *[(0, 0)] * 3)
    await import_model(home, media, good)
    stored = {file: file.read_bytes() for file in home.coordinator.store.files.path.iterdir()}
    for file, reason in (
        (good[:-30], "damaged"),
        (bytes(17 * 2**20), "larger than 16 MB"),
        (build_model_file("load", (0, 0), room="sensor.attic"), "fitted on sensor.attic"),
    ):
        with pytest.raises(ServiceValidationError, match=reason):
            await import_model(home, media, file)
    (tmp_path / "outside.npz").write_bytes(good)
    (media / "link.npz").symlink_to(tmp_path / "outside.npz")
    for path, reason in (
        ("outside.npz", "not in a folder"),
        ("media/../outside.npz", "not in a folder"),
        ("media/link.npz", "not in a folder"),
        ("media/none.npz", "no such file"),
        ("media", "no such file"),
    ):
        with pytest.raises(ServiceValidationError, match=reason):
            await home.call_action("import_model", path=path)
    assert {
        file: file.read_bytes() for file in home.coordinator.store.files.path.iterdir()
    } == stored
    assert list(get_status(home)["imported"]) == ["temperature"]


async def test_a_load_model_is_refused_where_no_power_is_known(harness, media):
    await harness.populate_history(days=0.1)
    await harness.set_up()
    with pytest.raises(ServiceValidationError, match="no forecast of load"):
        await import_model(harness, media, build_model_file("load", (0, 1)))


async def test_a_load_model_does_not_heat_a_room_that_is_switched_off(home, media):
    await import_model(home, media, build_model_file("load", (0, 0.5)))
    with add_built_in_error(kilowatts=50):
        await home.advance_time(2.5)
    home.room.mode = "off"
    await home.advance_time(0.25)
    assert get_status(home)["serving"]["load"] == "Mine"
    assert float(home.get_state("power_next_hour").state) == 0
