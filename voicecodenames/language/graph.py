"""The phrases that are open at one moment, as words that a recognizer can be steered by."""

from collections.abc import Iterable, Sequence
from functools import cache

from voicecodenames.language.automaton import State, past_forks
from voicecodenames.language.folder import WordLists, Words
from voicecodenames.language.names import Names
from voicecodenames.language.slots import CARD_SLOTS, FREE_SLOTS, GUEST_SLOTS, NUMBER_SLOTS
from voicecodenames.language.templates import Phrase, Templates, moments
from voicecodenames.referee.listening import Listening

_Place = tuple[State[Phrase], Words]
"""A state, and the words of a card's name that are still to come before it."""


class WordGraph:
    """Cards, numbers and seats are spelled out. A free slot stays as one word, such as "{clue}"."""

    def __init__(
        self, templates: Templates, listening: Listening, names: Names, guests: Names, words: WordLists
    ) -> None:
        self._calls = words.calls
        self._templates = templates
        self._open = moments(listening, listening.addressed), listening.addressed
        self._after_call = moments(listening, called=True), True
        cards = [way for ways in (*names.ways.values(), *names.places.values()) for way in ways]
        self.fillings: dict[str, list[Words]] = {
            **{f"{{{slot}}}": [tuple(said.split()) for said in ways] for slot, ways in words.choices.items()},
            **dict.fromkeys(CARD_SLOTS, cards),
            **{slot: [way for ways in guests.ways.values() for way in ways] for slot in GUEST_SLOTS},
            "{seconds}": [
                tuple(wording.format(count).split())
                for wording, _, _ in words.durations
                for count in words.numbers
                if count.isalpha() and not any(map(str.isdigit, wording))
            ],
            **{slot: [(word,) for word in words.numbers if word.isalpha()] for slot in NUMBER_SLOTS},
        }
        """The words that each closed slot stands for."""

    def pairs(self, called: bool) -> set[tuple[str, str]]:
        """Each word or slot with each that can follow it, in the phrases that need no call, or in all."""
        after_a_call = past_forks(self._templates.beginnings(*self._after_call))
        pairs = {(call, node.symbol) for call in self._calls for node in after_a_call if node.symbol}
        seen = past_forks(self._templates.beginnings(*self._open)) | (after_a_call if called else set())
        waiting, onward_from = list(seen), cache(past_forks)
        while waiting:
            if (node := waiting.pop()).symbol:
                onward = onward_from(node.onward)
                pairs |= {(node.symbol, other.symbol) for other in onward if other.symbol}
                waiting += onward - seen
                seen |= onward
        return pairs

    def following(self, prefix: Sequence[str]) -> set[str]:
        """The words and free slots that can come next."""
        found = set() if prefix else set(self._calls)
        for state, owed in self._walk(prefix):
            found |= {owed[0]} if owed else self._first_words(state.edges)
        return found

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
