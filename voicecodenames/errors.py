"""The one error that a host is meant to read."""


class UserError(Exception):
    """Its message is one sentence that names the cause and the cure."""
