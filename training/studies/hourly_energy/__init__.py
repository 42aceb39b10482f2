"""Reproduce the prediction of a building's energy use one hour ahead."""
