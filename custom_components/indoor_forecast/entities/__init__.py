"""Entity descriptions, one module per topic."""
