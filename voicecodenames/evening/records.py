"""The small files of an evening. Every format that was released must open here for good."""

import contextlib
from dataclasses import dataclass, field
from typing import Any

from voicecodenames.evening.seats import Seats
from voicecodenames.evening.value import Beside, Board
from voicecodenames.messages import Message
from voicecodenames.referee.status import TurnState
from voicecodenames.store import paths
from voicecodenames.store.keeper import Form


@dataclass(frozen=True)
class EveningRecord:
    first: int
    beside: dict[str, Beside] = field(default_factory=dict)
    """By each game's id."""
    chosen: dict[str, tuple[Any, Any]] = field(default_factory=dict)
    """Each setting that was chosen by voice or by a flag, with what the settings file had at the time."""
    board: Board = ()
    last_guests: tuple[str, ...] = ()


@dataclass(frozen=True)
class SeatsRecord:
    games: tuple[Seats, ...]


@dataclass(frozen=True)
class LadderRecord:
    """The steps are worked out from the saved games. Removing this file starts the ladder again."""

    since: int | None = None
    won: dict[str, int] = field(default_factory=dict)
    """By each game's id: the steps that format 1 listed."""


@dataclass(frozen=True)
class OldTurn(TurnState):
    turn: str = ""
    """The game's id, its number of clues, and the team."""


EVENING = Form(Message("kept.evening"), EveningRecord)
SEATS = Form(Message("kept.seats"), SeatsRecord, upgrades={0: lambda seats: {"games": [seats]}})
LADDER = Form(Message("kept.ladder"), LadderRecord, format=2)
OLD_TURN = Form(Message("kept.turn"), OldTurn)
OLD_FILES = ("evening", "standing.json", "ready")
"""What evening.json and seats.json now hold. They are read once, and removed."""


def old_first_game() -> int | None:
    with contextlib.suppress(OSError, ValueError):
        return int((paths.home() / "evening").read_bytes())
    return None


def spymasters_are_ready(game_id: str) -> bool:
    """For `key --after-ready`, in another process. Raises UserError."""
    record = SEATS.read(paths.home() / "seats.json")
    return any(seats.game_id == game_id and seats.ready for seats in (record.games if record else ()))
