import numpy as np
import pytest
from pythermalcomfort import models

from indoor_forecast_model.comfort import standards


@pytest.mark.parametrize(
    ("air", "radiant", "speed", "humidity", "met", "clo", "expected"),
    [
        (22, 22, 0.1, 60, 1.2, 0.5, -0.75),
        (27, 27, 0.3, 60, 1.2, 0.5, 0.44),
        (19, 19, 0.1, 40, 1.2, 1.0, -0.60),
        (27, 27, 0.1, 60, 1.6, 0.5, 1.17),
    ],
)
def test_pmv_gives_the_examples_of_iso_7730(air, radiant, speed, humidity, met, clo, expected):
    actual = standards.compute_pmv(air, humidity, clo, radiant=radiant, air_speed=speed, met=met)
    assert actual == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(("humidity", "clo"), [(20, 1.0), (50, 0.46), (80, 0.7)])
def test_pmv_agrees_with_pythermalcomfort(humidity, clo):
    air = np.arange(10.0, 36)
    expected = models.pmv_ppd_iso(air, air, 0.1, humidity, 1.2, clo, limit_inputs=False).pmv
    assert standards.compute_pmv(air, humidity, clo) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("outdoor", [10.5, 17, 24, 29.5])
def test_adaptive_bands_agree_with_pythermalcomfort(outdoor):
    ashrae, en = (
        model(24, 24, outdoor, 0.1) for model in (models.adaptive_ashrae, models.adaptive_en)
    )
    expected = (
        ashrae.tmp_cmf_80_low,
        ashrae.tmp_cmf_80_up,
        en.tmp_cmf_cat_ii_low,
        en.tmp_cmf_cat_ii_up,
    )
    actual = *standards.compute_ashrae_55_band(outdoor), *standards.compute_en_16798_band(outdoor)
    assert actual == pytest.approx(expected, abs=0.1)


def test_clothing_agrees_with_pythermalcomfort():
    for outdoor in range(-10, 35, 3):
        expected = models.clo_tout(outdoor).clo_tout
        assert standards.estimate_clothing(outdoor) == pytest.approx(expected, abs=0.01)
