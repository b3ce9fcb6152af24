"""What every recognizer gives: the ways to read a clip, each with its score."""

from dataclasses import dataclass

from voicecodenames.language.folder import Words


@dataclass(frozen=True)
class Reading:
    words: Words
    """In lower case. A word may end in its punctuation."""
    score: float
    """A log likelihood, comparable with the same recognizer's other readings of the clip."""
    times: tuple[tuple[float, float], ...] = ()
    """Of each word, in seconds into the clip."""
    near: tuple[int, int] | None = None
    """The words outside this range are so faint that they may be someone else's."""
