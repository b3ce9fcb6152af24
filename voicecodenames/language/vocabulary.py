"""The words that a table uses, and how likely each is. The ear makes its hints from this."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any

from voicecodenames.language.automaton import is_slot
from voicecodenames.language.folder import Words
from voicecodenames.language.phrases import Phrases
from voicecodenames.language.sentence import Meaning
from voicecodenames.language.slots import CARD_SLOTS, GUEST_SLOTS, NUMBER_SLOTS
from voicecodenames.language.topics import examples
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.words import lists
from voicecodenames.words.links import links
from voicecodenames.words.sounds import LookAlikes

CARD, NUMBER, WORD, GUEST = "{card}", "{number}", "{word}", "{guest}"

_SAID = 3  # the weight of a pair of words, for each time that it was said
_PLAIN_LINK, _NATS_PER_STRENGTH = 7.0, 0.35
_LISTED, _RAREST_EXPECTED = 1.0, 4.5
"""Rarities, on the scale of the table of nouns: 0 for the likeliest cards."""
_ANY_MOMENT = Listening(
    Stage.CLUE, (), asking=True, objectable=True, may_cover=True, mendable=True, needs_number=True
)


def plain(text: str) -> Words:
    return tuple(re.findall(r"[\w'{}]+", text.lower()))


class Vocabulary:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases = phrases
        self.usual: dict[str, Any] = phrases.folder.read("usual")
        self._lexicon = phrases.spelling.lexicon
        self.small_words = phrases.words.grammar | phrases.words.talking | set(phrases.words.numbers)
        self.pairs, self._template_pairs = cache(self._pairs), cache(self._pairs_in_templates)
        self.look_alikes = lru_cache(maxsize=2)(self._look_alikes)
        self.linked = lru_cache(maxsize=3)(self._linked)
        self.meaning = lru_cache(maxsize=1024)(self._meaning)
        self._by_itself = lru_cache(maxsize=2000)(self._by_its_form)

    def number_words(self, values: Collection[int]) -> list[str]:
        return [
            word for word, value in self.phrases.words.numbers.items() if value in values and word.isalpha()
        ]

    @cached_property
    def before_a_card(self) -> frozenset[str]:
        return frozenset(
            first for first, second in self._template_pairs(_ANY_MOMENT, False) if second == CARD
        )

    def leads_on(self, words: Words, listening: Listening) -> bool:
        """Whether they end as a move begins, so that the rest may follow a long pause."""
        said = [word.rstrip(",.!?") for word in words]
        said = [word for word in said if word not in self.phrases.words.hesitations]
        before = self._before_a_number if listening.stage is Stage.CLUE else self.before_a_card
        if not said or said[-1] not in before | self.phrases.words.calls:
            return False
        graph = self.phrases.graph(listening)
        return len(said) == 1 or any(graph.following(said[-size:]) for size in range(2, 7))

    def closed_slots(self, cards: Listening) -> Iterator[Words]:
        return itertools.chain.from_iterable(self.phrases.graph(cards).fillings.values())

    def card_in(self, words: Words, listening: Listening) -> str | None:
        """The last that is named, however the rest was heard."""
        named = self.phrases.cards_in(words, listening)
        return named[-1] if named else None

    def number_in(self, words: Words) -> int | str | None:
        """The one that the words end on, or all but end on."""
        said = [word.rstrip(",.!?") for word in words[-2:]]
        numbers = self._numbers
        return numbers.get(self.as_a_number(said[-1]), numbers.get(said[0])) if said else None

    def less_a_plural(self, words: Words, listening: Listening) -> Words:
        """With the last in the singular, if a hiss is all that tells them apart and no card is so named."""
        last = "".join(words[-1:]).replace("'", "")
        if not (last.endswith("s") and last[:-1] in self._lexicon.lemmas(last)):
            return words
        ways = itertools.chain(*self.phrases.names(listening).ways.values())
        return words if any(way[-1] == last for way in ways) else (*words[:-1], last[:-1])

    def as_a_number(self, word: str) -> str:
        """ "Two" for "too", and for what an echo makes of it."""
        return self._numbers_by_sound.get(word, word)

    def sound_the_same(self, one: str, other: str) -> bool:
        return self._lexicon.sound_the_same(one, other)

    def word_before_the_number(self, words: Words) -> str | None:
        said = [word.rstrip(",.!?") for word in words[:-1]] if self.number_in(words) is not None else []
        return next((word for word in reversed(said) if word not in self.small_words), None)

    def as_a_clue(self, clue: str, board: tuple[str, ...]) -> dict[str, float]:
        """Rough log odds, for familiar base forms."""
        return {
            "form": sum(self._by_itself(word) - 2 * (word in board) for word in clue.split()),
            "prompted": -2 * (clue in self.usual["prompt"]["samples"]),
        }

    def fitting_the_board(self, clue: str, board: tuple[str, ...]) -> float:
        """Log odds for a clue that goes with a card."""
        return sum(self.linked(board).get(word, 0) for word in clue.split())

    def fitting_the_clue(self, listening: Listening) -> dict[str, float]:
        """Log odds for the cards that go with the clue in play."""
        odds = {} if listening.clue_is_doubtful else self.linked((listening.clue.lower(),))
        return {card: odds[card] for card in listening.unturned if card in odds}

    def is_rude(self, clue: str) -> bool:
        return any(self.phrases.words.rude & {word, *self._lexicon.lemmas(word)} for word in plain(clue))

    @cached_property
    def rarities(self) -> dict[str, float]:
        """Of the words that may be on a card."""
        nouns = dict(self._lexicon.nouns())
        listed = {word for card in lists.load(lists.DEFAULT).words for word in card.split()}
        return nouns | {word: min(nouns.get(word, _LISTED), _LISTED) for word in listed}

    def commonness(self, word: str) -> float:
        return self._lexicon.commonness(word)

    def dictated(self) -> dict[str, float]:
        nouns = {word: _RAREST_EXPECTED - it for word, it in self.rarities.items() if it <= _RAREST_EXPECTED}
        return {word: math.exp(0.7 * odds) for word, odds in nouns.items()} | dict.fromkeys(
            self.usual["rows"], 300
        )

    def _meaning(self, words: Words, listening: Listening) -> Meaning | None:
        joint = self.usual["joints"].get(words[-2].rstrip(",.!?")) if len(words) > 2 else None
        if joint and listening.stage is Stage.CLUE and words[-1].rstrip(",.!?") in self._numbers:
            words = (*words[:-2], joint, words[-1])
        meaning = self.phrases.meaning(words, listening)
        wants_a_number = listening.stage is Stage.CLUE and not (meaning and meaning.is_whole)
        if (
            words
            and wants_a_number
            and (number := self.as_a_number(last := words[-1].rstrip(",.!?"))) != last
        ):
            return self.phrases.meaning((*words[:-1], words[-1].replace(last, number)), listening) or meaning
        return meaning

    @cached_property
    def _before_a_number(self) -> frozenset[str]:
        return frozenset(
            first for first, second in self._template_pairs(_ANY_MOMENT, False) if second == NUMBER
        )

    def common(self, count: int) -> dict[str, float]:
        """Flattened to the square root, since clues and cards are rarer words than talk is made of."""
        return {word: 10 ** (0.5 * min(max(zipf, 3.6), 6.5)) for word, zipf in self._by_commonness[:count]}

    def _pairs(self, calls: bool, dictation: bool) -> Counter[tuple[str, str]]:
        """Every pair of words in any phrase, and above all those that people say, in moves and talk alike."""
        if dictation:
            return Counter(self._template_pairs(Listening(Stage.DICTATION, (), asking=True), True))
        names, moment = self.phrases.words.calls, replace(_ANY_MOMENT, guests=(GUEST,) * calls)
        weights = Counter({pair: 1 + (pair[0] in names) for pair in self._template_pairs(moment, calls)})
        said = self.phrases.folder.pair_counts()
        weights.update({pair: _SAID * count for pair, count in said.items()})
        for text in examples(self.phrases.folder.read("topics")) if calls else ():
            weights.update(itertools.pairwise(text.split()))
        return weights

    def _pairs_in_templates(self, listening: Listening, calls: bool) -> list[tuple[str, str]]:
        slots = dict.fromkeys(CARD_SLOTS, CARD) | dict.fromkeys(NUMBER_SLOTS, NUMBER)
        slots |= dict.fromkeys((*GUEST_SLOTS, "{newcomer}"), GUEST)
        pairs = {(slots.get(a, a), slots.get(b, b)) for a, b in self.phrases.graph(listening).pairs(calls)}
        return sorted(
            pair for pair in pairs if all(it in (CARD, NUMBER, GUEST) or not is_slot(it) for it in pair)
        )

    def _look_alikes(self, cards: Listening) -> dict[str, list[str]]:
        """For each card, the common words that are one sound away from it and not on the board."""
        ways = self.phrases.names(cards).ways
        taken = {" ".join(way) for each in ways.values() for way in each}
        alike = {card: self._finder.of(" ".join(each[0])) for card, each in ways.items() if each}
        return {card: [word for word in words if word not in taken] for card, words in alike.items()}

    def _linked(self, board: tuple[str, ...]) -> dict[str, float]:
        """Log odds for the words that go with any of these. All count alike, so the key plays no part."""
        if not self.phrases.folder.about.computer:  # the links are its knowledge
            return {}
        graph = links()
        anchors = {graph.places[card]: 1.0 for card in board if card in graph.places}
        if not anchors:
            return {}
        odds = (graph.direct(anchors).clip(0, _PLAIN_LINK) * _NATS_PER_STRENGTH).tolist()
        return {word: odds[at] for word, at in graph.places.items() if odds[at] and word not in board}

    def _by_its_form(self, word: str) -> float:
        lexicon = self._lexicon
        odds = -1.3 * abs(lexicon.commonness(word) - 4.4)
        if word in self.phrases.words.grammar or word in self._numbers or "'" in word or len(word) < 3:
            odds -= 4
        if "word" not in lexicon.kinds(word) or set(lexicon.lemmas(word)) - {word}:
            odds -= 2
        return odds

    @cached_property
    def every_word(self) -> dict[str, float]:
        return dict(self._by_commonness)

    @cached_property
    def _by_commonness(self) -> list[tuple[str, float]]:
        return self._lexicon.common_words(24000)

    @cached_property
    def _finder(self) -> LookAlikes:
        return LookAlikes([word for word, _ in self._by_commonness[:14000]], self._lexicon)

    @cached_property
    def _numbers(self) -> dict[str, int | str]:
        numbers = self.phrases.words.numbers
        return {**{str(value): value for value in numbers.values()}, **numbers}

    @cached_property
    def _numbers_by_sound(self) -> dict[str, str]:
        numbers = self.phrases.words.numbers
        twins = {
            twin: word for word in numbers for twin in self._lexicon.homophones(word) if twin not in numbers
        }
        return twins | {sound: word for word, sound in self.usual["echoed"].items()}
