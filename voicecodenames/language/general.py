"""The spelling and the lexicon of any language, from libraries and a few rules in its folder's forms.toml."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from math import log10
from typing import Any

from voicecodenames.resources import FIRST_LANGUAGE
from voicecodenames.words.lexicon import Pronunciation

Words = tuple[str, ...]

_FAMILIAR = 3.0  # on the Zipf scale, as are these two
_FAR_COMMONER = 0.7
_SMALL_WORD = 5.6
_FOREIGN = 15  # times as common elsewhere


class GeneralSpelling:
    """A `folder.Spelling`."""

    def __init__(self, code: str, forms: Mapping[str, Any]) -> None:
        self._code, self._forms = code, forms
        self._kept = frozenset(forms["accented_words"].split())
        self._fold = lru_cache(maxsize=4096)(self._without_accents)
        self.lexicon = GeneralLexicon(code, forms, self)

    def plain(self, text: str) -> str:
        return re.sub(r"\w+", lambda word: self._fold(word[0]), unicodedata.normalize("NFC", text.casefold()))

    def written_words(self, text: str) -> Words:
        return tuple(re.findall(r"[^\W\d_]+|[0-9]+", self.plain(text)))

    def spoken_words(self, text: str) -> Words:
        parts = (self._in_words(word) if word.isdigit() else (word,) for word in self.written_words(text))
        return tuple(word for part in parts for word in part)

    def ways_to_say(self, card: str) -> list[Words]:
        words = self.spoken_words(card)
        less_its_article = words[1:] if words[:1] and words[0] in self.lexicon.joiners else ()
        return [way for way in (words, less_its_article) if way]

    def ways_to_mishear(self, card: str) -> list[Words]:
        words = self.spoken_words(card)
        if len(words) != 1:
            return [("".join(words),)] if words else []
        return [(other,) for other in self.lexicon.homophones(words[0])[:3]]

    def other_forms(self, card: str) -> list[Words]:
        """The plural of a singular, and the singular of a plural."""
        words = self.spoken_words(card)
        if len(words) != 1 or card.isdigit():
            return []
        singulars = [it for it in _with_other_endings(words[0], self._forms["plurals"]) if len(it) > 2]
        plurals = _with_other_endings(words[0], [pair[::-1] for pair in self._forms["plurals"]])
        return [(word,) for word in (*singulars, *plurals) if self.lexicon.commonness(word)]

    def is_a_noun(self, word: str) -> bool:
        return not self.lexicon.stems(word) and _FAMILIAR <= self.lexicon.commonness(word) < _SMALL_WORD

    def is_a_name(self, word: str) -> bool:
        return word in self.plain(self._forms["first_names"]).split() or not self.lexicon.kinds(word)

    def sound_close(self, one: str, other: str) -> bool:
        return SequenceMatcher(None, self.lexicon.sound_of(one), self.lexicon.sound_of(other)).ratio() >= 0.6

    def _without_accents(self, word: str) -> str:
        if word.isascii() or word in self._kept:
            return word
        own = self._forms["own_letters"]
        return "".join(it if it in own else unicodedata.normalize("NFD", it)[0] for it in word)

    def _in_words(self, digits: str) -> Words:
        if len(digits) > 4 or (len(digits) > 1 and digits[0] == "0"):
            return tuple(word for digit in digits for word in self._in_words(digit))
        return self.written_words(self._numbers.format_number(int(digits)).text)

    @cached_property
    def _numbers(self) -> Any:
        from unicode_rbnf import RbnfEngine

        return RbnfEngine.for_language(self._code)


class GeneralLexicon:
    """A `words.lexicon.Lexicon`. simplemma knows the forms of words, and wordfreq how common they are."""

    def __init__(self, code: str, forms: Mapping[str, Any], spelling: GeneralSpelling) -> None:
        self._code, self._forms, self._plain, self._spelling = code, forms, spelling.plain, spelling
        self.joiners = frozenset(forms["joiners"].split())
        self._same_word = dict(pair.split("=") for pair in self._plain(forms["same_word"]).split())
        self._sound_rules = re.compile("|".join(f"({letters})" for letters, _ in forms["sounds"]))

    def words(self, text: str) -> list[str]:
        return re.findall(r"[^\W_]+", re.sub(r"(?<=\b\w)\.(?=\w\b)", "", self._plain(text)))

    def stems(self, word: str) -> tuple[str, ...]:
        word = self._plain(word)
        lemma, bar = self._lemma(word), max(self.commonness(word) + _FAR_COMMONER, _FAMILIAR)
        found = (
            [lemma] if lemma else list(filter(self._lemma, _with_other_endings(word, self._forms["plurals"])))
        )
        found += (
            it for it in _with_other_endings(word, self._forms["derived"]) if self.commonness(it) >= bar
        )
        return tuple({*found, self._same_word.get(word, word)} - {word})

    def lemmas(self, word: str) -> tuple[str, ...]:
        # The library gives one reading of a word, so a noun's verb is found by way of another of its forms.
        siblings = _with_other_endings(self._plain(word), self._forms["verb_forms"])
        verbs = (lemma for it in siblings if (lemma := self._lemma(it)) not in ("", it))
        return tuple({*self.stems(word), *verbs})

    def parts(self, word: str) -> tuple[str, ...]:
        word = self._plain(word)
        heads = (it for it in self._plain(self._forms["compound_heads"]).split() if word.startswith(it))
        pairs = ((head, word.removeprefix(head)) for head in heads)
        return next((it for it in pairs if len(it[1]) > 3 and self.commonness(it[1]) >= _FAMILIAR), ())

    def kinds(self, word: str) -> tuple[str, ...]:
        return ("word",) if self._lemma(self._plain(word)) else ()

    def is_acronym(self, written: str) -> bool:
        dotted = re.fullmatch(r"([^\W\d]\.)+\w\.?", written)
        return bool(dotted) or (len(written) > 1 and written.isupper() and not self.kinds(written))

    def commonness(self, word: str) -> float:
        return self._commonness.get(self._plain(word), 0.0)

    def common_words(self, n: int) -> list[tuple[str, float]]:
        return list(self._commonness.items())[:n]

    def nouns(self) -> Mapping[str, float]:
        return {}

    def sound_of(self, text: str) -> str:
        return self._sound("".join(self._spelling.spoken_words(text)))

    def pronunciations(self, word: str) -> tuple[Pronunciation, ...]:
        return (tuple(sound),) if (sound := self.sound_of(word)) else ()

    def first_pronunciations(self, words: Container[str]) -> Iterator[tuple[str, Pronunciation]]:
        return ((it, tuple(sound)) for sound, twins in self._by_sound.items() for it in twins if it in words)

    def likely_sounds(self, card: str) -> frozenset[Sequence[str]]:
        return frozenset(self.pronunciations(card) or [card])

    def sound_the_same(self, a: str, b: str) -> bool:
        return (self.sound_of(a) or a) == (self.sound_of(b) or b)

    def homophones(self, word: str) -> tuple[str, ...]:
        return tuple(it for it in self._by_sound.get(self.sound_of(word), ()) if it != self._plain(word))

    def _sound(self, letters: str) -> str:
        return self._sound_rules.sub(lambda it: self._forms["sounds"][(it.lastindex or 0) - 1][1], letters)

    def _lemma(self, word: str) -> str:
        """Of a word without its accents, by its first spelling that is known. "" if none is."""
        import simplemma

        accented = (
            word[:at] + mark + word[at + 1 :]
            for at, letter in enumerate(word)
            for mark in self._forms["accents"]
            if self._plain(mark) == letter
        )
        known = (it for it in (word, *accented) if it and simplemma.is_known(it, self._code, low_memory=True))
        return next((self._plain(simplemma.lemmatize(it, self._code, low_memory=True)) for it in known), "")

    @cached_property
    def _commonness(self) -> dict[str, float]:
        """Commonest first."""
        import wordfreq

        found: dict[str, float] = {}
        foreign = wordfreq.get_frequency_dict(FIRST_LANGUAGE, "small")  # any language's texts are full of it
        for word, share in wordfreq.get_frequency_dict(self._code, "small").items():
            if word.isalpha() and foreign.get(word, 0) < _FOREIGN * share:
                found.setdefault(self._plain(word), round(log10(share) + 9, 2))
        return found

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        twins = defaultdict(list)
        for word in self._commonness:
            if sound := self._sound(word):
                twins[sound].append(word)
        return dict(twins)


def _with_other_endings(word: str, pairs: Sequence[Sequence[str]]) -> list[str]:
    return [word[: len(word) - len(old)] + new for old, new in pairs if word.endswith(old) and word != old]
