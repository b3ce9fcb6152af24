"""The contract that a recognizer fills: a sound and hints go in, and scored readings come out."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from voicecodenames.audio.samples import Samples
from voicecodenames.language.folder import Words


@dataclass(frozen=True)
class Reading:
    words: Words
    """In lower case. A word may end in its punctuation."""
    score: float
    """A log likelihood, in nats. Only its distance from the same recognizer's other readings counts."""
    times: tuple[tuple[float, float], ...] = ()
    """Of each word, in seconds into the sound. They may be rough."""


class Sound(Protocol):
    @property
    def samples(self) -> Samples:
        """At 16 kHz and a standard loudness."""

    @property
    def cleaned(self) -> Samples:
        """The same, with the room's steady noise turned down."""

    @property
    def speech(self) -> tuple[float, float]:
        """The seconds at which the speech in it begins and ends."""


class Expected(Protocol):
    """What is likely to be said. Equal ones hash alike, so a recognizer can keep what it builds from one."""

    @property
    def close(self) -> bool:
        """It is for a close reading of a likely command. Otherwise it is for skimming all that is said."""

    @property
    def foreseen(self) -> bool:
        """The words that matter are known beforehand, as a guess's are and a clue's are not."""

    @property
    def prompt(self) -> str:
        """The board and the usual wordings, as running text."""

    @property
    def language(self) -> Mapping[str, float]:
        """Its words, each with its commonness on the Zipf scale, for a recognizer that hears several."""

    def phrases(self) -> Mapping[str, float]:
        """Runs of words, each with its weight. Single common words stand for talk."""

    def follows(self, heard: Sequence[Reading]) -> Callable[[str], frozenset[str]]:
        """The likely words after a word, or first (""), given what others have heard."""


@dataclass(frozen=True)
class Hints:
    expected: Expected
    heard: Callable[[], Sequence[Reading]] = tuple
    """Cheaper recognizers' readings of the same sound. It waits for them, so call it as late as can be."""


class Recognizer(Protocol):
    """Its folder's `load(model_folder)` gives one. It is used from one thread at a time, but for `knows`."""

    def knows(self, words: Words) -> bool:
        """Whether it could ever give these words."""

    def prepare(self, expected: Expected) -> None:
        """Does now what would delay the first reading."""

    def read(self, sound: Sound, hints: Hints) -> list[Reading]:
        """Best first."""


def spread(words: Words, speech: tuple[float, float]) -> tuple[tuple[float, float], ...]:
    """Rough times, by the words' lengths, for a recognizer that has none of its own."""
    start, end = speech
    marks = [0]
    for word in words:
        marks.append(marks[-1] + len(word) + 1)
    times = [start + (end - start) * mark / max(marks[-1], 1) for mark in marks]
    return tuple(itertools.pairwise(times))
