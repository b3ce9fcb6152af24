"""Cuts an utterance out of the last seconds of audio."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicecodenames.audio.samples import Samples
from voicecodenames.hearing.readings import Clip
from voicecodenames.hearing.utterances import FPS, WINDOW, Stretch, Utterances, frames

_MARGIN = frames(0.3)  # in a crowd, a word's faint start and end lie outside its stretch
_RUN_UP = frames(0.4)
_HISS = 3e-4
_COVER = 0.15  # this much of the noise is put back as hiss, to hide the specks that the filter leaves
_PEAK = 0.5
_LEAST_GAIN = 0.25


def cut(utterances: Utterances, stretches: Sequence[Stretch], earliest: int) -> Clip:
    """With long pauses shortened, and nothing from before frame `earliest`."""
    pieces: list[Samples] = []
    speech, length = [], 0
    taken = earliest
    # A faint stretch may be a last word or a noise from the crowd. It is kept, but not vouched for.
    loudest = max(stretch.peak for stretch in stretches)
    faint = min(utterances.room.near + 1.5, loudest - 4)
    for stretch, following in zip(stretches, [*stretches[1:], None], strict=True):
        start = max(stretch.start - (_MARGIN if pieces else _RUN_UP), taken)
        taken = min(stretch.end + _MARGIN, following.start if following else utterances.now)
        pieces.append(utterances.audio(start, taken))
        if stretch.peak >= faint:
            speech.append(((length + stretch.start - start) / FPS, (length + stretch.end - start) / FPS))
        length += taken - start
    samples = np.concatenate(pieces)
    cleaned = _turn_down(utterances.room.noise(), samples)
    cover = _COVER * float(np.std(samples - cleaned))
    return Clip(_levelled(samples), _levelled(cleaned, cover), tuple(speech))


def _levelled(samples: Samples, cover: float = 0.0) -> Samples:
    """With a trace of hiss, since the recognizers never met perfect silence in training."""
    gain = _PEAK / max(np.abs(samples).max(), 1e-6)
    hiss = np.random.default_rng(0).standard_normal(len(samples), np.float32)
    return samples * np.float32(gain) + hiss * np.float32(max(_HISS, cover * gain))


def _turn_down(noise: Samples, samples: Samples) -> Samples:
    """A Wiener filter, whose estimate of the speech leans on the frame before so that it doesn't warble."""
    size, hop = len(WINDOW), len(WINDOW) // 4
    spectra = np.fft.rfft(sliding_window_view(np.pad(samples, size), size)[::hop] * WINDOW)
    speech = np.zeros_like(noise)
    for spectrum, over_noise in zip(spectra, np.abs(spectra) ** 2 / noise, strict=True):
        expected = 0.9 * speech + 0.1 * np.maximum(over_noise - 1, 0)
        gain = expected / (1 + expected)
        speech = gain**2 * over_noise
        spectrum *= _LEAST_GAIN + (1 - _LEAST_GAIN) * gain
    cleaned = np.zeros(len(samples) + 2 * size, np.float32)
    for index, frame in enumerate(np.fft.irfft(spectra) * WINDOW / 2):
        cleaned[index * hop : index * hop + size] += frame
    return cleaned[size:-size]
