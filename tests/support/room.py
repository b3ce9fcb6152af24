"""A simulated way from a speaker to a microphone."""

import numpy as np
import soxr

from voicecodenames.audio.samples import RATE


def response(rng, direct_db=6.0, decay=0.5):
    """A direct sound `direct_db` over a reverberation that falls by 60 dB in `decay` seconds."""
    time = np.arange(int(decay * RATE)) / RATE
    taps = rng.standard_normal(len(time)) * 10 ** (-3 * time / decay) * (time > 0.003)
    taps *= 10 ** (-direct_db / 20) / np.linalg.norm(taps)
    taps[0] = 1
    return (taps / np.linalg.norm(taps)).astype(np.float32)


def convolve(samples, taps):
    size = len(samples) + len(taps) - 1
    fast = 1 << size.bit_length()
    return np.fft.irfft(np.fft.rfft(samples, fast) * np.fft.rfft(taps, fast))[:size].astype(np.float32)


class EchoPath:
    """Call it with each block that is played, for as many samples of echo. Its attributes may be changed.

    `drift` is the share by which the speaker's clock is slow, and `overdrive` rounds its peaks. With drift,
    `delay` must be 0.1 s or more, as the resampler holds sound back.
    """

    def __init__(self, taps, gain=0.3, delay=0.3, drift=0.0, overdrive=0.0):
        self.taps, self.gain, self.overdrive = taps, gain, overdrive
        self._clock = soxr.ResampleStream(RATE, RATE * (1 + drift), 1) if drift else None
        self._coming = np.zeros(60 * RATE, np.float32)
        self._end = round(delay * RATE)

    def slip(self, seconds):
        """The delay changes at a stroke, as when a device runs dry."""
        self._end += round(seconds * RATE)

    def __call__(self, played):
        sound = np.tanh(played * self.overdrive) / self.overdrive if self.overdrive else played
        if self._clock:
            sound = self._clock.resample_chunk(sound)
        if sound.any():
            echo = self.gain * convolve(sound, self.taps)
            self._coming[self._end : self._end + len(echo)] += echo
        self._end += len(sound) - len(played)
        out, self._coming = self._coming[: len(played)], self._coming[len(played) :]
        if len(self._coming) < 5 * RATE:
            self._coming = np.pad(self._coming, (0, 55 * RATE))
        return out
