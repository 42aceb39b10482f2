import pytest

from homeassistant.exceptions import ServiceValidationError

CUBE = {"wall_area": 294, "roof_area": 110.25, "overall_height": 7, "glazing_area": 0}


async def test_design_gets_an_interval_or_an_error_that_names_the_field(
    harness_without_recorder,
):
    harness = harness_without_recorder
    await harness.populate_history(days=0)
    await harness.set_up()

    async def estimate_load(**changes):
        return await harness.call_action("estimate_design_load", **CUBE | changes)

    studied = await estimate_load(surface_area=514.5, relative_compactness=0.98)
    assert (studied["model"], studied["heating"]["load"]) == (
        "catboost",
        pytest.approx(15.55, abs=0.2),
    )
    assert "Athens" in studied["stands_for"]
    new = await estimate_load(wall_area=330)
    assert new["model"] == "log_linear"
    assert new["cooling"]["lower"] < 0.95 * new["cooling"]["load"] < new["cooling"]["upper"]
    with pytest.raises(ServiceValidationError, match="wall_area is 3000 m², too far"):
        await estimate_load(wall_area=3000)
    with pytest.raises(ServiceValidationError, match=r"surface_area must be 514\.5"):
        await estimate_load(surface_area=800)
