from dataclasses import replace

import pytest

from indoor_forecast_model.energy.design_load import (
    Design,
    OutOfRangeError,
    estimate_design_load,
    load_weights,
)

WEIGHTS = load_weights()
# The first design of Tsanas and Xifara.
CUBE = Design(294, 110.25, 7, 0, 2, 1)


def test_studied_design_gets_its_published_loads():
    estimate = estimate_design_load(WEIGHTS, CUBE)
    assert estimate.is_studied_shape
    assert estimate.heating.lower < 15.55 < estimate.heating.upper < 16.2
    assert estimate.cooling.lower < 21.33 < estimate.cooling.upper < 22.5


@pytest.mark.parametrize("wall_area", [294, 310])
def test_load_rises_with_glazing_between_the_studied_values(wall_area):
    designs = [replace(CUBE, wall_area=wall_area, glazing_area=n / 20) for n in range(9)]
    loads = [estimate_design_load(WEIGHTS, design).heating.load for design in designs]
    assert loads == sorted(set(loads))


def test_new_shape_gets_a_wider_interval():
    studied, new = (
        estimate_design_load(WEIGHTS, replace(CUBE, wall_area=wall)) for wall in (294, 310)
    )
    assert not new.is_studied_shape
    assert (
        new.heating.upper / new.heating.lower > 1.2 > studied.heating.upper / studied.heating.lower
    )


@pytest.mark.parametrize(
    "change",
    [
        {"wall_area": 2000},
        {"overall_height": 12},
        {"glazing_area": 25},
        {"glazing_area": float("nan")},
        {"roof_area": 220},
    ],
)
def test_design_far_from_the_study_is_refused(change):
    with pytest.raises(OutOfRangeError, match=next(iter(change))):
        estimate_design_load(WEIGHTS, replace(CUBE, **change))
