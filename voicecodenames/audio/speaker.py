"""A speaker that knows when it is sounding, reports its faults and comes back by itself."""

import math
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

import numpy as np

from voicecodenames.audio import sound_server
from voicecodenames.audio.child import Child
from voicecodenames.audio.portaudio import BREAK, BREAK_SECONDS, PERIOD
from voicecodenames.audio.samples import RATE, Converter, Samples, resample
from voicecodenames.audio.stream import STALL_SECONDS, OnFault, Stream, fault_of
from voicecodenames.messages import Message

MUTED = Message("sound.speaker-muted")


class Speaker(Stream):
    """`on_played` gets all that goes to the device, silence too, at RATE and a little before it sounds."""

    kind = "speaker"

    def __init__(
        self, name: str, on_fault: OnFault, on_played: Callable[[Samples], None] = lambda samples: None
    ) -> None:
        super().__init__(name, on_fault)
        self._on_played = on_played
        self._lock = threading.Lock()
        self._output: tuple[Child, float, int] | None = None
        self._number = 0
        self._waiting: dict[int, Future[bool]] = {}
        self._broken: set[int] = set()
        self._taken_at = math.inf

    @property
    def stalled(self) -> bool:
        """It has stopped taking sound. This is known seconds before the fault is."""
        return time.monotonic() - self._taken_at > BREAK_SECONDS

    def play(self, samples: Samples, rate: float) -> Future[bool] | None:
        """Starts a sound in place of any other; None if the speaker isn't working.

        The result comes once the sound has left the speaker or was replaced. It is false if the device
        failed or stopped meanwhile.
        """
        with self._lock:
            if self._output is None:
                return None
            child, own_rate, channels = self._output
            frames = np.repeat(resample(samples, rate, own_rate), channels).astype(np.float32)
            self._number += 1
            child.send((self._number, frames.tobytes()))
            return self._waiting.setdefault(self._number, Future())

    def hush(self) -> None:
        self.play(np.zeros(1, np.float32), RATE)

    def why_inaudible(self) -> str | None:
        """A sound server takes sound as usual when it is muted, or has no speaker. Asking takes a moment."""
        if self._is_server and sound_server.lacks_speaker():
            return fault_of("absent", self.kind)
        return MUTED if self._is_server and sound_server.speaker_muted() else None

    def _run(self, child: Child, rate: float, channels: int) -> None:
        converter = Converter(rate, PERIOD)
        try:
            while True:
                if (message := child.receive(STALL_SECONDS)) is BREAK:
                    with self._lock:
                        self._broken = set(self._waiting)
                    continue
                played, sounded = message
                self._taken_at = time.monotonic()
                for block in converter.feed(np.frombuffer(played, np.float32).reshape(-1, channels)):
                    self._on_played(block)
                with self._lock:
                    self._output = child, rate, channels
                    self._release(sounded)
                self._report(None)
        finally:
            with self._lock:
                self._output = None
                self._broken = set(self._waiting)
                self._release(self._number)

    def _release(self, last: int) -> None:
        for number in [number for number in self._waiting if number <= last]:
            self._waiting.pop(number).set_result(number not in self._broken)
