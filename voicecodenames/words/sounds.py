"""Which cards could be mistaken for each other in a loud room."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from voicecodenames.game.law import plain_words
from voicecodenames.words.lexicon import Pronunciation, english

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LONG = r"(?=[^aeiouyrwx]e[sd]?$)"
# Rough letter-to-sound rules for words that the dictionary lacks. At each letter, the first that fits wins.
_RULES = {
    r"(?<=[^aeiou][aeiouy][^aeiou])e$|(?<=^[aeiouy][^aeiou])e$|(?<=[aeiou])h(?![aeiouy])|^k(?=n)|^w(?=r)": "",
    r"(?<=[^aeiou])le$": "AH L",
    r"tion|sion": "SH AH N",
    r"eigh|a[iy]|a" + _LONG: "EY",
    r"igh|[iy]" + _LONG: "AY",
    r"oa|o[we]?h?$|o" + _LONG: "OW",
    r"oo|ew|ue?$|u" + _LONG: "UW",
    r"e[aei]|ie|(?:ey|[eiy])$|e" + _LONG: "IY",
    r"o[uw]": "AW",
    r"o[iy]": "OY",
    r"a[uw]|o|a(?=r)": "AA",
    r"[eiuy]r+(?![aeiouyr])": "ER",
    r"ah?$|u": "AH",
    r"a": "AE",
    r"e": "EH",
    r"y(?=[aeiou])": "Y",
    r"[iy]": "IH",
    r"sch": "S K",
    r"t?ch": "CH",
    r"sh": "SH",
    r"th": "TH",
    r"ph": "F",
    r"wh": "W",
    r"ng|n(?=k)": "NG",
    r"qu": "K W",
    r"^x": "Z",
    r"x": "K S",
    r"s?c(?=[eiy])": "S",
    r"c[ck]?|kh|q": "K",
    r"dg|j|g(?=e$)": "JH",
    r"gh": "G",
    r"h": "HH",
}
_ANY_RULE = re.compile("|".join(f"({pattern})" for pattern in _RULES) + r"|(?P<letter>.)(?P=letter)*")
_RULE_SOUNDS = tuple(_RULES.values())


def _by_rule(word: str) -> Pronunciation:
    sounds = (
        match["letter"].upper() if match["letter"] else _RULE_SOUNDS[(match.lastindex or 0) - 1]
        for match in _ANY_RULE.finditer(word.replace("'", ""))
    )
    return tuple(" ".join(sounds).split())


@lru_cache(maxsize=4096)
def _ways(card: str) -> frozenset[Sequence[str]]:
    """How it may be said. A card that the dictionary lacks also has its letters, as the rules are rough."""
    lexicon = english()
    known = lexicon.pronunciations(card)
    ways: list[Sequence[str]] = list(known)
    if not known:
        words = plain_words(re.sub("[0-9]", lambda digit: f" {_DIGITS[int(digit[0])]} ", card))
        each = [lexicon.pronunciations(word) or (_by_rule(word),) for word in words]
        ways = [sum(way, ()) for way in itertools.islice(itertools.product(*each), 4)]
    # Many speakers say "cot" and "caught" alike.
    merged = {tuple("AA" if sound == "AO" else sound for sound in way) for way in ways if way}
    return frozenset(merged if known else {*merged, "".join(plain_words(card)) or card})


def _within_one(a: Sequence[str], b: Sequence[str]) -> bool:
    """Whether one change, addition or loss at most turns one into the other."""
    if abs(len(a) - len(b)) > 1:
        return False
    if len(a) > len(b):
        a, b = b, a
    same = next((place for place, sound in enumerate(a) if sound != b[place]), len(a))
    return a[same + (len(a) == len(b)) :] == b[same + 1 :]


def sound_alike(a: str, b: str) -> bool:
    """Whether two cards sound the same or differ in one sound."""
    # Sounds are tuples and letters are strings: each is compared with its own kind.
    return any(type(one) is type(other) and _within_one(one, other) for one in _ways(a) for other in _ways(b))


def alike_pairs(cards: Iterable[str], sounds_like: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Every pair that sounds alike, without comparing each card with all the others."""
    # Two ways that are one sound apart become the same when each loses one sound, or none.
    seen: dict[int, list[str]] = {}
    for card in cards:
        said = sounds_like.get(card, card)
        keys = {hash((*way[:gap], *way[gap + 1 :])) for way in _ways(said) for gap in range(len(way) + 1)}
        for other in sorted({other for key in keys for other in seen.get(key, ())}):
            if sound_alike(sounds_like.get(other, other), said):
                yield other, card
        for key in keys:
            seen.setdefault(key, []).append(card)


class LookAlikes:
    """Finds, among many words, those that differ from a card in one sound."""

    def __init__(self, words: Sequence[str]) -> None:
        self._ranks = {word: rank for rank, word in enumerate(words)}
        # One change leaves the first sound or the last as it was.
        self._by_end: dict[tuple[int, int, str], list[tuple[str, Pronunciation]]] = {}
        for word, way in english().first_pronunciations(self._ranks):
            for end in (0, -1):
                self._by_end.setdefault((len(way), end, way[end]), []).append((word, way))

    def of(self, card: str) -> list[str]:
        """In the order that the words were given."""
        ways = english().pronunciations(card)
        found = {
            word
            for way in ways
            for size, end in itertools.product(range(len(way) - 1, len(way) + 2), (0, -1))
            for word, other in self._by_end.get((size, end, way[end]), ())
            if _within_one(way, other) and other not in ways
        }
        return sorted(found, key=self._ranks.__getitem__)
