"""What the room has seen of a game, in order, and how it ended."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from voicecodenames.game.deal import Role, Team


class Ending(StrEnum):
    AGENTS = "agents"
    ASSASSIN = "assassin"
    SUDDEN_DEATH = "sudden-death"
    """A bystander, with no turns left."""
    CONCEDED = "conceded"


@dataclass(frozen=True)
class Entry:
    kind: Literal["clue", "guess", "cover", "penalty", "time-out", "sudden-death"]
    team: Team
    """Whose turn it was. In Duet, whose face was in play."""
    clue: int | None = None
    """The place among the game's clues of this one, or of the one that this guess answers."""
    card: str | None = None
    role: Role | None = None
