"""Reads data/links/associations.txt: what comes to mind for a word."""

from collections import defaultdict
from pathlib import Path

_FILE = Path(__file__).parent / "data" / "links" / "associations.txt"


def read() -> dict[str, list[str]]:
    listed: dict[str, list[str]] = defaultdict(list)
    for line in _FILE.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            head, others = line.split(":")
            listed[head] += others.split()
    return dict(listed)


def words() -> list[str]:
    return sorted({word for head, others in read().items() for word in (head, *others)})
