"""Synthetic players."""

import functools
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from voicecodenames.audio import wav
from voicecodenames.audio.samples import RATE, resample

FLITE_VOICES = ("slt", "rms", "awb", "kal16")


def speak(text, voice="slt"):
    """`text` at 16 kHz, in one of FLITE_VOICES or any voice of espeak-ng, such as "en-us+f3"."""
    return _synthesise(text, voice).copy()


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


@functools.lru_cache(maxsize=512)
def _synthesise(text, voice):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "speech.wav")
        if voice in FLITE_VOICES:
            command = ["flite", "-voice", voice, "-t", text, "-o", file]
        else:
            command = ["espeak-ng", "-v", voice, "-s", "150", "-w", file, "--", text]
        subprocess.run(command, check=True, capture_output=True)
        return resample(*wav.read(file), RATE)
