"""Reproduce the prediction of heating and cooling load from a building's design."""
