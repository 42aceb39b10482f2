"""For developers: a simulated home, the demo, the replay and the speed benchmark."""

# It must come before anything that imports voluptuous, which it replaces.
import homeassistant  # noqa: F401
