"""Define the error that the command line reports without a traceback."""


class InputError(Exception):
    """A file or argument is invalid. The message names the cause."""
