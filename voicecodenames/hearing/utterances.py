"""Finds where near speech starts and ends, against the level of the room."""

from dataclasses import dataclass

import numpy as np

from voicecodenames.audio.samples import RATE, Samples

HOP = 320
"""Samples per frame. All times here are counted in frames."""
FPS = RATE // HOP

WINDOW = np.sqrt(np.hanning(513)[:-1]).astype(np.float32)
_WINDOW = np.hanning(512).astype(np.float32)
_BAND_EDGES = np.array([120, 300, 500, 750, 1050, 1400, 1900, 2500, 3200, 4100, 5300, 7000]) * 512 // RATE
# Voices are strongest in the low bands, and clattering plates in the high ones.
_BAND_WEIGHTS = np.array([3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1]) / 23
_FAINTEST = 2e-6  # the power in a band of a 16-bit recording's hiss
_ROOM_MEMORY = 12 * FPS
_KEPT = 20 * FPS
_DYNAMIC_RANGE = 22.0  # dB under its peak at which a voice has ended, and only its echo is left
_SHORTEST_PAUSE = 8


def frames(seconds: float) -> int:
    return round(seconds * FPS)


class Room:
    """Follows the background, and says how far each frame stands out from it."""

    def __init__(self) -> None:
        self._recent = np.zeros(len(_WINDOW), np.float32)
        self._powers: list[Samples] = []
        self._levels = np.zeros((_ROOM_MEMORY, len(_BAND_WEIGHTS)))
        self._count = 0
        self._floor = np.full(len(_BAND_WEIGHTS), 10 * np.log10(_FAINTEST))
        self._spectra = np.zeros((_ROOM_MEMORY, len(WINDOW) // 2 + 1), np.float32)
        self.voiced = 4.0
        """The prominence that the background seldom reaches."""
        self.near = 7.0
        """The prominence that only someone at the table reaches."""

    def prominence(self, frame: Samples, background: bool) -> float:
        """Decibels over the background, averaged over the bands of speech."""
        self._recent = np.concatenate([self._recent[HOP:], frame])
        spectrum = np.abs(np.fft.rfft(self._recent * _WINDOW)) ** 2
        self._powers = [*self._powers[-2:], np.add.reduceat(spectrum, _BAND_EDGES)[:-1]]
        level = 10 * np.log10(sum(self._powers) / len(self._powers) + _FAINTEST)
        if background:
            self._levels[self._count % _ROOM_MEMORY] = level
            self._spectra[self._count % _ROOM_MEMORY] = spectrum
            self._count += 1
            if self._count % 16 == 0 or self._count < 16:
                self._survey()
        return float(np.maximum(level - self._floor, 0) @ _BAND_WEIGHTS)

    def noise(self) -> Samples:
        """The background's power at each frequency, as seen through WINDOW."""
        loudness = self._levels[: max(1, self._count)] @ _BAND_WEIGHTS
        quiet = np.flatnonzero(loudness <= np.quantile(loudness, 0.2) + self.voiced)
        return np.asarray(self._spectra[quiet].mean(axis=0) * 4 / 3 + 1e-12, np.float32)

    def _survey(self) -> None:
        # Only the quietest moments are surely background: people may be talking most of the time.
        levels = self._levels[: self._count]
        ranked = np.sort(levels, axis=0)
        low, self._floor = ranked[len(levels) // 20], ranked[len(levels) // 5]
        swing = min(float((self._floor - low) @ _BAND_WEIGHTS), 2.0)
        self.voiced = 2.5 + 1.7 * swing
        self.near = self.voiced + 3.5


@dataclass(frozen=True)
class Stretch:
    """Speech without a pause."""

    start: int
    end: int
    peak: float = 0.0


class Utterances:
    """Groups frames into stretches of near speech, and keeps the last seconds of audio."""

    def __init__(self) -> None:
        self.now = 0
        self.room = Room()
        self.stretches: list[Stretch] = []
        """Those of the utterance in progress."""
        self.prominence = 0.0
        self.awaiting_until = 0
        """Up to this frame, the rest of a command is expected."""
        self._tape = np.zeros((_KEPT, HOP), np.float32)
        self._peak = 0.0
        self._rising_since: int | None = None
        self._near_frames = 0

    @property
    def quiet_for(self) -> int:
        """Frames since the speech in progress was last heard, not counting a sound that may yet be speech."""
        until = self.now if self._rising_since is None else self._rising_since
        return until - self.stretches[-1].end if self.stretches else 0

    @property
    def clear(self) -> bool:
        """Whether the speech is so far over the room that none of its end can be hidden."""
        return self._peak > self.room.near + 12

    def add(self, frame: Samples, narrated: bool) -> None:
        self._tape[self.now % _KEPT] = frame
        self.prominence = self.room.prominence(frame, background=not narrated)
        self.now += 1
        if self.prominence < max(self.room.voiced, self._peak - _DYNAMIC_RANGE):
            self._rising_since, self._near_frames = None, 0
            return
        if self._rising_since is None:
            self._rising_since = self.now - 1
        # A sentence's last word is often its faintest.
        awaited = bool(self.stretches) or self.now < self.awaiting_until
        self._near_frames += self.prominence >= self.room.near - (1.5 if awaited else 0)
        adjoins = bool(self.stretches) and self._rising_since - self.stretches[-1].end < _SHORTEST_PAUSE
        if self._near_frames >= 3 or (adjoins and self.now - self._rising_since >= 4):
            before = self.stretches.pop() if adjoins else Stretch(self._rising_since, self.now)
            self.stretches.append(Stretch(before.start, self.now, max(before.peak, self.prominence)))
            self._peak = max(self._peak, self.prominence)
        elif self.now - self._rising_since > 15:  # a swell of the crowd, which never came near
            self._rising_since = self.now - 15

    def close(self) -> list[Stretch]:
        stretches, self.stretches = self.stretches, []
        self._peak, self._rising_since, self._near_frames = 0.0, None, 0
        return stretches

    def has(self, frame: int) -> bool:
        return frame > self.now - _KEPT + FPS

    def audio(self, start: int, end: int) -> Samples:
        wanted = np.arange(max(start, self.now - _KEPT, 0), min(end, self.now))
        return self._tape[wanted % _KEPT].reshape(-1)
