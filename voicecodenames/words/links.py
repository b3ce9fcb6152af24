"""Which words go together, and how strongly. `script/build-links` makes the file of the models' links."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicecodenames.words import associations

Floats = NDArray[np.float32]

_FILE = Path(__file__).parent / "data" / "links" / "links.npz"
_STEP = 0.5
"""Strengths are kept as whole multiples of this, in a byte."""
_FAINT = 1.5
"""A link this weak says nothing about which friends two words share."""
_ITSELF = 14.0
WRITTEN = {associations.PLAIN: 9.0, associations.LIKELY: 7.0, associations.STRETCHED: 4.5}
"""The strength of each kind of written association, on the scale of the models' links."""


def save(words: Sequence[str], counts: NDArray[np.int_], others: NDArray[np.int_], strengths: Floats) -> None:
    """Each word in turn has its count of links, to earlier words in rising order."""
    # Gaps are small, and compress best with their high bytes apart. At each new word they wrap round.
    gaps = np.diff(others, prepend=0).astype(np.uint16)
    np.savez_compressed(
        _FILE,
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        counts=counts.astype(np.uint16),
        high=(gaps >> 8).astype(np.uint8),
        low=gaps.astype(np.uint8),
        steps=np.round(strengths / _STEP).clip(1, 255).astype(np.uint8),
    )


class _Rows:
    """A row of links for each word, laid end to end."""

    def __init__(
        self, counts: NDArray[np.integer], others: NDArray[np.uint16], steps: NDArray[np.uint8]
    ) -> None:
        self._counts = counts.astype(np.int64)
        self._ends = self._counts.cumsum()
        self._others = others
        self._steps = steps

    def of(self, places: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.uint16], Floats]:
        """For every link of these words: which of them it starts from, where it ends, and its strength."""
        counts = self._counts[places]
        sources = np.repeat(np.arange(len(places)), counts)
        links = np.arange(len(sources)) + (self._ends[places] - counts.cumsum())[sources]
        return sources, self._others[links], self._steps[links] * np.float32(_STEP)


class Graph:
    """Words are known by their places, and each method answers for all of them at once."""

    def __init__(self, size: int, *parts: _Rows) -> None:
        self._size = size
        self._parts = parts
        squares = np.full(size, (_ITSELF - _FAINT) ** 2)
        for places in np.array_split(np.arange(size), 100):  # in pieces, to spare memory
            for sources, _, strengths in (part.of(places) for part in parts):
                squares[places] += np.bincount(sources, (strengths - _FAINT).clip(0) ** 2, len(places))
        self._lengths = np.sqrt(squares)

    def direct(self, anchors: Mapping[int, float]) -> Floats:
        """The strength of each word's best link to any of these words, which come with their weights."""
        places, weights = np.array([*anchors]), np.array([*anchors.values()], np.float32)
        best = np.zeros(self._size, np.float32)
        best[places] = weights * _ITSELF
        for sources, others, strengths in (part.of(places) for part in self._parts):
            np.maximum.at(best, others, weights[sources] * strengths)
        return best

    def shared(self, direct: Floats) -> Floats:
        """How far each word's links are the same as these, from 0 to 1."""
        profile = (direct - _FAINT).clip(0)
        places = np.flatnonzero(profile)
        overlap: Floats = profile * (_ITSELF - _FAINT)
        for sources, others, strengths in (part.of(places) for part in self._parts):
            overlap += np.bincount(
                others, profile[places][sources] * (strengths - _FAINT).clip(0), len(direct)
            )
        overlap /= self._lengths * max(float(np.sqrt(np.sum(profile**2))), _ITSELF)
        return overlap


class Links:
    """Two graphs over the same words: one that models scored, and the written associations."""

    def __init__(self, written: Iterable[tuple[str, Sequence[str], int]]) -> None:
        with np.load(_FILE) as saved:
            words = saved["words"].tobytes().decode().split("\n")
            counts, steps = saved["counts"], saved["steps"]
            earlier = np.cumsum(saved["high"].astype(np.uint16) << 8 | saved["low"], dtype=np.uint16)
        self.places = {word: place for place, word in enumerate(words)}
        self.written = self._add_written(written)
        size = len(self.places)
        later = np.repeat(np.arange(len(words), dtype=np.uint16), counts)
        turned = np.argsort(earlier, kind="stable")
        self.modelled = Graph(
            size,
            _Rows(np.pad(counts, (0, size - len(words))), earlier, steps),
            _Rows(np.bincount(earlier, minlength=size), later[turned], steps[turned]),
        )

    def direct(self, anchors: Mapping[int, float]) -> Floats:
        """The stronger link of the two graphs'."""
        return np.maximum(self.modelled.direct(anchors), self.written.direct(anchors))

    def _add_written(self, written: Iterable[tuple[str, Sequence[str], int]]) -> Graph:
        """Gives the words that the file lacks a place too. Of a pair's strengths, the highest counts."""
        listed = array("H")
        for head, others, strength in written:
            start, *ends = (self.places.setdefault(word, len(self.places)) for word in (head, *others))
            step = round(WRITTEN[strength] / _STEP)
            for end in ends:
                listed.extend((start, end, step, end, start, step))
        rows = np.frombuffer(listed, np.uint16).reshape(-1, 3)
        rows = rows[np.lexsort(rows.T[::-1])]
        starts, stops, steps = rows[np.append((rows[1:, :2] != rows[:-1, :2]).any(axis=1), True)].T
        size = len(self.places)
        return Graph(size, _Rows(np.bincount(starts, minlength=size), stops, steps.astype(np.uint8)))


@cache
def links() -> Links:
    return Links(associations.read())
