"""A microphone that reports its faults and comes back by itself. Its sound is only ever in memory."""

import math
import sys
from collections.abc import Callable

import numpy as np

from voicecodenames.audio import silence, sound_server
from voicecodenames.audio.child import Child
from voicecodenames.audio.portaudio import BREAK
from voicecodenames.audio.samples import Converter, Samples
from voicecodenames.audio.stream import STALL_SECONDS, OnFault, Stream
from voicecodenames.messages import Message

MUTED = Message("sound.microphone-muted")
SILENT = Message("sound.silent-switch" if sys.platform == "linux" else "sound.silent-privacy")
MISSED_WORD_SECONDS = 0.1
ASK_IN_SILENCE_EVERY = 2.0
ASK_WHEN_WATCHFUL_EVERY = 0.25


class Microphone(Stream):
    """Blocks keep coming while it is silent, and `on_fault(None)` comes before the first sound after.

    `on_gap` tells of sound that was missed, before the blocks that follow it. A fault may come of it later.
    """

    kind = "microphone"

    def __init__(
        self,
        name: str,
        on_block: Callable[[Samples], None],
        on_fault: OnFault,
        on_gap: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(name, on_fault)
        self.watchful = False
        """Set it while a fault must be known at once. Asking the server costs too much to do always."""
        self.switched_off = False
        """The blocks that are coming are silent for that reason, and not because the room is."""
        self._on_block = on_block
        self._on_gap = on_gap
        self._server_had_microphone = False
        self._silence = silence.Silence()  # kept through outages, or each would bring a gate a new warning

    def _run(self, child: Child, rate: float, channels: int) -> None:
        if self._replaced_by_speaker():
            return
        converter = Converter(rate)
        quiet = self._silence
        muted, unasked = False, 0.0
        while not self._closed.is_set():
            if (captured := child.receive(STALL_SECONDS)) is BREAK:
                self._on_gap()
                continue
            frames = np.frombuffer(captured, np.float32).reshape(-1, channels)
            was_silent_for = quiet.seconds
            quiet.add(len(frames) / rate, silent=bool((frames == frames[0]).all()))
            fell_silent = was_silent_for < MISSED_WORD_SECONDS <= quiet.seconds
            if fell_silent and quiet.ends_a_hiss:
                self._on_gap()
            muted = muted and quiet.seconds > 0
            unasked += len(frames) / rate
            if fell_silent or unasked >= self._question_interval():
                # No block goes on meanwhile. Blocks are the game's time, so no card turns before the answer.
                unasked = 0.0
                if self._replaced_by_speaker():
                    return
                if muted := bool(quiet.seconds) and self._is_server and sound_server.microphone_muted():
                    quiet.explain()
            self._report(MUTED if muted else SILENT if quiet.suspicious else None)
            self.switched_off = muted or quiet.suspicious or quiet.ends_a_hiss
            for block in converter.feed(frames):
                self._on_block(block)

    def _question_interval(self) -> float:
        if self.watchful:
            return ASK_WHEN_WATCHFUL_EVERY
        return ASK_IN_SILENCE_EVERY if self._silence.seconds else math.inf

    def _replaced_by_speaker(self) -> bool:
        if self._is_server and sound_server.lacks_microphone():
            return self._server_had_microphone  # if it never had one, the host may have meant this
        self._server_had_microphone = True
        return False
