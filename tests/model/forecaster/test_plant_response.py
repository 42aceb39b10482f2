import numpy as np
import pytest

from indoor_forecast_model.core.constants import STEPS_PER_HOUR
from indoor_forecast_model.forecaster.plant_response import (
    build_plant_terms,
    fit_plant_response,
    get_impulse_responses,
)
from indoor_forecast_model.forecaster.signals import HORIZON_HOURS, ON_THE_HOUR
from indoor_forecast_model.forecaster.thermal_model import RESPONSE_HOURS, convolve_response


def apply_lag(series, time_constant_hours):
    rate = 1 - np.exp(-1 / (STEPS_PER_HOUR * time_constant_hours))
    states = [0.0]
    for value in series:
        states.append(states[-1] + rate * (value - states[-1]))
    return np.array(states[1:])


@pytest.mark.parametrize("emitter_hours", [0.2, 0.75, 4])
def test_fit_recovers_the_gains_and_the_emitter(emitter_hours):
    gains = np.array([0.5, 2, 1, 5, 12])
    hourly_duty = np.r_[0, np.random.default_rng(0).random(10 * 24 - 1) < 0.4]
    duty = hourly_duty.repeat(STEPS_PER_HOUR).astype(np.float32)
    emitted = apply_lag(duty, emitter_hours)
    temperature = (gains @ [apply_lag(emitted, hours) for hours in RESPONSE_HOURS])[ON_THE_HOUR]
    terms = build_plant_terms(duty[None], 0 * duty[None]).astype(float)

    fitted = fit_plant_response(1e6 * terms @ terms.mT, 1e6 * terms @ temperature[:, None])

    assert fitted.emitter_hours[0, 0] == pytest.approx(emitter_hours, rel=0.05)
    assert fitted.gains[0, 0] == pytest.approx(gains, abs=0.3)
    impulse_response = (fitted.coefficients @ get_impulse_responses()).swapaxes(0, 1)
    heating = hourly_duty[:HORIZON_HOURS]
    (response,) = convolve_response(np, impulse_response, np.array([[heating, 0 * heating]]))
    assert response == pytest.approx(temperature[:HORIZON_HOURS], abs=0.02)
