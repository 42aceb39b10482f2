"""Reproduce the four published studies, and evaluate the default comfort model."""
