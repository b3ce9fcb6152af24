"""Renders lines on a thread of its own: first those that are waiting to be said, then likely ones."""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import replace

from voicecodenames.audio.stream import OnFault
from voicecodenames.errors import UserError
from voicecodenames.store import models
from voicecodenames.voice.engine import Engine, EngineStopped, Sound, Voice, piper_installed

CACHE_BYTES = 24_000_000
LIKELY_LINES = 160  # about as many as the cache holds, so that the last don't push out the first
REST_SECONDS = 10  # how long a failed engine is left alone, so that the game doesn't wait on it


class Renderer:
    def __init__(self, voice: Voice, on_fault: OnFault) -> None:
        self._on_fault = on_fault
        self._changed = threading.Condition()
        self._ordered: deque[tuple[str, Future[Sound | None]]] = deque()
        self._likely = ["1"]  # starts the engine before the first line needs it
        self._cache: OrderedDict[str, Sound] = OrderedDict()
        self._closed = False
        self._rest_until = 0.0
        self._standing_fault: str | None = None
        self._plain_voice = replace(voice, engine="pyttsx3", name="")
        stock_piper = voice.engine == "piper" and not voice.names_a_file and piper_installed()
        downloads = stock_piper and not models.folder(voice.stock_piper)
        self._voice = self._plain_voice if downloads else voice
        self._engine = Engine(self._voice)
        if downloads:
            threading.Thread(target=self._download, args=[voice], daemon=True).start()
        threading.Thread(target=self._work, name="renderer", daemon=True).start()

    def order(self, text: str) -> Future[Sound | None]:
        """The line's sound, or None if it can't be made. An order may be cancelled."""
        future: Future[Sound | None] = Future()
        with self._changed:
            if text in self._cache or self._closed:
                future.set_result(self._recall(text))
            else:
                self._ordered.append((text, future))
                self._changed.notify()
        return future

    def prepare(self, lines: Iterable[str]) -> None:
        """These go ahead of the lines that were likely before, in the order given."""
        with self._changed:
            likely = list(dict.fromkeys([*lines, *self._likely]))[:LIKELY_LINES]
            self._likely = [line for line in likely if self._recall(line) is None]
            self._changed.notify()

    def change_rate(self, rate: float) -> None:
        with self._changed:
            if rate == self._voice.rate:
                return
            self._voice = replace(self._voice, rate=rate)
            self._plain_voice = replace(self._plain_voice, rate=rate)
            self._render_all_again()
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._likely.clear()
            self._changed.notify()
            engine = self._engine
        engine.close()

    def _download(self, voice: Voice) -> None:
        """The plain voice stands in meanwhile."""
        try:
            models.fetch(voice.stock_piper)
        except UserError as error:
            self._standing_fault = str(error)
            self._on_fault(self._standing_fault)
        else:
            self._voice = replace(voice, rate=self._voice.rate)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._ordered or self._likely or self._closed)
                if self._ordered:
                    text, future = self._ordered.popleft()
                elif self._likely:
                    text, future = self._likely.pop(0), Future()
                else:
                    return
                sound = self._recall(text)
            if future.set_running_or_notify_cancel():
                future.set_result(sound or self._render(text))

    def _render(self, text: str) -> Sound | None:
        if time.monotonic() < self._rest_until:
            return None
        for _ in range(2):
            self._follow_voice()
            try:
                sound = self._engine.render(text)
            except UserError as error:
                if self._closed:
                    return None
                self._on_fault(str(error))
                if not isinstance(error, EngineStopped) and self._voice != self._plain_voice:
                    self._voice, self._standing_fault = self._plain_voice, str(error)
            else:
                self._remember(text, sound)
                self._on_fault(self._standing_fault)
                return sound
        self._rest_until = time.monotonic() + REST_SECONDS
        return None

    def _follow_voice(self) -> None:
        with self._changed:
            if self._engine.voice == self._voice or self._closed:
                return
            old, self._engine = self._engine, Engine(self._voice)
            self._render_all_again()
        old.close()

    def _render_all_again(self) -> None:
        self._likely = [*reversed(self._cache), *self._likely][:LIKELY_LINES]
        self._cache.clear()

    def _recall(self, text: str) -> Sound | None:
        if text in self._cache:
            self._cache.move_to_end(text)
        return self._cache.get(text)

    def _remember(self, text: str, sound: Sound) -> None:
        with self._changed:
            if self._engine.voice.rate == self._voice.rate:
                self._cache[text] = sound
            while sum(samples.nbytes for samples, _ in self._cache.values()) > CACHE_BYTES:
                self._cache.popitem(last=False)
