"""Search for setpoint plans that meet a goal."""
