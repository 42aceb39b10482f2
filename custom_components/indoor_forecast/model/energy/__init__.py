"""Energy signatures and design loads."""
