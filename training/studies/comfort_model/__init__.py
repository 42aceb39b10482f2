"""Fit the default comfort model, and evaluate personalization, occupancy and risk."""
