"""Split data, tune and score models, and write reports."""
