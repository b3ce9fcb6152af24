"""Sound as the rest of the program takes it: mono float32 in -1..1."""

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16000
BLOCK_SECONDS = 0.05
_OPPOSITE = -0.5  # a correlation


def mono(frames: Samples) -> Samples:
    """Mixes one column per channel. Files of floats may hold any value, so this also tames them."""
    tame = np.clip(np.nan_to_num(frames), -1, 1)
    # A channel that is wired the other way round would cancel the first.
    lengths = np.linalg.norm(tame, axis=0)
    opposite = (tame * tame[:, :1]).sum(axis=0) < _OPPOSITE * lengths * lengths[0]
    return np.asarray(np.where(opposite, -tame, tame).mean(axis=1), dtype=np.float32)


def resample(samples: Samples, rate: float, new_rate: float) -> Samples:
    if rate == new_rate:
        return samples
    return np.asarray(np.clip(soxr.resample(samples, rate, new_rate), -1, 1), dtype=np.float32)


def amplify(samples: Samples, gain: float) -> Samples:
    """Lines are near full scale, so a gain over 1 raises their faint parts and rounds their peaks."""
    return np.asarray(samples * gain if gain <= 1 else np.tanh(samples * gain * 1.25), dtype=np.float32)


class Converter:
    """Turns a stream of any rate and channel count into blocks of one size at RATE."""

    def __init__(self, rate: float, seconds: float = BLOCK_SECONDS) -> None:
        self._resampler = None if rate == RATE else soxr.ResampleStream(rate, RATE, 1)
        self._size = max(1, round(seconds * RATE))
        self._rest: Samples = np.zeros(0, np.float32)

    def feed(self, frames: Samples, *, last: bool = False) -> list[Samples]:
        """The blocks that are now complete. The very last one may be short."""
        samples = mono(frames)
        if self._resampler:
            samples = np.clip(self._resampler.resample_chunk(samples, last=last), -1, 1)
        samples = np.concatenate([self._rest, samples])
        end = len(samples) if last else len(samples) - len(samples) % self._size
        self._rest = samples[end:]
        return [samples[start : start + self._size] for start in range(0, end, self._size)]
