"""The two ways in which a command fails."""


class BadInput(Exception):
    """Ends a command with status 2. The message names the file, the line and the cause."""


class DeviceFault(Exception):
    """Ends a command with status 1. The message says what to do."""
