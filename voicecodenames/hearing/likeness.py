"""Spots readings that are only a command misspelt, such as "lock and whale" or "ocean free"."""

import difflib
import functools
from collections.abc import Iterable

from voicecodenames.hearing import talk
from voicecodenames.hearing.grammar import Grammar
from voicecodenames.hearing.spoken import Words
from voicecodenames.referee.phrases import NUMBERS
from voicecodenames.words.sounds import sound_alike


@functools.lru_cache(maxsize=8)
def _led_phrases(grammar: Grammar) -> list[str]:
    return ["".join(ways[0]) for match, ways in grammar.sentences if ways and not match.bare]


@functools.lru_cache(maxsize=2000)
def _number_like(word: str) -> str | None:
    return next((number for number in NUMBERS if sound_alike(word, number)), None)


def misspelt_lead(words: Words, grammar: Grammar, found: Iterable[Words]) -> bool:
    """`found` are commands with their free slots filled."""
    text = "".join(words)
    if len(text) < 9 or talk.is_near_miss(words):
        return False
    commands = [*_led_phrases(grammar), *("".join(said) for said in found if grammar.has_lead(said))]
    close = difflib.get_close_matches(text, commands, n=1, cutoff=0.82)
    # A whole command with more words around it is a sentence about that command.
    return bool(close) and not (
        grammar.match(words[1:]) or grammar.match(words[:-1]) or grammar.match(words[2:])
    )


def misspelt_number(words: Words, grammar: Grammar) -> bool:
    number = _number_like(words[-1]) if 1 < len(words) < 6 else None
    match = grammar.match((*words[:-1], number)) if number else None
    return bool(match and not match.everyday)
