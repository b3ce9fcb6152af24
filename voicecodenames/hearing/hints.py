"""What is likely to be said at one moment of the game, for steering a recognizer."""

import itertools
import math
import re
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property

from voicecodenames.hearing.recognizer import Reading
from voicecodenames.hearing.transcript import bare
from voicecodenames.language.folder import Words
from voicecodenames.language.vocabulary import CARD, GUEST, NUMBER, WORD, Vocabulary, plain
from voicecodenames.referee.listening import Listening, Stage

_NUMBER_WEIGHTS: dict[object, float] = {1: 1, 2: 2, 3: 1.5}
_LOOK_ALIKES = 12  # for each card
_HEARD = 8  # readings of each cheaper look


class Due(Enum):
    GUESS = "guess"
    CLUE = "clue"
    CALL = "call"
    """Anything at all, said to the referee."""
    LETTERS = "letters"
    CARDS = "cards"
    """A board is dictated."""

    @staticmethod
    def at(listening: Listening) -> "Due":
        return Due.CLUE if listening.stage is Stage.CLUE else Due.GUESS


@dataclass(frozen=True)
class _Mix:
    """The weights of a moment's phrases."""

    common_words: int
    talk: float
    """Of all those words together."""
    moves: float
    lone_numbers: float = 0
    """A clue's word may be any, so only this says that a number follows it. It is often said softly."""


_MIXES = {
    (Due.GUESS, False): _Mix(1200, 20000, 4000),
    (Due.GUESS, True): _Mix(300, 4000, 9000),
    (Due.CLUE, False): _Mix(1200, 20000, 4000, 12000),
    (Due.CLUE, True): _Mix(24000, 70000, 30000, 60000),
    (Due.CALL, True): _Mix(3000, 20000, 2000),
    (Due.LETTERS, True): _Mix(50, 500, 0),
    (Due.CARDS, True): _Mix(300, 4500, 0),
}


@dataclass(frozen=True)
class Moment:
    """A `recognizer.Expected`. It leaves out all that makes no difference to a recognizer."""

    vocabulary: Vocabulary
    cards: Listening
    due: Due
    close: bool
    answer: bool = False

    @property
    def foreseen(self) -> bool:
        return self.due is Due.GUESS

    @cached_property
    def prompt(self) -> str:
        usual, board = self.vocabulary.usual, self.cards.board
        if self.due is Due.CARDS:
            return str(usual["prompt"]["rows"])
        words = itertools.cycle([word for word in usual["prompt"]["samples"] if word not in board] or [""])
        numbers = itertools.cycle(self.vocabulary.number_words((1, 2, 3)))
        names = ", ".join(" ".join(ways[0]) for ways in self._ways.values() if ways)
        lines = [] if self.due is Due.CLUE else [usual["prompt"]["board"].format(cards=names)]
        if self.due is Due.CALL and self.cards.guests:
            lines.append(usual["prompt"]["guests"].format(guests=", ".join(self.cards.guests)))
        for line in (*self._talk, *self._moves, *self._answers):
            word = next(words)
            lines.append(line.format(card=word, word=word, number=next(numbers)))
        return " ".join(line[0].upper() + line[1:] for line in lines)

    @property
    def language(self) -> Mapping[str, float]:
        return self.vocabulary.every_word

    def phrases(self) -> Mapping[str, float]:
        vocabulary, mix, fillings = self.vocabulary, _MIXES[self.due, self.close], self._fillings()
        words = dict(vocabulary.common(mix.common_words))
        if self.due is Due.CLUE and self.close:
            rarest = min(words.values())
            for word, odds in vocabulary.linked(self.cards.board).items():
                words[word] = words.get(word, rarest / 2) * math.exp(0.7 * odds)
        weights = _scaled(words, mix.talk)
        weights.update(_scaled(fillings[NUMBER], mix.lone_numbers))
        for lines, weight in (self._moves, 1), (self._talk, 1 / 8), (self._answers, 4):
            for line in lines:
                weights.update(_filled(" ".join(plain(line)), fillings, mix.moves * weight / len(lines)))
        ends = {
            CARD: [] if self.due is Due.CLUE else [card for card, it in fillings[CARD].items() if it == 1],
            NUMBER: [] if self.due is Due.GUESS else list(fillings[NUMBER]),
            GUEST: [
                " ".join(ways[0]) for ways in vocabulary.phrases.guests(self.cards).ways.values() if ways
            ],
        }
        for pair, weight in vocabulary.pairs(
            self.due in (Due.CALL, Due.LETTERS), not self.cards.board
        ).items():
            filled = list(itertools.product(*(ends.get(word, [word]) for word in pair)))
            if len(filled) <= max(
                len(fillings[CARD]) + len(fillings[NUMBER]), len(ends[GUEST])
            ):  # not two slots in a row
                weights.update({" ".join(each): math.ceil(weight / len(filled)) for each in filled})
        weights.update({word: 10 for slot in fillings.values() for word in slot})
        weights.update({" ".join(way): 1 for way in vocabulary.closed_slots(self.cards)})
        if self.due is Due.LETTERS:
            weights.update({f"{a} {b}": 40 for a in string.ascii_lowercase for b in string.ascii_lowercase})
        if self.due is Due.CARDS:
            weights.update({**dict.fromkeys(string.ascii_lowercase, 8), **vocabulary.dictated()})
        return weights

    def follows(self, heard: Sequence[Reading]) -> Callable[[str], frozenset[str]]:
        """Along the usual wordings and those that were heard, with any card or number in them."""
        ways = [way for ways in self._ways.values() for way in ways]
        numbers = self.vocabulary.phrases.words.numbers
        fillings = {
            CARD: {way[0] for way in ways} | set(self._look_alikes_of(heard)),
            NUMBER: {*numbers, *map(str, numbers.values())},
            WORD: set(self._clue_words(heard)),
        }
        if self.due is Due.LETTERS:
            fillings[CARD] = set(string.ascii_lowercase)
        if self.due is Due.CARDS and not heard:
            fillings[WORD] = set(self.vocabulary.rarities)
        slots = {word: slot for slot in (WORD, NUMBER, CARD) for word in fillings[slot]}
        after: dict[str, set[str]] = defaultdict(set)
        usual = map(plain, (*self._talk, *self._moves, *self._answers))
        most = len(heard) if self.due is Due.CARDS else _HEARD
        for sentence in (*usual, *(bare(reading.words) for reading in heard[:most])):
            for first, second in itertools.pairwise(("", *(slots.get(word, word) for word in sentence))):
                after[first] |= fillings.get(second, {second})
        for first in ("", NUMBER, WORD) if self.due is Due.CARDS else ():
            after[first] |= fillings[WORD]
        for first, second in (pair for way in ways for pair in itertools.pairwise(way)):
            after[first].add(second)

        @cache
        def following(word: str) -> frozenset[str]:
            cards = fillings[CARD] if word in self.vocabulary.before_a_card else ()
            known = slots.get(word, word) if after[word] or word in slots else WORD
            return frozenset(after[known]).union(after[word], cards)

        return following

    @cached_property
    def _ways(self) -> dict[str, list[Words]]:
        return self.vocabulary.phrases.names(self.cards).ways

    @property
    def _moves(self) -> list[str]:
        usual = self.vocabulary.usual
        sides = usual["sides"] if self.cards.sudden_death and self.due is Due.GUESS else ()
        return [*sides, *usual.get(self.due.value, ())]

    @property
    def _talk(self) -> list[str]:
        return [*self.vocabulary.usual["always"], *self.vocabulary.usual["talk"].get(self.due.value, ())]

    @property
    def _answers(self) -> list[str]:
        numbers = [f"{NUMBER}."] if self.due is Due.CLUE else []
        return [*numbers, *self.vocabulary.usual["answer"]] if self.answer else []

    def _fillings(self) -> dict[str, dict[str, float]]:
        cards: dict[str, float] = {}
        for card, ways in self._ways.items():
            # A picture has many names. A word's other spellings all sound the same.
            cards |= {
                " ".join(way): 1 / (1 + (at > 0))
                for at, way in enumerate(ways[: None if card.isdigit() else 2])
            }
        if self.due is Due.GUESS and self.close:
            alike = self.vocabulary.look_alikes(self.cards).values()
            cards |= {word: 0.2 for words in alike for word in words[:_LOOK_ALIKES]}
        numbers = self.vocabulary.phrases.words.numbers
        weights = {word: _NUMBER_WEIGHTS.get(value, 0.6) for word, value in numbers.items() if word.isalpha()}
        return {CARD: cards, NUMBER: weights}

    def _look_alikes_of(self, heard: Sequence[Reading]) -> list[str]:
        """Those of the likeliest card, so that a word which isn't on the board can be told from it."""
        cards = (self.vocabulary.card_in(reading.words, self.cards) for reading in heard)
        card = next(filter(None, cards), "") if self.due is Due.GUESS else ""
        return self.vocabulary.look_alikes(self.cards).get(card, [])[:10]

    def _clue_words(self, heard: Sequence[Reading]) -> Iterable[str]:
        vocabulary, board, scores = self.vocabulary, self.cards.board, dict[str, float]()
        for reading in heard if self.due is Due.CLUE else ():
            for word in set(bare(reading.words)) - vocabulary.small_words:
                odds = sum(vocabulary.as_a_clue(word, board).values())
                scores.setdefault(
                    word, reading.score + 0.4 * (odds + vocabulary.fitting_the_board(word, board))
                )
        return sorted(scores, key=lambda word: -scores[word])[:10]


def _scaled(weights: Mapping[str, float], total: float) -> Counter[str]:
    scale = total / (sum(weights.values()) or 1)
    return Counter({phrase: weight * scale for phrase, weight in weights.items()})


def _filled(line: str, fillings: dict[str, dict[str, float]], weight: float) -> Counter[str]:
    """A free word parts a line in two."""
    weights = Counter[str]()
    for part in filter(None, map(str.strip, re.split(re.escape(WORD), line))):
        slot = next((slot for slot in fillings if slot in part), None)
        said = {part.replace(slot, way): it for way, it in fillings[slot].items()} if slot else {part: 1.0}
        weights.update(_scaled(said, weight if slot else weight / 4))
    return weights
