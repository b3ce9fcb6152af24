"""Text as a row of words, each with the pause that its punctuation shows."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

from voicecodenames.language.folder import Spelling, WordLists, fold

_PUNCTUATION = ".,;!?¡¿«»:\"'“”‘’…()—–"


class Pause(IntEnum):
    NONE = 0
    COMMA = 1
    STOP = 2
    QUESTION = 3


@dataclass(frozen=True)
class Token:
    written: str
    word: str
    """In lower case, and as the templates spell it."""
    spellings: tuple[str, ...]
    """Every word of a template that it can stand for."""
    folded: str
    """Its sound's letters alone, for matching names."""
    pause: Pause
    """What follows it."""
    index: int
    """Its place among the words that were given, hesitations included."""


def split(text: str) -> list[str]:
    """Words, each with the punctuation that follows it. Control characters, which a terminal obeys, go."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return re.sub(r"([,;…—]+|\.{2,})", r"\1 ", unicodedata.normalize("NFC", printable)).split()


class Tokenizer:
    def __init__(self, words: WordLists, spelling: Spelling) -> None:
        self._words, self._spelling = words, spelling
        self._token = lru_cache(maxsize=4096)(self._make)

    def __call__(self, words: Iterable[str], typed: bool) -> list[Token]:
        """Without hesitations and stutters."""
        tokens: list[Token] = []
        for index, text in enumerate(words):
            token = self._token(text, index, typed)
            if not token.written.strip("-") or token.word in self._words.hesitations:
                if tokens:
                    tokens[-1] = replace(tokens[-1], pause=max(tokens[-1].pause, token.pause, Pause.COMMA))
            elif tokens and self._repeats(tokens[-1], token):
                tokens[-1] = token
            else:
                tokens.append(token)
        return tokens

    def _repeats(self, last: Token, token: Token) -> bool:
        word, words = token.word, self._words
        if word != last.word:
            return False
        # "Bora Bora" has no pause, "no, no" is firmer than "no", and spelling doubles letters.
        doubled = word in words.grammar or word in words.numbers or word in words.letters or len(word) < 2
        return word in words.stutters or (last.pause in (Pause.COMMA, Pause.STOP) and not doubled)

    def _make(self, text: str, index: int, typed: bool) -> Token:
        written = text.strip(_PUNCTUATION)
        spoken = self._spelling.spoken_words(written)
        plain = spoken[0] if len(spoken) == 1 else written.casefold()
        word = self._words.also_written.get(plain, plain)
        spellings = (word, plain, self._words.also_typed.get(plain, plain) if typed else plain)
        pause = _pause(text[len(text.rstrip(_PUNCTUATION)) :])
        return Token(written, word, tuple(dict.fromkeys(spellings)), fold(spoken), pause, index)


def _pause(marks: str) -> Pause:
    if "?" in marks:
        return Pause.QUESTION
    if "!" in marks or ":" in marks or marks.count(".") == 1:
        return Pause.STOP
    return Pause.COMMA if marks.strip("\"'”’") else Pause.NONE
