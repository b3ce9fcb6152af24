"""Reads data/links/written/: what comes to mind for a word, and how readily.

A line is `word: plain | likely | stretched`, with `_` for a space. Each link counts both ways.
"""

from collections.abc import Iterator
from pathlib import Path

_FOLDER = Path(__file__).parent / "data" / "links" / "written"

PLAIN, LIKELY, STRETCHED = STRENGTHS = (3, 2, 1)


def read() -> Iterator[tuple[str, list[str], int]]:
    """A word, others, and the strength of its links to them. A pair may come more than once."""
    for file in sorted(_FOLDER.glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                head, groups = line.split(":")
                for strength, group in zip(STRENGTHS, groups.split("|"), strict=True):
                    yield _spaced(head), [*map(_spaced, group.split())], strength


def senses() -> dict[str, list[str]]:
    """From senses.txt, whose lines are `subjects: words`: the subjects that each word may belong to."""
    found: dict[str, list[str]] = {}
    for line in (_FOLDER.parent / "senses.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            subjects, members = line.split(":")
            for member in members.split():
                found.setdefault(member, []).extend(subjects.split())
    return found


def words() -> list[str]:
    return sorted({word for head, others, _ in read() for word in (head, *others)})


def _spaced(word: str) -> str:
    return word.replace("_", " ")
