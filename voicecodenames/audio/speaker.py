"""A speaker that knows when it is sounding, reports its faults and comes back by itself."""

import threading

import numpy as np

from voicecodenames.audio.child import Child
from voicecodenames.audio.samples import Samples, resample
from voicecodenames.audio.stream import STALL_SECONDS, OnFault, Stream


class Speaker(Stream):
    kind = "speaker"

    def __init__(self, name: str, on_fault: OnFault) -> None:
        super().__init__(name, on_fault)
        self._lock = threading.Lock()
        self._output: tuple[Child, float, int] | None = None
        self._number = 0
        self._waiting: dict[int, threading.Event] = {}

    def play(self, samples: Samples, rate: float) -> threading.Event | None:
        """Starts a sound in place of any other; None if the speaker isn't working.

        The event is set once the sound has left the speaker, or was replaced, or the speaker failed.
        """
        with self._lock:
            if self._output is None:
                return None
            child, own_rate, channels = self._output
            frames = np.repeat(resample(samples, rate, own_rate), channels).astype(np.float32)
            self._number += 1
            child.send((self._number, frames.tobytes()))
            return self._waiting.setdefault(self._number, threading.Event())

    def hush(self) -> None:
        self.play(np.zeros(1, np.float32), 16000)

    def _run(self, child: Child, rate: float, channels: int) -> None:
        try:
            while True:
                sounded = child.receive(STALL_SECONDS)
                with self._lock:
                    self._output = child, rate, channels
                    self._release(sounded)
                self._report(None)
        finally:
            with self._lock:
                self._output = None
                self._release(self._number)

    def _release(self, last: int) -> None:
        for number in [number for number in self._waiting if number <= last]:
            self._waiting.pop(number).set()
