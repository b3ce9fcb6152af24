"""The child process that runs a speech engine.

The parent first sends (engine, name, rate, language). The child answers None, or a sentence that says why it
can't speak. After that, each text is answered with the bytes of a sound file.
"""

import contextlib
import io
import json
import math
import os
import sys
import tempfile
import threading
import wave
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from voicecodenames import libraries
from voicecodenames.audio.child import Parent
from voicecodenames.errors import UserError, problem
from voicecodenames.resources import FIRST_LANGUAGE, languages

WORDS_A_MINUTE = 170
_SAPI_USUAL, _SAPI_STEP = 156.63, 1.11  # pyttsx3's words a minute at step 0, and its ratio between steps
_FASTER = 0.15  # what "faster" adds to the rate


def _pyttsx3(name: str, rate: float, language: str) -> Callable[[str], bytes]:
    try:
        import pyttsx3

        engine = pyttsx3.init()
    except Exception:
        raise problem("voice.no-espeak" if sys.platform == "linux" else "voice.no-engine") from None
    if voice := _system_voice(engine, name, language):
        engine.setProperty("voice", voice)
    engine.setProperty("rate", _words_a_minute(rate))
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())

    def render(text: str) -> bytes:
        finished.clear()
        with _scratch_file() as file:
            # Only an engine's first run is reliable. Marking it busy holds the commands back until
            # the loop has started, as they were then.
            engine.proxy.setBusy(True)
            engine.save_to_file(text, str(file))
            engine.runAndWait()
            if sys.platform != "win32":  # which writes the file at once and sends no event
                finished.wait()  # the parent keeps the time limit
            return file.read_bytes()

    return render


def _words_a_minute(rate: float) -> int:
    """Windows speaks at whole steps, and pyttsx3 rounds towards 0: so aim at the middle of a step."""
    if sys.platform == "win32":
        # Above 1, a step is soon more than one "faster", and each of those should be heard.
        step = round(math.log(rate, _SAPI_STEP) if rate < 1 else (rate - 1) / _FASTER)
        return round(_SAPI_USUAL * math.pow(_SAPI_STEP, step + math.copysign(0.5, step)))
    return round(WORDS_A_MINUTE * rate)


def _system_voice(engine: Any, name: str, language: str) -> str | None:
    """The voice's id: by part of its name, or else one that speaks the language."""
    about = languages()[language]
    if sys.platform == "linux" and not name:
        return str(about["voice"]["espeak"])
    voices = engine.getProperty("voices")
    if name:
        fitting = [voice for voice in voices if name.casefold() in f"{voice.name} {voice.id}".casefold()]
        if not fitting:
            raise problem("voice.no-such", name=name)
        return str(min(fitting, key=lambda voice: len(voice.id)).id)
    native = [voice.id for voice in voices if _speaks(voice, language, about["voice"]["called"])]
    if not native:
        raise problem(
            "voice.get-on-macos" if sys.platform == "darwin" else "voice.get-on-windows", name=about["name"]
        )
    # macOS names no voice while the system's own is in use, and its list starts with novelties.
    current = engine.getProperty("voice")
    return None if current in native or (not current and language == FIRST_LANGUAGE) else str(native[0])


def _speaks(voice: Any, language: str, called: list[str]) -> bool:
    by_code = any(str(code).startswith(language) for code in voice.languages)
    return by_code or any(name in voice.name.casefold() for name in called)


@contextlib.contextmanager
def _scratch_file() -> Iterator[Path]:
    """pyttsx3 renders only to a path. On Linux, that can be a path to memory."""
    if sys.platform == "linux":
        with os.fdopen(os.memfd_create("line")) as memory:
            yield Path(f"/proc/self/fd/{memory.fileno()}")
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder, "line.aiff" if sys.platform == "darwin" else "line.wav")


def _piper(model: str, rate: float) -> Callable[[str], bytes]:
    onnxruntime = libraries.load("onnxruntime")
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    # PiperVoice.load would take every core from the recognizers, and keep its peak memory.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False  # a pattern for each length of line makes memory grow
    try:
        config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_text(encoding="utf-8")))
        voice = PiperVoice(config=config, session=onnxruntime.InferenceSession(model, options))
    except Exception:
        raise problem("voice.bad-piper", name=Path(model).name) from None

    def render(text: str) -> bytes:
        file = io.BytesIO()
        with wave.open(file, "wb") as sound:
            voice.synthesize_wav(text, sound, SynthesisConfig(length_scale=config.length_scale / rate))
        return file.getvalue()

    return render


def _serve(parent: Parent) -> None:
    engine, name, rate, language = parent.inbox.get()
    try:
        render = _piper(name, rate) if engine == "piper" else _pyttsx3(name, rate, language)
    except UserError as error:
        return parent.send(str(error))
    parent.send(None)
    while True:
        parent.send(render(parent.inbox.get()))


if __name__ == "__main__":
    _serve(Parent())
