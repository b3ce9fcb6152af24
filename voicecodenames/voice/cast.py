"""Five synthetic players, for the demo."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from voicecodenames.audio import wav
from voicecodenames.audio.samples import RATE, Samples, resample
from voicecodenames.resources import languages
from voicecodenames.voice.engine import Engine, Voice

# Each is a voice of flite's, and a pitch that tells them apart where there is only the system's one voice.
_PLAYERS = (("rms", 0.94), ("slt", 1.08), ("awb", 1.03), ("slt", 0.97), ("rms", 1.07))


class Cast:
    """Uses flite where it is installed, since Linux's own voice is hard to understand even for people."""

    def __init__(self, language: str) -> None:
        has_flite = shutil.which("flite") and languages()[language]["voice"]["flite"]
        self._engine = None if has_flite else Engine(Voice(rate=0.85, volume=0.6, language=language))

    def speak(self, player: int, text: str) -> Samples:
        """At RATE. Raises UserError if there is no voice."""
        voice, pitch = _PLAYERS[player]
        samples, rate = self._engine.render(text) if self._engine else _flite(voice, text)
        return resample(samples, rate * pitch, RATE)

    def close(self) -> None:
        if self._engine:
            self._engine.close()


def _flite(voice: str, text: str) -> tuple[Samples, int]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "line.wav")
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", file], check=True, capture_output=True)
        return wav.read(file)
