"""A reading's words on the ear's own clock, where pauses and levels show which belong together."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from voicecodenames.hearing.clips import Clip
from voicecodenames.hearing.history import History, frames
from voicecodenames.hearing.recognizer import Reading
from voicecodenames.language.folder import Words

PUNCTUATION = ",.!?"

_COMMA, _SENTENCE, _FULL_STOP = frames(0.08), frames(0.28), frames(0.45)
_CONSONANT = frames(0.14)  # which is quiet too
_DYING = 4.0  # decibels
_QUIET = 8.0  # decibels under the words on both sides


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    level: float


def timed(reading: Reading, clip: Clip, history: History) -> list[Word]:
    spans = [(clip.frame_at(start), clip.frame_at(end)) for start, end in reading.times]
    # A level is that of the last three frames, so a word's first ones show the word before.
    words = [
        Word(text, start, end, history.loudest(min(start + 3, end - 1), end))
        for text, (start, end) in zip(reading.words, spans, strict=True)
    ]
    return [_less_its_echo(word, after, history) for word, after in itertools.pairwise(words)] + words[-1:]


def _less_its_echo(word: Word, after: Word, history: History) -> Word:
    """A recognizer stretches a word over its echo, so the sound may show a pause that the times don't."""
    levels = history.levels(max(word.start, word.end - _SENTENCE), min(after.end, after.start + _COMMA))
    pause = int(np.sum(levels < min(word.level, after.level) - _QUIET)) - _CONSONANT
    end = max(word.start + 1, min(word.end, after.start - pause)) if pause >= _COMMA else word.end
    return Word(word.text, word.start, end, word.level)


def may_end_in_echo(words: Sequence[Word], history: History) -> bool:
    """Whether the last word only dies away from the one before, as a room does and a voice doesn't."""
    if len(words) < 3 or words[-1].level > words[-2].level - _DYING:
        return False
    levels = history.levels(words[-1].start, words[-1].end)
    return bool(np.all(levels - np.minimum.accumulate(levels) < _DYING))


def covering(words: list[Word], start: int, end: int) -> list[Word]:
    """Stretched to the ends of their utterance, since a recognizer may drop a word that it can't make out."""
    words = [replace(words[0], start=min(start, words[0].start)), *words[1:]]
    last = words[-1]  # if it began in time, all that it has beyond the end is its echo
    return [*words[:-1], replace(last, end=end if last.start < end - _CONSONANT else max(end, last.end))]


def written(words: Sequence[Word]) -> Words:
    """With punctuation for the pauses, where the recognizer gave none."""
    pauses = [after.start - word.end for word, after in itertools.pairwise(words)]
    marks = ("." if pause >= _FULL_STOP else "," * (pause >= _COMMA) for pause in (*pauses, _FULL_STOP))
    return tuple(
        word.text if word.text[-1] in PUNCTUATION else word.text + mark
        for word, mark in zip(words, marks, strict=False)
    )


def sentences(words: Sequence[Word]) -> list[list[Word]]:
    parts = [list(words[:1])] if words else []
    for word, after in itertools.pairwise(words):
        if after.start - word.end >= _SENTENCE:
            parts.append([])
        parts[-1].append(after)
    return parts


def near(words: Sequence[Word], faint: float) -> list[Word]:
    """Without the faint words at either end, which may be someone else's."""
    loud = [at for at, word in enumerate(words) if word.level >= faint]
    return list(words[loud[0] : loud[-1] + 1]) if loud else []


def bare(words: Words) -> Words:
    return tuple(word.rstrip(PUNCTUATION) for word in words)
