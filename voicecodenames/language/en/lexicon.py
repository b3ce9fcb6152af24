"""What is known about English words. `script/build-lexicon` makes the tables; see data/NOTICE.md."""

import itertools
import re
import sys
import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from voicecodenames.language.en.sounds import DIGITS, by_rule
from voicecodenames.language.en.table import Table
from voicecodenames.words.lexicon import Pronunciation

_MOST_PRONUNCIATIONS = 8
_RARE_NOUN = 25


def _key(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class English:
    """A `words.lexicon.Lexicon`. Its sounds are CMU's phones, without stress marks."""

    joiners = frozenset({"a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to"})

    def __init__(self) -> None:
        self._sounds = Table("sounds")
        self._commonness = Table("commonness")
        self._forms = Table("forms")
        self._nouns = Table("nouns")
        self._likely_sounds = lru_cache(maxsize=4096)(self._guess_sounds)

    def words(self, text: str) -> list[str]:
        undotted = re.sub(r"(?<=\b\w)\.(?=\w\b)", "", _key(text))
        return [word.removesuffix("'s") for word in re.findall(r"[^\W_]+(?:'[^\W_]+)*", undotted)]

    def nouns(self) -> Mapping[str, float]:
        return {word: int(tenths) / 10 for word, tenths in self._nouns.rows()}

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
        key = _key(word)
        if listed := self._sounds.get(key):
            return tuple(tuple(way.split()) for way in listed.strip("|").split("|"))
        words = re.findall(r"[^\s-]+", key)
        if len(words) < 2:
            return ()
        ways = itertools.product(*map(self.pronunciations, words))
        return tuple(sum(way, ()) for way in itertools.islice(ways, _MOST_PRONUNCIATIONS))

    def first_pronunciations(self, words: Container[str]) -> Iterator[tuple[str, Pronunciation]]:
        for word, listed in self._sounds.rows():
            if word in words:
                yield word, tuple(map(sys.intern, listed.split("|")[1].split()))

    def likely_sounds(self, card: str) -> frozenset[Sequence[str]]:
        return self._likely_sounds(card)

    def _guess_sounds(self, card: str) -> frozenset[Sequence[str]]:
        """A card that the dictionary lacks also has its letters, as the rules are rough."""
        known = self.pronunciations(card)
        ways: list[Sequence[str]] = list(known)
        if not known:
            words = self.words(re.sub("[0-9]", lambda digit: f" {DIGITS[int(digit[0])]} ", card))
            each = [self.pronunciations(word) or (by_rule(word),) for word in words]
            ways = [sum(way, ()) for way in itertools.islice(itertools.product(*each), 4)]
        # Many speakers say "cot" and "caught" alike.
        merged = {tuple("AA" if sound == "AO" else sound for sound in way) for way in ways if way}
        return frozenset(merged if known else {*merged, "".join(self.words(card)) or card})

    def sound_the_same(self, a: str, b: str) -> bool:
        return _key(a) == _key(b) or not set(self.pronunciations(a)).isdisjoint(self.pronunciations(b))

    def homophones(self, word: str) -> tuple[str, ...]:
        found = {
            other
            for way in self.pronunciations(word)
            for other in self._sounds.words_with(f"|{' '.join(way)}|")
        }
        return tuple(sorted(found - {_key(word)}, key=lambda other: (-self.commonness(other), other)))

    def commonness(self, word: str) -> float:
        return int(self._commonness.get(_key(word)) or 0) / 100

    def common_words(self, n: int) -> list[tuple[str, float]]:
        rows = sorted(
            ((word, int(value) / 100) for word, value in self._commonness.rows()), key=lambda row: -row[1]
        )
        return rows[:n]


@cache
def english() -> English:
    return English()
