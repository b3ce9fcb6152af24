"""Learns the way from the speaker to the microphone: a Kalman filter for each frequency, in partitions."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicecodenames.audio.samples import Samples

Spectra = NDArray[np.complexfloating]

HOP = 400
PARTS = 16
TAPS = PARTS * HOP
LEAD = 100
"""Taps before the loudest, for a speaker's ringing and for a direct sound weaker than a reflection."""

_RADIANS = np.linspace(0, np.pi, HOP + 1, dtype=np.float32)
_A_HOP_LATER = np.cos(_RADIANS * HOP).round()
_DECAY = (0.3 * 0.6 ** np.arange(PARTS, dtype=np.float32))[:, None]
_DECAY[0] = 1
_WANDER = 1e-4  # the share of the echo that changes in a hop, as people move
_CHANCE = 4.0  # standard deviations of misfit that talk can cause, as if each frequency stood alone
_UNLEARNT_SHARE = 0.25  # the filter doubts itself more than it need
_TINY = 1e-10


@dataclass(frozen=True)
class Cancelled:
    rest: Samples
    missed: Samples
    """At each frequency, the power of the echo that is thought to be in the rest."""
    earliness: float
    """By how many samples the echo came sooner than it was expected."""
    precision: float
    """One over the variance of that."""


class RoomFilter:
    def __init__(self, coupling: float) -> None:
        """`coupling` is the power of the echo over that of what is played, at most."""
        self._weights = np.zeros((PARTS, HOP + 1), np.complex64)
        self._doubt = np.tile(_DECAY * np.float32(coupling), HOP + 1)
        self._disturbance = np.zeros(HOP + 1, np.float32)
        self._left = self._expected = 0.0

    @property
    def misfit(self) -> float:
        """How much of the expected echo is in the rest: 0 when all is well, even under talk, and -1 when
        it didn't come as expected at all."""
        beyond_chance = max(0.0, abs(self._left) - _CHANCE * math.sqrt(self._expected))
        return math.copysign(beyond_chance, self._left) / (self._expected + _TINY)

    @property
    def _error(self) -> float:
        """The share of the echo's power that is left because the room or the volume has changed."""
        misfit = self.misfit
        return misfit**2 if misfit > 0 else -2 * misfit

    def response(self) -> Samples:
        return np.asarray(np.fft.irfft(self._weights)[:, :HOP].ravel(), np.float32)

    def rescale(self, gain: float) -> None:
        self._weights *= gain
        self._doubt *= gain**2
        self._left = self._expected = 0.0

    def echo_power(self, played: Samples) -> Samples:
        """At each frequency, in the hop that `cancel` would take."""
        return _power(np.fft.rfft(self._predict(played)[0], 2 * HOP))

    def cancel(self, played: Samples, heard: Samples, mistiming: float) -> Cancelled:
        """Takes the echo out of a hop, and learns from the rest.

        `played` is TAPS + HOP long, and ends LEAD samples after the sound whose echo ends `heard`.
        `mistiming` is the variance of that.
        """
        echo, spectra = self._predict(played)
        rest = heard - echo
        error, expected = np.fft.rfft(np.stack([rest, echo]), 2 * HOP) * _A_HOP_LATER

        powers = _power(spectra)
        self._disturbance += 0.5 * (_power(error) - self._disturbance)
        unlearnt = 0.5 * (self._doubt * powers).sum(axis=0)
        spread = unlearnt + self._disturbance + _TINY
        step = self._doubt / spread
        change = np.fft.irfft(step * spectra.conj() * error)
        self._weights += np.fft.rfft(change[:, :HOP], 2 * HOP)
        self._doubt *= 1 - 0.25 * step * powers

        # Each frequency counts by how clearly the echo stands out in it, so talk misleads little.
        agreement, strength = error * expected.conj() / spread, _power(expected) / spread
        weight = 1 / (1 + strength / 10)
        self._left = 0.8 * self._left + float(agreement.real @ weight)
        self._expected = 0.8 * self._expected + float(strength @ weight)
        self._doubt += (_WANDER + 0.3 * min(self._error, 0.5)) * _power(self._weights)
        self._weights *= 1 + 0.1 * max(0.0, self.misfit)

        precision = float(_RADIANS**2 @ strength) + _TINY
        missed = _UNLEARNT_SHARE * unlearnt + (self._error + mistiming) * _power(expected)
        return Cancelled(rest, missed, float(_RADIANS @ agreement.imag) / precision, precision)

    def _predict(self, played: Samples) -> tuple[Samples, Spectra]:
        hops = played.reshape(-1, HOP)
        spectra = np.fft.rfft(np.hstack([hops[:-1], hops[1:]])[::-1])
        return np.fft.irfft((spectra * self._weights).sum(axis=0))[HOP:].astype(np.float32), spectra


def _power(spectrum: Spectra) -> Samples:
    return np.asarray(spectrum.real**2 + spectrum.imag**2, np.float32)
