"""Prices in any unit are converted to the main currency unit per kWh."""

from math import isnan

import pytest

from custom_components.indoor_forecast.sources.price_units import (
    compute_price_scale,
    parse_currency,
)


@pytest.mark.parametrize(
    ("unit", "scale", "currency"),
    [
        *((f"{cent}/kWh", 0.01, "EUR") for cent in ("c€", "€ct", "EUR ct", "eurocent", "€c")),
        *((f"{cent}/kWh", 0.01, "CHF") for cent in ("Rp", "Rp.")),
        *((f"{cent}/kWh", 0.01, "GBP") for cent in ("GBp", "p")),
        *((f"{cent}/kWh", 0.01, None) for cent in ("¢", "ct", "Cent", "øre", "snt", "gr")),
        *((f"{code}/kWh", 1, code) for code in ("GBP", "CHF", "CZK", "PLN", "CAD")),
        *((f"{symbol}/kWh", 1, None) for symbol in ("$", "C$", "Kč", "kr", "zł", "грн")),
        ("Öre/kWh", 0.01, "SEK"),
        ("€/kwh", 1, "EUR"),
        ("€ per kWh", 1, "EUR"),
        ("EUR / MWh", 0.001, "EUR"),
        ("€/mwh", 0.001, "EUR"),
        ("$/therm", 1 / 29.3, None),
        ("€/m3", 1 / 10.55, "EUR"),
        ("€/GJ", 0.0036, "EUR"),
        (None, 1, None),
    ],
)
def test_a_unit_gives_its_scale_and_currency(unit, scale, currency):
    attributes = {"unit_of_measurement": unit}
    assert compute_price_scale(attributes) == pytest.approx(scale, rel=1e-3)
    assert parse_currency(attributes) == currency


@pytest.mark.parametrize("unit", ["DKK/kWh", "øre/kWh"])
def test_the_cent_attribute_is_applied_once(unit):
    assert compute_price_scale({"unit_of_measurement": unit, "use_cent": True}) == 0.01


def test_a_price_per_day_is_not_an_energy_price():
    assert isnan(compute_price_scale({"unit_of_measurement": "€/day"}))
