"""Six voices that the ear was not fitted on. Each line is rendered once, and kept under .cache/."""

import functools
import hashlib
import os

import numpy as np
import soundfile
from huggingface_hub import hf_hub_download

from bench.simulation import scenes
from tests.support.models import CACHE

_FOLDER = CACHE / "evening"
_PIPER = {
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
VOICES = ("ljspeech", "rms", "cori", "awb", "john", "slt")


def speak(text, voice):
    file = _FOLDER / "speech" / f"{voice}-{hashlib.sha1(text.encode()).hexdigest()[:16]}.flac"
    if not file.exists():
        samples = scenes.speak(text, _engine(voice))
        file.parent.mkdir(parents=True, exist_ok=True)
        part = file.with_suffix(f".{os.getpid()}")
        soundfile.write(part, samples * 0.9 / np.abs(samples).max(), scenes.RATE, format="flac")
        part.rename(file)
    return soundfile.read(file, dtype="float32")[0]


@functools.cache
def _engine(voice):
    if voice not in _PIPER:
        return f"flite:{voice}"
    model, _ = (
        hf_hub_download("rhasspy/piper-voices", _PIPER[voice] + ending, local_dir=_FOLDER / "piper")
        for ending in ("", ".json")
    )
    return f"piper:{model}"
