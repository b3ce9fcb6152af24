"""Says lines aloud, one after another. None of its calls blocks."""

import queue
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from functools import partial

from voicecodenames.audio.speaker import Speaker
from voicecodenames.audio.stream import OnFault
from voicecodenames.voice import chimes
from voicecodenames.voice.engine import Sound, Voice
from voicecodenames.voice.studio import Studio

CHIME = "chime"  # what `sounding` is during one
ECHO_SECONDS = 0.18  # for a line's last sound to cross the room and come back through the microphone


@dataclass(frozen=True)
class _Line:
    text: str
    sound: Future[Sound | None]
    hushed: Future[Sound | None]
    done: Callable[[], None]


class Narrator:
    """`on_fault` tells of the speaker and of the voice. Keep giving it lines: it says those that it can."""

    def __init__(self, voice: Voice, speaker: str, on_fault: OnFault) -> None:
        self.sounding: str | None = None
        self._volume = voice.volume
        self._on_fault = on_fault
        self._faults: dict[str, str | None] = {"speaker": None, "voice": None}
        self._fault: str | None = None
        self._reporting = threading.RLock()
        self._lock = threading.Lock()
        self._lines: queue.SimpleQueue[_Line | None] = queue.SimpleQueue()
        self._hushed: Future[Sound | None] = Future()  # shared by all the lines since the last hush
        self._closed = False
        self._speaker = Speaker(speaker, partial(self._report, "speaker"))
        self._studio = Studio(voice, partial(self._report, "voice"))
        self._thread = threading.Thread(target=self._work, name="narrator", daemon=True)
        self._thread.start()

    def say(self, text: str, done: Callable[[], None]) -> None:
        """`done` is called exactly once: when the line has sounded, or was hushed, or failed."""
        self._queue(text, self._studio.order(text), done)

    def chime(self, name: chimes.Chime, done: Callable[[], None]) -> None:
        sound: Future[Sound | None] = Future()
        sound.set_result(chimes.chime(name, self._volume))
        self._queue(CHIME, sound, done)

    def prepare(self, lines: Iterable[str]) -> None:
        """Renders lines ahead of time; give the most urgent first."""
        self._studio.prepare(lines)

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
        self._studio.close()
        if self._thread is not threading.current_thread():
            self._thread.join(0.3)

    def _queue(self, text: str, sound: Future[Sound | None], done: Callable[[], None]) -> None:
        with self._lock:
            if not self._closed:
                return self._lines.put(_Line(text, sound, self._hushed, done))
        done()

    def _work(self) -> None:
        self._speaker.start()
        while line := self._lines.get():
            wait([line.sound, line.hushed], return_when=FIRST_COMPLETED)
            if ended := self._begin(line):
                ended.wait()
                if not self._closed:
                    time.sleep(ECHO_SECONDS)
                self.sounding = None
            line.done()

    def _begin(self, line: _Line) -> threading.Event | None:
        with self._lock:  # so that a hush comes either before the check or after the sound has begun
            if line.hushed.done():
                line.sound.cancel()
                return None
            sound = line.sound.result()
            ended = self._speaker.play(*sound) if sound else None
            self.sounding = line.text if ended else None
            return ended

    def _report(self, part: str, fault: str | None) -> None:
        with self._reporting:
            self._faults[part] = fault
            worst = self._faults["speaker"] or self._faults["voice"]
            if worst != self._fault and not self._closed:
                self._fault = worst
                self._on_fault(worst)
