import numpy as np
import pytest

from indoor_forecast_model.energy.efficiency import compute_cop


def test_cop_matches_the_documented_values():
    assert compute_cop([7, -10]) == pytest.approx([4.0, 2.5], abs=0.05)
    assert compute_cop(35, cooling=True) == pytest.approx(3.4, abs=0.05)


def test_cop_is_bounded_and_falls_as_the_lift_grows():
    assert (np.diff(compute_cop(np.arange(-60, 15))) >= 0).all()
    assert (np.diff(compute_cop(np.arange(20, 60), cooling=True)) <= 0).all()
    for cooling in (False, True):
        cop = compute_cop(np.arange(-90, 70), cooling=cooling)
        assert 1 <= cop.min() < cop.max() < 7
