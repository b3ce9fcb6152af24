"""What happened. A game is its deal plus these outcomes, so a later change of the rules can't alter it.

The names and fields here are the saved format: see store/save_format.py before changing one.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from voicecodenames.game.deal import Role, Team
from voicecodenames.game.house import HouseRules
from voicecodenames.game.law import Breach

Number = int | Literal["unlimited"]


class Phase(StrEnum):
    CLUE = "clue"
    GUESS = "guess"
    COVER = "cover"
    """The two-player game's stand-in for the other team's turn."""
    SUDDEN_DEATH = "sudden-death"
    """Duet, with no turns left: guesses with no clue, and any miss loses."""
    OVER = "over"


@dataclass(frozen=True)
class ClueGiven:
    word: str
    number: Number
    doubtful: bool = False
    """The word is only the recognizer's best guess."""
    breach: Breach | None = None
    """Why the clue is illegal, if it is."""
    meant: tuple[str, ...] = field(default=(), repr=False)
    """A computer spymaster's targets. As secret as the key."""
    certain: bool = False
    """The word was typed, spelled or confirmed."""


@dataclass(frozen=True)
class ClueWithdrawn:
    pass


@dataclass(frozen=True)
class Revealed:
    word: str
    role: Role
    cover: bool = False
    """Picked by a spymaster, not guessed."""
    face: Team | None = None
    """Whose face gave the role, where the faces differ."""
    stays_open: bool = False
    """It is only marked, since the other face may differ."""


@dataclass(frozen=True)
class TurnBegan:
    team: Team
    phase: Phase = Phase.CLUE
    may_cover: bool = False
    turns_left: int | None = None
    timed_out: bool = False
    """The turn before this one was."""


@dataclass(frozen=True)
class StartChosen:
    team: Team


@dataclass(frozen=True)
class Penalised:
    """The clue has cost a turn, and is played all the same."""

    turns_left: int


@dataclass(frozen=True)
class Won:
    team: Team
    conceded: bool = False


@dataclass(frozen=True)
class Ended:
    """For both sides alike. The last card says how."""

    conceded: bool = False


@dataclass(frozen=True)
class Undone:
    moves: int


@dataclass(frozen=True)
class RulesSet:
    rules: HouseRules


@dataclass(frozen=True)
class CardRenamed:
    place: int
    """From 0."""
    word: str


@dataclass(frozen=True)
class KeyGiven:
    """From a real key card, in place of the one that was dealt."""

    key: tuple[Role, ...] = field(repr=False)
    team: Team
    """The one that starts. Where the faces differ, the side whose face it is."""


@dataclass(frozen=True)
class KeyShown:
    pass


Event = (
    ClueGiven
    | ClueWithdrawn
    | Revealed
    | TurnBegan
    | StartChosen
    | Penalised
    | Won
    | Ended
    | Undone
    | RulesSet
    | CardRenamed
    | KeyGiven
    | KeyShown
)


@dataclass(frozen=True)
class Move:
    """The outcomes of one command. They are saved, and undone, together."""

    events: tuple[Event, ...]
    by_computer: bool = False
