"""Reads photos of the real game: the board's words, and the key card. No photo is kept."""

from dataclasses import dataclass

SIDE = 5


@dataclass(frozen=True)
class Scan:
    cells: tuple[str, ...]
    """The words or the roles, row by row. "" is a card that wasn't read."""
    doubtful: tuple[int, ...]
    """The places to check, from 1."""
