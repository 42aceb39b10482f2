"""A simulated house, played to a Home Assistant whose clock is frozen."""
