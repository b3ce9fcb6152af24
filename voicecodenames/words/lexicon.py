"""What is known about English words. `script/build-lexicon` makes the tables; see data/NOTICE.md."""

import itertools
import re
import sys
import unicodedata
from collections.abc import Container, Iterator
from functools import cache

from voicecodenames.words.table import Table

Pronunciation = tuple[str, ...]
"""CMU's phones without stress marks, such as ("N", "AY", "T")."""

_MOST_PRONUNCIATIONS = 8
_RARE_NOUN = 25


def _key(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class English:
    """A `game.law.Lexicon`. It takes words in any case, with or without their accents."""

    def __init__(self) -> None:
        self._sounds = Table("sounds")
        self._commonness = Table("commonness")
        self._forms = Table("forms")
        self._nouns = Table("nouns")

    def _field(self, word: str, column: int) -> tuple[str, ...]:
        row = self._forms.get(_key(word))
        return tuple(row.split("\t")[column].split()) if row else ()

    def lemmas(self, word: str) -> tuple[str, ...]:
        return self._field(word, 1)

    def stems(self, word: str) -> tuple[str, ...]:
        return self._field(word, 2)

    def parts(self, word: str) -> tuple[str, ...]:
        return self._field(word, 3)

    def kinds(self, word: str) -> tuple[str, ...]:
        """Which of "word" (an ordinary one), "name" and "acronym" it can be."""
        return self._field(word, 0)

    def is_a_noun(self, word: str) -> bool:
        """Whether it is the familiar name of a thing: "river", but not "great"."""
        return int(self._nouns.get(_key(word)) or _RARE_NOUN) < _RARE_NOUN

    def is_acronym(self, written: str) -> bool:
        if re.fullmatch(r"(\w\.)+\w\.?", written):
            return not written[0].isdigit()
        letters = written.strip(".,!?")
        kinds = self.kinds(letters)
        # Capitals prove nothing about an ordinary word, since people type with caps lock on.
        if len(letters) < 2 or not letters.isalpha() or "word" in kinds:
            return False
        if "acronym" in kinds:
            return letters.isupper() or "name" not in kinds
        ways = self.pronunciations(letters)
        if not ways:
            return letters.isupper() and not kinds
        return len(letters) > 2 and ways[0] in self.pronunciations(" ".join(letters))  # said letter by letter

    def pronunciations(self, word: str) -> tuple[Pronunciation, ...]:
        """Every way to say a word, or a phrase of known words."""
        key = _key(word)
        if listed := self._sounds.get(key):
            return tuple(tuple(way.split()) for way in listed.strip("|").split("|"))
        words = re.findall(r"[^\s-]+", key)
        if len(words) < 2:
            return ()
        ways = itertools.product(*map(self.pronunciations, words))
        return tuple(sum(way, ()) for way in itertools.islice(ways, _MOST_PRONUNCIATIONS))

    def first_pronunciations(self, words: Container[str]) -> Iterator[tuple[str, Pronunciation]]:
        """For thousands of words, one pass is quicker than looking each up."""
        for word, listed in self._sounds.rows():
            if word in words:
                yield word, tuple(map(sys.intern, listed.split("|")[1].split()))

    def sound_the_same(self, a: str, b: str) -> bool:
        return _key(a) == _key(b) or not set(self.pronunciations(a)).isdisjoint(self.pronunciations(b))

    def homophones(self, word: str) -> tuple[str, ...]:
        """The other words that can sound just like it, commonest first."""
        found = {
            other
            for way in self.pronunciations(word)
            for other in self._sounds.words_with(f"|{' '.join(way)}|")
        }
        return tuple(sorted(found - {_key(word)}, key=lambda other: (-self.commonness(other), other)))

    def commonness(self, word: str) -> float:
        """On the Zipf scale: 3 is once in a million words, 6 once in a thousand; 0 if unknown."""
        return int(self._commonness.get(_key(word)) or 0) / 100

    def common_words(self, n: int) -> list[tuple[str, float]]:
        """Commonest first, each with its commonness. Names, contractions and rude words are among them."""
        rows = sorted(
            ((word, int(value) / 100) for word, value in self._commonness.rows()), key=lambda row: -row[1]
        )
        return rows[:n]


@cache
def english() -> English:
    return English()
