"""Load data: one module per format."""
