"""The one error that a host is meant to read."""

from voicecodenames.messages import Message


class UserError(Exception):
    """Its message is one sentence that names the cause and the cure."""


def problem(key: str, /, **values: object) -> UserError:
    """One that a screen may show, so it is worded in each language's messages.toml."""
    return UserError(Message(key, **values))
