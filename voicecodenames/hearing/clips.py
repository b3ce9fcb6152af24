"""Cuts speech out of the history, for a recognizer to read."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicecodenames.audio.samples import Samples
from voicecodenames.hearing.history import FPS, SPECTRUM, History

_WINDOW = np.sqrt(np.hanning(SPECTRUM + 1)[:-1]).astype(np.float32)
_HISS = 3e-4
_COVER = 0.15  # this much of the noise is put back as hiss, to hide the specks that the filter leaves
_PEAK = 0.5
_LEAST_GAIN = 0.25

Span = tuple[int, int]


class Clip:
    """Spans of the history, end to end and at a standard loudness. They may overlap."""

    def __init__(
        self,
        history: History,
        spans: Sequence[Span],
        margin: int,
        earliest: int = 0,
        latest: int | None = None,
    ) -> None:
        """Each span gets a margin, as far as the neighbours' words. So a long pause is shortened."""
        earliest = max(0, min(earliest, spans[0][0]))
        latest = min(history.now, max(history.now if latest is None else latest, spans[-1][1]))
        self._frames = sorted(
            {
                at
                for start, end in spans
                for at in range(max(start - margin, earliest), min(end + margin, latest))
            }
        )
        self._raw = history.audio_of(self._frames)
        self.speech = (
            bisect_left(self._frames, spans[0][0]) / FPS,
            bisect_left(self._frames, spans[-1][1]) / FPS,
        )
        self._background = history.background

    @cached_property
    def samples(self) -> Samples:
        return _levelled(self._raw)

    @cached_property
    def cleaned(self) -> Samples:
        """With the room's steady noise turned down."""
        cleaned = _turn_down(self._background.noise(), self._raw)
        return _levelled(cleaned, _COVER * float(np.std(self._raw - cleaned)))

    def frame_at(self, seconds: float) -> int:
        return self._frames[min(max(round(seconds * FPS), 0), len(self._frames) - 1)]


def _levelled(samples: Samples, cover: float = 0.0) -> Samples:
    """With a trace of hiss, since the recognizers never met perfect silence in training."""
    gain = _PEAK / max(np.abs(samples).max(), 1e-6)
    hiss = np.random.default_rng(0).standard_normal(len(samples), np.float32)
    return samples * np.float32(gain) + hiss * np.float32(max(_HISS, cover * gain))


def _turn_down(noise: Samples, samples: Samples) -> Samples:
    """A Wiener filter, whose estimate of the speech leans on the frame before so that it doesn't warble."""
    size, hop = len(_WINDOW), len(_WINDOW) // 4
    spectra = np.fft.rfft(sliding_window_view(np.pad(samples, size), size)[::hop] * _WINDOW)
    speech = np.zeros_like(noise)
    for spectrum, over_noise in zip(spectra, np.abs(spectra) ** 2 / noise, strict=True):
        expected = 0.9 * speech + 0.1 * np.maximum(over_noise - 1, 0)
        gain = expected / (1 + expected)
        speech = gain**2 * over_noise
        spectrum *= _LEAST_GAIN + (1 - _LEAST_GAIN) * gain
    cleaned = np.zeros(len(samples) + 2 * size, np.float32)
    for index, frame in enumerate(np.fft.irfft(spectra) * _WINDOW / 2):
        cleaned[index * hop : index * hop + size] += frame
    return cleaned[size:-size]
