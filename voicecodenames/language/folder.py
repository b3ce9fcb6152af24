"""Reads one language's folder."""

import importlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Protocol, cast

from voicecodenames.errors import UserError
from voicecodenames.game.events import Number
from voicecodenames.language.general import GeneralSpelling
from voicecodenames.resources import language_file, languages
from voicecodenames.words import lists
from voicecodenames.words.lexicon import Lexicon

Words = tuple[str, ...]

_LONGEST_COUNT = (300, 60)
"""Of seconds, and of minutes."""


class Spelling(Protocol):
    """A folder's own spelling.py, or general.py with its forms.toml."""

    @property
    def lexicon(self) -> Lexicon: ...
    def plain(self, text: str) -> str:
        """Without the accents that speech and typing can't be trusted to have."""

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
    outer_rows: list[str]
    corners: list[str]
    numbered: list[str]
    nth_cards: list[str]
    two_things: list[str]
    any_card: str
    any_guest: str
    is_ending: str
    durations: list[tuple[str, int, int]]
    choices: dict[str, dict[str, str]]


@dataclass(frozen=True)
class About:
    """A folder's language.toml, which explains each."""

    name: str
    recognizers: list[str]
    meanings: str
    computer: bool
    dictation: bool
    lists: dict[str, str]
    voice: dict[str, Any]
    headings: dict[str, str]


@cache
def open_folder(code: str) -> "Folder":
    if code not in languages():
        raise UserError(
            "This Voice Codenames lacks that game's language; upgrade, or deal with `play --new`."
        )
    return Folder(code)


class Folder:
    def __init__(self, code: str) -> None:
        self.code, self.about = code, About(**languages()[code])
        self._path = files(__package__) / code
        self.spelling: Spelling = (
            cast(Spelling, importlib.import_module(f"{__package__}.{code}.spelling"))
            if (self._path / "spelling.py").is_file()
            else GeneralSpelling(code, self.read("forms"))
        )
        data = self.plainly(self.read("words"))
        lists: dict[str, Any] = {name: frozenset(text.split()) for name, text in data.pop("lists").items()}
        self.words = WordLists(**lists, **data)

    def read(self, name: str) -> dict[str, Any]:
        return language_file(self.code, name)

    def plainly(self, data: dict[str, Any]) -> dict[str, Any]:
        """For a file whose words are compared with those of players."""
        plain: dict[str, Any] = _with_each_text(data, self.spelling.plain)
        return plain

    def pair_counts(self) -> dict[tuple[str, str], int]:
        """How often one word follows another at a table. Only a recognizer with a grammar needs it."""
        file = self._path / "pairs.tsv"
        rows = file.read_text(encoding="utf-8").splitlines()[1:] if file.is_file() else []
        return {(first, second): int(count) for first, second, count in (row.split("\t") for row in rows)}

    def own_lists(self, names: Iterable[str]) -> list[str]:
        """For the setting `wordlists`: each shipped list becomes this language's, or else its default."""
        own = self.about.lists
        return list(
            dict.fromkeys(own.get(it, own[lists.DEFAULT]) if it in lists.names() else it for it in names)
        )

    def names_of(self, things: Iterable[str]) -> list[list[str]]:
        """For each thing in a picture: the name that is said, and then its others."""
        return [self._things[thing] for thing in things]

    @cached_property
    def _things(self) -> dict[str, list[str]]:
        return self.read("things")

    @cached_property
    def durations(self) -> dict[str, int]:
        """The seconds that some words stand for, once they are folded."""
        return {
            fold(way): count * each + extra
            for wording, each, extra in self.words.durations
            for count in range(1, _LONGEST_COUNT[each > 1] + 1 if each else 2)
            for way in self.spelling.ways_to_say(wording.format(count))[: 1 if count < 100 else None]
        }


def _with_each_text(data: Any, change: Callable[[str], str]) -> Any:
    match data:
        case str():
            return change(data)
        case dict():
            return {change(key): _with_each_text(value, change) for key, value in data.items()}
        case list():
            return [_with_each_text(value, change) for value in data]
    return data


def fold(words: Iterable[str]) -> str:
    """Their letters alone, so that it doesn't matter how a name is parted."""
    return "".join(words).replace("'", "")
