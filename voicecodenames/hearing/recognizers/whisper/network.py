"""Runs Whisper's network, as graphs.py rebuilds it, on onnxruntime."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicecodenames import libraries
from voicecodenames.audio.samples import Samples
from voicecodenames.hearing.recognizers.running import mel_filters, session
from voicecodenames.hearing.recognizers.whisper.shape import HEAD_SIZE, HEADS, PAST, SOUND
from voicecodenames.store import derived

_BUILT = "rebuilt-1"  # count up whenever graphs.py changes what it writes


def _build(source: Path, target: Path) -> None:
    """Its result is kept with the model, since building takes a second and more memory than playing does."""
    from voicecodenames.hearing.recognizers.whisper.graphs import build

    build(source, target)


class Network:
    def __init__(self, folder: Path) -> None:
        libraries.load("onnxruntime")  # first, as building fails less clearly without it
        built = derived.kept(folder, _BUILT, _build)
        self._encoder = session(built / "encoder.onnx")
        self._decoder = session(built / "decoder.onnx")
        self._embeddings = np.load(built / "embeddings.npy", mmap_mode="r")
        self._embedding_values = np.load(built / "embedding-values.npy")
        self._filters = mel_filters(80, 201)
        self._state: dict[str, NDArray[Any]] = {}
        self._ancestors: list[list[int]] = []

    def listen(self, samples: Samples, seconds: float) -> None:
        """Takes in a sound, padded with silence to `seconds`, and starts a new tree of tokens."""
        length = round(seconds * 50)
        padded = np.pad(samples, (200, length * 320 + 200 - len(samples)))
        windows = np.lib.stride_tricks.sliding_window_view(padded, 400)[::160][: 2 * length]
        power = np.abs(np.fft.rfft(windows * np.hanning(401)[:-1])).astype(np.float32) ** 2
        # Not `@`, which would wake a pool of BLAS threads that then spin.
        mel = np.log10(np.einsum("mf,tf->mt", self._filters, power) + 1e-10)
        mel = (np.maximum(mel, mel.max() - 8) + 4) / 4
        sound = self._encoder.run(None, {"mel": mel[None], "positions": np.arange(length)})
        self._state = dict(zip(SOUND, sound, strict=True))
        self._state |= dict.fromkeys(PAST, np.zeros((HEADS, 0, HEAD_SIZE), np.float32))
        self._ancestors = []

    def grow(self, tokens: Sequence[int], parents: Sequence[int], wanted: int) -> NDArray[np.float32]:
        """Adds tokens to the tree, whose nodes are numbered in the order of adding; the root's parent is -1.

        Gives the log probability of every next token, after each of the last `wanted` ones.
        """
        first = len(self._ancestors)
        mask = np.full((len(tokens), first + len(tokens)), -1e9, np.float32)
        for row, parent in enumerate(parents):
            self._ancestors.append([*(self._ancestors[parent] if parent >= 0 else []), first + row])
            mask[row, self._ancestors[-1]] = 0
        inputs = {
            "tokens": self._embedding_values[self._embeddings[list(tokens)]],
            "positions": np.array([len(line) - 1 for line in self._ancestors[first:]]),
            "wanted": np.arange(len(tokens) - wanted, len(tokens)),
            "mask": mask,
        }
        scores, *present = self._decoder.run(None, inputs | self._state)
        self._state |= zip(PAST, present, strict=True)
        return np.asarray(scores)

    @property
    def size(self) -> int:
        return len(self._ancestors)
