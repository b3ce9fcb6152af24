"""The one thing that the referee is waiting on, and for how long."""

from dataclasses import dataclass
from enum import Enum

from voicecodenames.referee.commands import Heard
from voicecodenames.referee.status import Countdown

# Speech that began in time holds a deadline open. The ear judges it well within this.
LONGEST_HOLD = 10.0


class Kind(Enum):
    READ_BACK = 1.5
    FRESH_CLUE = 3.0
    QUESTION = 6.0
    PROPOSAL = 20.0

    @property
    def seconds(self) -> float:
        """Counted from the end of the referee's line."""
        return self.value


def is_held(deadline: float, speech_since: float | None) -> bool:
    return speech_since is not None and speech_since <= deadline


def has_passed(deadline: float, now: float, speech_since: float | None) -> bool:
    return now >= deadline + (LONGEST_HOLD if is_held(deadline, speech_since) else 0)


@dataclass
class Wait:
    kind: Kind
    heard: Heard
    question: str | None = None
    offer_next: bool = False
    """After a no, ask about the next likeliest card."""
    until: float | None = None
    """None while the narrator is speaking."""

    @property
    def holds_a_move(self) -> bool:
        return self.kind in (Kind.READ_BACK, Kind.PROPOSAL)

    def countdown(self, now: float) -> Countdown:
        left = self.kind.seconds if self.until is None else max(0.0, self.until - now)
        return Countdown(self.kind.seconds, left, running=self.until is not None)
