"""A button, or a tap on a card, and the message that it sends."""

from dataclasses import dataclass

from voicecodenames.referee.commands import Act


@dataclass(frozen=True)
class Offer:
    label: str
    message: dict[str, str]
    twice: bool = False
    """It takes a second tap."""


def offer(label: str, act: Act, *, twice: bool = False, **details: str) -> Offer:
    return Offer(label, {"type": "command", "act": act, **details}, twice)
