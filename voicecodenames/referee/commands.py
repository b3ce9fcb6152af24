"""What players can ask for, whether by speech, touch or typing."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Act(StrEnum):
    """The values are the names that `hear` prints and that the pages send."""

    CLUE = "clue"
    GUESS = "guess"
    PASS = "pass"
    COVER = "cover"
    YES = "yes"
    NO = "no"
    WRONG_CLUE = "wrong-clue"
    MEND = "mend"
    REPEAT = "repeat"
    REPEAT_CLUE = "repeat-clue"
    SCORE = "score"
    TURN = "turn"
    READ_BOARD = "read-board"
    UNDO = "undo"
    PENALTY = "penalty"
    START_TIMER = "start-timer"
    STOP_TIMER = "stop-timer"
    PAUSE = "pause"
    RESUME = "resume"
    READY = "ready"
    SHOW_KEY = "show-key"
    NEW_GAME = "new-game"
    HELP = "help"
    LESSON = "lesson"
    ADD_SPYMASTER = "add-spymaster"
    RESET_KEY_SCREENS = "reset-key-screens"
    SEAT_COMPUTER = "seat-computer"
    SEAT_PERSON = "seat-person"
    DICTATE = "dictate"
    ROW = "row"
    MEND_ROW = "mend-row"


@dataclass(frozen=True)
class Command:
    act: Act
    word: str | None = None
    """A card as the board spells it, a clue, a seat such as "blue-spymaster", or a dictated row's words."""
    number: int | Literal["unlimited"] | None = None
    """A clue's number, or the place (from 1) of a dictated row or word."""


@dataclass(frozen=True)
class Heard:
    """A command picked out of speech, and how far it can be trusted."""

    command: Command
    sure: bool
    """False where the referee must ask before acting. For a clue, this is about its number."""
    word_sure: bool = True
    """False where a clue's word is only the best guess."""
    runners_up: tuple[str, ...] = ()
    """For a card: the next likeliest ones, best first."""
