"""The words that are likely at one moment of the game, for steering a recognizer."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from voicecodenames.hearing.whisper_recognizer import Follows
from voicecodenames.language import folder
from voicecodenames.language.folder import Words
from voicecodenames.language.phrases import Phrases
from voicecodenames.language.slots import CARD_SLOTS, NUMBER_SLOTS
from voicecodenames.referee.commands import Act
from voicecodenames.referee.listening import Listening, Stage
from voicecodenames.words.lexicon import english
from voicecodenames.words.sounds import LookAlikes

LANGUAGE = "en"
CARD, NUMBER, WORD = "{card}", "{number}", "{word}"
_USUAL = folder.read(LANGUAGE, "usual")
ECHOED: dict[str, str] = _USUAL["echoed"]
SAMPLES: list[str] = _USUAL["prompt"]["samples"]
"""The words in Whisper's prompt, which it may write in place of those that were said."""


@cache
def phrases() -> Phrases:
    return Phrases(LANGUAGE)


@cache
def word_pairs() -> list[tuple[str, str]]:
    """Each word or slot with each that can follow it, at any moment of a game."""
    everything = Listening(
        Stage.CLUE, (), asking=True, objectable=True, may_cover=True, mendable=True, needs_number=True
    )
    slots = dict.fromkeys(CARD_SLOTS, CARD) | dict.fromkeys(NUMBER_SLOTS, NUMBER)
    pairs = phrases().graph(everything).symbol_pairs
    return sorted({(slots.get(first, first), slots.get(second, second)) for first, second in pairs})


@cache
def words_before(slot: str) -> frozenset[str]:
    return frozenset(first for first, second in word_pairs() if second == slot)


@cache
def common_words() -> list[str]:
    return english().common_words(24000)


def is_waiting(listening: Listening) -> bool:
    """Whether an answer or an objection is awaited."""
    after_a_clue = listening.about is not None and listening.about.act is Act.CLUE
    return listening.asking or listening.needs_number or (listening.objectable and not after_a_clue)


def plain(text: str) -> Words:
    return tuple(re.findall(r"[\w'{}]+", text.lower()))


@cache
def _look_alikes() -> Callable[[str], list[str]]:
    return lru_cache(maxsize=100)(LookAlikes(common_words()[:14000]).of)


@dataclass(frozen=True)
class Expected:
    """It leaves out all that makes no difference to a recognizer, so that a grammar can be used again."""

    cards: Listening
    clue: bool
    answer: bool
    number: bool
    sides: bool

    @staticmethod
    @lru_cache(maxsize=32)
    def at(now: Listening) -> "Expected":
        cards = Listening(
            Stage.GUESS, now.board, columns=now.columns, sounds_like=now.sounds_like, things=now.things
        )
        clue = now.stage is Stage.CLUE
        return _kept(
            Expected(cards, clue, now.asking or now.objectable, clue and now.needs_number, now.sudden_death)
        )

    @cached_property
    def ways(self) -> dict[str, list[Words]]:
        """To say each card, the likeliest first."""
        return phrases().names(self.cards).ways

    @cached_property
    def look_alikes(self) -> dict[str, list[str]]:
        """For each card, the common words that are one sound away from it and not on the board."""
        names = {" ".join(ways[0]): card for card, ways in self.ways.items() if ways}
        taken = {" ".join(way) for ways in self.ways.values() for way in ways}
        return {
            card: [word for word in _look_alikes()(name) if word not in taken] for name, card in names.items()
        }

    @property
    def moves(self) -> list[str]:
        return [*(_USUAL["sides"] if self.sides else ()), *_USUAL["clue" if self.clue else "guess"]]

    def lead_in(self, words: Sequence[str]) -> int | None:
        """Where two words of a usual move's lead, such as "clue is", first stand among some words."""
        leads = [plain(line.partition("{")[0]) for line in self.moves if "{" in line]
        pairs = {pair for lead in leads for pair in itertools.pairwise(lead)}
        said = (word.rstrip(",") for word in words)
        return next((at for at, pair in enumerate(itertools.pairwise(said)) if pair in pairs), None)

    @property
    def talk(self) -> list[str]:
        return [*_USUAL["always"], *_USUAL["talk"]["clue" if self.clue else "guess"]]

    @property
    def answers(self) -> list[str]:
        return [*(_USUAL["answer"] if self.answer else ()), *([f"{NUMBER}."] if self.number else ())]

    @cached_property
    def prompt(self) -> str:
        """Text for Whisper to go on from. It favours the words and sentences that it has just seen."""
        board = self.cards.board
        words = itertools.cycle([word for word in SAMPLES if word not in board] or SAMPLES)
        numbers = itertools.cycle(
            [word for word, value in phrases().words.numbers.items() if value in (1, 2, 3) and word.isalpha()]
        )
        names = ", ".join(" ".join(ways[0]) for ways in self.ways.values() if ways)
        lines = [] if self.clue else [_USUAL["prompt"]["board"].format(cards=names)]
        for line in (*self.talk, *self.moves, *self.answers):
            word = next(words)
            lines.append(line.format(card=word, word=word, number=next(numbers)))
        return " ".join(line[0].upper() + line[1:] for line in lines)

    def follows(self, heard: Iterable[Words], words: Iterable[str]) -> Follows:
        """Steers Whisper along the usual wordings and those that were `heard`, with any card or number.

        `words` may be the clue, or a word that only sounds like a card.
        """
        ways = [way for ways in self.ways.values() for way in ways]
        numbers = phrases().words.numbers
        fillings = {
            CARD: {way[0] for way in ways} | set(() if self.clue else words),
            NUMBER: {*numbers, *map(str, numbers.values())},
            WORD: set(words),
        }
        slots = {word: slot for slot in (WORD, NUMBER, CARD) for word in fillings[slot]}
        after: dict[str, set[str]] = defaultdict(set)
        for sentence in (*map(plain, (*self.talk, *self.moves, *self.answers)), *heard):
            for first, second in itertools.pairwise(("", *(slots.get(word, word) for word in sentence))):
                after[first] |= fillings.get(second, {second})
        for first, second in (pair for way in ways for pair in itertools.pairwise(way)):
            after[first].add(second)

        @cache
        def following(word: str) -> frozenset[str]:
            cards = fillings[CARD] if word in words_before(CARD) else ()
            return frozenset(after[slots.get(word, word) if after[word] or word in slots else WORD]).union(
                after[word], cards
            )

        return following


@lru_cache(maxsize=16)
def _kept(expected: Expected) -> Expected:
    """The first of its equals, which has its cached properties."""
    return expected
