"""The phrases that are open at one moment, as words that a recognizer can be steered by."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise, product

from voicecodenames.language.automaton import Node, State, is_slot, past_forks
from voicecodenames.language.folder import WordLists, Words
from voicecodenames.language.names import Names
from voicecodenames.language.slots import CARD_SLOTS, FREE_SLOTS, NUMBER_SLOTS
from voicecodenames.language.templates import Phrase, Templates, moments
from voicecodenames.referee.listening import Listening

_Place = tuple[State[Phrase], Words]
"""A state, and the words of a card's name that are still to come before it."""


class WordGraph:
    """Cards, numbers and seats are spelled out. A free slot stays as one word, such as "{clue}"."""

    def __init__(self, templates: Templates, listening: Listening, names: Names, words: WordLists) -> None:
        self._calls = words.calls
        self._templates = templates
        self._open = moments(listening, listening.addressed), listening.addressed
        self._after_call = moments(listening, called=True), True
        cards = [way for ways in (*names.ways.values(), *names.places.values()) for way in ways]
        self.fillings: dict[str, list[Words]] = {
            **{f"{{{slot}}}": [tuple(said.split()) for said in ways] for slot, ways in words.choices.items()},
            **dict.fromkeys(CARD_SLOTS, cards),
            "{seconds}": [
                tuple(wording.format(count).split())
                for wording, _, _ in words.durations
                for count in words.numbers
                if count.isalpha() and not any(map(str.isdigit, wording))
            ],
            **{slot: [(word,) for word in words.numbers if word.isalpha()] for slot in NUMBER_SLOTS},
        }
        """The words that each closed slot stands for."""

    @cached_property
    def symbol_pairs(self) -> frozenset[tuple[str, str]]:
        """As `pairs`, with every slot left as it is."""
        called = past_forks(self._templates.beginnings(*self._after_call))
        pairs = {(call, node.symbol) for call in self._calls for node in called if node.symbol}
        seen: set[Node[Phrase]] = called | past_forks(self._templates.beginnings(*self._open))
        waiting = list(seen)
        while waiting:
            if (node := waiting.pop()).symbol:
                onward = past_forks(node.onward)
                pairs |= {(node.symbol, other.symbol) for other in onward if other.symbol}
                waiting += onward - seen
                seen |= onward
        return frozenset(pairs)

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        """Each word with each that can follow it in a phrase."""
        pairs = {pair for slot in self._used_slots for way in self._ways(slot) for pair in pairwise(way)}
        for first, second in self.symbol_pairs:
            pairs.update(product({way[-1] for way in self._ways(first)}, self._first_words([second])))
        return frozenset(pairs)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        words = {word for pair in self.pairs for word in pair} | self.following(())
        return frozenset(word for word in words if not is_slot(word))

    def following(self, prefix: Sequence[str]) -> set[str]:
        """The words and free slots that can come next."""
        found = set() if prefix else set(self._calls)
        for state, owed in self._walk(prefix):
            found |= {owed[0]} if owed else self._first_words(state.edges)
        return found

    @cached_property
    def _used_slots(self) -> set[str]:
        return {symbol for pair in self.symbol_pairs for symbol in pair if is_slot(symbol)}

    def _ways(self, symbol: str) -> list[Words]:
        return self.fillings.get(symbol, [(symbol,)])

    def _first_words(self, symbols: Iterable[str]) -> set[str]:
        return {way[0] for symbol in symbols for way in self._ways(symbol)}

    def _walk(self, prefix: Sequence[str]) -> set[_Place]:
        called = bool(prefix) and prefix[0] in self._calls
        places: set[_Place] = {(self._templates.start(*(self._after_call if called else self._open)), ())}
        for word in prefix[called:]:
            onward = {(state, owed[1:]) for state, owed in places if owed[:1] == (word,)}
            for state in (state for state, owed in places if not owed):
                if word in state.edges:
                    onward.add((state.after(word), ()))
                for slot in state.slots:
                    ways = [(word,)] if slot in FREE_SLOTS else self._ways(slot)
                    onward |= {(state.after(slot), way[1:]) for way in ways if way[0] == word}
            places = onward
        return places
