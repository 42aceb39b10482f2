"""Find the setpoints that keep a comfort schedule at the least cost."""
