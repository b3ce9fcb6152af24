"""Puts a reading's words back on the tape, where pauses, levels and voices show which belong together."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from voicecodenames.hearing import pitch
from voicecodenames.hearing.clips import Clip
from voicecodenames.hearing.readings import Reading
from voicecodenames.hearing.stretches import OTHER_VOICE
from voicecodenames.hearing.tape import Tape, frames

_COMMA = frames(0.08)
_CONSONANT = frames(0.14)  # which is quiet too
_FULL_STOP = frames(0.3)
_LONGEST_BREATH = frames(0.6)
_OTHER_PITCH = 4.0  # semitones
_SHORTEST_REMARK = 3  # words; fewer may be "what if", or a stressed "don't"


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    level: float


def timed(reading: Reading, clip: Clip, tape: Tape) -> list[Word]:
    spans = ((clip.frame_at(start), clip.frame_at(end)) for start, end in reading.times)
    # A level is that of the last three frames, so a word's first ones show the word before.
    return [
        Word(text, start, end, tape.loudest(min(start + 3, end - 1), end))
        for text, (start, end) in zip(reading.words, spans, strict=True)
    ]


def written(words: Sequence[Word], score: float, faint: float) -> Reading:
    """With a comma for each pause. Words under the level `faint` may be someone else's."""
    pauses = [after.start - word.end >= _COMMA for word, after in itertools.pairwise(words)]
    texts = tuple(word.text + "," * bool(pause) for word, pause in itertools.zip_longest(words, pauses))
    near = [at for at, word in enumerate(words) if word.level >= faint]
    return Reading(texts, score, near=(near[0], near[-1] + 1) if near else (0, 0))


def faint_level(tape: Tape, start: int, end: int) -> float:
    """The level that others reach around some speech. Its own words are seldom so far under its peak."""
    others = max(
        tape.loudest(start - frames(2), start - frames(0.2)), tape.loudest(end + frames(0.2), tape.now)
    )
    return min(others + 4, tape.loudest(start, end) - OTHER_VOICE + 1)


def sentences(words: Sequence[Word], tape: Tape, openers: Collection[Word] = ()) -> list[list[Word]]:
    """Parted at long pauses, and where the voice changes. Before `openers`, that needs no pause at all."""
    parts = [list(words[:1])] if words else []
    for word, after in itertools.pairwise(words):
        gap = _pause(word, after, tape)
        may_end = len(parts[-1]) >= _SHORTEST_REMARK if after in openers else gap >= _COMMA
        if gap >= _FULL_STOP or (may_end and pitch.change(tape, word.end, after.start) > _OTHER_PITCH):
            parts.append([])
        parts[-1].append(after)
    return parts


def _pause(word: Word, after: Word, tape: Tape) -> int:
    """Vosk stretches a word over its echo, so the sound may show a pause where the times show none."""
    start = max(word.start, word.end - _FULL_STOP)
    levels = tape.levels(start, min(after.end, after.start + _COMMA))
    quiet = int(np.sum(levels < min(word.level, after.level) - OTHER_VOICE))
    return max(after.start - word.end, quiet - _CONSONANT if quiet >= _CONSONANT + _COMMA else 0)


def in_one_breath(word: Word, after: Word, tape: Tape) -> bool:
    close = after.start - word.end < _LONGEST_BREATH
    return close and not pitch.change(tape, word.end, after.start) > _OTHER_PITCH
