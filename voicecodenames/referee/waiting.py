"""The one thing that the referee is waiting on, and for how long."""

from dataclasses import dataclass

from voicecodenames.referee.commands import Heard
from voicecodenames.referee.confirming import Awaiting
from voicecodenames.referee.status import Countdown
from voicecodenames.referee.wording import Line

# Each is counted from the end of the referee's line.
SECONDS = {
    Awaiting.SURE_CARD: 1.2,
    Awaiting.LIKELY_CARD: 2.2,
    Awaiting.AGREED_CARD: 1.2,
    Awaiting.TAKE_BACK: 3.0,
    Awaiting.CARD_QUESTION: 6.0,
    Awaiting.QUESTION: 6.0,
    Awaiting.COSTLY_QUESTION: 6.0,
    Awaiting.CARD: 8.0,
    Awaiting.NUMBER: 8.0,
    Awaiting.SIDE: 8.0,
    Awaiting.TAP: 20.0,
}
SCREEN_READ_BACK = 4.0
"""With no speaker, people have to look up."""
LONGEST_HOLD = 10.0
"""Speech that began in time holds a deadline open. The ear judges it well within this."""


def is_held(deadline: float, speech_since: float | None) -> bool:
    return speech_since is not None and speech_since <= deadline


def has_passed(deadline: float, now: float, speech_since: float | None) -> bool:
    return now >= deadline + (LONGEST_HOLD if is_held(deadline, speech_since) else 0)


@dataclass
class Wait:
    kind: Awaiting
    heard: Heard
    seconds: float
    line: Line | None = None
    """What was said of it."""
    question: str | None = None
    interrupted: bool = False
    """It was being read back, so the table may think that it went through."""
    talked_over: bool = False
    """Something else has been said since the question, and a yes may be the answer to that."""
    until: float | None = None
    """None while the narrator is speaking."""

    def countdown(self, now: float) -> Countdown:
        left = self.seconds if self.until is None else max(0.0, self.until - now)
        return Countdown(self.seconds, left, running=self.until is not None)
