"""Calibrated forecasts for one room, under its usual schedule or any plan."""
