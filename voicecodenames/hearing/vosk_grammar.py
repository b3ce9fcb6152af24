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
    LANGUAGE,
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
from voicecodenames.language import folder
from voicecodenames.language.automaton import is_slot
from voicecodenames.words.lexicon import english

_NUMBER_WEIGHTS: dict[object, float] = {1: 1, 2: 2, 3: 1.5}
_SAID = 3  # the weight of a pair of words, for each time that it was said
_LOOK_ALIKES = 12  # for each card
_SECONDS_PER_DECODER = 600  # its graph grows with all that it has heard
_KEPT_DECODERS = 11


class Vocabulary(Enum):
    """The number of common words, their weight, that of the usual moves, and the number of readings."""

    TALK = 1200, 20000, 4000, 12
    """For spotting."""
    CARDS = 300, 4000, 9000, 30
    """For telling the cards apart, and from the words that sound like them."""
    CLUES = 24000, 70000, 30000, 40
    LETTERS = 300, 4000, 1000, 10
    NUMBERS = 0, 0, 0, 6
    """Nothing else, for which number a sound is most like."""
    ANSWERS = 0, 0, 100, 6
    """Likewise for yes and no."""


_LONE_NUMBERS = {Vocabulary.TALK: 12000, Vocabulary.CLUES: 60000}
"""A clue's word may be any, so only this weight says that a number follows it. It is often said softly."""


@cache
def _commonness(count: int) -> dict[str, float]:
    """Flattened to its square root, since clues and cards are rarer words than talk is made of."""
    words, zipf = common_words()[:count], cache(english().commonness)
    # It is near enough the same for twenty in a row, and slow to look up.
    ranked = (zipf(words[rank if rank < 200 else rank - rank % 20]) for rank in range(len(words)))
    return {word: 10 ** (0.5 * min(max(value, 3.6), 6.5)) for word, value in zip(words, ranked, strict=True)}


@cache
def _pairs() -> Counter[tuple[str, str]]:
    """Every pair of words in any phrase, and above all those that people say, in moves and in talk alike."""
    calls = phrases().words.calls
    weights = Counter({pair: 1 + (pair[0] in calls) for pair in word_pairs()})
    weights.update({pair: _SAID * count for pair, count in folder.pair_counts(LANGUAGE).items()})
    return weights


@cache
def _fixed_pairs() -> dict[str, int]:
    return {" ".join(pair): weight for pair, weight in _pairs().items() if not any(map(is_slot, pair))}


@cache
def _slot_pairs() -> dict[tuple[str, str], int]:
    return {pair: weight for pair, weight in _pairs().items() if sum(map(is_slot, pair)) == 1}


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
        if vocabulary is Vocabulary.NUMBERS:
            # With so little to go on, the commonest numbers should win.
            return self._repeated(_scaled({word: odds**3 for word, odds in fillings[NUMBER].items()}, 100))
        if vocabulary is Vocabulary.ANSWERS:
            return self._repeated(_scaled({plain(line)[0]: 1 for line in expected.answers}, moves_weight))
        words = dict(_commonness(size))
        if vocabulary is Vocabulary.CLUES:
            rarest = min(words.values())
            for word, odds in linked(expected.cards.board).items():
                words[word] = words.get(word, rarest / 2) * math.exp(0.7 * odds)
        weights = _scaled(words, talk_weight)
        for lines, weight in (
            (expected.moves, moves_weight),
            (expected.talk, moves_weight / 8),
            (expected.answers, 4 * moves_weight),
        ):
            for line in lines:
                weights.update(_filled(" ".join(plain(line)), fillings, weight / len(lines)))
        weights.update(self._templates(expected, fillings, vocabulary))
        return self._repeated(weights)

    def _repeated(self, weights: Counter[str]) -> list[str]:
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
        weights = Counter(_fixed_pairs())
        picking = not expected.clue and vocabulary is not Vocabulary.CLUES
        ends = {
            CARD: [card for card, weight in fillings[CARD].items() if weight == 1 and picking],
            NUMBER: list(fillings[NUMBER]) if expected.clue else [],
        }
        for (first, second), weight in _slot_pairs().items():
            for end in ends.get(second, ()):
                weights[f"{first} {end}"] += math.ceil(weight / len(ends[second]))
            for end in ends.get(first, ()):
                weights[f"{end} {second}"] += round(weight / len(ends[first]))
        weights.update(_scaled(fillings[NUMBER], _LONE_NUMBERS.get(vocabulary, 0) * expected.clue))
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
