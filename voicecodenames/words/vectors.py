"""A short vector for each word, near those of its associates. `script/build-links` makes them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicecodenames.words.links import Floats

_FILE = Path(__file__).parent / "data" / "links" / "vectors.npz"
SCALE = 127
"""Unit vectors are kept at this length, in bytes."""


def in_bytes(units: Floats) -> NDArray[np.int8]:
    return (units * SCALE).round().astype(np.int8)


def save(words: Sequence[str], units: Floats) -> None:
    np.savez_compressed(_FILE, words=np.frombuffer("\n".join(words).encode(), np.uint8), rows=in_bytes(units))


class Vectors:
    def __init__(self, places: Mapping[str, int]) -> None:
        with np.load(_FILE) as saved:
            self._rows = saved["rows"]
            words = saved["words"].tobytes().decode().split("\n")
        self._row_of = np.full(len(places), -1, np.int32)
        for row, word in enumerate(words):
            if word in places:
                self._row_of[places[word]] = row

    def blend(self, weights: Mapping[int, float]) -> Floats:
        """Of the words at these places. One that was written after the file was built adds nothing."""
        rows = self._row_of[[*weights]]
        shares = np.array([*weights.values()], np.float32) * (rows >= 0)
        blended: Floats = np.einsum("i,ij->j", shares, self._rows[rows])
        return blended
