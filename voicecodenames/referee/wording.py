"""What the referee needs of a language. It deals in commands and lines, and never in sentences."""

import re
from collections.abc import Collection
from typing import Protocol

from voicecodenames.game.law import Lexicon
from voicecodenames.referee.commands import Act, Heard
from voicecodenames.referee.listening import Listening


class Line:
    """Something to say: a key in a language's lines.toml, and the values for its slots."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values
        self.wording: tuple[str, ...] = ()
        """The tables that overrule the plain lines, in the game that it is said in."""


class Refused(Exception):
    """The referee's own refusal, of a command that the rules have nothing against."""

    def __init__(self, reason: str, /, **values: object) -> None:
        super().__init__(reason)
        self.line = Line(f"refused.{reason}", **values)


class SpokenLexicon(Lexicon, Protocol):
    def homophones(self, word: str) -> tuple[str, ...]: ...


class Language(Protocol):
    @property
    def lexicon(self) -> SpokenLexicon: ...

    @property
    def lacks(self) -> Collection[Act]:
        """What can't be done in it."""

    def understand(self, text: str, listening: Listening, *, typed: bool = False) -> Heard | None: ...

    def sentences(self, line: Line, turn: int = 0) -> list[str]:
        """A line's variants take turns."""

    def every_sentence(self, line: Line) -> list[str]:
        """Those of all its variants."""


# Emoji and Persian are spelt with these, though Python calls them unprintable.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    kept = (letter if letter.isprintable() or _JOINERS.match(letter) else " " for letter in text)
    return " ".join("".join(kept).split())
