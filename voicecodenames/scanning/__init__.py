"""Reads photos of the real game: the board's words, and the key card. No photo is kept."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

SIDE = 5

Pixels = NDArray[Any]
"""In blue, green and red."""


@dataclass(frozen=True)
class Scan:
    cells: tuple[str, ...]
    """The words or the roles, row by row. "" is a card that wasn't read."""
    doubtful: tuple[int, ...]
    """The places to check, from 1."""
