"""The last seconds of sound, each frame with its level and how far it stands out from the room."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from voicecodenames.audio.samples import RATE, Samples

HOP = 320
"""Samples per frame. All times in the ear are counted in frames."""
FPS = RATE // HOP
SPECTRUM = 512

_WINDOW = np.hanning(SPECTRUM).astype(np.float32)
_BAND_EDGES = (
    np.array([120, 300, 500, 750, 1050, 1400, 1900, 2500, 3200, 4100, 5300, 7000]) * SPECTRUM // RATE
)
# Voices are strongest in the low bands, and clattering plates in the high ones.
_BAND_WEIGHTS = np.array([3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1]) / 23
_FAINTEST = 2e-6  # the power in a band of a 16-bit recording's hiss
_SILENCE = -60.0
_ROOM_MEMORY = 12 * FPS
_KEPT = 30 * FPS


def frames(seconds: float) -> int:
    return round(seconds * FPS)


class Background:
    """Follows the sound of the room, band by band."""

    def __init__(self) -> None:
        self._bands = np.zeros((_ROOM_MEMORY, len(_BAND_WEIGHTS)))
        self._spectra = np.zeros((_ROOM_MEMORY, SPECTRUM // 2 + 1), np.float32)
        self._count = 0
        self._quiet = np.full(len(_BAND_WEIGHTS), 10 * np.log10(_FAINTEST))
        self.voiced = 4.0
        """The prominence that the background seldom reaches."""
        self.near = 7.0
        """The prominence that only someone at the table reaches."""

    def prominence(self, bands: NDArray[np.float64], spectrum: Samples) -> float:
        """Takes in a frame, and gives its decibels over the background, averaged over the bands of speech."""
        self._bands[self._count % _ROOM_MEMORY] = bands
        self._spectra[self._count % _ROOM_MEMORY] = spectrum
        self._count += 1
        if self._count % 16 == 0 or self._count < 16:
            self._survey()
        return float(np.maximum(bands - self._quiet, 0) @ _BAND_WEIGHTS)

    def noise(self) -> Samples:
        """Its power at each frequency, as seen through the square root of a Hann window."""
        loudness = self._bands[: max(1, self._count)] @ _BAND_WEIGHTS
        quiet = np.flatnonzero(loudness <= np.quantile(loudness, 0.2) + self.voiced)
        return np.asarray(self._spectra[quiet].mean(axis=0) * 4 / 3 + 1e-12, np.float32)

    def _survey(self) -> None:
        # Only the quietest moments are surely background: people may be talking most of the time.
        ranked = np.sort(self._bands[: self._count], axis=0)
        low, self._quiet = ranked[len(ranked) // 20], ranked[len(ranked) // 5]
        swing = min(float((self._quiet - low) @ _BAND_WEIGHTS), 2.0)
        self.voiced = 2.5 + 1.7 * swing
        self.near = self.voiced + 2.8


class History:
    def __init__(self) -> None:
        self.now = 0
        self.background = Background()
        self.level = _SILENCE
        """Of the last frame, in decibels."""
        self.prominence = 0.0
        self._sound = np.zeros((_KEPT, HOP), np.float32)
        self._measures = np.zeros((2, _KEPT))
        self._recent = np.zeros(SPECTRUM, np.float32)
        self._powers: list[Samples] = []

    def add(self, frame: Samples) -> None:
        self._recent = np.concatenate([self._recent[HOP:], frame])
        spectrum = np.abs(np.fft.rfft(self._recent * _WINDOW)) ** 2
        self._powers = [*self._powers[-2:], np.add.reduceat(spectrum, _BAND_EDGES)[:-1]]
        power = np.add.reduce(self._powers) / len(self._powers) + _FAINTEST
        self.level = float(10 * np.log10(power.sum()))
        self.prominence = self.background.prominence(10 * np.log10(power), spectrum)
        self._sound[self.now % _KEPT] = frame
        self._measures[:, self.now % _KEPT] = self.level, self.prominence
        self.now += 1

    def audio_of(self, places: Sequence[int]) -> Samples:
        return np.ravel(self._sound[np.array(places) % _KEPT])

    def levels(self, start: int, end: int) -> NDArray[np.float64]:
        return np.asarray(self._measures[0, self._kept(start, end)])

    def loudest(self, start: int, end: int) -> float:
        return float(self.levels(start, end).max(initial=_SILENCE))

    def level_of_others(self, start: int, end: int, under: float) -> float:
        """What others reach around some speech, as long as that is so far under its own peak."""
        others = max(
            self.loudest(start - frames(2), start - frames(0.2)), self.loudest(end + frames(0.2), self.now)
        )
        return min(others + 4, self.loudest(start, end) - under)

    def most_prominent(self, start: int, end: int) -> float:
        return float(self._measures[1, self._kept(start, end)].max(initial=0))

    def _kept(self, start: int, end: int) -> NDArray[np.int64]:
        return np.arange(max(start, self.now - _KEPT, 0), min(end, self.now)) % _KEPT
