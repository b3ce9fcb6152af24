"""Which played sample the microphone is hearing: found by a search, then followed as two clocks drift."""

import numpy as np

from voicecodenames.audio.echo.room_filter import HOP
from voicecodenames.audio.samples import RATE, Samples

_CLEAR_PEAK = 9.0  # standard deviations
_RIVAL, _ELSEWHERE = 0.6, RATE // 8  # a share of the peak, further from it than a room's loud reflections
_BAND = 200, 6500
_LIKELY_DRIFT = 60e-6 * HOP  # samples a hop; crystals differ by some tens in a million
_UNSTEADINESS = np.diag([1e-5, 1e-8])
_ADVANCE = np.array([[1.0, 1.0], [0.0, 1.0]])
_MOST_PRECISION = 30.0


def find(played: Samples, heard: Samples, response: Samples | None = None) -> float | None:
    """Where in `played` the echo in `heard` starts, if it stands out. A known room's `response` helps."""
    size = 1 << (len(played) - 1).bit_length()
    # With every moment given the same weight, a player's click can't pass for one of the narrator's.
    cross = np.fft.rfft(np.diff(played), size) * np.fft.rfft(np.sign(np.diff(heard)), size).conj()
    if response is not None:
        cross *= np.fft.rfft(response, size)
    low, high = (hertz * size // RATE for hertz in _BAND)
    cross[:low] = cross[high:] = 0
    # And with every frequency given the same, a voice's pitch makes no peaks of its own.
    match = np.fft.irfft(cross / (np.abs(cross) + 1e-12))
    if response is None:
        match = np.abs(match)  # a speaker may be wired either way round
    places = match[: len(played) - len(heard)]
    peak = int(places.argmax())
    if match[peak] <= _CLEAR_PEAK * np.sqrt(np.mean(match**2)):
        return None
    if np.abs(np.flatnonzero(places >= _RIVAL * match[peak]) - peak).max() > _ELSEWHERE:
        return None  # a word that was played twice matches in both places
    before, top, after = match[[peak - 1, peak, peak + 1]]
    return peak + float(np.clip(0.5 * (after - before) / (2 * top - before - after + 1e-12), -0.5, 0.5))


class Offset:
    """A played sample's number less that of the heard sample with its echo: a Kalman filter of it and its
    drift. It must be right to a tenth of a sample, and go on being so through a minute of silence."""

    def __init__(self, samples: float) -> None:
        self._state = np.array([samples, 0.0])
        self._doubt = np.diag([0.01, _LIKELY_DRIFT**2])
        self._unseen_hops = 0
        """Since the offset was last known well."""

    @property
    def samples(self) -> float:
        return float(self._state[0])

    @property
    def variance(self) -> float:
        return float(self._doubt[0, 0])

    def advance(self) -> None:
        self._unseen_hops += 1
        self._state = _ADVANCE @ self._state
        self._doubt = _ADVANCE @ self._doubt @ _ADVANCE.T + _UNSTEADINESS

    def correct(self, error: float, precision: float) -> None:
        gain = self._doubt[0] / (self._doubt[0, 0] + 1 / min(precision, _MOST_PRECISION))
        self._state += gain * error
        self._doubt -= np.outer(gain, self._doubt[0])
        self._unseen_hops = round(self._unseen_hops * 0.98)

    def jump_to(self, samples: float) -> bool:
        """Returns whether it moved. A device that drops or repeats sound moves it further than drift can."""
        step = samples - self.samples
        if abs(step) < 3 * _LIKELY_DRIFT * self._unseen_hops:
            # It may be drift or a slip. The next hops will tell, if both are left open.
            drift = step / self._unseen_hops
            self._state[1] += drift / 2
            self._doubt[1, 1] += drift**2
        self._state[0], self._unseen_hops = samples, 0
        self._doubt = np.diag([0.1, self._doubt[1, 1]])
        return abs(step) > 0.5
