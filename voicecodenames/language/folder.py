"""Reads one language's folder."""

import importlib
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, Protocol, cast

from voicecodenames.game.events import Number

Words = tuple[str, ...]

_LONGEST_COUNT = (300, 60)
"""Of seconds, and of minutes."""


class Spelling(Protocol):
    """A folder's spelling.py."""

    def written_words(self, text: str) -> Words: ...
    def spoken_words(self, text: str) -> Words: ...
    def ways_to_say(self, card: str) -> list[Words]: ...
    def ways_to_mishear(self, card: str) -> list[Words]: ...
    def other_forms(self, card: str) -> list[Words]: ...
    def is_a_noun(self, word: str) -> bool: ...
    def is_a_name(self, word: str) -> bool: ...
    def sound_close(self, one: str, other: str) -> bool: ...


@dataclass(frozen=True)
class WordLists:
    """A folder's words.toml, which explains each."""

    calls: frozenset[str]
    hesitations: frozenset[str]
    abbreviations: frozenset[str]
    stutters: frozenset[str]
    grammar: frozenset[str]
    inside_names: frozenset[str]
    never_clues: frozenset[str]
    talking: frozenset[str]
    counted: frozenset[str]
    counted_at_the_table: frozenset[str]
    tens: frozenset[str]
    between_cards: frozenset[str]
    before_letters: frozenset[str]
    also_cards: frozenset[str]
    before_one: frozenset[str]
    before_to: frozenset[str]
    verdicts: frozenset[str]
    rule_words: frozenset[str]
    rude: frozenset[str]
    no_names: frozenset[str]
    also_written: dict[str, str]
    also_typed: dict[str, str]
    numbers: dict[str, Number]
    long_numbers: dict[str, Number]
    misheard_numbers: dict[str, Number]
    ordinals: list[str]
    letters: dict[str, str]
    places: list[str]
    corners: list[str]
    numbered: list[str]
    nth_cards: list[str]
    two_things: list[str]
    any_card: str
    any_guest: str
    is_ending: str
    durations: list[tuple[str, int, int]]
    choices: dict[str, dict[str, str]]


def read(language: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / language / f"{name}.toml").read_text(encoding="utf-8"))


def pair_counts(language: str) -> dict[tuple[str, str], int]:
    _, *rows = (files(__package__) / language / "pairs.tsv").read_text(encoding="utf-8").splitlines()
    return {(first, second): int(count) for first, second, count in (row.split("\t") for row in rows)}


class Folder:
    def __init__(self, language: str) -> None:
        self.language = language
        data = self.read("words")
        lists: dict[str, Any] = {name: frozenset(text.split()) for name, text in data.pop("lists").items()}
        self.words = WordLists(**lists, **data)
        self.spelling = cast(Spelling, importlib.import_module(f"{__package__}.{language}.spelling"))

    def read(self, name: str) -> dict[str, Any]:
        return read(self.language, name)

    @cached_property
    def durations(self) -> dict[str, int]:
        """The seconds that some words stand for, once they are folded."""
        return {
            fold(way): count * each + extra
            for wording, each, extra in self.words.durations
            for count in range(1, _LONGEST_COUNT[each > 1] + 1 if each else 2)
            for way in self.spelling.ways_to_say(wording.format(count))[: 1 if count < 100 else None]
        }


def fold(words: Iterable[str]) -> str:
    """Their letters alone, so that it doesn't matter how a name is parted."""
    return "".join(words).replace("'", "")
