"""Fault detection from forecast residuals."""
