"""Measurements of the forecaster that the room benchmarks leave out."""
