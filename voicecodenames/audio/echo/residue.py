"""Hides the echo that the filter leaves, under the room's own noise, and lets a person's voice through.

Even a faint narrator can be understood, and its lines quote commands. But damping harms a voice too, so it is
thorough only while nobody seems to be speaking.
"""

from collections import deque

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicecodenames.audio.echo.room_filter import HOP
from voicecodenames.audio.samples import RATE, Samples

_WINDOW = np.sqrt(np.hanning(2 * HOP + 1)[:-1]).astype(np.float32)
_CENTRES = np.geomspace(500, RATE / 2 + 500, 24) - 500
_HERTZ = np.fft.rfftfreq(2 * HOP, 1 / RATE)
_TO_BINS = np.array([np.interp(_HERTZ, _CENTRES, one) for one in np.eye(len(_CENTRES))], np.float32)
_TO_BANDS = _TO_BINS / _TO_BINS.sum(axis=1, keepdims=True)

_FADE = 0.7  # of an echo's power, in a hop
_DISTORTION = 0.01  # the share of a band's power that a small speaker spreads over the others
_RISE, _RISE_UNDER_TALK, _FALL = 1.2, 1.015, 0.94
_STANDS_OUT, _BANDS_OF_A_VOICE = 4.0, 4
_HOPS_AFTER_A_VOICE = 12
_HOPS_OF_NOISE = 240
_HISS = 1e-9


class Residue:
    """Sound comes out one hop late."""

    def __init__(self) -> None:
        self.hears_the_room = True
        self._last: Samples = np.zeros(HOP, np.float32)
        self._overlap: Samples = np.zeros(HOP, np.float32)
        self._without_echo: deque[Samples] = deque(maxlen=_HOPS_OF_NOISE)
        self._noise: Samples | None = None
        self._random = np.random.default_rng(0)
        self._sounding = np.zeros(len(_CENTRES))
        self._missed = np.zeros(len(_CENTRES))
        """The power that the filter is known to have left in the last hops, which the next frame overlaps."""
        self._leak = np.ones(len(_CENTRES))
        """The power left over that played, which three hops in four stay under."""
        self._voice_for = 0

    def expect(self, coupling: float) -> None:
        """A new filter leaves all of the echo."""
        self._leak[:] = coupling

    def let_through(self, heard: Samples) -> Samples:
        if self.hears_the_room:
            self._without_echo.append(heard)
        self._noise, self._voice_for = None, 0
        self._sounding *= _FADE
        self._missed *= _FADE
        out = self._overlap + self._last * _WINDOW[:HOP] ** 2
        self._last, self._overlap = heard, heard * _WINDOW[HOP:] ** 2
        return out

    def hide_all(self, heard: Samples) -> Samples:
        spectrum = self._spectrum(heard)
        self._missed = _TO_BANDS @ np.abs(spectrum) ** 2
        return self._mix(spectrum, np.zeros(HOP + 1, np.float32))

    def hide(self, rest: Samples, played: Samples, missed: Samples) -> Samples:
        """`played` is the two hops whose echo has just come, and `missed` the power known to be left."""
        spectrum = self._spectrum(rest)
        power, noise = _TO_BANDS @ np.abs(spectrum) ** 2, _TO_BANDS @ self._room_noise()
        source = _TO_BANDS @ np.abs(np.fft.rfft(played * _WINDOW)) ** 2
        self._sounding = np.maximum(source + _DISTORTION * source.mean(), _FADE * self._sounding)
        missed = _TO_BANDS @ missed
        left = self._leak * self._sounding + missed + self._missed
        self._missed = np.maximum(missed, _FADE * self._missed)

        voice = np.count_nonzero(power > _STANDS_OUT * (left + noise)) >= _BANDS_OF_A_VOICE
        self._voice_for = _HOPS_AFTER_A_VOICE if voice else max(0, self._voice_for - 1)
        rise = _RISE_UNDER_TALK if self._voice_for else _RISE
        change = np.where(power > left + 3 * noise, rise, np.where(left > 0.3 * noise, _FALL, 1))
        self._leak *= np.where(self._sounding > 0.01 * source.mean() + 1e-4, change, 1)

        if self._voice_for:
            kept = np.maximum(1 - left / (power + _HISS), noise / (noise + left))
        else:
            kept = noise / (noise + 3 * left)
        return self._mix(spectrum, kept @ _TO_BINS)

    def _spectrum(self, heard: Samples) -> np.ndarray:
        frame, self._last = np.concatenate([self._last, heard]), heard
        return np.fft.rfft(frame * _WINDOW)

    def _mix(self, spectrum: np.ndarray, kept: Samples) -> Samples:
        phases = np.exp(2j * np.pi * self._random.random(HOP + 1))
        filling = np.sqrt(2 * self._room_noise() * np.maximum(1 - kept**2, 0)) * phases
        frame = (np.fft.irfft(spectrum * kept + filling) * _WINDOW).astype(np.float32)
        out, self._overlap = self._overlap + frame[:HOP], frame[HOP:]
        return out

    def _room_noise(self) -> Samples:
        """The power at each frequency, in the quieter moments before this line."""
        if self._noise is None:
            sound = np.concatenate([*self._without_echo, np.zeros(0, np.float32)])
            sound = np.pad(sound, (max(0, 2 * HOP - len(sound)), 0))
            powers = np.abs(np.fft.rfft(sliding_window_view(sound, 2 * HOP)[::HOP] * _WINDOW)) ** 2
            levels = np.log(powers @ _TO_BANDS.T + _HISS).mean(axis=1)
            self._noise = powers[levels <= np.quantile(levels, 0.4)].mean(axis=0) + _HISS
        return self._noise
