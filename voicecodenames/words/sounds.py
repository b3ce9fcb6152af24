"""Which cards could be mistaken for each other in a loud room."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from voicecodenames.words.lexicon import Lexicon, Pronunciation


def _within_one(a: Sequence[str], b: Sequence[str]) -> bool:
    """Whether one change, addition or loss at most turns one into the other."""
    if abs(len(a) - len(b)) > 1:
        return False
    if len(a) > len(b):
        a, b = b, a
    same = next((place for place, sound in enumerate(a) if sound != b[place]), len(a))
    return a[same + (len(a) == len(b)) :] == b[same + 1 :]


def sound_alike(a: str, b: str, lexicon: Lexicon) -> bool:
    """Whether two cards sound the same or differ in one sound."""
    # Sounds are tuples and letters are strings: each is compared with its own kind.
    pairs = itertools.product(lexicon.likely_sounds(a), lexicon.likely_sounds(b))
    return any(type(one) is type(other) and _within_one(one, other) for one, other in pairs)


def alike_pairs(
    cards: Iterable[str], sounds_like: Mapping[str, str], lexicon: Lexicon
) -> Iterator[tuple[str, str]]:
    """Every pair that sounds alike, without comparing each card with all the others."""
    # Two ways that are one sound apart become the same when each loses one sound, or none.
    seen: dict[int, list[str]] = {}
    for card in cards:
        said = sounds_like.get(card, card)
        ways = lexicon.likely_sounds(said)
        keys = {hash((*way[:gap], *way[gap + 1 :])) for way in ways for gap in range(len(way) + 1)}
        for other in sorted({other for key in keys for other in seen.get(key, ())}):
            if sound_alike(sounds_like.get(other, other), said, lexicon):
                yield other, card
        for key in keys:
            seen.setdefault(key, []).append(card)


class LookAlikes:
    """Finds, among many words, those that differ from a card in one sound."""

    def __init__(self, words: Sequence[str], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._ranks = {word: rank for rank, word in enumerate(words)}
        # One change leaves the first sound or the last as it was.
        self._by_end: dict[tuple[int, int, str], list[tuple[str, Pronunciation]]] = {}
        for word, way in lexicon.first_pronunciations(self._ranks):
            for end in (0, -1):
                self._by_end.setdefault((len(way), end, way[end]), []).append((word, way))

    def of(self, card: str) -> list[str]:
        """In the order that the words were given."""
        ways = self._lexicon.pronunciations(card)
        found = {
            word
            for way in ways
            for size, end in itertools.product(range(len(way) - 1, len(way) + 2), (0, -1))
            for word, other in self._by_end.get((size, end, way[end]), ())
            if _within_one(way, other) and other not in ways
        }
        return sorted(found, key=self._ranks.__getitem__)
