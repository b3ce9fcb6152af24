"""The shipped cards. An id lists the things that its card shows, as in `bee-light_bulb`."""

import tomllib
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def deck() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in (DATA / "cards").glob("*.svg")))


@cache
def other_names() -> dict[str, list[str]]:
    """Every thing in the deck, with what else people call it."""
    return tomllib.loads((DATA / "things.toml").read_text(encoding="utf-8"))


def things(card: str) -> tuple[str, ...]:
    """What to say that the card shows. Nothing, for a photo."""
    return tuple(card.replace("_", " ").split("-")) if card in deck() else ()


def names(card: str) -> tuple[str, ...]:
    """Everything that a guest might call the card: its things, then their other names."""
    shown = things(card)
    return tuple(dict.fromkeys([*shown, *(name for thing in shown for name in other_names()[thing])]))


def read(card: str) -> bytes | None:
    return (DATA / "cards" / f"{card}.svg").read_bytes() if card in deck() else None
