"""The sentences that make Vosk's language models, and the decoders that are built on them.

Vosk doesn't hold to the sentences. It counts their pairs of words, and falls back on single words for any
other order. So a sentence weighs as much as it is repeated, and lone common words stand for any talk.
"""

import itertools
import math
import string
from collections import Counter
from enum import Enum
from functools import cache

from voicecodenames.audio.samples import Samples
from voicecodenames.hearing.clue_words import linked
from voicecodenames.hearing.expected import (
    CARD,
    NUMBER,
    WORD,
    Expected,
    common_words,
    phrases,
    plain,
    word_pairs,
)
from voicecodenames.hearing.readings import Reading
from voicecodenames.hearing.vosk_recognizer import Decoder, Vosk
from voicecodenames.language.automaton import is_slot
from voicecodenames.words.lexicon import english

_NUMBER_WEIGHTS: dict[object, float] = {1: 1, 2: 2, 3: 1.5}
_LOOK_ALIKES = 12  # for each card
_SECONDS_PER_DECODER = 600  # its graph grows with all that it has heard
_KEPT_DECODERS = 8


class Vocabulary(Enum):
    """The number of common words, their weight, that of the usual moves, and the number of readings."""

    TALK = 1200, 20000, 4000, 12
    """For spotting."""
    CARDS = 300, 4000, 9000, 30
    """For telling the cards apart, and from the words that sound like them."""
    CLUES = 24000, 70000, 30000, 40
    LETTERS = 300, 4000, 1000, 10


@cache
def _commonness(count: int) -> dict[str, float]:
    """Flattened to its square root, since clues and cards are rarer words than talk is made of."""
    words, zipf = common_words()[:count], cache(english().commonness)
    # It is near enough the same for twenty in a row, and slow to look up.
    ranked = (zipf(words[rank if rank < 200 else rank - rank % 20]) for rank in range(len(words)))
    return {word: 10 ** (0.5 * min(max(value, 3.6), 6.5)) for word, value in zip(words, ranked, strict=True)}


@cache
def _fixed_pairs() -> dict[str, int]:
    """The templates' pairs of words that are the same on every board."""
    common, calls = _commonness(300), phrases().words.calls
    return {
        f"{first} {second}": 1 + (second in common) + (first in calls)
        for first, second in word_pairs()
        if not (is_slot(first) or is_slot(second))
    }


class Decoders:
    def __init__(self, vosk: Vosk) -> None:
        self.vosk = vosk
        self._kept: dict[tuple[Expected, Vocabulary], Decoder] = {}

    def prepare(self, expected: Expected) -> None:
        """Does now what would otherwise delay the first `read`."""
        self._kept = {key: decoder for key, decoder in self._kept.items() if key[0].cards == expected.cards}
        self._decoder(expected, Vocabulary.TALK)
        if not expected.answer:  # a read-back can't wait
            self._decoder(expected, Vocabulary.CLUES if expected.clue else Vocabulary.CARDS)

    def read(self, samples: Samples, expected: Expected, vocabulary: Vocabulary) -> list[Reading]:
        return self._decoder(expected, vocabulary).read(samples)

    def _decoder(self, expected: Expected, vocabulary: Vocabulary) -> Decoder:
        decoder = self._kept.pop((expected, vocabulary), None)
        if decoder is None or decoder.seconds >= _SECONDS_PER_DECODER:
            decoder = self.vosk.decoder(self._sentences(expected, vocabulary), vocabulary.value[-1])
        self._kept[expected, vocabulary] = decoder
        if len(self._kept) > _KEPT_DECODERS:
            del self._kept[next(iter(self._kept))]
        return decoder

    def _sentences(self, expected: Expected, vocabulary: Vocabulary) -> list[str]:
        size, talk_weight, moves_weight, _ = vocabulary.value
        fillings = self._fillings(expected, vocabulary)
        words = dict(_commonness(size))
        if vocabulary is Vocabulary.CLUES:
            rarest = min(words.values())
            for word, odds in linked(expected.cards.board).items():
                words[word] = words.get(word, rarest / 2) * math.exp(0.7 * odds)
        weights = _scaled(words, talk_weight)
        for lines, weight in (
            (expected.moves, moves_weight),
            (expected.talk, moves_weight / 8),
            (expected.answers, moves_weight),
        ):
            for line in lines:
                weights.update(_filled(" ".join(plain(line)), fillings, weight / len(lines)))
        weights.update(self._templates(expected, fillings, vocabulary))
        unknown = self.vosk.unknown(" ".join(weights).split())
        known = (sentence for sentence in weights if unknown.isdisjoint(sentence.split()))
        return [*itertools.chain.from_iterable([sentence] * round(weights[sentence]) for sentence in known)]

    def _fillings(self, expected: Expected, vocabulary: Vocabulary) -> dict[str, dict[str, float]]:
        cards: dict[str, float] = {}
        for card, ways in expected.ways.items():
            known = [" ".join(way) for way in ways if self.vosk.knows(way)]
            # A picture has many names. A word's other spellings all sound the same.
            cards |= {
                way: 1 / (1 + bool(at)) for at, way in enumerate(known[: None if card.isdigit() else 1])
            }
        if vocabulary is Vocabulary.CARDS:
            cards |= {word: 0.2 for words in expected.look_alikes.values() for word in words[:_LOOK_ALIKES]}
        numbers = phrases().words.numbers
        return {
            CARD: cards,
            NUMBER: {
                word: _NUMBER_WEIGHTS.get(value, 0.6) for word, value in numbers.items() if word.isalpha()
            },
        }

    def _templates(
        self, expected: Expected, fillings: dict[str, dict[str, float]], vocabulary: Vocabulary
    ) -> Counter[str]:
        """Every pair of words in any phrase."""
        weights = Counter(_fixed_pairs())
        picking = not expected.clue and vocabulary is not Vocabulary.CLUES
        ends = {
            CARD: [card for card, weight in fillings[CARD].items() if weight == 1 and picking],
            NUMBER: list(fillings[NUMBER]) if expected.clue else [],
        }
        for first, second in word_pairs():
            if second in ends and not is_slot(first):
                for end in ends[second]:
                    weights[f"{first} {end}"] = 1 + (first in phrases().words.calls)
        if vocabulary is not Vocabulary.CLUES:
            ways = itertools.chain.from_iterable(phrases().graph(expected.cards).fillings.values())
            weights.update({" ".join(way): 1 for way in ways})
            weights.update({word: 10 for slot in fillings.values() for word in slot})
        if vocabulary is Vocabulary.LETTERS:
            weights.update({f"{a} {b}": 10 for a in string.ascii_lowercase for b in string.ascii_lowercase})
        return weights


def _scaled(weights: dict[str, float], total: float) -> Counter[str]:
    scale = total / (sum(weights.values()) or 1)
    return Counter({sentence: weight * scale for sentence, weight in weights.items()})


def _filled(line: str, fillings: dict[str, dict[str, float]], weight: float) -> Counter[str]:
    """A free word parts a line in two, and the decoder falls back on any word between them."""
    weights = Counter[str]()
    for part in filter(None, map(str.strip, line.split(WORD))):
        slot = next((slot for slot in fillings if slot in part), None)
        said = (
            {part.replace(slot, way): share for way, share in fillings[slot].items()} if slot else {part: 1.0}
        )
        weights.update(_scaled(said, weight if slot else weight / 4))
    return weights
