"""The stateful components of a room. None of them refers to the coordinator."""
