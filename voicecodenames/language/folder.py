"""Reads one language's folder."""

import importlib
import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, Protocol, cast

from voicecodenames.game.events import Number

Words = tuple[str, ...]


class Spelling(Protocol):
    """A folder's spelling.py."""

    def written_words(self, text: str) -> Words: ...
    def spoken_words(self, text: str) -> Words: ...
    def ways_to_say(self, card: str) -> list[Words]: ...
    def ways_to_mishear(self, card: str) -> list[Words]: ...
    def other_forms(self, card: str) -> list[Words]: ...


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
    tens: frozenset[str]
    between_cards: frozenset[str]
    before_letters: frozenset[str]
    also_cards: frozenset[str]
    before_one: frozenset[str]
    before_to: frozenset[str]
    rude: frozenset[str]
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
    choices: dict[str, dict[str, str]]


def read(language: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / language / f"{name}.toml").read_text(encoding="utf-8"))


def pair_counts(language: str) -> dict[tuple[str, str], int]:
    _, *rows = (files(__package__) / language / "pairs.tsv").read_text(encoding="utf-8").splitlines()
    return {(first, second): int(count) for first, second, count in (row.split("\t") for row in rows)}


def word_lists(language: str) -> WordLists:
    data = read(language, "words")
    lists: dict[str, Any] = {name: frozenset(text.split()) for name, text in data.pop("lists").items()}
    return WordLists(**lists, **data)


def spelling(language: str) -> Spelling:
    return cast(Spelling, importlib.import_module(f"{__package__}.{language}.spelling"))
