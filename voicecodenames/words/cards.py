"""Turns one cell of a person's file into a card."""

import re
import unicodedata
from dataclasses import dataclass

MOST_LETTERS = 40
MOST_WORDS = 100_000
MOST_PIECES = 4 * MOST_WORDS
"""Of cells, or of words between spaces: a file with more is refused before it is studied."""
LONGEST_CELL = 1000
"""Leaves room for a note in a spreadsheet, and keeps every pattern quick."""

_BULLET = r"[-*+>–—]\s+|[•◦▪▫■□●○‣\u2043·☐☑✓✔➢►→\uf0b7\uf0a7]\s*|[-*–—](?=[^\W\d_])|\[[ x]?\]\s+"
_NUMBER = r"#?\d{1,6}(?:[.):]+\s+|[.)](?=[^\W\d_])|\s+[-–—]\s+)|#\d+\s+|[(\[]\d+[)\]]\s*|\(?[a-z]\)\s+"
_MARKER = re.compile(rf"\s*(?:{_BULLET}|{_NUMBER})+", re.IGNORECASE)
_QUOTED = re.compile(r"""\*\*(.*)\*\*|["“”„«]([^"“”„«»]*)["“”»]|['‘’`](.*)['’`]""")
_SOUNDS_LIKE = re.compile(r"(.+?) (?:\(sounds like:? (.+)\)|=(?: (.+))?)")
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u02bc\u00b4\u2010\u2011\u2013", "''''---")


class LineError(Exception):
    """The message goes on from "Line 3 of the file"."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def too_many(line: int) -> LineError:
    return LineError(line, f"is past the limit of {MOST_WORDS:,} words: use a shorter list")


def _too_long(text: str, line: int) -> LineError:
    return LineError(
        line,
        f'has a word of more than {MOST_LETTERS} letters ("{text[:20]}..."): '
        "shorten it, or put commas between words",
    )


@dataclass(frozen=True)
class Card:
    word: str
    sounds_like: str
    line: int


def _unquoted(text: str) -> str:
    text = text.strip()
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[quoted.lastindex or 0].strip()
    return text


def unmarked(text: str) -> str:
    """Spaces take the place of a bullet or number, so that a grid's columns stay where they were."""
    marker = _MARKER.match(text[:LONGEST_CELL])
    return " " * marker.end() + text[marker.end() :] if marker else text


def tidy(cell: str, line: int) -> str:
    """A cell as a card is written: in lower case, without bullet, number, quotes or full stop."""
    cell = cell.strip()
    if len(cell) > LONGEST_CELL:
        raise _too_long(cell, line)
    if cell.isascii() and cell.isalnum():
        return cell.lower()
    text = _unquoted(unmarked(_unquoted(cell)))
    text = " ".join(unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY)).lower().split())
    if text.count(".") == 1:
        text = text.removesuffix(".").rstrip()
    is_rule = not any(letter.isalnum() or unicodedata.category(letter) == "So" for letter in text)
    return "" if is_rule else text


def read_card(cell: str, line: int) -> Card:
    word, sound = cell, ""
    if given := _SOUNDS_LIKE.fullmatch(cell):
        word, sound = tidy(given[1], line), tidy(given[2] or given[3] or "", line)
        if not word or not sound:
            raise LineError(line, 'has half of a "sounds like": write it as Siobhan = shove on')
    if not (word + sound).isprintable():
        raise LineError(line, "has a character that can't be shown: type that line again")
    for text in (word, sound):
        # Spaces and marks aren't letters, but a card can't have any number of them either.
        if len(text) > MOST_LETTERS and (
            sum(map(str.isalnum, text)) > MOST_LETTERS or len(text) > 2 * MOST_LETTERS
        ):
            raise _too_long(text, line)
    return Card(word, sound, line)
