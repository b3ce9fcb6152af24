"""A microphone that reports its faults and comes back by itself. Its sound is only ever in memory."""

import sys
from collections.abc import Callable

import numpy as np

from voicecodenames.audio import silence
from voicecodenames.audio.child import Child
from voicecodenames.audio.samples import Converter, Samples
from voicecodenames.audio.stream import STALL_SECONDS, OnFault, Stream

MUTED = "The microphone is muted; unmute it in the sound settings."
SILENT = "The microphone is silent; " + (
    "check its mute switch." if sys.platform == "linux" else "unmute it, or allow it in the privacy settings."
)
ASK_SERVER_EVERY = 2.0  # seconds of silence


class Microphone(Stream):
    """Blocks keep coming while it is silent, and `on_fault(None)` comes before the first sound after."""

    kind = "microphone"

    def __init__(self, name: str, on_block: Callable[[Samples], None], on_fault: OnFault) -> None:
        super().__init__(name, on_fault)
        self._on_block = on_block
        self._server_had_microphone = False
        self._silence = silence.Silence()  # kept through outages, or each would bring a gate a new warning

    def _run(self, child: Child, rate: float, channels: int) -> None:
        if self._replaced_by_speaker():
            return
        converter = Converter(rate)
        quiet = self._silence
        muted = False
        next_question = quiet.seconds + ASK_SERVER_EVERY
        while not self._closed.is_set():
            frames = np.frombuffer(child.receive(STALL_SECONDS), np.float32).reshape(-1, channels)
            quiet.add(len(frames) / rate, silent=bool((frames == frames[0]).all()))
            if not quiet.seconds:
                muted, next_question = False, ASK_SERVER_EVERY
            elif quiet.seconds >= next_question:
                next_question += ASK_SERVER_EVERY
                if self._replaced_by_speaker():
                    return
                if muted := self.device in silence.SERVER_DEVICES and silence.muted_in_server():
                    quiet.explain()
            self._report(MUTED if muted else SILENT if quiet.suspicious else None)
            for block in converter.feed(frames):
                self._on_block(block)

    def _replaced_by_speaker(self) -> bool:
        if self.device not in silence.SERVER_DEVICES:
            return False
        if silence.server_lacks_microphone():
            return self._server_had_microphone  # if it never had one, the host may have meant this
        self._server_had_microphone = True
        return False
