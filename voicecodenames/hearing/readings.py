"""What every recognizer gives: the ways to read a clip, each with its score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from voicecodenames.audio.samples import Samples
from voicecodenames.hearing.grammar import Grammar
from voicecodenames.hearing.spoken import Words

MOST_READINGS = 40


@dataclass(frozen=True)
class Clip:
    """An utterance with a little of the room on each side, at a standard loudness."""

    samples: Samples
    cleaned: Samples
    """The same with the room's steady noise turned down."""
    speech: tuple[tuple[float, float], ...]
    """The seconds into the samples at which near speech starts and ends."""
    amid_talk: bool = False
    """Someone at the table was talking a moment before."""

    @property
    def spoken(self) -> float:
        return sum(end - start for start, end in self.speech)


@dataclass(frozen=True)
class Reading:
    words: Words
    score: float
    """A log likelihood, comparable with the same recognizer's other readings of the clip."""
    times: tuple[tuple[float, float], ...] = ()
    forced: bool = False
    """From a search that allowed only the phrases' words. Its score compares only with others like it."""


class Recognizer(Protocol):
    name: str
    spells_freely: bool
    depth: float
    """How far under the best reading it still looks, in nats."""

    def prepare(self, grammar: Grammar) -> None:
        """Does now what would otherwise delay the first `read`."""

    def read(self, clip: Clip, grammar: Grammar, hints: Sequence[str] = ()) -> list[Reading]:
        """Best first. `hints` are words worth trying in a free slot."""

    def knows(self, words: Words) -> bool: ...
