"""The pitch of a voice, which tells one speaker from the next, and a question from a statement."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voicecodenames.audio.samples import RATE
from voicecodenames.hearing.tape import HOP, Tape, frames

_SIZE = 2 * HOP
_SHORTEST, _LONGEST = RATE // 420, RATE // 70
_WINDOW = np.hanning(_SIZE)
_WINDOW_OVERLAP = np.correlate(_WINDOW, _WINDOW, "full")[_SIZE - 1 :][:_LONGEST] / (_WINDOW @ _WINDOW)
_HIGHEST_BIN = 1500 * 1024 // RATE


def _semitones(tape: Tape, start: int, end: int) -> NDArray[np.float64]:
    """Of the loud frames that have a pitch, by autocorrelation."""
    samples = tape.audio(start, end)
    if len(samples) < _SIZE:
        return np.zeros(0)
    spectra = np.abs(np.fft.rfft(sliding_window_view(samples, _SIZE)[::HOP] * _WINDOW, 1024))[
        :, :_HIGHEST_BIN
    ]
    # Under a lower power than the square, no single formant outweighs the harmonics.
    likeness = np.fft.irfft(spectra**1.4, 1024)[:, :_LONGEST] / _WINDOW_OVERLAP
    energy = likeness[:, 0] + 1e-12
    periods = (likeness * np.linspace(1, 0.7, _LONGEST))[:, _SHORTEST:].argmax(axis=1) + _SHORTEST
    clear = (likeness[np.arange(len(periods)), periods] > 0.45 * energy) & (energy > 0.2 * energy.max())
    return np.asarray(-12 * np.log2(periods[clear]))


def _step(before: NDArray[np.float64], after: NDArray[np.float64]) -> float:
    return float(np.median(after) - np.median(before)) if min(len(before), len(after)) >= 3 else math.nan


def change(tape: Tape, end: int, start: int) -> float:
    """Semitones between the speech that ends at one frame and that which starts at another, or NaN."""
    return abs(_step(_semitones(tape, end - frames(1.2), end), _semitones(tape, start, start + frames(1))))


def rise(tape: Tape, start: int, end: int) -> float:
    """Semitones by which speech ends over its middle pitch, or NaN."""
    return _step(_semitones(tape, start, end), _semitones(tape, end - frames(0.4), end)[-5:])
