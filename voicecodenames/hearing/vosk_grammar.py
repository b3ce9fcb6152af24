"""The sentences that make Vosk's language model.

Vosk doesn't hold to the sentences. It counts their pairs of words, and falls back on single words for any
other order. So a sentence weighs as much as it is repeated, and lone common words stand for any talk.
"""

import math
import string
from collections.abc import Callable, Sequence
from enum import Enum

from voicecodenames.hearing import talk
from voicecodenames.hearing.clue_words import linked
from voicecodenames.hearing.grammar import FREE_SLOTS, Grammar, Match, OverNarration
from voicecodenames.hearing.spoken import Words
from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Stage

# A word that nobody says stands in a free slot: the words around it are counted, and the slot falls back.
_STAND_IN = "telecommunications"
_ACT_WEIGHTS = {
    **{Act.YES: 300, Act.NO: 300, Act.PASS: 60, Act.ROW: 50, Act.MEND_ROW: 50},
    **{Act.SEAT_COMPUTER: 6, Act.SEAT_PERSON: 6},  # each has a dozen sentences
}
_NUMBER_WEIGHTS: dict[object, float] = {1: 1, 2: 2, 3: 1.5}


class Vocabulary(Enum):
    """How many common words go with the phrases."""

    NONE = 0
    LETTERS = 300
    SMALL = 1200
    LARGE = 24000


def _weight(match: Match, said: Words) -> float:
    """How often a sentence is said, against 4,000 words of talk."""
    if match.out_of_turn or "column" in said:
        return 3 if "column" not in said else 0.5
    if match.command.act is Act.CLUE:
        form = (100 if match.bare else 30) * (0.3 if "for" in said else 1)
        return form * _NUMBER_WEIGHTS.get(match.command.number, 0.6)
    return _ACT_WEIGHTS.get(match.command.act, 20)


def sentences(
    grammar: Grammar,
    vocabulary: Vocabulary,
    common: Sequence[tuple[str, float]],
    knows: Callable[[Words], bool],
) -> list[str]:
    if isinstance(grammar, OverNarration):
        line = " ".join(word for word in grammar.line if knows((word,)))
        objections = [f"{word} {word}" for word in sorted(grammar.objections)]
        return [line] * 100 + objections * 20
    # Frequencies are flattened to their square root, since clues are rarer words than talk is made of.
    rare, share = (3.6, 2500) if vocabulary is Vocabulary.LARGE else (4.7, 4000)
    counts = {word: 10 ** (0.5 * max(0, min(zipf, 6.5) - rare)) for word, zipf in common[: vocabulary.value]}
    scale = sum(counts.values()) / share
    # Each word of a phrase grows likelier anywhere, so "red" or "team" would crowd out a clue's word.
    clues_only = vocabulary is Vocabulary.LARGE and grammar.listening.stage is not Stage.DICTATION
    if clues_only:
        for word, odds in linked(grammar.listening.board).items():
            if word in counts or knows((word,)):
                counts[word] = counts.get(word, 0.5) * math.exp(0.7 * odds)
    listed = [word for word, count in counts.items() for _ in range(round(count))]
    listed += [pair for pair in talk.NEAR_MISSES if "clue" in pair or not clues_only] * round(12 * scale)
    listed += sorted(talk.HESITATIONS | talk.OPENERS | talk.CLOSERS) * round(10 * scale + 1)
    for match, ways in grammar.sentences:
        if clues_only and match.command.act is not Act.CLUE:
            continue
        weight = _weight(match, ways[0]) * (0.3 if clues_only and not match.bare else 1) if ways else 0
        filled = (tuple(_STAND_IN if word in FREE_SLOTS else word for word in way) for way in ways)
        if said := next(filter(knows, filled), None):
            listed += [" ".join(said)] * max(1, round(weight * (scale or 0.3)))
    if vocabulary is Vocabulary.LETTERS:
        listed += [f"spelled {a} {b} {a}" for a in string.ascii_lowercase for b in string.ascii_lowercase]
    return listed
