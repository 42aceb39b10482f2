"""Pretraining of the forecaster on simulated homes."""
