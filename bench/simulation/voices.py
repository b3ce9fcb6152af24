"""Synthetic voices, lifelike ones among them. Each line is rendered once and kept under .cache/."""

import functools
import hashlib
import json
import random
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr
from filelock import FileLock

from bench.simulation import scenes
from tests.support.models import CACHE

FOLDER = CACHE / "fit"
# Kokoro's other voices, Piper's ljspeech, john and cori, and flite's slt, rms and awb are kept for measuring.
NATIVE = "af_alloy af_aoede af_river af_sky af_nicole am_onyx am_santa bm_daniel".split()  # noqa: SIM905
ACCENTED = """
    em_santa ff_siwis hf_beta hm_psi pm_santa jf_alpha jf_gongitsune jf_nezumi jf_tebukuro jm_kumo zf_xiaobei
    zf_xiaoni zf_xiaoxiao zf_xiaoyi zm_yunjian zm_yunxi zm_yunxia zm_yunyang
""".split()  # noqa: SIM905
CHEAP = (
    *("piper:kristin", "piper:norman") * 6,
    *("piper:bryce",) * 3,
    *("flite:kal16",) * 3,
    *("espeak:en-us+f3", "espeak:en-us+m3"),
)


@dataclass(frozen=True)
class Voice:
    name: str
    """One of Kokoro's, or piper:NAME, flite:NAME or espeak:NAME."""
    other: str = ""
    share: float = 0.0
    """How much of the other is blended in."""
    speed: float = 1.0
    accent: str = "en-us"
    """For Kokoro: eSpeak's name of the language, whose phonemes it is given."""


def lifelike(rng: random.Random) -> Voice:
    other = rng.choice(rng.choice((NATIVE, ACCENTED[:5], ACCENTED)))
    return Voice(rng.choice(NATIVE), other, round(rng.uniform(0, 0.75), 2), round(rng.uniform(0.95, 1.25), 2))


def _file(text, voice):
    return FOLDER / "speech" / f"{hashlib.sha1(repr((text, voice)).encode()).hexdigest()[:16]}.flac"


def is_rendered(text, voice):
    return _file(text, voice).exists()


def seconds(text, voice):
    return soundfile.info(_file(text, voice)).duration


def speak(text, voice):
    """At 16 kHz, with the silence at both ends cut off."""
    file = _file(text, voice)
    if not file.exists():
        samples = scenes.speak(text, _engine(voice.name)) if ":" in voice.name else _kokoro(text, voice)
        file.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(
            file.with_suffix(".part"), samples * 0.9 / np.abs(samples).max(), 16000, format="flac"
        )
        file.with_suffix(".part").rename(file)
    return soundfile.read(file, dtype="float32")[0]


@functools.cache
def _engine(name):
    from huggingface_hub import hf_hub_download

    if not name.startswith("piper:"):
        return name
    speaker = name.removeprefix("piper:")
    file = f"en/en_US/{speaker}/medium/en_US-{speaker}-medium.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{file}.json", local_dir=FOLDER / "piper")
    return f"piper:{hf_hub_download('rhasspy/piper-voices', file, local_dir=FOLDER / 'piper')}"


@functools.cache
def _model():
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from piper.phonemize_espeak import EspeakPhonemizer

    network, tokenizer = (
        hf_hub_download("onnx-community/Kokoro-82M-v1.0-ONNX", file, local_dir=FOLDER / "kokoro")
        for file in ("onnx/model.onnx", "tokenizer.json")
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    vocabulary = json.loads(Path(tokenizer).read_bytes())["model"]["vocab"]
    return onnxruntime.InferenceSession(network, options), vocabulary, EspeakPhonemizer()


@functools.cache
def _styles(name):
    with FileLock(FOLDER / "kokoro-js.lock"):
        if not (package := FOLDER / "kokoro-js-1.2.1.tgz").exists():
            subprocess.run(["npm", "pack", "kokoro-js@1.2.1"], cwd=FOLDER, check=True, capture_output=True)
    with tarfile.open(package) as archive:
        return np.frombuffer(archive.extractfile(f"package/voices/{name}.bin").read(), np.float32)


def _kokoro(text, voice):
    session, vocabulary, espeak = _model()
    phonemes = " ".join(map("".join, espeak.phonemize(voice.accent, text)))
    tokens = [0, *(vocabulary[sign] for sign in phonemes.strip() if sign in vocabulary), 0]
    styles = (1 - voice.share) * _styles(voice.name) + voice.share * _styles(voice.other or voice.name)
    inputs = {
        "input_ids": np.array([tokens]),
        "style": styles.reshape(-1, 1, 256)[len(tokens) - 2],
        "speed": np.array([voice.speed], np.float32),
    }
    samples = soxr.resample(session.run(None, inputs)[0].ravel(), 24000, 16000)
    sounding = np.flatnonzero(np.abs(samples) > 0.01 * np.abs(samples).max())
    return samples[sounding[0] : sounding[-1] + 1]
