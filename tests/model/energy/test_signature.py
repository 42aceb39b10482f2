"""The energy signature's derivatives and noise model."""

from dataclasses import replace

import numpy as np

from indoor_forecast_model.energy.daily import DailyConditions
from indoor_forecast_model.energy.signature import Parameter, fit_energy_signature


def test_the_jacobian_equals_finite_differences_in_both_modes(build_history):
    parameters = np.array([0.2, 0.07, 0.1, 2.5, 4.0, 0.3, 0.015, 2.0, 0.8])
    signature = replace(fit_energy_signature(build_history(20)), parameters=parameters)
    rng, outdoor = np.random.default_rng(0), np.linspace(-15, 38, 30)
    conditions = DailyConditions(
        np.arange(30),
        outdoor,
        lagged_outdoor=outdoor + rng.normal(0, 3, 30),
        irradiance=rng.uniform(0, 200, 30),
        indoor=np.full(30, 21.0),
        indoor_rise=rng.normal(0, 0.5, 30),
    )
    step = 1e-7
    differences = [
        replace(signature, parameters=parameters + step * direction).compute_load(conditions)
        - replace(signature, parameters=parameters - step * direction).compute_load(conditions)
        for direction in np.eye(len(Parameter))
    ]
    np.testing.assert_allclose(
        signature.compute_jacobian(conditions), np.array(differences).T / (2 * step), atol=1e-6
    )


def test_the_noise_precision_inverts_the_covariance_for_each_set_of_days(build_history):
    history = build_history(30)
    signature = fit_energy_signature(history)
    for period_days in (3, 5):
        conditions = history[history.day_numbers % period_days > 0][:20].conditions
        covariance = signature.compute_noise_covariance(conditions)
        product = signature.compute_noise_precision(conditions) @ covariance
        np.testing.assert_allclose(product, np.eye(20), atol=1e-9)
