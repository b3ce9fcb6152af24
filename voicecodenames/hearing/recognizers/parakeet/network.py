"""Runs Parakeet's networks, as graphs.py rebuilds them, on onnxruntime."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicecodenames import libraries
from voicecodenames.audio.samples import Samples
from voicecodenames.hearing.recognizers.parakeet.shape import BLANK, HEADS, MELS, STATE, WIDTH
from voicecodenames.hearing.recognizers.running import mel_filters, session
from voicecodenames.store import derived, models

Floats = NDArray[np.float32]

_WINDOW = np.pad(np.hanning(400), 56).astype(np.float32)


def _build(source: Path, target: Path) -> None:
    from voicecodenames.hearing.recognizers.parakeet.graphs import build

    build(source, target)


class Network:
    def __init__(self, folder: Path) -> None:
        libraries.load("onnxruntime")  # first, as building fails less clearly without it
        built = derived.kept(folder, models.manifest()["parakeet"].built, _build)
        self._encoder = session(built / "encoder.onnx", threads=2)
        self._predictor, self._joint = session(built / "predictor.onnx"), session(built / "joint.onnx")
        self._filters = mel_filters(MELS, len(_WINDOW) // 2 + 1)
        self.pieces: list[str] = json.loads((built / "pieces.json").read_bytes())
        self.start = self.predict([BLANK], np.zeros((1, 4 * STATE), np.float32))[0]

    def encode(self, samples: Samples) -> Floats:
        """A row for each frame."""
        sharpened = np.pad(samples - 0.97 * np.pad(samples[:-1], (1, 0)), len(_WINDOW) // 2)
        windows = np.lib.stride_tricks.sliding_window_view(sharpened, len(_WINDOW))[::160]
        power = np.abs(np.fft.rfft(windows * _WINDOW)).astype(np.float32) ** 2
        mel = np.log(np.einsum("mf,tf->tm", self._filters, power) + np.float32(2**-24))
        mel = (mel - mel.mean(axis=0)) / (mel.std(axis=0) + np.float32(1e-5))
        frames = np.arange(-(-len(mel) // 8))
        angles = np.outer(np.arange(len(frames) - 1, -len(frames), -1), 1e4 ** -np.arange(0, 1, 2 / WIDTH))
        inputs = {
            "mel": mel[None, None],
            "distances": np.stack([np.sin(angles), np.cos(angles)], -1).reshape(-1, WIDTH).astype(np.float32),
            "apart": np.tile(len(frames) - 1 - frames[:, None] + frames, (HEADS, 1, 1)),
        }
        return np.asarray(self._encoder.run(None, inputs)[0])

    def predict(self, tokens: list[int], states: Floats) -> list[tuple[Floats, Floats]]:
        """For each sentence that has just got its token: what it leads one to expect, and its new state."""
        return list(
            zip(*self._predictor.run(None, {"tokens": np.array(tokens), "state": states}), strict=True)
        )

    def scores(self, frame: Floats, expectations: Floats) -> Floats:
        """A row for each sentence: of every token, the blank, and then each skip. They are not normalized."""
        return np.asarray(self._joint.run(None, {"both": frame + expectations})[0])
