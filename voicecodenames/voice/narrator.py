"""Says lines aloud, one after another. None of its calls blocks."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from voicecodenames.audio.samples import Samples, amplify
from voicecodenames.audio.speaker import Speaker
from voicecodenames.audio.stream import OnFault
from voicecodenames.voice import chimes
from voicecodenames.voice.engine import Sound, Voice
from voicecodenames.voice.renderer import Renderer

CHIME = "chime"  # what `sounding` is during one
PAUSE_SECONDS = 0.18  # between lines
MUTE_CHECK_SECONDS = 2.0


class Outcome(Enum):
    SAID = auto()
    HUSHED = auto()
    UNHEARD = auto()
    """The voice or the speaker failed, or the volume is off."""


@dataclass(frozen=True)
class _Line:
    text: str
    sound: Future[Sound | None]
    hushed: Future[Sound | None]
    done: Callable[[Outcome], None]


class Narrator:
    """`on_fault` tells of the speaker and of the voice. Keep giving it lines: it says those that it can."""

    def __init__(
        self,
        voice: Voice,
        speaker: str,
        on_fault: OnFault,
        on_played: Callable[[Samples], None] = lambda samples: None,
    ) -> None:
        self.sounding: str | None = None
        self.volume = voice.volume
        """From 0 up, from the next line on."""
        self._on_fault = on_fault
        self._faults: dict[str, str | None] = {"speaker": None, "mute": None, "voice": None}  # worst first
        self._fault: str | None = None
        self._reporting = threading.RLock()
        self._lock = threading.Lock()
        self._lines: queue.SimpleQueue[_Line | None] = queue.SimpleQueue()
        self._hushed: Future[Sound | None] = Future()  # shared by all the lines since the last hush
        self._closed = False
        self._speaker = Speaker(speaker, partial(self._report, "speaker"), on_played)
        self._renderer = Renderer(replace(voice, volume=1.0), partial(self._report, "voice"))
        self._thread = threading.Thread(target=self._work, name="narrator", daemon=True)
        self._thread.start()

    @property
    def stalled(self) -> bool:
        return self._speaker.stalled

    def say(self, text: str, done: Callable[[Outcome], None]) -> None:
        """`done` is called exactly once."""
        self._queue(text, self._renderer.order(text), done)

    def chime(self, name: chimes.Chime, done: Callable[[Outcome], None]) -> None:
        sound: Future[Sound | None] = Future()
        sound.set_result(chimes.chime(name))
        self._queue(CHIME, sound, done)

    def prepare(self, lines: Iterable[str]) -> None:
        """Renders lines ahead of time; give the most urgent first."""
        self._renderer.prepare(lines)

    def change_rate(self, rate: float) -> None:
        self._renderer.change_rate(rate)

    def hush(self) -> None:
        """Cuts the present line short and drops those that are waiting."""
        with self._lock:
            self._hushed.set_result(None)
            self._hushed = Future()
            self._speaker.hush()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._lines.put(None)
        self.hush()
        self._speaker.close()
        self._renderer.close()
        if self._thread is not threading.current_thread():
            self._thread.join(0.3)

    def _queue(self, text: str, sound: Future[Sound | None], done: Callable[[Outcome], None]) -> None:
        with self._lock:
            if not self._closed:
                return self._lines.put(_Line(text, sound, self._hushed, done))
        done(Outcome.HUSHED)

    def _work(self) -> None:
        self._speaker.start()
        while line := self._next_line():
            wait([line.sound, line.hushed], return_when=FIRST_COMPLETED)
            heard = self._play(line)
            line.done(Outcome.HUSHED if line.hushed.done() else Outcome.SAID if heard else Outcome.UNHEARD)

    def _next_line(self) -> _Line | None:
        while self._faults["mute"]:
            with contextlib.suppress(queue.Empty):
                return self._lines.get(timeout=MUTE_CHECK_SECONDS)
            self._report("mute", self._speaker.why_inaudible())
        return self._lines.get()

    def _play(self, line: _Line) -> bool:
        with self._lock:  # so that a hush comes either before the check or after the sound has begun
            if line.hushed.done():
                line.sound.cancel()
                return False
            sound = line.sound.result()
            ended = self._speaker.play(amplify(sound[0], self.volume), sound[1]) if sound else None
            if ended is None:
                return False
            self.sounding = line.text
        if (whole := ended.result()) and not self._closed:
            pause_ends = time.monotonic() + PAUSE_SECONDS
            self._report("mute", self._speaker.why_inaudible())
            time.sleep(max(0.0, pause_ends - time.monotonic()))
        self.sounding = None
        return whole and self.volume > 0 and not self._faults["mute"]

    def _report(self, part: str, fault: str | None) -> None:
        with self._reporting:
            self._faults[part] = fault
            worst = next(filter(None, self._faults.values()), None)
            if worst != self._fault and not self._closed:
                self._fault = worst
                self._on_fault(worst)
