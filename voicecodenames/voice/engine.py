"""Turns text into samples, in a child process that is replaced when it fails."""

import importlib.util
import io
import re
import sys
import threading
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import numpy as np

from voicecodenames.audio import wav
from voicecodenames.audio.child import Child, ChildFailed
from voicecodenames.audio.samples import RATE, Samples
from voicecodenames.errors import UserError, problem
from voicecodenames.messages import Message
from voicecodenames.resources import FIRST_LANGUAGE, languages
from voicecodenames.store import models
from voicecodenames.store.settings import Settings
from voicecodenames.voice import synthesis

Sound = tuple[Samples, int]

STARTING_SECONDS = 20
LINE_SECONDS = 3
SECONDS_PER_LETTER = {"pyttsx3": 0.01, "piper": 0.1}
PEAK = 0.9
AUDIBLE = 0.01  # of the peak
MARGIN_SECONDS = 0.01


@dataclass(frozen=True)
class Voice:
    engine: Literal["pyttsx3", "piper"] = "pyttsx3"
    name: str = ""  # part of a system voice's name, or the path of a Piper voice
    rate: float = 1.0
    volume: float = 1.0
    language: str = FIRST_LANGUAGE

    @property
    def names_a_file(self) -> bool:
        return self.name.endswith(".onnx")

    @property
    def stock_piper(self) -> str:
        """The model of its language's natural voice, or ""."""
        return str(languages()[self.language]["voice"]["piper"])

    @staticmethod
    def chosen(settings: Settings, language: str) -> "Voice":
        """Piper is used only if it has a voice for the language."""
        voice = Voice("pyttsx3", settings.voice_name, settings.rate, settings.volume, language)
        is_piper = settings.voice == "piper" and (voice.stock_piper or voice.names_a_file)
        return replace(voice, engine="piper") if is_piper else voice


class EngineStopped(UserError):
    """It hung or crashed. The next line starts it again."""


def piper_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


class Engine:
    """Use `render` from one thread at a time; `close` may come from any."""

    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self._child: Child | None = None
        self._closed = False
        self._lock = threading.Lock()

    def render(self, text: str) -> Sound:
        """The line without silence at either end. Raises UserError if the engine can't say it."""
        # Brackets are commands to the engines of Windows and macOS, and players' words may hold them.
        text = re.sub(r"[<>\[\]\x00-\x1f\ud800-\udfff]", " ", text)
        if not any(letter.isalnum() for letter in text):
            return np.zeros(0, np.float32), RATE
        try:
            child = self._child or self._start()
            child.send(text)
            file = child.receive(LINE_SECONDS + len(text) * SECONDS_PER_LETTER[self.voice.engine])
            samples, rate = wav.read(io.BytesIO(file))
        except (ChildFailed, RuntimeError):  # RuntimeError: the file is empty or cut short
            self._stop()
            raise EngineStopped(Message("voice.stopped")) from None
        return _polish(samples, rate, self.voice.volume), rate

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _start(self) -> Child:
        name = self._piper_model() if self.voice.engine == "piper" else self._system_name()
        with self._lock:
            if self._closed:
                raise ChildFailed
            child = self._child = Child(synthesis.__name__)
        child.send((self.voice.engine, name, self.voice.rate, self.voice.language))
        if refusal := child.receive(STARTING_SECONDS):
            self._stop()
            raise UserError(refusal)
        return child

    def _stop(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            child.close()

    def _system_name(self) -> str:
        return "" if self.voice.names_a_file else self.voice.name  # one setting serves both engines

    def _piper_model(self) -> str:
        if not piper_installed():
            raise problem("voice.no-piper", python=sys.executable)
        if self.voice.names_a_file:
            return str(Path(self.voice.name).expanduser().absolute())
        return str(next(models.fetch(self.voice.stock_piper).glob("*.onnx")).absolute())


def _polish(samples: Samples, rate: int, volume: float) -> Samples:
    """Silence before a line delays it, and silence after it keeps the referee from listening."""
    peak = float(np.abs(samples).max(initial=0))
    if not peak:
        return samples[:0]
    audible = np.flatnonzero(np.abs(samples) > peak * AUDIBLE)
    margin = round(rate * MARGIN_SECONDS)
    line = samples[max(0, audible[0] - margin) : audible[-1] + margin]
    return np.asarray(np.clip(line * (PEAK * volume / peak), -1, 1), dtype=np.float32)
