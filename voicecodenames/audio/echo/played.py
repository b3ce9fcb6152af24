"""The last seconds that went to the speaker, by the samples' numbers. Outside those it is silent."""

import math
import threading

import numpy as np

from voicecodenames.audio.samples import RATE, Samples

_KEPT = 16 * RATE  # more than a microphone's longest backlog
_AUDIBLE = 1e-4
_REACH = 24
_TAPS = np.arange(-_REACH, _REACH + 1)


class Played:
    def __init__(self) -> None:
        self.count = 0
        self._ring = np.zeros(_KEPT, np.float32)
        self._silent_from = 0
        self._lock = threading.Lock()

    def add(self, samples: Samples) -> None:
        with self._lock:
            self._ring.put(np.arange(len(samples)) + self.count % _KEPT, samples, mode="wrap")
            self.count += len(samples)
            if np.abs(samples).max(initial=0) > _AUDIBLE:
                self._silent_from = self.count

    def sounds(self, start: int, end: int) -> bool:
        return start < self._silent_from and bool(np.abs(self.part(start, end)).max() > _AUDIBLE)

    def part(self, start: int, end: int) -> Samples:
        part = np.zeros(end - start, np.float32)
        with self._lock:
            first, last = max(start, self.count - _KEPT, 0), min(end, self.count)
            if first < last:
                head = self._ring[first % _KEPT :][: last - first]
                part[first - start : last - start] = np.append(head, self._ring[: last - first - len(head)])
        return part

    def between_samples(self, start: float, length: int) -> Samples:
        whole = math.floor(start)
        distances = _TAPS - (start - whole)
        kernel = np.sinc(distances) * np.cos(distances * np.pi / (2 * _REACH + 2)) ** 2
        around = self.part(whole - _REACH, whole + length + _REACH)
        return np.asarray(np.correlate(around, kernel.astype(np.float32)), np.float32)
