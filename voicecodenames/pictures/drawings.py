"""The shipped cards. An id lists the things that its card shows, as in `bee-light_bulb`."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"


@cache
def deck() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in (DATA / "cards").glob("*.svg")))


def things(card: str) -> tuple[str, ...]:
    """As a language's things.toml knows them. Nothing, for a photo."""
    return tuple(card.replace("_", " ").split("-")) if card in deck() else ()


def read(card: str) -> bytes | None:
    return (DATA / "cards" / f"{card}.svg").read_bytes() if card in deck() else None
