"""The one exception that is meant for users."""


class YetiError(Exception):
    """Bad input or a device fault. The message is one line that names the cause."""
